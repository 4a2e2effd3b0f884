// Package lang is the rule language: it parses rule files, and links them to an order and a world.
//
// Parsed and linked rules are the same types. Linking copies a rule, puts props, sets and vignettes in
// place of names, and on the way records how each prop is reached. The bake and the usage gate thus
// cannot disagree on what a rule means.
package lang

import (
	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/internal/diag"
)

// Verb is what a rule does. Among rules of one priority, the verbs go in this order.
type Verb int

// The verbs.
const (
	Against Verb = iota
	At
	Along
	Border
	Plots
	Compose
	Scatter
	Ambient
	Detail
	// Pinned is no verb of rule files. It stands a world's pins.
	Pinned
)

var verbNames = []string{"against", "at", "along", "border", "plots", "compose", "scatter", "ambient", "detail"}

func (v Verb) String() string {
	if v == Pinned {
		return "pinned"
	}
	return verbNames[v]
}

// Rule is one rule. Each verb uses the common fields and its own group.
type Rule struct {
	Name string
	Pos  diag.Pos
	// Index is the rule's place in its program.
	Index    int
	Verb     Verb
	Priority int
	AtLeast  int
	Each     bool
	Where    *Cond
	Chance   dice.Chance
	Place    *Pick
	Subject  Subject
	Pins     []Pin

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

// ScatterKeys are the keys of `scatter`.
type ScatterKeys struct {
	Density Amount
	Drift   Drift
	Spacing int
}

// Drift gathers a scatter into patches. Its Size is 0 if there is none.
type Drift struct {
	Name  string
	Size  int
	Cover dice.Chance
}

// SiteKeys are the keys of `at`. Scattered vignettes take Face and Glade too.
type SiteKeys struct {
	Face      Face
	BackTo    bool
	Glade     int
	Sightline int
	Bare      int
	Trample   bool
	Reach     int
	Distance  Span
	Approach  Approach
}

// Face says how a site is turned.
type Face int

// The ways to turn a site.
const (
	AsDrawn Face = iota
	ToCamera
	AnyWay
	ToRock
	ToWater
	ToPath
)

// Approach is the strip in front of a site.
type Approach struct {
	Length, Width int
	Cover         *Pick
}

// BorderKeys are the keys of `border`.
type BorderKeys struct {
	From, Meets *Cond
	Corner      *Pick
}

// PlotKeys are the keys of `plots`.
type PlotKeys struct {
	Size      [2]Span
	Step      [2]int
	Stages    []Word
	Harvested Cover
	Track     Cover
	// TrackWidth is the gap between plots.
	TrackWidth  int
	Fence       Fence
	FenceChance dice.Chance
	Extra       *Pick
}

// Cover is a prop on every tile, with another here and there.
type Cover struct {
	Chance      dice.Chance
	Prop, Extra *Pick
	Density     dice.Chance
}

// Fence is what goes around a plot or a yard.
type Fence struct {
	Prop, Corner, Gate *Pick
	Gaps               Span
}

// AlongKeys are the keys of `along`.
type AlongKeys struct {
	Spot PathSpot
	// Every is also the gap between the spots of a square's arc.
	Every         Span
	Crossing      Word
	CrossingKey   *Key
	Side          PathSide
	Offset        int
	Parapet, Pier *Pick
	LongestSpan   int
}

// PathSpot says where along a path a rule places.
type PathSpot int

// The spots along a path.
const (
	Junctions PathSpot = iota
	Ends
	Fords
	Intervals
	Crossings
)

// PathSide is a side of a path, seen from its first point.
type PathSide int

// The sides of a path.
const (
	EitherSide PathSide = iota
	BothSides
	LeftSide
	RightSide
	OnPath
)

// AgainstKeys are the keys of `against`.
type AgainstKeys struct {
	Walls Walls
	Count Span
	// Counted is set if the rule gives a count.
	Counted   bool
	Rows, Arc int
}

// Walls is a set of places around a building.
type Walls int

// The places around a building.
const (
	Front Walls = 1 << iota
	Side
	Back
	Door
	Window
	Between
	Street
	Body
)
