// Package lang is the rule language: it parses rule files, and links them to an order and a world.
//
// Package grammar declares which keys there are. This package gives them their meaning, in a file for each verb.
//
// Parsed and linked rules are the same types. Linking copies a rule, puts props, sets and vignettes in
// place of names, and on the way records how each prop is reached. The bake and the usage gate thus
// cannot disagree on what a rule means.
package lang

import (
	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
)

// Pinned is the verb of the rule that stands a world's pins. Rule files cannot use it.
var Pinned = &grammar.Verb{Name: "pinned"}

// Rule is one rule. Each verb uses the common fields and its own group.
type Rule struct {
	Name string
	Pos  diag.Pos
	// Index is the rule's place in its program.
	Index    int
	Verb     *grammar.Verb
	Priority int
	AtLeast  int
	// AtMost is 0 if there is no limit.
	AtMost  int
	Each    bool
	Where   *Cond
	Chance  dice.Chance
	Place   *Pick
	Subject Subject
	Pins    []Pin

	StaticKeys
	Turn

	ScatterKeys
	SiteKeys
	BorderKeys
	PlotKeys
	AlongKeys
	AgainstKeys
	ComposeKeys
	AmbientKeys
	DetailKeys
}

// Subject names the features that a rule dresses.
type Subject struct {
	List FeatureList
	// SpotKind is the kind of kept-clear spot, whose roles Kinds then names.
	SpotKind Word
	Kinds    []Word
}

// FeatureList is one of a world's lists. The names are also the keys of `declares` and `near`.
type FeatureList string

// The lists that rules can dress.
const (
	Markers     FeatureList = "marker"
	Settlements FeatureList = "settlement"
	Squares     FeatureList = "square"
	Paths       FeatureList = "path"
	Buildings   FeatureList = "role"
	KeptClear   FeatureList = "keep_clear"
)

// Word is a folded name and where it was written.
type Word struct {
	Text string
	Pos  diag.Pos
}

// Span is a range of whole numbers.
type Span struct{ Lo, Hi int }

// Roll picks a number in the span.
func (s Span) Roll(d dice.Die) int { return d.Between(s.Lo, s.Hi) }

// AsksForSolid reports whether the rule wants solid ground, and so may place any prop on a map's collision.
func (r *Rule) AsksForSolid() bool {
	return r.Where.Mentions(func(c *Cond) bool { return c.Declared == grammar.Solid })
}
