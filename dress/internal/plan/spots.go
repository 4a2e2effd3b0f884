package plan

import (
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/dress/world"
)

// spotSearch asks for spots anywhere in the world, such as those that at_least still needs.
type spotSearch struct {
	want    int
	where   *lang.Cond
	grounds lang.Grounds
	// feature, if set, is what the spots are taken to dress.
	feature *world.Feature
	die     dice.Die
	// try is called for a spot that qualifies, and reports whether it was used.
	try func(*land.Spot, dice.Die) bool
}

// blockLimit is the most that one round of a search does in one block.
type blockLimit struct{ tries, spots int }

// searchRounds starts with a round that takes at most one spot from each block, which spreads the spots out.
// The second round takes whatever is left.
var searchRounds = []blockLimit{
	{tries: 4, spots: 1},
	{tries: sampler.BlockTiles, spots: sampler.BlockTiles},
}

// findSpots tries spots in a shuffled order until it has enough. It returns how many were used,
// and whether any tile met the conditions at all.
func (p *planner) findSpots(ctx context.Context, s spotSearch) (found int, qualified bool, err error) {
	f := newSpotFinder(p.land, s)
	for _, limit := range searchRounds {
		for block := range p.shuffledBlocks(s.die) {
			if f.found >= s.want || f.patience <= 0 {
				return f.found, f.qualified, nil
			}
			if f.mayQualify(block) {
				f.searchBlock(block, limit)
			}
		}
		if !f.qualified || ctx.Err() != nil {
			break
		}
	}
	return f.found, f.qualified, ctx.Err()
}

// spotFinder is a search that is under way.
type spotFinder struct {
	spotSearch
	spot *land.Spot
	// terrains says which terrains can qualify. classes is the same set, as world.Layer.Classes gives one.
	terrains  [256]bool
	classes   uint64
	byFeature bool
	tiles     [sampler.BlockTiles]uint8

	found     int
	qualified bool
	// patience is how many tries are left. It ends the search for something that fits nowhere.
	patience int
}

func newSpotFinder(l *land.Land, s spotSearch) *spotFinder {
	f := &spotFinder{
		spotSearch: s,
		spot:       l.SpotAt(image.Point{}, s.feature),
		byFeature:  s.feature != nil && asksFeature(s.where),
		patience:   20_000 + 200*s.want,
	}
	allowed, _ := l.Terrains(s.where)
	for i := range l.Terrain.Legend {
		if allowed[i] && l.GroundOf(uint8(i))&s.grounds != 0 {
			f.terrains[i] = true
			f.classes |= 1 << (i % 64)
		}
	}
	return f
}

// mayQualify is a quick test that rules out most blocks.
func (f *spotFinder) mayQualify(block image.Rectangle) bool {
	l := f.spot.Land
	if l.Terrain.Classes(block)&f.classes == 0 {
		return false
	}
	return f.byFeature || l.May(f.where, block)
}

// searchBlock tries the tiles of a block that qualify, in a shuffled order.
func (f *spotFinder) searchBlock(block image.Rectangle, limit blockLimit) {
	enough := min(f.want, f.found+limit.spots)
	tries := 0
	for _, tile := range sampler.Shuffle(f.die.At(block.Min.X, block.Min.Y), len(f.tiles), &f.tiles) {
		at := sampler.TileOf(block.Min, tile)
		if !f.moveTo(at) {
			continue
		}
		f.qualified = true
		f.patience--
		tries++
		if f.try(f.spot, f.die.For("at_least").At(at.X, at.Y)) {
			f.found++
		}
		if tries == limit.tries || f.found == enough {
			return
		}
	}
}

// moveTo puts the spot on a tile, and reports whether it qualifies there.
func (f *spotFinder) moveTo(at image.Point) bool {
	if !at.In(f.spot.Land.Bounds) {
		return false
	}
	f.spot.Move(at)
	return f.terrains[f.spot.Terrain] && f.spot.Holds(f.where)
}

// asksFeature reports whether a condition may be answered by the feature being dressed, which Land.May knows nothing of.
func asksFeature(c *lang.Cond) bool {
	return c != nil && (c.Op != lang.Near && c.Key != nil && c.Key.OnFeatures || slices.ContainsFunc(c.Parts, asksFeature))
}

// shuffledBlocks yields every block once, with no list to shuffle. It steps through them by a stride that is coprime
// with their number. A stride near the golden section (0.382 or 0.618 of the number) keeps blocks in a row far apart.
func (p *planner) shuffledBlocks(d dice.Die) func(yield func(image.Rectangle) bool) {
	wide := (p.land.Bounds.Dx() + sampler.BlockSide - 1) / sampler.BlockSide
	high := (p.land.Bounds.Dy() + sampler.BlockSide - 1) / sampler.BlockSide
	n := wide * high
	stride := n*382/1000 + d.With(0).Below(n/4+1)
	for gcd(stride, n) != 1 {
		stride++
	}
	return func(yield func(image.Rectangle) bool) {
		for i, at := 0, d.With(1).Below(n); i < n; i, at = i+1, (at+stride)%n {
			if !yield(land.RectAt(image.Pt(at%wide, at/wide).Mul(sampler.BlockSide), sampler.BlockSide, sampler.BlockSide)) {
				return
			}
		}
	}
}

// gcd is Euclid's algorithm for the greatest common divisor.
func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
