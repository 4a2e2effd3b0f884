package lang

import (
	"testing"

	"github.com/propmaster/propmaster/internal/grammar"
)

func TestEveryVerbHasAFieldForEachKey(t *testing.T) {
	for _, verb := range grammar.Verbs() {
		m := meanings[verb]
		if m.fields == nil || m.link == nil {
			t.Errorf("the verb %s is declared, and no file adds it to meanings", verb)
			continue
		}
		r := &Rule{}
		own := m.fields(r)
		for name := range own {
			if _, declared := verb.Form.Key(name); !declared {
				t.Errorf("%s has a field for the key %q, which is not declared", verb, name)
			}
		}
		all := r.commonFields().with(own)
		for _, name := range verb.Form.Names() {
			if all[name] == nil {
				t.Errorf("%s declares the key %q, and has no field for it", verb, name)
			}
		}
	}
}
