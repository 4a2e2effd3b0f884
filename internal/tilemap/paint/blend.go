package paint

import (
	"image"
	"image/color"
)

// Over draws a picture over some pixels of another. It rounds as the editors do, in 8 bits, where image/draw truncates in 16:
// a shadow then has the same colours in our picture as in theirs.
func Over(to *image.RGBA, pixels image.Rectangle, picture *image.NRGBA) {
	shift := picture.Rect.Min.Sub(pixels.Min)
	clip := pixels.Intersect(to.Rect).Intersect(picture.Rect.Sub(shift))
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		from := picture.Pix[picture.PixOffset(clip.Min.X+shift.X, y+shift.Y):][:4*clip.Dx()]
		row := to.Pix[to.PixOffset(clip.Min.X, y):][:len(from)]
		for i := 0; i < len(from); i += 4 {
			if alpha := from[i+3]; alpha == 255 {
				copy(row[i:i+4], from[i:i+4])
			} else if alpha != 0 {
				blend(row[i:i+4], color.NRGBA{from[i], from[i+1], from[i+2], alpha})
			}
		}
	}
}

func blend(pixel []uint8, c color.NRGBA) {
	rest := 255 - c.A
	pixel[0] = times(c.R, c.A) + times(pixel[0], rest)
	pixel[1] = times(c.G, c.A) + times(pixel[1], rest)
	pixel[2] = times(c.B, c.A) + times(pixel[2], rest)
	pixel[3] = c.A + times(pixel[3], rest)
}

// times multiplies two shares of 255. The shifts divide by 255, with rounding.
func times(a, b uint8) uint8 {
	product := uint32(a) * uint32(b)
	return uint8((product + product>>8 + 128) >> 8)
}
