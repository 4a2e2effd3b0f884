package life

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
)

// stop is a stop of the rule's routine, with a place for each creature that makes it together.
type stop struct {
	*lang.Stop
	die    dice.Die
	places []place
}

// place is where one creature stands, in statics.Unit.
type place struct {
	at     image.Point
	facing lang.Facing
}

func centreOf(tiles image.Rectangle) image.Point {
	return tiles.Min.Add(tiles.Max).Mul(statics.Unit / 2)
}

// findStops leaves out the stops that have no place within the range. With none left, the first is made at home.
func (m *Maker) findStops(members int, d dice.Die) {
	m.stops = m.stops[:0]
	routine := m.home.Rule.Routine
	for i := range routine {
		s := stop{Stop: &routine[i], die: d.With(routine[i].Salt)}
		if !s.die.For("chance").Hits(s.Chance) {
			continue
		}
		if targets := m.targetsOf(s.Stop, s.die); len(targets) > 0 {
			m.addStop(s, targets, members)
		}
	}
	if len(m.stops) == 0 {
		m.addStop(stop{Stop: &routine[0], die: d}, []image.Rectangle{land.TileAt(m.haunt.tiles[0])}, members)
	}
}

// addStop gathers a flock or a talk at one of the targets. Other creatures each go to their own.
func (m *Maker) addStop(s stop, targets []image.Rectangle, members int) {
	const loose = statics.Unit / 4
	var taken []image.Point
	for i := range uint64(members) {
		d := s.die.With(i)
		target := targets[d.Below(len(targets))]
		if m.home.Rule.Flock || s.Lines != nil {
			target = targets[s.die.Below(len(targets))]
		}
		if i == 0 && s.Lines != nil && members > 1 {
			taken = append(taken, land.Middle(target)) // they stand around it
		}
		tile := m.haunt.beside(target, taken)
		p := place{centreOf(land.TileAt(tile)), lang.Facing(d.For("facing").Below(4))}
		if !tile.In(target) && (s.Lines != nil || s.Place == lang.AtProp) {
			p.facing = land.FacingOf(centreOf(target).Sub(p.at))
		}
		p.at = p.at.Add(image.Pt(d.With(0).Between(-loose, loose), d.With(1).Between(-loose, loose)))
		taken = append(taken, tile)
		s.places = append(s.places, p)
	}
	m.stops = append(m.stops, s)
}

// targetsOf returns the things in range that a stop may be made at, or a sample of the tiles if it may be made anywhere.
func (m *Maker) targetsOf(s *lang.Stop, d dice.Die) []image.Rectangle {
	const samples, enough = 48, 4
	m.targets = m.targets[:0]
	spot := land.Spot{Land: m.Land, Feature: m.home.Feature, Scattered: m.Scattered}
	add := func(tiles image.Rectangle) {
		spot.Move(tiles.Min)
		if spot.Holds(s.Where) {
			m.targets = append(m.targets, tiles)
		}
	}
	tiles := m.haunt.tiles
	switch s.Place {
	case lang.AtHome:
		add(land.TileAt(tiles[0]))
	case lang.AtSomeDoor:
		for _, at := range tiles {
			if m.haunt.grid.At(at)&land.Door != 0 {
				add(land.TileAt(at))
			}
		}
	case lang.AtProp:
		m.eachProp(s.Prop, add)
		if len(m.targets) == 0 {
			m.eachLooseProp(s.Loose, &spot, add)
		}
	default:
		for i := uint64(0); i < samples && len(m.targets) < enough; i++ {
			add(land.TileAt(tiles[d.For("tile").With(i).Below(len(tiles))]))
		}
		if len(m.targets) == 0 && s.Where.Mentions(func(c *lang.Cond) bool { return c.Props != nil }) {
			for _, at := range tiles { // a sample can miss the few tiles by a lone prop
				add(land.TileAt(at))
			}
		}
	}
	return m.targets
}

// eachProp visits the planned props of some kinds that the party can walk up to.
func (m *Maker) eachProp(sought lang.Sought, visit func(image.Rectangle)) {
	const widest = 16
	for region := range land.Points(statics.RegionsOf(m.haunt.box.Inset(-widest).Intersect(m.Land.Bounds))) {
		planned := m.Planned(region.Mul(statics.RegionSize))
		for i := range planned {
			if s := &planned[i]; sought.Has[s.Prop] && m.touches(s.Bounds()) {
				visit(s.Bounds())
			}
		}
	}
}

// eachLooseProp visits the tiles of the scattered and hand-placed props that the party can walk up to.
func (m *Maker) eachLooseProp(set *lang.PropSet, spot *land.Spot, visit func(image.Rectangle)) {
	for _, at := range spot.PropsIn(set, m.haunt.box.Inset(-1)) {
		if m.touches(land.TileAt(at)) {
			visit(land.TileAt(at))
		}
	}
}

func (m *Maker) touches(tiles image.Rectangle) bool {
	for at := range land.Points(tiles.Inset(-1).Intersect(m.haunt.box)) {
		if m.haunt.has(at) {
			return true
		}
	}
	return false
}
