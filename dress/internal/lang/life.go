package lang

import "github.com/propmaster/propmaster/dress/internal/dice"

// ComposeKeys are the keys of `compose`. The rule's Place is the pieces, and its Count how many.
type ComposeKeys struct {
	Spaces   Spaces
	Anchor   *Pick
	Activity Activity
	Tries    int
	// Imbalance is the leftover to aim at, in thousandths of the group's radius.
	Imbalance int
}

// Spaces is a set of the kinds of space among buildings.
type Spaces int

// The kinds of space.
const (
	Courtyard Spaces = 1 << iota
	Lane
)

// Activity is where a space wants its group.
type Activity int

// The places for a group.
const (
	InTheMiddle Activity = iota
	ByWalls
	ByDoors
	ByStreets
)

// MaxRange is the farthest that a creature strays from home, in tiles.
const MaxRange = 48

// AmbientKeys are the keys of `ambient`. The rule's Place is the creatures, and its Count how many share a home.
type AmbientKeys struct {
	Home     Home
	HomeProp Sought
	Range    int
	// Speed is in metres a second.
	Speed float64
	Flock bool
	// Hours are those of the day in which a loop may begin. The second is the lower if they span midnight.
	Hours   Span
	Routine []Stop
	Names   *Pick
	Looks   []Trait
	// Height is in hundredths.
	Height Span
}

// Home is the kind of place that creatures live at.
type Home int

// The homes, in the order of homeNames.
const (
	AtDoor Home = iota
	InYard
	ByProp
	AtSquare
	AtMarker
	// OnGround is any tile, by the rule's density.
	OnGround
)

// Sought names props that a rule looks for among those that stand.
type Sought struct {
	Names []Word
	// Has says for each prop's index whether it is one of them.
	Has []bool
}

// Stop is one stop of a routine.
type Stop struct {
	// Salt seeds the stop by its activity, so that adding a stop leaves the others as they were.
	Salt     uint64
	Activity string
	Place    StopPlace
	Prop     Sought
	Where    *Cond
	Chance   dice.Chance
	Seconds  Span
	Lines    []string
}

// StopPlace is the kind of place that a stop is made at.
type StopPlace int

// The places of stops.
const (
	Anywhere StopPlace = iota
	AtHome
	AtSomeDoor
	AtProp
)

// Trait is one part of a look. The leaves of its pick are words, not props.
type Trait struct {
	Name string
	Pick *Pick
}

// MaxEcotypes is how many `detail` rules there may be: a tile has a bit for each.
const MaxEcotypes = 64

// DetailKeys are the keys of `detail`, besides Drift.
type DetailKeys struct {
	PerTile, Blend, Sway float64
	Footstep             string
}
