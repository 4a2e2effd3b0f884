package plan

import (
	"testing"

	"github.com/propmaster/propmaster/internal/grammar"
)

func TestEveryVerbIsPlaced(t *testing.T) {
	for _, verb := range grammar.Verbs() {
		if placers[verb].place == nil {
			t.Errorf("the verb %s is declared, and no file adds it to placers", verb)
		}
	}
}
