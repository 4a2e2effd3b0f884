package schema_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/cmd/internal/schema"
	"github.com/propmaster/propmaster/internal/diag"
)

// node is a schema as an editor reads it.
type node struct {
	Ref                     string `json:"$ref"`
	Description             string
	Type, Enum, Examples    []string
	Required                []string
	Minimum, Maximum        *float64
	MinItems                int
	Items, If, Then, Else   *node
	AnyOf, AllOf            []*node
	Properties, Definitions map[string]*node
	AdditionalProperties    json.RawMessage
}

// prober goes to each place in a schema, and there compares it with the decoder, on the smallest file that has that place.
type prober struct {
	decoder
	root   *node
	words  []string
	seen   map[string]bool
	faults []string
}

// place makes a file with a value at some place.
type place struct {
	path string
	file func(value string) string
	// without has the keys that would turn a map here into another of the schema's forms.
	without []string
}

func drift(d decoder, text []byte) []string {
	p := &prober{decoder: d, words: d.words(), seen: map[string]bool{}}
	must(0, json.Unmarshal(text, &p.root))
	p.visit(p.root, place{file: func(value string) string { return value }})
	return p.faults
}

func (p *prober) faultf(at place, format string, args ...any) {
	p.faults = append(p.faults, at.path+": "+fmt.Sprintf(format, args...))
}

func (p *prober) resolve(n *node) *node {
	if n.Ref != "" {
		return p.root.Definitions[strings.TrimPrefix(n.Ref, "#/definitions/")]
	}
	return n
}

// sample returns the simplest value of a node, in YAML's flow style.
func (p *prober) sample(n *node) string {
	n = p.resolve(n)
	switch {
	case n.Else != nil:
		return p.sample(n.Else)
	case n.Then != nil:
		return p.sample(n.Then)
	case n.AllOf != nil:
		return p.sample(n.AllOf[0])
	case n.AnyOf != nil:
		return p.sample(n.AnyOf[0])
	case n.Enum != nil || n.Examples != nil:
		return strconv.Quote(slices.Concat(n.Enum, n.Examples)[0])
	case n.Items != nil:
		return p.list(n, p.sample(n.Items))
	case n.AdditionalProperties != nil:
		return p.object(n, "", "")
	case n.Minimum != nil:
		return strconv.FormatFloat(min(max(*n.Minimum, 1), *n.Maximum), 'f', -1, 64)
	case n.Type[0] == "string":
		return "a"
	case n.Type[0] == "boolean":
		return "true"
	}
	return "1"
}

func (p *prober) list(n *node, last string) string {
	return "[" + strings.Repeat(p.sample(n.Items)+", ", max(n.MinItems-1, 0)) + last + "]"
}

// object returns a map of what a node requires, and one more entry.
func (p *prober) object(n *node, key, value string) string {
	var entries []string
	for _, name := range n.Required {
		if name != key {
			entries = append(entries, name+": "+p.sample(n.Properties[name]))
		}
	}
	if key != "" {
		entries = append(entries, strconv.Quote(key)+": "+value)
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

func (p *prober) visit(n *node, at place) {
	if n.Ref != "" && p.seen[n.Ref] {
		return
	}
	p.seen[n.Ref] = true
	n = p.resolve(n)
	for _, form := range slices.Concat(n.AnyOf, n.AllOf) {
		p.visit(form, at)
	}
	if n.Then != nil {
		p.visit(n.Then, at)
	}
	if n.Else != nil {
		p.visit(n.Else, place{at.path, at.file, append(slices.Clip(at.without), n.If.Required[0])})
	}
	if n.Items != nil {
		p.visit(n.Items, place{path: at.path + "[]", file: func(value string) string { return at.file(p.list(n, value)) }})
	}
	switch {
	case n.AdditionalProperties != nil:
		p.compareKeys(n, at)
	case n.Enum != nil:
		p.compareWords(n, at)
	case n.Minimum != nil:
		p.compareLimits(n, at)
	}
}

// errors returns what the decoder says of a file, and whether any of that is on the second line.
func (p *prober) errors(file string) (said string, onSecondLine bool) {
	for _, d := range p.read([]byte(file)) {
		if d.Severity == diag.Error {
			said = said + d.Message + "\n"
			onSecondLine = onSecondLine || d.Line == 2
		}
	}
	return said, onSecondLine
}

// takes puts a value on a line by itself, to tell its faults from those of a file that is too small to make sense.
func (p *prober) takes(at place, value string) bool {
	_, refused := p.errors(at.file("\n " + value + "\n "))
	return !refused
}

// stranger is a key that no decoder knows.
const stranger = "q"

// knows reports whether the decoder treats a key otherwise than one that it has never heard of.
func (p *prober) knows(n *node, at place, key string, strangers map[string]string) bool {
	for _, value := range []string{"zz", "{zz: [[]]}"} {
		said, _ := p.errors(at.file(p.object(n, key, value)))
		if strings.Contains(said, "unknown key "+strconv.Quote(key)) || strings.Contains(said, "unknown field "+strconv.Quote(key)) || strings.Contains(said, "cannot have both") {
			return false
		}
		if _, ok := strangers[value]; !ok {
			strangers[value], _ = p.errors(at.file(p.object(n, stranger, value)))
		}
		if said != strings.ReplaceAll(strangers[value], strconv.Quote(stranger), strconv.Quote(key)) {
			return true
		}
	}
	return false
}

// knowsWithAnother gives the map one more of its keys if need be: alone, a key may be taken for a slip for one that is missing.
func (p *prober) knowsWithAnother(n *node, at place, key string) bool {
	return slices.ContainsFunc(append([]string{key}, slices.Sorted(maps.Keys(n.Properties))...), func(other string) bool {
		fuller := *n
		if !slices.Contains(n.Required, other) {
			fuller.Required = append(slices.Clip(n.Required), other)
		}
		return p.knows(&fuller, at, key, map[string]string{})
	})
}

func (p *prober) compareKeys(n *node, at place) {
	if len(n.Required) > 0 {
		at.path += "(" + n.Required[0] + ")"
	}
	inside := func(key string) place {
		return place{path: at.path + "/" + key, file: func(value string) string { return at.file(p.object(n, key, value)) }}
	}
	var others *node
	closed := json.Unmarshal(n.AdditionalProperties, &others) != nil
	if !closed {
		p.visit(others, inside(stranger))
	}
	if n.Properties == nil {
		return // its keys are the user's own names
	}
	strangers := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(n.Properties)) {
		p.visit(n.Properties[key], inside(key))
		if closed && !p.knowsWithAnother(n, at, key) {
			p.faultf(at, "the schema has the key %q, and the decoder does not", key)
		} else if n.Properties[key].Description == "" {
			p.faultf(at, "the key %q has no description", key)
		}
	}
	for _, key := range p.words {
		if n.Properties[key] == nil && !slices.Contains(at.without, key) && p.knows(n, at, key, strangers) {
			p.faultf(at, "the decoder has the key %q, and the schema does not", key)
		}
	}
}

func (p *prober) compareWords(n *node, at place) {
	for _, word := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.words, n.Enum)))) {
		if listed := slices.Contains(n.Enum, word); listed != p.takes(at, word) {
			p.faultf(at, "the word %q is in the schema: %v; in the decoder: %v", word, listed, !listed)
		}
	}
}

func (p *prober) compareLimits(n *node, at place) {
	usual, _ := p.errors(at.file(p.sample(n)))
	for limit, outward := range map[*float64]float64{n.Minimum: -1, n.Maximum: 1} {
		if n.Type[0] == "number" {
			outward /= 1e4
		}
		text := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
		if beyond, _ := p.errors(at.file(text(*limit + outward))); beyond == usual || !p.takes(at, text(*limit)) {
			p.faultf(at, "the schema's limit of %s is not the decoder's", text(*limit))
		}
	}
}

func TestSchemasAgreeWithDecoders(t *testing.T) {
	all := decoders(t)
	for _, kind := range schema.Kinds() {
		t.Run(string(kind), func(t *testing.T) {
			for _, fault := range drift(all[kind], kind.JSON()) {
				t.Error(fault)
			}
		})
	}
}

func TestDriftIsNoticed(t *testing.T) {
	all := decoders(t)
	for _, c := range []struct {
		kind            schema.Kind
		old, text, want string
	}{
		{schema.Overrides, `"offset"`, `"shift"`, `/pin[](prop): the decoder has the key "offset"`},
		{schema.Overrides, `"offset"`, `"shift"`, `/pin[](prop): the schema has the key "shift"`},
		{schema.Overrides, `"maximum": 7`, `"maximum": 8`, `limit of 8 is not`},
		{schema.Overrides, `"maximum": 7`, `"maximum": 6`, `limit of 6 is not`},
		{schema.Features, `"windows"`, `"panes"`, `/buildings[](role): the decoder has the key "windows"`},
		{schema.Tracking, `"retake"`, `"redo"`, `the word "retake" is in the schema: false`},
	} {
		faults := drift(all[c.kind], []byte(strings.Replace(string(c.kind.JSON()), c.old, c.text, 1)))
		if !strings.Contains(strings.Join(faults, "\n"), c.want) {
			t.Errorf("with %s for %s, the faults are %q", c.text, c.old, faults)
		}
	}
}
