package png

import (
	"encoding/binary"
)

// PNG's filters.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// unfilter restores a row in place, given the row above and the bytes in a pixel.
func unfilter(filter byte, row, above []byte, n int) bool {
	switch {
	case filter == filterNone:
	case filter > filterPaeth:
		return false
	case filter == filterUp:
		for ; len(row) >= 8 && len(above) >= 8; row, above = row[8:], above[8:] {
			binary.LittleEndian.PutUint64(row, addBytes(binary.LittleEndian.Uint64(row), binary.LittleEndian.Uint64(above)))
		}
		for i := range row {
			row[i] += above[i]
		}
	case n == 4:
		unfilterPixels(filter, row, above)
	default:
		unfilterBytes(filter, row, above, n)
	}
	return true
}

// addBytes adds each byte of two words, with no carry between them (SWAR).
func addBytes(a, b uint64) uint64 {
	const high = 0x8080808080808080
	return (a&^high + b&^high) ^ (a^b)&high
}

// unfilterPixels works on the four channels of a pixel at once.
func unfilterPixels(filter byte, row, above []byte) {
	load := func(b []byte, i int) uint64 { return uint64(binary.LittleEndian.Uint32(b[i : i+4])) }
	var left, corner uint64
	switch filter {
	case filterSub:
		for i := 0; i+4 <= len(row); i += 4 {
			left = addBytes(load(row, i), left)
			binary.LittleEndian.PutUint32(row[i:i+4], uint32(left))
		}
	case filterAverage:
		for i := 0; i+4 <= len(row); i += 4 {
			up := load(above, i)
			left = addBytes(load(row, i), left&up+(left^up)&0xfefefefe>>1)
			binary.LittleEndian.PutUint32(row[i:i+4], uint32(left))
		}
	case filterPaeth:
		for i := 0; i+4 <= len(row); i += 4 {
			up := load(above, i)
			if up != corner { // otherwise the left pixel is the prediction, as it is all over a transparent ground
				left = paethPixel(left, up, corner)
			}
			left = addBytes(load(row, i), left)
			corner = up
			binary.LittleEndian.PutUint32(row[i:i+4], uint32(left))
		}
	}
}

// paethPixel is paeth for four channels, each in 16 bits of a word.
func paethPixel(left, up, corner uint64) uint64 {
	const lanes, signs = 0x00ff00ff00ff00ff, 0x8000800080008000
	spread := func(p uint64) uint64 { return (p | p<<24) & lanes }
	// atLeast is all ones in the low byte of the lanes where x >= y.
	atLeast := func(x, y uint64) uint64 {
		sign := ((x | signs) - y) & signs
		return sign>>7 - sign>>15
	}
	a := spread(left)
	b := spread(up)
	c := spread(corner)
	swap := (a ^ b) & atLeast(a, b)
	lo := a ^ swap
	hi := b ^ swap
	// The comparisons of paeth, with each side's negative terms moved to the other.
	p := c ^ (c^lo)&atLeast(3*c, a+b+hi)
	p ^= (p ^ hi) & atLeast(a+b+lo, 3*c)
	return uint64(uint32(p | p>>24))
}

func unfilterBytes(filter byte, row, above []byte, n int) {
	for i := range row {
		var left, corner int
		if i >= n {
			left = int(row[i-n])
			corner = int(above[i-n])
		}
		switch filter {
		case filterSub:
			row[i] += byte(left)
		case filterAverage:
			row[i] += byte((left + int(above[i])) / 2)
		case filterPaeth:
			row[i] += byte(paeth(left, int(above[i]), corner))
		}
	}
}

// paeth is PNG's predictor, in a form that needs no absolute values.
func paeth(a, b, c int) int {
	threshold := 3*c - a - b
	lo := min(a, b)
	hi := max(a, b)
	if hi <= threshold {
		c = lo
	}
	if threshold <= lo {
		c = hi
	}
	return c
}
