package world

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
)

// Layer is a value for every tile: a name from its legend or, with no legend, a number.
type Layer struct {
	Name   string
	Legend []Class
	// Levels is how many height levels an elevation layer is cut into.
	Levels int

	image         string
	pos           diag.Pos
	scale, jitter int
	// reciprocal is 2^64 divided by twice the scale, rounded up.
	reciprocal uint64

	size image.Point // in pixels
	pix  []uint8
	// columns and rows give the pixel for a tile coordinate plus jitter, which saves a division at each look-up.
	columns, rows []int32
	shifts        []shift
	// summary has a Classes bit set for each square of 1<<cellShift pixels.
	summary              []uint64
	cellShift, cellsWide int
}

// At returns a tile's place in the legend. A tile off the map gives the nearest that is on it.
func (l *Layer) At(x, y int) uint8 {
	x, y = l.displaced(x, y)
	column := l.columns[min(max(x+l.jitter, 0), len(l.columns)-1)]
	row := l.rows[min(max(y+l.jitter, 0), len(l.rows)-1)]
	return l.pix[int(row)*l.size.X+int(column)]
}

func (l *Layer) displaced(x, y int) (int, int) {
	if l.shifts == nil {
		return x, y
	}
	s := l.shifts[(y&shiftMask)*shiftPeriod+x&shiftMask]
	return x + int(s.x), y + int(s.y)
}

// Number returns a number layer's value at a tile, from 0 to 65535. It is a bilinear blend of four pixels.
func (l *Layer) Number(x, y int) int {
	x, y = l.displaced(x, y)
	x0, x1, fx := l.between(x, l.size.X)
	y0, y1, fy := l.between(y, l.size.Y)
	top := l.pix[y0*l.size.X:]
	bottom := l.pix[y1*l.size.X:]
	upper := int(top[x0])*(256-fx) + int(top[x1])*fx
	lower := int(bottom[x0])*(256-fx) + int(bottom[x1])*fx
	return int(int64(upper*(256-fy)+lower*fy) * 257 >> 16)
}

// between returns the two pixels whose centres lie around a tile's, and how far it is from the first, in 256ths.
func (l *Layer) between(tile, pixels int) (first, second, part int) {
	// Multiplying by the reciprocal is as exact as dividing for 32 bits, and much faster (Lemire's method).
	quotient, _ := bits.Mul64(l.reciprocal, uint64(uint32(max(2*tile+1-l.scale, 0)*256)))
	at := int(quotient)
	return min(at>>8, pixels-1), min(at>>8+1, pixels-1), at & 255
}

// Classes returns a set that holds at least every value in a rectangle, and may hold some from around it.
// A legend's entry i is bit i%64, and a number n is bit n/1024.
func (l *Layer) Classes(r image.Rectangle) uint64 {
	margin := l.jitter
	if l.Legend == nil {
		margin += l.scale
	}
	x0 := l.cell(l.columns, r.Min.X-margin)
	x1 := l.cell(l.columns, r.Max.X-1+margin)
	var set uint64
	for y := l.cell(l.rows, r.Min.Y-margin); y <= l.cell(l.rows, r.Max.Y-1+margin); y++ {
		for _, cell := range l.summary[y*l.cellsWide+x0 : y*l.cellsWide+x1+1] {
			set |= cell
		}
	}
	if l.Legend == nil {
		// Blending gives every number in between, and rounding down can reach the bit below.
		// So this sets all bits from the highest one that is set down to one below the lowest.
		return ^uint64(0) >> bits.LeadingZeros64(set) &^ (1<<max(bits.TrailingZeros64(set)-1, 0) - 1)
	}
	return set
}

func (l *Layer) cell(pixels []int32, tile int) int {
	return int(pixels[min(max(tile+l.jitter, 0), len(pixels)-1)]) >> l.cellShift
}

// Fill writes At for each tile of a rectangle on the map, in rows that start stride apart.
func (l *Layer) Fill(r image.Rectangle, dst []uint8, stride int) {
	const side = 16
	for y := r.Min.Y; y < r.Max.Y; y += side {
		band := min(side, r.Max.Y-y)
		rows := dst[(y-r.Min.Y)*stride:]
		// Neighbouring squares that are all one value, or are all mixed, are filled as one stretch.
		for x, set := r.Min.X, l.single(image.Rect(r.Min.X, y, min(r.Min.X+side, r.Max.X), y+band)); x < r.Max.X; {
			end := x
			next := set
			for next == set && end < r.Max.X {
				end = min(end+side, r.Max.X)
				if end < r.Max.X {
					next = l.single(image.Rect(end, y, min(end+side, r.Max.X), y+band))
				}
			}
			l.fillStretch(image.Rect(x, y, end, y+band), set, rows[x-r.Min.X:], stride)
			x = end
			set = next
		}
	}
}

// single returns the one value that a rectangle is known to hold, or -1. set&(set-1) is 0 if only one bit is set.
func (l *Layer) single(r image.Rectangle) int {
	if set := l.Classes(r); len(l.Legend) <= 64 && l.Legend != nil && set&(set-1) == 0 {
		return bits.TrailingZeros64(set)
	}
	return -1
}

func (l *Layer) fillStretch(r image.Rectangle, value int, dst []uint8, stride int) {
	if value < 0 {
		l.fillMixed(r, dst, stride)
		return
	}
	first := dst[:r.Dx()]
	first[0] = uint8(value)
	for filled := 1; filled < len(first); filled *= 2 {
		copy(first[filled:], first[:filled])
	}
	for y := 1; y < r.Dy(); y++ {
		copy(dst[y*stride:], first)
	}
}

// fillMixed goes by squares of 8 tiles. Even beside a border most of them come from pixels of one value.
func (l *Layer) fillMixed(r image.Rectangle, dst []uint8, stride int) {
	for y := r.Min.Y; y < r.Max.Y; y += wordSize {
		for x := r.Min.X; x < r.Max.X; x += wordSize {
			square := image.Rectangle{image.Pt(x, y), image.Pt(min(x+wordSize, r.Max.X), min(y+wordSize, r.Max.Y))}
			rows := dst[(y-r.Min.Y)*stride+x-r.Min.X:]
			if word, same := l.sameIn(square); same && square.Dx() == wordSize {
				for row := range square.Dy() {
					binary.LittleEndian.PutUint64(rows[row*stride:], word)
				}
				continue
			}
			for row := range square.Dy() {
				l.fillRow(rows[row*stride:][:square.Dx()], x, y+row)
			}
		}
	}
}

// A word holds 8 pixels. Multiplying a pixel by everyByte repeats it through the word.
const (
	wordSize  = 8
	everyByte = 0x0101010101010101
)

// sameIn reports whether all the pixels that some tiles can take are known to have one value, and gives a word of it.
func (l *Layer) sameIn(r image.Rectangle) (word uint64, same bool) {
	left := int(l.columns[r.Min.X])
	wide := int(l.columns[r.Max.X-1+2*l.jitter]) - left + 1
	at := int(l.rows[r.Min.Y])*l.size.X + left
	last := int(l.rows[r.Max.Y-1+2*l.jitter])*l.size.X + left
	if wide > wordSize || last+wordSize > len(l.pix) {
		return 0, false
	}
	word = uint64(l.pix[at]) * everyByte
	var differing uint64
	for ; at <= last; at += l.size.X {
		differing |= binary.LittleEndian.Uint64(l.pix[at:]) ^ word
	}
	return word, differing<<(64-8*wide) == 0
}

func (l *Layer) fillRow(row []uint8, x, y int) {
	columns := l.columns
	rows := l.rows
	pix := l.pix
	width := l.size.X
	jitter := l.jitter
	if l.shifts == nil {
		line := pix[int(rows[y])*width:]
		for i := range row {
			row[i] = line[columns[x+i]]
		}
		return
	}
	shifts := (*[shiftPeriod]shift)(l.shifts[(y&shiftMask)*shiftPeriod:])
	for i := range row {
		s := shifts[(x+i)&shiftMask]
		row[i] = pix[int(rows[y+jitter+int(s.y)])*width+int(columns[x+i+jitter+int(s.x)])]
	}
}

// index builds the tables that the look-ups use.
func (l *Layer) index(seed int64) {
	l.reciprocal = math.MaxUint64/uint64(2*l.scale) + 1
	l.columns = l.pixelTable(l.size.X)
	l.rows = l.pixelTable(l.size.Y)
	if l.jitter > 0 {
		l.shifts = makeShifts(seed, l.Name, l.jitter)
	}
	const cellTiles = 16
	l.cellShift = max(bits.Len(uint(cellTiles/l.scale))-1, 0)
	side := 1 << l.cellShift
	l.cellsWide = (l.size.X + side - 1) / side
	l.summary = make([]uint64, l.cellsWide*((l.size.Y+side-1)/side))
	var bit [256]uint64
	for v := range bit {
		bit[v] = 1 << (v % 64)
		if l.Legend == nil {
			bit[v] = 1 << (v * 257 / 1024)
		}
	}
	parallel.Each(len(l.summary)/l.cellsWide, func(cellRow int) {
		for y := cellRow * side; y < min((cellRow+1)*side, l.size.Y); y++ {
			l.summarise(l.pix[y*l.size.X:][:l.size.X], l.summary[cellRow*l.cellsWide:], &bit)
		}
	})
}

// summarise adds a row of pixels to its row of cells.
func (l *Layer) summarise(row []uint8, cells []uint64, bit *[256]uint64) {
	shift := l.cellShift
	for x := 0; x < len(row); {
		if 1<<shift >= wordSize && x+wordSize <= len(row) && binary.LittleEndian.Uint64(row[x:]) == uint64(row[x])*everyByte {
			cells[x>>shift] |= bit[row[x]]
			x += wordSize
			continue
		}
		for end := min(x+wordSize, len(row)); x < end; x++ {
			cells[x>>shift] |= bit[row[x]]
		}
	}
}

func (l *Layer) pixelTable(pixels int) []int32 {
	table := make([]int32, min(pixels*l.scale, maxSide)+2*l.jitter)
	for i := range table {
		table[i] = int32(min(max(i-l.jitter, 0)/l.scale, pixels-1))
	}
	return table
}
