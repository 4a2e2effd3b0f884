package lang

import (
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/internal/diag"
)

// Pick is a choice of prop. As parsed it has a Name or Options; as linked, one of Prop, Vignette,
// Options and Cases, or none if all that it named is cut.
type Pick struct {
	Pos  diag.Pos
	Name string
	// Salt tells the pick from its siblings by what it says, not by its place among them.
	Salt     uint64
	Weight   Amount
	Where    *Cond
	Chance   dice.Chance
	Facing   Facing
	Optional bool

	Prop     *Prop
	Vignette *Vignette
	Options  []*Pick
	// Members is set if Options are the equally likely props of one family, glob or tag.
	Members bool
	// Cases has a pick, or nil, for each value of a placeholder's Key.
	Key   *Key
	Cases []*Pick

	// Sorts has the sorts of all that is under the pick.
	Sorts Sorts
}

// WeightUnit is a weight of 1.
const WeightUnit = 1 << 16

// Amount is a weight or a density, which may follow a number layer or a distance.
type Amount struct {
	From, To int64
	Layer    Word
	// Key is nil in a linked amount that is the same everywhere.
	Key *Key
	// Lo and Hi are the layer's values, or the distances, at which the amount is From and To.
	Lo, Hi int
	// Distance, if set, holds where the thing is nearer than Hi. Rings[i] holds where it is within Lo+i.
	Distance *Cond
	Rings    []*Cond
}

// At returns the amount where the layer or the distance has a value.
func (a *Amount) At(value int) int64 {
	return a.From + (a.To-a.From)*int64(min(max(value, a.Lo), a.Hi)-a.Lo)/int64(a.Hi-a.Lo)
}

// Most returns the amount at its greatest.
func (a *Amount) Most() int64 { return max(a.From, a.To) }

// Facing is a compass point, or a way to choose one. The four points also stand for the four ways to
// turn a vignette: East swaps x and y, North turns it half around, and West does both. Turning by two
// of them in a row, or turning a facing, is then their exclusive or.
type Facing int

// The facings.
const (
	South Facing = iota
	East
	North
	West
	Random
	Inward
	Outward
	// Natural leaves a prop as it was named.
	Natural
)

// Vignette is a group that stands whole or not at all. Each letter of its map is parsed into a part.
type Vignette struct {
	Name     string
	Parts    []Part
	Variants []Variant
}

// Variant is parts that a vignette may add.
type Variant struct {
	Name   string
	Weight int64
	Parts  []Part
}

// Shape is how a part lays out its pieces.
type Shape int

// The shapes. A shape's number is part of the seed of its parts, so a new one goes at the end.
const (
	Single Shape = iota
	Building
	Ring
	Arc
	Rows
	Yard
	Rooms
	Loose
	// Letter is a letter of a map, whose place is the piece's lowest corner and not its centre.
	Letter
)

// Part is some pieces of a vignette.
type Part struct {
	Pos diag.Pos
	// Salt seeds the part by what it says, so that adding a part leaves the others as they were.
	Salt     uint64
	Shape    Shape
	At       [2]Span
	Where    *Cond
	Chance   dice.Chance
	Fill     dice.Chance
	Optional bool
	Same     bool
	Facing   Facing

	// Fence holds the Prop of every shape.
	Fence
	Radius, Count Span
	From, To      int
	Size          [2]Span
	Step          [2]int
	Broken        dice.Chance
	Floor, Rubble *Pick

	// found is the range of the linker's proofs that are the part's pieces.
	found [2]int
}

// Required reports whether the vignette cannot do without the part's pieces.
func (p *Part) Required() bool { return !p.Optional && p.Chance == dice.One && p.Shape != Loose }

// Walk visits a pick and all the picks under it, but for those inside vignettes.
func (p *Pick) Walk(visit func(*Pick)) {
	if p == nil {
		return
	}
	visit(p)
	for _, under := range slices.Concat(p.Options, p.Cases) {
		under.Walk(visit)
	}
}
