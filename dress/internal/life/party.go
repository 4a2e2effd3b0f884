// Package life turns the homes that the plan found into creatures with routines, once the blockers around them are settled.
package life

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
)

// Settings are what a project says of time and distance.
type Settings struct {
	// Day is in milliseconds, and Leash in statics.Unit.
	Day, Leash int
	// Metres is the length of a tile's side.
	Metres float64
}

// Home is where a party of creatures lives.
type Home struct {
	Rule    *lang.Rule
	At      image.Point
	Feature *world.Feature
	Ground  lang.Grounds
	Die     dice.Die
}

// Range returns the tiles that a home's creatures keep to: the rule's range, and never beyond the leash.
func (s Settings) Range(h *Home) world.Disc {
	return world.Disc{At: h.At, Radius: min(h.Rule.Range, max(s.Leash/statics.Unit-2, 0))}
}

// Maker makes one party after another. Each goroutine needs its own.
type Maker struct {
	Settings
	Land *land.Land
	// Planned returns what the plan placed in a tile's region.
	Planned func(image.Point) []statics.Static
	// Scattered finds the lone scattered props within the range of the homes.
	Scattered land.PropFinder

	home    *Home
	haunt   haunt
	stops   []stop
	turns   []image.Point
	targets []image.Rectangle
}

// Append appends a home's creatures, unless scattered blockers have left them no ground.
func (m *Maker) Append(list []statics.Creature, h *Home, grid *land.Grid) []statics.Creature {
	m.home = h
	if !m.haunt.explore(grid, m.Range(h), h.Ground) {
		return list
	}
	first := len(list)
	r := h.Rule
	spot := m.Land.SpotAt(h.At, h.Feature)
	spot.Scattered = m.Scattered
	for i := range uint64(r.Count.Roll(h.Die.For("count"))) {
		d := MemberDie(h.Die, i)
		if c := spot.Choose(r.Place, d, lang.SortsOn(h.Ground)); c.Leaf != nil {
			list = append(list, m.creature(spot, c.Leaf.Prop, d))
		}
	}
	party := list[first:]
	if r.Flock || slices.ContainsFunc(r.Routine, func(s lang.Stop) bool { return s.Lines != nil }) {
		m.schedule(party, h.Die)
		return list
	}
	for i := range party {
		m.schedule(party[i:i+1], dice.Die(party[i].ID))
	}
	return list
}

// MemberDie returns the die, which is also the id, of one of a home's creatures.
func MemberDie(home dice.Die, i uint64) dice.Die { return home.For("member").With(i) }

func (m *Maker) creature(spot *land.Spot, prop *lang.Prop, d dice.Die) statics.Creature {
	r := m.home.Rule
	c := statics.Creature{
		ID: uint64(d), Party: uint64(m.home.Die), Rule: uint16(r.Index), HomeX: m.home.At.X, HomeY: m.home.At.Y,
		Name: word(spot, r.Names, d.For("name")), Height: r.Height.Roll(d.For("height")),
	}
	for facing, twin := range prop.Turned {
		c.Props[facing] = uint32(twin.Index)
	}
	for _, trait := range r.Looks {
		if value := word(spot, trait.Pick, d.For("look").For(trait.Name)); value != "" {
			if c.Looks == nil {
				c.Looks = map[string]string{}
			}
			c.Looks[trait.Name] = value
		}
	}
	const hoursADay = 24
	hours := r.Hours.Hi - r.Hours.Lo
	if hours <= 0 {
		hours += hoursADay
	}
	c.Day = m.Day
	c.From = m.Day * r.Hours.Lo / hoursADay
	c.Span = m.Day * hours / hoursADay
	c.Leash = m.Leash
	return c
}

func word(spot *land.Spot, pick *lang.Pick, d dice.Die) string {
	if c := spot.Choose(pick, d, lang.AllSorts); c.Leaf != nil {
		return c.Leaf.Name
	}
	return ""
}
