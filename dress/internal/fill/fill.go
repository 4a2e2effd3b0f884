// Package fill is the second pass of a bake. It scatters lone props over a quadrant (4x4 regions), around what the plan
// has placed. A tile's result depends only on the world, the rules, the plan and a halo of constant width, so
// quadrants can be filled in any order and size with no seams.
package fill

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/bakefile"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/life"
	"github.com/propmaster/propmaster/dress/internal/plan"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/dress/internal/sector"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/grammar"
)

// Blockers are settled in squares of phaseSide tiles, in four phases. The squares take turns in this pattern,
// so two squares of one phase never touch:
//
//	0 1 0 1
//	2 3 2 3
//
// A blocker reads and writes less than one square beyond its own. So the squares of one phase cannot affect each
// other, and each later phase lets a change travel one square further. The halo is the ground around a quadrant
// that can affect it: the square next to it, and one more for each of the three later phases.
const (
	phaseSide = 4
	halo      = 4 * phaseSide
	// rim leaves room around the halo for a blocker's footprint and neighbours, and keeps to the plan's chunks.
	rim = 8
)

// quadrantSide is the side of a quadrant, which is a quarter of a sector and is filled in one go. It is large enough
// that its halo costs little, and small enough to stay in the processor's cache.
const quadrantSide = sector.Side / 2

// Quadrants cuts an area into the parts that are filled in one go, row by row. If there is plenty for all the workers,
// it takes whole sectors, whose halo costs less still.
func Quadrants(area image.Rectangle, workers int) []image.Rectangle {
	const plenty = 32
	if sectors := sector.All(area); len(sectors) >= plenty*workers {
		return sectors
	}
	return sector.Cut(area, quadrantSide)
}

// Filler fills one quadrant after another. Each goroutine needs its own.
type Filler struct {
	// Watch, if set, is told what becomes of each rule on one tile.
	Watch *plan.Watch

	land   *land.Land
	plan   *plan.Plan
	rules  []*rule
	budget int
	passes

	ecotypes ecotypes
	life     life.Maker

	// area is what is being filled. exact adds the ground that its creatures can walk on, where the blockers must be known too.
	area, exact image.Rectangle
	region      Region
	window      land.Window
	tiles       []land.Tile
	stride      int
	cursor      sampler.Cursor
	phases      [4][]blocker
	regions     [][]statics.Static
	sorter      sorter

	// tallies is by region of the area, like regions.
	tallies     []tally
	regionsWide uint
	ruleCount   int
}

// rule is a scatter rule that has lone props.
type rule struct {
	*sampler.Rule
	avoid land.Tile
	// deferred holds the tiles where it chose or fell back on a prop that does not block, until the blockers are settled.
	deferred []deferredCover
	// coverMargin is how far around the quadrant its props that do not block must be known, since later rules look for them.
	coverMargin int
}

// Region is all that one region holds.
type Region struct {
	Corner image.Point
	// Statics has the plan's too, and is sorted by row and column.
	Statics   []statics.Static
	Creatures []statics.Creature
	Ground    []bakefile.Run
	Tries     []Count
}

// NewFiller returns a filler for a plan and the input that the plan was made from.
func NewFiller(in *plan.Input, p *plan.Plan, budget int, settings life.Settings) *Filler {
	f := &Filler{ruleCount: len(in.Rules), land: in.Land, plan: p, budget: budget}
	f.cursor.Land = in.Land
	f.cursor.Window = &f.window
	f.life = life.Maker{Settings: settings, Land: in.Land, Planned: p.Statics}
	for i, r := range in.Rules {
		if r.Fills() {
			f.rules = append(f.rules, &rule{Rule: in.Samplers[i], avoid: land.Avoided(r) | land.Blocked | land.Taken | land.Deck})
		} else if r.Verb == grammar.Detail {
			f.ecotypes.add(r, in.Land)
		}
	}
	f.arrange(in.Rules)
	return f
}

// Fill dresses an area of whole regions, and calls done for each. The region is valid only during that call.
func (f *Filler) Fill(area image.Rectangle, done func(*Region)) {
	regions := statics.RegionsOf(area)
	haunts := f.haunts(area)
	f.area = area
	f.exact = land.RoundOut(land.RoundOut(area, statics.RegionSize).Union(haunts), sampler.BlockSide)
	for len(f.regions) < regions.Dx()*regions.Dy() {
		f.regions = append(f.regions, nil)
		f.tallies = append(f.tallies, tally{byRule: make([]ruleTally, f.ruleCount)})
	}
	f.regionsWide = uint(regions.Dx())
	if f.hasRules() || !haunts.Empty() || f.hasEcotypes(f.exact) {
		f.load()
		f.scatter()
	}
	for i := range regions.Dx() * regions.Dy() {
		corner := regions.Min.Add(image.Pt(i%regions.Dx(), i/regions.Dx())).Mul(statics.RegionSize)
		list := f.plan.AppendStatics(f.removeByHand(corner, f.regions[i]), corner)
		f.region.Corner = corner
		f.region.Statics = f.sorter.sort(f.thin(list))
		f.region.Creatures = f.appendCreatures(f.region.Creatures[:0], corner)
		f.region.Ground = f.appendGround(f.region.Ground[:0], corner)
		f.region.Tries = f.tallies[i].drain(f.region.Tries[:0])
		done(&f.region)
		f.regions[i] = list[:0]
	}
}

// load reads the world and the plan for the quadrant and its halo.
func (f *Filler) load() {
	window := f.exact.Inset(-f.halo - rim)
	size := window.Dx() * window.Dy()
	f.tiles = slices.Grow(f.tiles[:0], size)[:size]
	f.stride = window.Dx()
	f.window = land.Window{Rect: window, Terrain: slices.Grow(f.window.Terrain[:0], size)[:size]}
	f.land.Fill(window, f.tiles, f.window.Terrain)
	f.plan.Overlay(window, f.tiles)
	f.cursor.Survey(window.Inset(rim))
}

func (f *Filler) index(p image.Point) int {
	return (p.Y-f.window.Rect.Min.Y)*f.stride + p.X - f.window.Rect.Min.X
}

// settle records what became of a rule's try on a tile. Tries in the halo are another quadrant's to record.
func (f *Filler) settle(r *rule, at image.Point, reason land.Reason) {
	if !at.In(f.area) {
		return
	}
	f.tallies[f.regionOf(at)].add(r.Index, reason, 1)
	if f.Watch != nil && f.Watch.At == at {
		f.Watch.Note(r.Rule.Rule, reason)
	}
}

func (f *Filler) place(r *rule, prop *lang.Prop, facing lang.Facing, at image.Point) {
	f.settle(r, at, land.Placed)
	if f.found != nil {
		f.note(prop, at)
	}
	if !at.In(f.area) {
		return
	}
	region := &f.regions[f.regionOf(at)]
	*region = append(*region, statics.Static{})
	static := &(*region)[len(*region)-1]
	f.land.Stand(static, prop, r.Rule.Rule, at)
	nudge := land.Jitter(prop, r.Die.At(at.X, at.Y))
	static.OffsetX = int8(nudge.X)
	static.OffsetY = int8(nudge.Y)
	static.Facing = uint8(facing)
	land.Vary(static, prop, r.Rule.Rule, r.Die)
}

// pick is a lone prop that a rule has chosen, or the reason that it has none.
type pick struct {
	prop   *lang.Prop
	facing lang.Facing
	reason land.Reason
}

// choose picks among some sorts for the cursor's tile.
func (f *Filler) choose(r *rule, sorts lang.Sorts) pick {
	spot := &f.cursor.Spot
	die := r.Die.At(spot.X, spot.Y)
	c := spot.Choose(r.Place, die, sorts&lang.SortsOn(f.land.GroundOf(spot.Terrain)))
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
func (f *Filler) room(prop *lang.Prop, i int, avoid land.Tile) land.Reason {
	var clash land.Tile
	if prop.SuitsCollision {
		avoid &^= land.Collision
	}
	for y := range prop.H {
		for _, t := range f.tiles[i+y*f.stride:][:prop.W] {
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
