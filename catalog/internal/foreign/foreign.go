// Package foreign reads the atlases that other packers write.
package foreign

import (
	"errors"
	"fmt"
	"image"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/internal/format/png"
)

// ErrNotAtlas says that a file is something else.
var ErrNotAtlas = errors.New("this is no atlas that Propmaster reads")

// Atlas is what one file describes. Its file names are relative to that file.
type Atlas struct {
	Frames     []Frame
	Animations []Animation
	// Related names the files that describe the atlas's other pages.
	Related []string
}

// Frame is one sprite on a page.
type Frame struct {
	Name string
	// Page is the picture, and NormalMap another with the same layout, or "".
	Page, NormalMap string
	// At is the corner on the page, and Size the size of the upright pixels.
	At, Size image.Point
	// Turned is the degrees by which the packer turned the pixels anticlockwise.
	Turned         int
	Offset, Source image.Point
	// Anchor is in pixels from the top left, or nil.
	Anchor        *[2]float64
	Premultiplied bool
}

// Animation names frames in turn. An FPS of zero is unknown.
type Animation struct {
	Name   string
	Frames []string
	FPS    float64
	Once   bool
}

// Cut returns the frame upright on its canvas, trimmed.
func (f Frame) Cut(page *image.NRGBA) (png.Cutout, error) {
	stored := f.Size
	if f.Turned%180 != 0 {
		stored = image.Pt(f.Size.Y, f.Size.X)
	}
	box := image.Rectangle{f.At, f.At.Add(stored)}
	switch {
	case min(f.Source.X, f.Source.Y) < 1 || max(f.Source.X, f.Source.Y) > png.MaxSide:
		return png.Cutout{}, fmt.Errorf("its canvas is %dx%d, and must be from 1 to 16,384 px a side", f.Source.X, f.Source.Y)
	case f.Turned%90 != 0:
		return png.Cutout{}, fmt.Errorf("it is turned by %d degrees, which is no right angle", f.Turned)
	case min(f.Size.X, f.Size.Y) < 0 || max(f.Size.X, f.Size.Y, f.At.X, f.At.Y) > png.MaxSide || !box.In(page.Rect):
		return png.Cutout{}, fmt.Errorf("it lies outside %s, which is %dx%d", f.Page, page.Rect.Dx(), page.Rect.Dy())
	}
	// A right angle is an exact turn, with no resampling.
	cut := png.Trim(imaging.Rotate(page.SubImage(box), float64(-f.Turned), image.Transparent))
	cut.Canvas = f.Source
	if cut.Rect.Size() == image.Pt(1, 1) && cut.Pix[3] == 0 {
		return cut, nil
	}
	cut.Rect = cut.Rect.Add(f.Offset)
	if cut.Rect.Empty() || !cut.Rect.In(image.Rectangle{Max: f.Source}) {
		return png.Cutout{}, fmt.Errorf("its pixels lie outside its canvas of %dx%d", f.Source.X, f.Source.Y)
	}
	if f.Premultiplied {
		divideByAlpha(cut.Pix)
	}
	return cut, nil
}

func divideByAlpha(pix []byte) {
	for ; len(pix) > 0; pix = pix[4:] {
		if a := int(pix[3]); a > 0 {
			for c := range 3 {
				pix[c] = byte(min((int(pix[c])*255+a/2)/a, 255))
			}
		}
	}
}
