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

// spotSearch looks anywhere in the world for the spots that at_least wants.
type spotSearch struct {
	want    int
	where   *lang.Cond
	grounds lang.Grounds
	feature *world.Feature
	die     dice.Die
	try     func(*land.Spot, dice.Die) bool
}

// findSpots goes through the world's blocks in a shuffled order. The first round takes one spot from a block at most,
// which spreads them out; later rounds take what is left. It gives up on something that never fits after many tries.
func (p *planner) findSpots(ctx context.Context, s spotSearch) (found int, qualified bool, err error) {
	terrains, _ := p.land.Terrains(s.where)
	var classes uint64
	for i := range p.land.Terrain.Legend {
		terrains[i] = terrains[i] && p.land.GroundOf(uint8(i))&s.grounds != 0
		if terrains[i] {
			classes |= 1 << (i % 64)
		}
	}
	patience := 20_000 + 200*s.want
	spot := p.land.SpotAt(image.Point{}, s.feature)
	byFeature := s.feature != nil && asksFeature(s.where)
	var tiles [sampler.BlockSide * sampler.BlockSide]uint8
	// Each round has a limit on a block's tries.
	for _, limit := range []int{4, len(tiles)} {
		for block := range p.shuffledBlocks(s.die) {
			if found >= s.want || patience <= 0 {
				return found, qualified, nil
			}
			if p.land.Terrain.Classes(block)&classes == 0 || !byFeature && !p.land.May(s.where, block) {
				continue
			}
			tries := 0
			for _, tile := range sampler.Shuffle(s.die.At(block.Min.X, block.Min.Y), len(tiles), &tiles) {
				at := block.Min.Add(image.Pt(int(tile%sampler.BlockSide), int(tile/sampler.BlockSide)))
				if tries == limit || found == s.want || !at.In(p.land.Bounds) {
					continue
				}
				spot.Move(at)
				if !terrains[spot.Terrain] || !spot.Holds(s.where) {
					continue
				}
				qualified = true
				tries = tries + 1
				patience = patience - 1
				if s.try(spot, s.die.For("at_least").At(at.X, at.Y)) {
					found++
					if limit < len(tiles) {
						break
					}
				}
			}
		}
		if !qualified || ctx.Err() != nil {
			break
		}
	}
	return found, qualified, ctx.Err()
}

// asksFeature reports whether a condition may be answered by the feature being dressed, which Land.May knows nothing of.
func asksFeature(c *lang.Cond) bool {
	return c != nil && (c.Op != lang.Near && c.Key != nil && c.Key.OnFeatures || slices.ContainsFunc(c.Parts, asksFeature))
}

// shuffledBlocks yields every block once, by stepping through them with a stride that shares no factor with their number.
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

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
