package lang

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// fields says where the value of each key is stored. The grammar decides which keys a map may have, and their limits.
//
// An entry is a pointer to one of the types that readValue knows, the fields of an inner map, or a reader.
type fields map[string]any

// reader reads a value that needs more than being stored.
type reader = func(*yaml.Node, grammar.Form)

func (f fields) with(more fields) fields {
	maps.Copy(f, more)
	return f
}

// readMap reads a map, and reports its unknown keys and the first required key that it lacks.
func readMap(n *yaml.Node, form grammar.Form, into fields) {
	readKeys(n, form, into)
	n.Require(form.Required()...)
}

// readKeys is readMap without the check for required keys.
func readKeys(n *yaml.Node, form grammar.Form, into fields) {
	for _, e := range n.Entries() {
		if key, known := form.Key(e.Name); known {
			readValue(e.Value, key, into[e.Name])
		} else {
			e.Key.Errorf("unknown key %q", e.Name).Suggest(e.Name, form.Names())
		}
	}
}

func readValue(n *yaml.Node, key grammar.Key, field any) {
	form := key.Form
	switch field := field.(type) {
	case reader:
		field(n, form)
	case fields:
		readMap(n, form, field)
	case *bool:
		*field = n.Bool()
	case *string:
		*field = n.Text()
	case *[]string:
		*field = parseEach(n, (*yaml.Node).Text)
	case *Word:
		*field = parseWord(n)
	case *[]Word:
		*field = parseWords(n)
	case *int:
		*field = parseWhole(n, form)
	case *[2]int:
		readPair(n, form, field, parseWhole)
	case *float64:
		*field = parseNumber(n, form)
	case *dice.Chance:
		*field = dice.ChanceOf(parseNumber(n, form))
	case *Span:
		*field = parseSpan(n, form)
	case *[2]Span:
		readPair(n, form, field, parseSpan)
	case *Facing:
		*field = parseChoice(n, form, facingWords)
	case **Pick:
		*field = parsePick(n)
	case **Cond:
		*field = parseWhere(n)
	default:
		// The schema's tests try every declared key, so they find this.
		panic(fmt.Sprintf("lang: the declared key %q has no field that can be read, but %T", key.Name, field))
	}
}

// into returns a reader that stores what a function parses.
func into[T any](field *T, parse func(*yaml.Node) T) reader {
	return func(n *yaml.Node, _ grammar.Form) { *field = parse(n) }
}

// choiceInto returns a reader that stores the meaning of one of a form's words.
func choiceInto[T any](field *T, words map[string]T) reader {
	return func(n *yaml.Node, form grammar.Form) { *field = parseChoice(n, form, words) }
}

// readElsewhere is the reader of a key whose value is looked up when it is needed.
func readElsewhere(*yaml.Node, grammar.Form) {}

// oneKeyOf finds which of the names a map has as a key. It must have exactly one.
func oneKeyOf(n *yaml.Node, what string, names []string) (index int, ok bool) {
	var found []yaml.Entry
	for _, e := range n.Entries() {
		if i := slices.Index(names, e.Name); i >= 0 {
			index = i
			found = append(found, e)
		}
	}
	if len(found) > 1 {
		found[1].Key.Errorf("a %s cannot have both %q and %q", what, found[0].Name, found[1].Name)
	}
	if len(found) > 0 {
		return index, len(found) == 1
	}
	for _, e := range n.Entries() {
		if meant := diag.Nearest(e.Name, names); meant != "" {
			e.Key.Errorf("unknown key %q", e.Name).Hintf("did you mean %q?", meant)
			return 0, false
		}
	}
	n.Errorf("a %s needs one of: %s", what, strings.Join(names, ", "))
	return 0, false
}
