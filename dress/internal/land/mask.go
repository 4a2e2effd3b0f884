package land

import (
	"encoding/binary"
	"image"

	"github.com/propmaster/propmaster/dress/internal/lang"
)

// BlockSide is the side of the squares in which scatter rules sample tiles.
const BlockSide = 16

// Mask has a bit for each tile of a block: bit x of row y.
type Mask [BlockSide]uint16

// FullMask has every tile.
var FullMask = func() (m Mask) {
	for i := range m {
		m[i] = 1<<BlockSide - 1
	}
	return m
}()

// widestMasked is the largest `within` for which a block and its surroundings fit in a word.
const widestMasked = (64 - BlockSide) / 2

// Narrow clears from a block's mask some tiles on which a condition cannot hold. It tests nearness for the whole
// block at once, which is faster where many of its tiles would be tested one by one.
//
// It grows the sought tiles by a square (a binary dilation), which holds the disc that `near` looks in.
func (s *Spot) Narrow(m *Mask, c *lang.Cond, corner image.Point) {
	if c.Op == lang.All {
		for _, part := range c.Parts {
			s.Narrow(m, part, corner)
		}
	}
	if c.Op != lang.Near || c.Within > widestMasked || ownTest(c) != nil || s.Land.seeksOutside(c) {
		return
	}
	around := image.Rect(0, 0, BlockSide, BlockSide).Add(corner).Inset(-c.Within)
	var rows [BlockSide + 2*widestMasked]uint64
	switch w := s.Window; {
	case c.Props != nil:
		s.eachPropRegion(c.Props, around, func(bits *Bits, corner image.Point) bool {
			bits.addTo(rows[:], around, corner)
			return false
		})
	case c.Key != s.Land.terrainKey:
		s.Land.planeRows(c, around, rows[:])
	case w != nil && around.In(w.Rect):
		w.rows(c.Allowed, around, rows[:])
	default:
		return
	}
	for y := range m {
		var near uint64
		for _, row := range rows[y : y+2*c.Within+1] {
			near |= row
		}
		// Each shift doubles how far the bits have spread sideways.
		for spread := 0; spread < 2*c.Within; {
			step := min(spread+1, 2*c.Within-spread)
			near |= near >> step
			spread += step
		}
		m[y] &= uint16(near)
	}
}

func (w *Window) rows(allowed []bool, r image.Rectangle, rows []uint64) {
	var bit [256]uint8
	for class, ok := range allowed {
		if ok {
			bit[class] = 1
		}
	}
	for y := range r.Dy() {
		var row uint64
		terrain := w.Terrain[(r.Min.Y+y-w.Rect.Min.Y)*w.Rect.Dx()+r.Min.X-w.Rect.Min.X:][:r.Dx()]
		for x := 0; x < len(terrain); x += 8 {
			x := min(x, len(terrain)-8) // the last word overlaps the one before
			row |= bitsOf(binary.LittleEndian.Uint64(terrain[x:]), &bit) << (x & 63)
		}
		rows[y] = row
	}
}

// bitsOf returns a bit for each of the eight terrains in a word.
func bitsOf(word uint64, bit *[256]uint8) (bits uint64) {
	if word == word&0xff*everyByte {
		return uint64(-bit[uint8(word)])
	}
	for i := range 8 {
		bits |= uint64(bit[uint8(word>>(8*i))]) << i
	}
	return bits
}

func (l *Land) planeRows(c *lang.Cond, r image.Rectangle, rows []uint64) {
	l.eachRegion(r, func(reg *region, corner image.Point) {
		for _, p := range reg.planes {
			if p.soughtBy(c) {
				p.rows.addTo(rows, r, corner)
			}
		}
	})
}

// addTo copies the bits of the region at a corner into the rows of a rectangle, which is no wider than a word.
func (b *Bits) addTo(rows []uint64, r image.Rectangle, corner image.Point) {
	part, columns := within(r, corner)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		rows[corner.Y+y-r.Min.Y] |= b[y] & columns >> part.Min.X << (corner.X + part.Min.X - r.Min.X)
	}
}
