// Package sampler finds the tiles on which a scatter rule tries to place something: those that meet its
// conditions, its density, its drift and its spacing. They depend on nothing that other scatter rules do.
package sampler

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/drift"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
)

// Rule is a scatter rule, prepared for sampling.
type Rule struct {
	*lang.Rule
	// Die seeds what is chosen on a tile.
	Die dice.Die
	// Classes is the terrains that it can place on, as a set like that of world.Layer.Classes.
	Classes uint64

	terrains [256]bool
	// where is nil if the terrain is all that matters.
	where                  *lang.Cond
	counts                 *counter
	drift                  *drift.Drift
	blocks, thinning, rank dice.Die
}

// New prepares a rule.
func New(r *lang.Rule, l *land.Land, seed dice.Die) *Rule {
	die := seed.For(r.Name)
	d := &Rule{
		Rule: r, Die: die, counts: newCounter(dice.Chance(r.Density.Most())), drift: drift.New(seed, cmp.Or(r.Drift.Name, r.Name), r.Drift.Size, r.Drift.Cover),
		blocks: die.For("blocks"), thinning: die.For("thinning"), rank: die.For("spacing"),
	}
	terrains, exact := l.Terrains(r.Where)
	if !exact {
		d.where = r.Where
	}
	for i := range l.Terrain.Legend {
		d.terrains[i] = terrains[i]
		if terrains[i] {
			d.Classes |= 1 << (i % 64)
		}
	}
	return d
}

// May reports whether the rule might try one of some tiles. A yes may be wrong, but a no never is.
func (r *Rule) May(l *land.Land, tiles image.Rectangle) bool {
	return l.Terrain.Classes(tiles)&r.Classes != 0 && l.May(r.where, tiles)
}

// Cursor is what one goroutine needs to sample tiles.
type Cursor struct {
	// Spot is on the tile that is being visited.
	land.Spot

	// classes has the terrains of each block of surveyed, row by row. It is more exact than the world's summary.
	classes  []uint64
	surveyed image.Rectangle
	tiles    [BlockTiles]uint8
	patches  drift.Block
	spacing  spacing
}

// Survey notes which terrains each block has, in a rectangle of whole blocks that lies in the cursor's window.
func (c *Cursor) Survey(area image.Rectangle) {
	const everyByte = 0x0101010101010101
	w := c.Window
	wide := area.Dx() / BlockSide
	c.surveyed = area
	c.classes = append(c.classes[:0], make([]uint64, wide*(area.Dy()/BlockSide))...)
	for y := range area.Dy() {
		row := w.Terrain[(area.Min.Y+y-w.Rect.Min.Y)*w.Rect.Dx()+area.Min.X-w.Rect.Min.X:]
		classes := c.classes[y/BlockSide*wide:]
		for x := 0; x < area.Dx(); x += 8 {
			// Eight tiles are read as one word. If that equals its first byte repeated, they all have one terrain.
			eight := binary.LittleEndian.Uint64(row[x:])
			set := uint64(1) << (eight % 64)
			if eight != eight&0xff*everyByte {
				for _, class := range row[x+1 : x+8] {
					set |= 1 << (class % 64)
				}
			}
			classes[x/BlockSide] |= set
		}
	}
}

// Each visits the rule's tiles in a rectangle. Within a block, the order does not depend on the rectangle.
func (r *Rule) Each(c *Cursor, area image.Rectangle, visit func()) {
	if r.Spacing > 1 {
		r.eachSpaced(c, area, visit)
	} else {
		r.eachUnspaced(c, area, visit)
	}
}

func (r *Rule) eachUnspaced(c *Cursor, area image.Rectangle, visit func()) {
	area = area.Intersect(c.Land.Bounds)
	regions := statics.RegionsOf(area)
	for y := regions.Min.Y; y < regions.Max.Y; y++ {
		for x := regions.Min.X; x < regions.Max.X; x++ {
			corner := image.Pt(x, y).Mul(statics.RegionSize)
			r.region(c, image.Rect(0, 0, statics.RegionSize, statics.RegionSize).Add(corner).Intersect(area), visit)
		}
	}
}

func (r *Rule) region(c *Cursor, area image.Rectangle, visit func()) {
	known := area.In(c.surveyed)
	if !known && c.Land.Terrain.Classes(area)&r.Classes == 0 {
		return
	}
	checked := r.where == nil
	for y := area.Min.Y &^ (BlockSide - 1); y < area.Max.Y; y += BlockSide {
		for x := area.Min.X &^ (BlockSide - 1); x < area.Max.X; x += BlockSide {
			if known && c.classes[(y-c.surveyed.Min.Y)/BlockSide*(c.surveyed.Dx()/BlockSide)+(x-c.surveyed.Min.X)/BlockSide]&r.Classes == 0 {
				continue
			}
			die := r.blocks.At(x, y)
			count := r.counts.roll(die)
			if count == 0 {
				continue
			}
			if !checked && !c.Land.May(r.where, area) {
				return
			}
			checked = true
			r.block(c, image.Pt(x, y), area, die, count, visit)
		}
	}
}

func (r *Rule) block(c *Cursor, corner image.Point, area image.Rectangle, die dice.Die, count int, visit func()) {
	tiles := r.sampleBlock(c, corner, die, count)
	switch {
	case len(tiles) == 0:
		return
	case r.Density.Key != nil:
		tiles = r.thin(c, corner, tiles)
	case r.drift != nil:
		tiles = r.drift.Thin(corner, tiles, r.thinning)
	}
	whole := image.Rect(0, 0, BlockSide, BlockSide).Add(corner).In(area)
	if w := c.Window; whole && area.In(c.surveyed) {
		terrain := w.Terrain[(corner.Y-w.Rect.Min.Y)*w.Rect.Dx()+corner.X-w.Rect.Min.X:]
		stride := w.Rect.Dx()
		for _, tile := range tiles {
			x := int(tile % BlockSide)
			y := int(tile / BlockSide)
			c.Point = image.Pt(corner.X+x, corner.Y+y)
			c.Terrain = terrain[y*stride+x]
			if r.terrains[c.Terrain] && (r.where == nil || c.Holds(r.where)) {
				visit()
			}
		}
		return
	}
	for _, tile := range tiles {
		if p := TileOf(corner, tile); p.In(area) {
			c.Move(p)
			if r.terrains[c.Terrain] && c.Holds(r.where) {
				visit()
			}
		}
	}
}

// TileOf returns the place of a tile that Shuffle gave, in the block at a corner.
func TileOf(corner image.Point, tile uint8) image.Point {
	return image.Pt(corner.X+int(tile%BlockSide), corner.Y+int(tile/BlockSide))
}

// sampleBlock returns the block's tiles that come up, without some that a quick test shows to fail.
// The more tiles come up, the more it pays to test the block as a whole first.
func (r *Rule) sampleBlock(c *Cursor, corner image.Point, die dice.Die, count int) []uint8 {
	const few, many = 3, 12
	if count <= few {
		return Shuffle(die, count, &c.tiles)
	}
	if r.drift != nil && !r.drift.Read(&c.patches, corner) {
		return nil
	}
	if r.where != nil && !c.Land.May(r.where, image.Rect(0, 0, BlockSide, BlockSide).Add(corner)) {
		return nil
	}
	mask := land.FullMask
	if r.where != nil && count > many {
		c.Narrow(&mask, r.where, corner)
	}
	var tiles []uint8
	switch {
	case mask == land.Mask{}:
		return nil
	case r.drift != nil:
		tiles = shuffleWithin(die, count, &c.patches, &c.tiles)
	default:
		tiles = Shuffle(die, count, &c.tiles)
	}
	if mask == land.FullMask {
		return tiles
	}
	return sift(tiles, &mask)
}

// thin drops tiles at random where the density is lower, as a layer or a distance and the drift have it (rejection sampling).
// The tiles were sampled at the rule's greatest density.
func (r *Rule) thin(c *Cursor, corner image.Point, tiles []uint8) []uint8 {
	density, even := c.Land.EvenAmount(&r.Density, land.RectAt(corner, BlockSide, BlockSide))
	if even && density == 0 {
		return nil
	}
	kept := 0
	for _, tile := range tiles {
		p := TileOf(corner, tile)
		strength := int64(drift.Full)
		if r.drift != nil {
			strength = int64(r.drift.Strength(p))
		}
		if strength > 0 && !even {
			c.Point = p
			density = c.Amount(&r.Density)
		}
		strength = strength * density / r.Density.Most()
		tiles[kept] = tile
		// The sign bit of the difference is 1 if the 16-bit roll is below the strength. This saves a branch.
		kept += int(uint64(int64(r.thinning.At(p.X, p.Y)>>48)-strength) >> 63)
	}
	return tiles[:kept]
}

// WhyNot says why the rule does not try a tile, or returns "" if it does.
func (r *Rule) WhyNot(c *Cursor, p image.Point) string {
	tries := func(each func(*Cursor, image.Rectangle, func())) (found bool) {
		each(c, land.TileAt(p), func() { found = true })
		return found
	}
	c.Move(p)
	switch failing := c.Failing(r.Where); {
	case failing != nil:
		return "it needs " + failing.String()
	case r.drift != nil && r.drift.Strength(p) == 0:
		return "the tile is outside its drifts"
	case r.Density.Distance != nil && c.Amount(&r.Density) == 0:
		return "its density is 0 here, by the distance to " + r.Density.Distance.Things()
	case !tries(r.eachUnspaced):
		share := float64(c.Amount(&r.Density)) / dice.One
		if r.drift != nil {
			share *= float64(r.drift.Strength(p)) / drift.Full
		}
		return fmt.Sprintf("its chance here is %.3g%%, and did not come up", 100*share)
	case !tries(r.Each):
		return fmt.Sprintf("another of its spots is within its spacing of %d", r.Spacing)
	}
	return ""
}

// spacing holds the tiles that a spaced rule sampled, in a grid of buckets as wide as the spacing.
// So all the rivals of a tile are in the 3x3 buckets around it.
type spacing struct {
	sampled []ranked
	// first and ranked.next make a linked list of each bucket's tiles. They hold an index plus 1, and 0 ends the list.
	first []int32
}

type ranked struct {
	image.Point
	rank dice.Die
	next int32
}

// eachSpaced gives each sampled tile a random rank, and keeps it if no sampled tile within the spacing ranks higher.
// This is Matérn's second hard-core process. A tile that is dropped still counts against its neighbours,
// so the answer depends only on the tiles nearby.
func (r *Rule) eachSpaced(c *Cursor, area image.Rectangle, visit func()) {
	s := &c.spacing
	around := area.Inset(-r.Spacing)
	s.sampled = s.sampled[:0]
	r.eachUnspaced(c, around, func() { s.sampled = append(s.sampled, ranked{Point: c.Point, rank: r.rank.At(c.X, c.Y)}) })
	if len(s.sampled) == 0 {
		return
	}
	wide := around.Dx()/r.Spacing + 2
	bucket := func(p image.Point) int { return (p.Y-around.Min.Y)/r.Spacing*wide + (p.X-around.Min.X)/r.Spacing }
	size := wide * (around.Dy()/r.Spacing + 2)
	s.first = slices.Grow(s.first[:0], size)[:size]
	clear(s.first)
	for i := range s.sampled {
		b := bucket(s.sampled[i].Point)
		s.sampled[i].next = s.first[b]
		s.first[b] = int32(i + 1)
	}
	for _, t := range s.sampled {
		if t.In(area) && !s.outranked(t, bucket(t.Point), wide, r.Spacing) {
			c.Move(t.Point)
			visit()
		}
	}
}

func (s *spacing) outranked(t ranked, bucket, wide, distance int) bool {
	for row := bucket - wide; row <= bucket+wide; row += wide {
		for _, i := range s.first[row-1 : row+2] {
			for ; i != 0; i = s.sampled[i-1].next {
				other := &s.sampled[i-1]
				if v := other.Sub(t.Point); other.rank > t.rank && v.X*v.X+v.Y*v.Y < distance*distance {
					return true
				}
			}
		}
	}
	return false
}
