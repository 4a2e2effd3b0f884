// Package drift gives the patches into which scatter and detail gather.
package drift

import (
	"image"
	"sync"

	"github.com/ojrac/opensimplex-go"

	"github.com/propmaster/propmaster/dress/internal/dice"
)

// All drifts read one lattice of OpenSimplex noise, each from a place of its own, and mirrored at its edges.
// It is the same for every seed, so one test can show that its quantised values are the same on every processor.
const (
	latticeSide = 256
	// knotsPerPatch is how many steps of the lattice a patch is across.
	knotsPerPatch = 4
	// A patch reaches its full density at a third of the way to its summit.
	rimsPerPatch = 3
)

// Full is the strength in the middle of a patch.
const Full = 1 << 16

// lattice holds the noise at each knot (a point of the lattice) as its rank among all the knots. This is histogram
// equalisation: the values are spread evenly, so the threshold for a share of the ground is that share itself.
var lattice = sync.OnceValue(func() *[latticeSide][latticeSide]uint16 {
	const step, grain = 0.17, 512
	noise := opensimplex.New(1)
	var knots [latticeSide][latticeSide]uint16
	var ranks [4*grain + 1]int
	for y := range knots {
		for x := range knots[y] {
			broad := int(noise.Eval2(float64(x)*step, float64(y)*step) * grain)
			ragged := int(noise.Eval2(float64(y+latticeSide)*(3*step), float64(x)*(3*step)) * (grain / 4))
			knots[y][x] = uint16(broad + ragged + 2*grain)
			ranks[knots[y][x]+1]++
		}
	}
	for i := 1; i < len(ranks); i++ {
		ranks[i] += ranks[i-1]
	}
	for y := range knots {
		for x, v := range knots[y] {
			knots[y][x] = uint16(ranks[v])
		}
	}
	return &knots
})

// Drift is one rule's patches.
type Drift struct {
	knots *[latticeSide][latticeSide]uint16
	// A tile's place on the lattice, in 65536ths of a step, is origin + tile*pace.
	origin    image.Point
	pace      int
	threshold int
	// steepness is how fast the strength climbs above the threshold.
	steepness int
	cells     func() *cells
}

// New returns the patches of a name, about size tiles across on a share of the ground, or nil if the size is 0.
func New(seed dice.Die, name string, size int, cover dice.Chance) *Drift {
	if size == 0 {
		return nil
	}
	d := seed.For("drift").For(name)
	const period = 2 * latticeSide << 16
	drift := &Drift{
		knots: lattice(), origin: image.Pt(d.With(0).Below(period), d.With(1).Below(period)),
		pace: knotsPerPatch << 16 / size, threshold: Full - int(cover>>16), steepness: rimsPerPatch * Full / max(int(cover>>16), 1),
	}
	drift.cells = sync.OnceValue(drift.findCells)
	return drift
}

// mirror folds a coordinate onto the lattice: 0 to 255, then back from 255 to 0, and so on.
// On the way back bit 8 is set, and the exclusive or with -1 (all ones) turns i into 255-i.
func mirror(i int) uint8 { return uint8(i) ^ uint8(-(i >> 8 & 1)) }

// Strength returns the share of the rule's density that a tile gets, in 65536ths: none outside the
// patches, rising from their rims to all of it in their middles. It is a bilinear interpolation of four knots.
func (d *Drift) Strength(p image.Point) int {
	return d.ramp(d.blend(d.origin.X+p.X*d.pace, d.origin.Y+p.Y*d.pace))
}

// blend returns the noise at a place on the lattice.
func (d *Drift) blend(u, v int) int {
	x0 := mirror(u >> 16)
	x1 := mirror(u>>16 + 1)
	top := &d.knots[mirror(v>>16)]
	bottom := &d.knots[mirror(v>>16+1)]
	return mix(mix(int(top[x0]), int(top[x1]), u), mix(int(bottom[x0]), int(bottom[x1]), u), v) >> 16
}

// mix blends two values by a place's fraction, and gives 256 times the result.
func mix(from, to, place int) int { return from<<8 + (to-from)*int(uint8(place>>8)) }

func (d *Drift) ramp(noise int) int { return min(max(noise-d.threshold, 0)*d.steepness, Full) }

// cells has a bit for each cell of the mirrored lattice, row by row, which is set if a patch may reach into it:
// one of its four knots is high enough. A row goes on for a word past its period, so that a block never wraps.
type cells [latticeSide][2*latticeSide/64 + 1]uint64

func (d *Drift) findCells() *cells {
	var high, spans cells
	for y := range high {
		for x := range 64 * len(high[y]) {
			knot := max(d.knots[y][mirror(x)], d.knots[y][mirror(x+1)])
			// The sign bit of the difference is 1 if the knot is above the threshold.
			high[y][x/64] |= uint64(d.threshold-int(knot)) >> 63 << (x % 64)
		}
	}
	for y := range spans {
		for i := range spans[y] {
			spans[y][i] = high[y][i] | high[min(y+1, latticeSide-1)][i]
		}
	}
	return &spans
}

// from returns the bits of the 64 cells that start at x, which may lie in two words.
func (c *cells) from(x, y int) uint64 {
	row := &c[min(mirror(y), mirror(y+1))]
	x &= 2*latticeSide - 1
	return row[x/64]>>(x%64) | row[x/64+1]<<1<<(63-x%64)
}

// Block is the part of a drift over 16x16 tiles. Its tiles are numbered y*16 + x.
type Block struct {
	// rows has for each row of tiles the cells that a patch may reach, and columns has the cell of each column.
	rows    [16]uint32
	columns [16]uint8
}

// May returns 1 if a patch may reach a tile, and otherwise 0.
func (b *Block) May(tile uint8) int { return int(b.rows[tile>>4] >> (b.columns[tile&15] & 31) & 1) }

// Read fills in the block at a corner, unless no patch reaches it.
func (d *Drift) Read(b *Block, corner image.Point) (some bool) {
	const last = len(b.rows) - 1
	cells := d.cells()
	pace := d.pace
	u := d.origin.X + corner.X*pace
	v := d.origin.Y + corner.Y*pace
	// wanted has a bit for each column of cells that the block reaches into.
	wanted := uint64(2)<<((u+last*pace)>>16-u>>16) - 1
	// A block is at most 32 cells each way. Most have no patch at all.
	var rows [32]uint32
	var reached uint32
	for row := range (v+last*pace)>>16 - v>>16 + 1 {
		rows[row&31] = uint32(cells.from(u>>16, v>>16+row) & wanted)
		reached |= rows[row&31]
	}
	if reached == 0 {
		return false
	}
	u &= 0xffff
	v &= 0xffff
	for i := range b.rows {
		b.columns[i] = uint8((u + i*pace) >> 16)
		b.rows[i] = rows[(v+i*pace)>>16&31]
	}
	return true
}

// Thin keeps those of a block's tiles whose roll is below their Strength. It has the steps of blend written out, for speed.
func (d *Drift) Thin(corner image.Point, tiles []uint8, die dice.Die) []uint8 {
	knots := d.knots
	kept := 0
	for _, tile := range tiles {
		x := corner.X + int(tile&15)
		y := corner.Y + int(tile>>4)
		u := d.origin.X + x*d.pace
		v := d.origin.Y + y*d.pace
		x0 := mirror(u >> 16)
		x1 := mirror(u>>16 + 1)
		top := &knots[mirror(v>>16)]
		bottom := &knots[mirror(v>>16+1)]
		noise := mix(mix(int(top[x0]), int(top[x1]), u), mix(int(bottom[x0]), int(bottom[x1]), u), v) >> 16
		tiles[kept] = tile
		// A roll is from 0 to Full-1, so the strength needs no limits. The sign bit of the difference saves a branch.
		kept += int(uint64(int64(die.At(x, y)>>48)-int64(noise-d.threshold)*int64(d.steepness)) >> 63)
	}
	return tiles[:kept]
}
