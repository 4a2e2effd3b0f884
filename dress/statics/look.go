package statics

import (
	"fmt"
	"image/color"
)

// Look is what a rule's `vary` does to one static's sprite. The zero value is the sprite as it was drawn.
// A look changes neither the footprint nor the collision.
type Look struct {
	// Scale is the size in hundredths, about the anchor. It is 0 for the size as drawn.
	Scale uint16
	// Tint multiplies the sprite's red, green and blue. Its A is 255, or 0 if there is no tint.
	Tint color.NRGBA
	// Flip mirrors the sprite left to right, about the anchor.
	Flip bool
}

// Size returns the factor by which the sprite is scaled, which is 1 for the size as drawn.
func (l Look) Size() float64 {
	if l.Scale == 0 {
		return 1
	}
	return float64(l.Scale) / 100
}

// TintHex returns the tint in the form #rrggbb, or "" if there is none.
func (l Look) TintHex() string {
	if l.Tint.A == 0 {
		return ""
	}
	return fmt.Sprintf("#%02x%02x%02x", l.Tint.R, l.Tint.G, l.Tint.B)
}

// readLooks reads the table and the column of looks, which end a chunk if some static in it has one.
func (s *scratch) readLooks(c *cursor, list []Static) {
	const flipped, tinted, largestScale = 1, 2, 400
	s.looks = append(s.looks[:0], Look{})
	for n := c.below(len(c.data)); n > 0 && !c.failed; n-- {
		flags := c.below(flipped + tinted + 1)
		look := Look{Flip: flags&flipped != 0, Scale: uint16(c.below(largestScale + 1))}
		rgb := c.bytes(3)
		if flags&tinted != 0 {
			look.Tint = color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}
		}
		s.looks = append(s.looks, look)
	}
	for i := range list {
		list[i].Look = s.looks[c.below(len(s.looks))]
	}
}
