// Package fill is the second pass of a bake. It scatters lone props over a sheet of regions, around what the plan
// has placed. A tile's result depends only on the world, the rules, the plan and a halo of constant width, so
// sheets can be filled in any order and size with no seams.
package fill

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/bakefile"
	"github.com/propmaster/propmaster/dress/internal/draw"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/life"
	"github.com/propmaster/propmaster/dress/internal/plan"
	"github.com/propmaster/propmaster/dress/statics"
)

// Blockers are settled in squares of phaseSide tiles, in four phases like the colours of a doubled chessboard.
// A blocker reads and writes less than one square beyond its own, so the squares of one phase cannot affect each
// other, and each later phase lets a change travel one square further. Three such steps and the square
// next to the sheet make the halo.
const (
	phaseSide = 4
	halo      = 4 * phaseSide
	// margin leaves room around the halo for a blocker's footprint and neighbours, and keeps to the plan's chunks.
	margin = halo + 8
)

// Side is the side of a sheet: large enough that its halo costs little, and small enough to stay in the processor's cache.
const Side = 256

// Sheet fills one sheet after another. Each goroutine needs its own.
type Sheet struct {
	// Tallies counts, by rule, over all the sheets that this has filled.
	Tallies []land.Tally
	// Watch, if set, is told what becomes of each rule on one tile.
	Watch *plan.Watch

	land   *land.Land
	plan   *plan.Plan
	rules  []*rule
	budget int

	ecotypes ecotypes
	life     life.Maker

	// The blockers are settled all over exact, which is the area and the haunts of its creatures.
	area, exact image.Rectangle
	region      Region
	window      land.Window
	tiles       []land.Tile
	stride      int
	cursor      draw.Cursor
	phases      [4][]blocker
	regions     [][]statics.Static
	sorter      sorter
}

// rule is a scatter rule that has lone props.
type rule struct {
	*draw.Rule
	avoid land.Tile
	// deferred holds the tiles where it drew or fell back on a prop that does not block, until the blockers are settled.
	deferred []deferredCover
}

// Region is all that one region holds.
type Region struct {
	Corner image.Point
	// Statics has the plan's too, and is sorted by row and column.
	Statics   []statics.Static
	Creatures []statics.Creature
	Ground    []bakefile.Run
}

// NewSheet takes a plan, and what that was made from.
func NewSheet(in *plan.Input, p *plan.Plan, budget int, settings life.Settings) *Sheet {
	s := &Sheet{Tallies: make([]land.Tally, len(in.Rules)), land: in.Land, plan: p, budget: budget}
	s.cursor.Land = in.Land
	s.cursor.Window = &s.window
	s.life = life.Maker{Settings: settings, Land: in.Land, Planned: p.Statics}
	for i, r := range in.Rules {
		if r.Verb == lang.Scatter && r.Place.Sorts&^lang.Planned != 0 && r.Density.Most() > 0 {
			s.rules = append(s.rules, &rule{Rule: in.Drawn[i], avoid: land.Avoided(r) | land.Blocked | land.Taken | land.Deck})
		} else if r.Verb == lang.Detail {
			s.ecotypes.add(r, in.Land)
		}
	}
	return s
}

// Fill dresses an area of whole regions, and hands over each, which is good only during the call.
func (s *Sheet) Fill(area image.Rectangle, done func(*Region)) {
	regions := statics.RegionsOf(area)
	haunts := s.haunts(area)
	s.area = area
	s.exact = land.RoundOut(land.RoundOut(area, statics.RegionSize).Union(haunts), draw.BlockSide)
	for len(s.regions) < regions.Dx()*regions.Dy() {
		s.regions = append(s.regions, nil)
	}
	if rules := s.rulesFor(s.exact.Inset(-halo)); len(rules) > 0 || !haunts.Empty() || s.hasEcotypes(s.exact) {
		s.load()
		s.settleBlockers(rules)
		s.cover(rules)
	}
	for i := range regions.Dx() * regions.Dy() {
		corner := regions.Min.Add(image.Pt(i%regions.Dx(), i/regions.Dx())).Mul(statics.RegionSize)
		list := append(s.removeByHand(corner, s.regions[i]), s.plan.Statics(corner)...)
		s.region = Region{corner, s.sorter.sort(s.thin(list)), s.appendCreatures(s.region.Creatures[:0], corner), s.appendGround(s.region.Ground[:0], corner)}
		done(&s.region)
		s.regions[i] = list[:0]
	}
}

func (s *Sheet) rulesFor(area image.Rectangle) (rules []*rule) {
	classes := s.land.Terrain.Classes(area)
	for _, r := range s.rules {
		if r.Classes&classes != 0 {
			rules = append(rules, r)
		}
	}
	return rules
}

// load reads the world and the plan for the sheet and its margin.
func (s *Sheet) load() {
	window := s.exact.Inset(-margin)
	size := window.Dx() * window.Dy()
	s.tiles = slices.Grow(s.tiles[:0], size)[:size]
	s.stride = window.Dx()
	s.window = land.Window{Rect: window, Terrain: slices.Grow(s.window.Terrain[:0], size)[:size]}
	s.land.Fill(window, s.tiles, s.window.Terrain)
	s.plan.Overlay(window, s.tiles)
	s.cursor.Survey(window.Inset(margin - halo))
}

func (s *Sheet) index(p image.Point) int {
	return (p.Y-s.window.Rect.Min.Y)*s.stride + p.X - s.window.Rect.Min.X
}

// settle records what became of a rule's try on a tile. Tries in the halo are another sheet's to record.
func (s *Sheet) settle(r *rule, at image.Point, reason land.Reason) {
	if !at.In(s.area) {
		return
	}
	s.Tallies[r.Index][reason]++
	if s.Watch != nil && s.Watch.At == at {
		s.Watch.Note(r.Rule.Rule, reason)
	}
}

func (s *Sheet) place(r *rule, prop *lang.Prop, facing lang.Facing, at image.Point) {
	s.settle(r, at, land.Placed)
	if !at.In(s.area) {
		return
	}
	static := s.land.Static(prop, r.Rule.Rule, at)
	nudge := land.Jitter(prop, r.Die.At(at.X, at.Y))
	static.OffsetX = int8(nudge.X)
	static.OffsetY = int8(nudge.Y)
	static.Facing = uint8(facing)
	offset := at.Sub(s.area.Min)
	region := &s.regions[uint(offset.Y)/statics.RegionSize*uint((s.area.Dx()+statics.RegionSize-1)/statics.RegionSize)+uint(offset.X)/statics.RegionSize]
	*region = append(*region, static)
}

// pick is a lone prop that a rule has chosen, or the reason that it has none.
type pick struct {
	prop   *lang.Prop
	facing lang.Facing
	reason land.Reason
}

// choose picks among some sorts for the cursor's tile.
func (s *Sheet) choose(r *rule, sorts lang.Sorts) pick {
	spot := &s.cursor.Spot
	die := r.Die.At(spot.X, spot.Y)
	c := spot.Choose(r.Place, die, sorts&lang.SortsOn(s.land.GroundOf(spot.Terrain)))
	switch {
	case c.Leaf == nil:
		return pick{reason: c.Reason()}
	case c.Facing == lang.Natural:
		return pick{prop: c.Leaf.Prop, facing: c.Leaf.Prop.Facing}
	case c.Facing > lang.West:
		c.Facing = lang.Facing(die.For("facing").Below(4))
	}
	if twin := c.Leaf.Prop.Turned[c.Facing]; twin.Sort&sorts != 0 && twin.Grounds == c.Leaf.Prop.Grounds {
		return pick{prop: twin, facing: c.Facing}
	}
	return pick{prop: c.Leaf.Prop, facing: c.Facing}
}

// room tests a prop's footprint against the flags that it must avoid.
func (s *Sheet) room(prop *lang.Prop, i int, avoid land.Tile) land.Reason {
	var clash land.Tile
	for y := range prop.H {
		for _, t := range s.tiles[i+y*s.stride:][:prop.W] {
			if t.Grounds() != prop.Grounds {
				if t&land.AnyGround == 0 {
					return land.OffMap
				}
				return land.WrongGround
			}
			clash |= t & avoid
		}
	}
	if clash != 0 {
		return land.Refusal(clash)
	}
	return land.Placed
}
