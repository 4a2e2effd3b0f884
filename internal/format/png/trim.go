package png

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
)

// Cutout is the visible part of a picture.
type Cutout struct {
	// NRGBA is the least rectangle that holds every pixel with any alpha, in the canvas's coordinates.
	// Pixels with no alpha are all zero. Of a blank picture it is the one pixel at 0,0.
	*image.NRGBA
	// Canvas is the size of the whole picture.
	Canvas image.Point
}

// Trim copies the visible part of an image.
func Trim(img image.Image) Cutout {
	src := NRGBA(img)
	size := src.Rect.Size()
	row := func(y int) []byte { return src.Pix[y*src.Stride:][:4*size.X] }
	var box image.Rectangle
	for y := range size.Y {
		if from, to := visibleSpan(row(y)); from < to {
			box = box.Union(image.Rect(from, y, to, y+1))
		}
	}
	if box.Empty() {
		return blank(size)
	}
	out := image.NewNRGBA(box)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		copyVisible(out.Pix[(y-box.Min.Y)*out.Stride:], row(y)[4*box.Min.X:4*box.Max.X])
	}
	return Cutout{out, size}
}

func blank(canvas image.Point) Cutout { return Cutout{image.NewNRGBA(image.Rect(0, 0, 1, 1)), canvas} }

// visibleSpan returns the first pixel of a row that has any alpha, and the one after the last.
func visibleSpan(row []byte) (from, to int) {
	const alphas = 0xff000000ff000000
	i := 0
	j := len(row)
	if bytes.Count(row, []byte{0}) == j { // the usual empty row, found with the processor's widest instructions
		return 0, 0
	}
	for i+8 <= j && binary.LittleEndian.Uint64(row[i:])&alphas == 0 {
		i += 8
	}
	for i < j && row[i+3] == 0 {
		i += 4
	}
	for i+8 <= j && binary.LittleEndian.Uint64(row[j-8:])&alphas == 0 {
		j -= 8
	}
	for i < j && row[j-1] == 0 {
		j -= 4
	}
	return i / 4, j / 4
}

// copyVisible copies pixels, without the colour of those that have no alpha.
func copyVisible(dst, src []byte) {
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		p := binary.LittleEndian.Uint32(src)
		if p < 1<<24 {
			p = 0
		}
		binary.LittleEndian.PutUint32(dst, p)
	}
}

// NRGBA returns the image itself if it is one, and otherwise a copy. It never goes through premultiplied
// colour, which would change translucent pixels; of 16 bits it keeps the high byte.
func NRGBA(img image.Image) *image.NRGBA {
	if same, ok := img.(*image.NRGBA); ok {
		return same
	}
	out := image.NewNRGBA(img.Bounds())
	if indexed, ok := img.(*image.Paletted); ok {
		var colours [256][4]byte
		for i, c := range indexed.Palette[:min(len(indexed.Palette), 256)] {
			c := straight(c)
			colours[i] = [4]byte{c.R, c.G, c.B, c.A}
		}
		for y := range out.Rect.Dy() {
			for x, index := range indexed.Pix[y*indexed.Stride:][:out.Rect.Dx()] {
				*(*[4]byte)(out.Pix[y*out.Stride+4*x:]) = colours[index]
			}
		}
		return out
	}
	for y := out.Rect.Min.Y; y < out.Rect.Max.Y; y++ {
		for x := out.Rect.Min.X; x < out.Rect.Max.X; x++ {
			out.SetNRGBA(x, y, straight(img.At(x, y)))
		}
	}
	return out
}

func straight(c color.Color) color.NRGBA {
	if deep, ok := c.(color.NRGBA64); ok {
		return color.NRGBA{uint8(deep.R >> 8), uint8(deep.G >> 8), uint8(deep.B >> 8), uint8(deep.A >> 8)}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}
