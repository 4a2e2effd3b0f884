package yaml

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
)

// Kind is the shape of a node.
type Kind int

// The shapes of a node.
const (
	Empty Kind = iota
	Scalar
	List
	Map
)

func (k Kind) String() string {
	return [...]string{"nothing", "a single value", "a list", "a map"}[k]
}

// Node is a YAML value and its place. Asked for the wrong kind, it reports the fault and gives a zero
// value, so that callers carry on and find the next fault too.
type Node struct {
	Pos  diag.Pos
	Kind Kind

	value   string
	items   []*Node
	entries []Entry
	diags   *diag.List
	faulted bool
	// typed is set if YAML takes the value for something other than text, which it never does with quotes.
	typed bool
}

// Entry is one key of a map and its value.
type Entry struct {
	Name       string
	Key, Value *Node
}

// Errorf reports a fault at the node. Only a node's first fault is kept: the rest follow from it.
func (n *Node) Errorf(format string, args ...any) *diag.Diagnostic {
	if n.faulted {
		return &diag.Diagnostic{}
	}
	n.faulted = true
	return n.diags.Errorf(n.Pos, format, args...)
}

func (n *Node) expected(what string) {
	if n.Kind == Scalar {
		n.Errorf("expected %s, not %q", what, n.value)
		return
	}
	d := n.Errorf("expected %s, not %s", what, n.Kind)
	if n.Kind == Empty {
		d.Hintf("a value that starts with # must be quoted")
	}
}

// Text returns a single value as it was written, so that 010 and no stay text.
func (n *Node) Text() string {
	if n.Kind != Scalar {
		n.expected("text")
	}
	return n.value
}

// Int returns a whole number, always read as decimal.
func (n *Node) Int() int {
	v, err := strconv.Atoi(strings.TrimSpace(n.value))
	if err != nil {
		n.expected("a whole number")
		return 0
	}
	return v
}

// IntIn returns a whole number from lo to hi.
func (n *Node) IntIn(lo, hi int) int {
	v := n.Int()
	if v < lo || v > hi {
		n.Errorf("expected a whole number from %d to %d, not %d", lo, hi, v)
	}
	return min(max(v, lo), hi)
}

// Float returns a finite number.
func (n *Node) Float() float64 {
	v, err := strconv.ParseFloat(strings.TrimSpace(n.value), 64)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		n.expected("a number such as 1.5")
		return 0
	}
	return v
}

// FloatIn returns a number from lo to hi.
func (n *Node) FloatIn(lo, hi float64) float64 {
	v := n.Float()
	if v < lo || v > hi {
		n.Errorf("expected a number from %g to %g, not %g", lo, hi, v)
	}
	return min(max(v, lo), hi)
}

// Bool returns true, false, yes or no, in any letter case.
func (n *Node) Bool() bool {
	switch strings.ToLower(n.value) {
	case "true", "yes":
		return true
	case "false", "no":
	default:
		n.expected("true or false")
	}
	return false
}

// OneOf returns the place of the node's text among the words, or 0 after reporting that it is none of them.
func (n *Node) OneOf(what string, words ...string) int {
	i := slices.Index(words, strings.ToLower(n.Text()))
	if i < 0 {
		n.Errorf("unknown %s %q", what, n.value).Suggest(n.value, words)
	}
	return max(i, 0)
}

// Items returns a list's items. An empty node is an empty list.
func (n *Node) Items() []*Node {
	if n.Kind != List && n.Kind != Empty {
		n.expected("a list")
	}
	return n.items
}

// OneOrMore returns a list's items, or else the node itself.
func (n *Node) OneOrMore() []*Node {
	if n.Kind == List {
		return n.items
	}
	return []*Node{n}
}

// Entries returns a map's entries in the file's order. An empty node is an empty map.
func (n *Node) Entries() []Entry {
	if n.Kind != Map && n.Kind != Empty {
		n.expected("a map")
	}
	return n.entries
}

// Get returns the value of a map's key, or nil.
func (n *Node) Get(key string) *Node {
	for _, e := range n.entries {
		if e.Name == key {
			return e.Value
		}
	}
	return nil
}

// Keys maps each allowed key of a map to what reads its value.
type Keys map[string]func(*Node)

// Read hands each of a map's values to its key's reader, and reports the keys that have none.
func (n *Node) Read(keys Keys) {
	for _, e := range n.Entries() {
		if read := keys[e.Name]; read != nil {
			read(e.Value)
			continue
		}
		known := make([]string, 0, len(keys))
		for k := range keys {
			known = append(known, k)
		}
		e.Key.Errorf("unknown key %q", e.Name).Suggest(e.Name, known)
	}
}

// Require reports the first of the keys that a map lacks, and returns whether it has them all.
// A key that seems misspelt is left for Read to report, so that one slip gives one diagnostic.
func (n *Node) Require(keys ...string) bool {
	for _, key := range keys {
		if n.Get(key) != nil {
			continue
		}
		misspelt := slices.ContainsFunc(n.Entries(), func(e Entry) bool { return e.Key.faulted && diag.Nearest(e.Name, []string{key}) != "" })
		if !misspelt {
			n.Errorf("%q is missing here", key)
		}
		return false
	}
	return true
}
