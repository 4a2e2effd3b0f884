package atlaspack

import "image"

// Stamp is a picture and the place of its top left corner on a page.
type Stamp struct {
	Image *image.NRGBA
	At    image.Point
}

// Page is stamps that do not overlap, on a transparent ground that holds them all.
type Page struct {
	Size   image.Point
	Stamps []Stamp
	// Salt varies the bytes of the page's PNG, and none of its pixels. Git takes a new file that resembles a
	// deleted one for a rename, and renames on two branches conflict.
	Salt uint16
	// Indexed stores the page with a palette if it has 256 colours or fewer. That changes none of its pixels.
	Indexed bool
}

// Image draws the page.
func (p Page) Image() *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: p.Size})
	p.draw(img)
	return img
}

// draw copies the stamps onto a clear image that spans the page's width and some of its rows.
func (p Page) draw(band *image.NRGBA) {
	for _, s := range p.Stamps {
		size := s.Image.Rect.Size()
		for y := max(s.At.Y, band.Rect.Min.Y); y < min(s.At.Y+size.Y, band.Rect.Max.Y); y++ {
			copy(band.Pix[band.PixOffset(s.At.X, y):], s.Image.Pix[(y-s.At.Y)*s.Image.Stride:][:4*size.X])
		}
	}
}
