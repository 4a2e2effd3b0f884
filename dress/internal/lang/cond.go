package lang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// Op is a kind of condition.
type Op int

// The kinds of condition.
const (
	All Op = iota
	Any
	Not
	// Is holds if a key has one of some values.
	Is
	// InRange holds if a number lies from Min to Max.
	InRange
	// Near holds if something lies within some tiles.
	Near
	// Flag holds if a fact is true of the spot. Declared says which fact.
	Flag
)

// NumberMax is a number layer's 1.
const NumberMax = 65535

// Cond is a condition on a spot. A nil one always holds.
type Cond struct {
	Pos   diag.Pos
	Op    Op
	Parts []*Cond
	// Name is the key that is tested or, for Near, the kind of thing that is looked for.
	Name string
	// Declared is the language's own condition of that name. It is nil for a layer, or for a key of a feature.
	Declared *grammar.Condition
	Values   []Word
	Min, Max float64
	Within   int
	// Outside turns a Near around: it looks for the tiles that do not have one of the values.
	Outside bool
	// Sides, if set, keeps a Near to the spots that lie straight in one of these directions from the thing.
	// On is then the test for a tile of the thing itself.
	Sides []Facing
	On    *Cond
	// Props is what a Near looks for, if that is props.
	Props *PropSet
	// Unseen names the rules whose sites a Near does not find, because their priority puts them after its own rule.
	// They can stand before it only if its rule has waited for props.
	Unseen []string

	Key *Key
	// Allowed says for each of the key's values whether it passes.
	Allowed []bool
	// Classes is Allowed, or the range, as a set like that of world.Layer.Classes.
	Classes uint64
	Lo, Hi  int
}

const anyValue = "any"

// Accepts reports whether a folded name is among the words, or they include "any".
func Accepts(words []Word, name string) bool {
	return slices.ContainsFunc(words, func(w Word) bool { return w.Text == name || w.Text == anyValue })
}

// sourceLayer returns the name of the number layer that the condition is worked out from, or "".
func (c *Cond) sourceLayer() string {
	if c.Declared == nil {
		return ""
	}
	return c.Declared.Layer
}

// Mentions reports whether some part of the condition, outside any `not`, passes the test.
func (c *Cond) Mentions(test func(*Cond) bool) bool {
	if c == nil || c.Op == Not {
		return false
	}
	return test(c) || slices.ContainsFunc(c.Parts, func(part *Cond) bool { return part.Mentions(test) })
}

// String words the condition much as it was written.
func (c *Cond) String() string {
	var parts []string
	for _, p := range c.Parts {
		parts = append(parts, p.String())
	}
	switch c.Op {
	case All:
		return strings.Join(parts, " and ")
	case Any:
		return "(" + strings.Join(parts, ", or ") + ")"
	case Not:
		return "not " + parts[0]
	case InRange:
		return c.Name + c.bounds()
	case Near:
		return c.nearness()
	case Flag:
		if c.Declared != grammar.World {
			return c.Declared.Noun
		}
	}
	return c.Name + " " + joinWords(c.Values)
}

func (c *Cond) bounds() string {
	switch {
	case c.Max == unbounded:
		return fmt.Sprintf(" at least %g", c.Min)
	case c.Min == -unbounded:
		return fmt.Sprintf(" at most %g", c.Max)
	}
	return fmt.Sprintf(" from %g to %g", c.Min, c.Max)
}

func joinWords(words []Word) string {
	var texts []string
	for _, w := range words {
		texts = append(texts, w.Text)
	}
	return strings.Join(texts, " or ")
}

func parseWhere(n *yaml.Node) *Cond {
	c := &Cond{Pos: n.Pos, Op: All}
	for _, e := range n.Entries() {
		c.Parts = append(c.Parts, parseCond(e))
	}
	if len(c.Parts) == 0 {
		n.Errorf("no condition here").Hintf("write one such as {terrain: forest}")
	}
	if len(c.Parts) == 1 {
		return c.Parts[0]
	}
	return c
}

func parseCond(e yaml.Entry) *Cond {
	c := &Cond{Pos: e.Key.Pos, Name: requests.Fold(e.Name)}
	n := e.Value
	c.Declared = grammar.ConditionNamed(c.Name)
	if c.Declared != nil && c.Declared.Yields && !isWrittenAs(c.Declared, n) {
		c.Declared = nil
	}
	test := grammar.Value
	if c.Declared != nil {
		test = c.Declared.Test
	}
	switch test {
	case grammar.AnyOf:
		c.Op = Any
		c.Parts = parseEach(n, parseWhere)
	case grammar.NoneOf:
		c.Op = Not
		c.Parts = []*Cond{{Pos: n.Pos, Op: Any, Parts: parseEach(n, parseWhere)}}
		if inner := c.Parts[0].Parts; len(inner) == 1 {
			c.Parts = inner
		}
	case grammar.Nearness:
		c.Op = All
		c.Parts = slices.Concat(parseEach(n, parseNear)...)
	case grammar.Flag:
		c.Op = Flag
		c.Values = []Word{{requests.Fold(n.Text()), n.Pos}}
		if !n.Bool() {
			return &Cond{Pos: c.Pos, Op: Not, Parts: []*Cond{c}}
		}
	default:
		if n.Kind == yaml.Map {
			parseRange(c, n)
		} else {
			c.Op = Is
			c.Values = parseWords(n)
		}
	}
	return c
}

// isWrittenAs reports whether a value suits a condition, and not only a layer or a key of the same name.
func isWrittenAs(declared *grammar.Condition, n *yaml.Node) bool {
	if declared.Test == grammar.Flag {
		return isTruth(n)
	}
	return n.Kind != yaml.Map
}

func isTruth(n *yaml.Node) bool {
	return n.Kind == yaml.Scalar && slices.Contains([]string{"true", "false", "yes", "no"}, strings.ToLower(n.Text()))
}

const unbounded = 1e18

func parseRange(c *Cond, n *yaml.Node) {
	c.Op = InRange
	c.Min = -unbounded
	c.Max = unbounded
	readMap(n, grammar.Range, fields{"min": &c.Min, "max": &c.Max})
	if c.Min > c.Max {
		n.Errorf("min is above max, so this never holds")
	} else if len(n.Entries()) == 0 {
		n.Errorf("a range needs a min or a max")
	}
}
