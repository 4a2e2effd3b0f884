package lang

import (
	"github.com/propmaster/propmaster/dress/internal/dice"
)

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

// The homes.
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
	// Loose has those of the props that are scattered, or placed by hand in the map.
	Loose   *PropSet
	Where   *Cond
	Chance  dice.Chance
	Seconds Span
	Lines   []string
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
