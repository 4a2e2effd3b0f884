package atlaspack

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
)

const mostColours = 256

// palette is the colours of a page, each an NRGBA pixel as a little-endian word.
type palette struct {
	colours []uint32
	// slots is a hash table with linear probing. A slot holds 1 more than a colour's index, or 0 if it is free.
	slots [4 * mostColours]uint16
}

// slot returns the slot that has a colour, or else the free one for it.
func (p *palette) slot(colour uint32) *uint16 {
	const fibonacci, slotBits = 0x9e3779b1, 10
	for i := colour * fibonacci >> (32 - slotBits); ; i++ {
		slot := &p.slots[i%uint32(len(p.slots))]
		if *slot == 0 || p.colours[*slot-1] == colour {
			return slot
		}
	}
}

// add reports whether the palette has the colour now.
func (p *palette) add(colour uint32) bool {
	slot := p.slot(colour)
	if *slot == 0 && len(p.colours) < mostColours {
		p.colours = append(p.colours, colour)
		*slot = uint16(len(p.colours))
	}
	return *slot != 0
}

// palette returns nil if the page has too many colours.
func (p *Page) palette() *palette {
	found := &palette{}
	uncovered := p.Size.X * p.Size.Y
	for _, s := range p.Stamps {
		size := s.Image.Rect.Size()
		uncovered -= size.X * size.Y
		for y := range size.Y {
			row := s.Image.Pix[y*s.Image.Stride:][:4*size.X]
			for i := 0; i < len(row); i += 4 {
				sameAsLeft := i > 0 && [4]byte(row[i:]) == [4]byte(row[i-4:])
				if !sameAsLeft && !found.add(binary.LittleEndian.Uint32(row[i:])) {
					return nil
				}
			}
		}
	}
	if uncovered > 0 && !found.add(0) {
		return nil
	}
	// Sorted, the colours with transparency come first, and only they need their alpha stored. A salt shuffles them all.
	colours := slices.Sorted(slices.Values(found.colours))
	if p.Salt != 0 {
		rand.New(rand.NewPCG(uint64(p.Salt), 0)).Shuffle(len(colours), func(i, j int) { colours[i], colours[j] = colours[j], colours[i] })
	}
	ordered := &palette{}
	for _, c := range colours {
		ordered.add(c)
	}
	return ordered
}

// index turns rows of pixels, each behind its filter's byte, into rows of indexes, in place.
func (p *palette) index(rows []byte, stride int) []byte {
	out := rows[:0]
	last := p.colours[0]
	index := byte(0)
	for row := range slices.Chunk(rows, stride) {
		out = append(out, filterNone)
		for pixels := row[1:]; len(pixels) >= 4; pixels = pixels[4:] {
			if colour := binary.LittleEndian.Uint32(pixels); colour != last {
				last = colour
				index = byte(*p.slot(colour) - 1)
			}
			out = append(out, index)
		}
	}
	return out
}

// appendChunks adds the palette to a PNG.
func (p *palette) appendChunks(file []byte) []byte {
	var rgb, alphas []byte
	for _, c := range p.colours {
		rgb = append(rgb, byte(c), byte(c>>8), byte(c>>16))
		alphas = append(alphas, byte(c>>24))
	}
	for len(alphas) > 0 && alphas[len(alphas)-1] == 0xff {
		alphas = alphas[:len(alphas)-1]
	}
	file = appendChunk(file, "PLTE", rgb)
	if len(alphas) > 0 {
		file = appendChunk(file, "tRNS", alphas)
	}
	return file
}
