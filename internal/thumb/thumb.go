// Package thumb is the one way to fit a picture into a small box.
package thumb

import (
	"image"
	"math"

	"github.com/disintegration/imaging"
)

// AnyGrowth lets a small picture grow as far as its box allows.
const AnyGrowth = math.MaxInt

// Ratio is a scale of Times over Over. It is kept in whole numbers, so that a fitted side is exactly as long as its box.
type Ratio struct{ Times, Over int }

// Fitting returns the scale at which a picture of some size fits a box. A small picture grows only by a whole
// factor, which keeps pixel art sharp, and by no more than mostGrowth.
func Fitting(size, box image.Point, mostGrowth int) Ratio {
	r := Ratio{box.X, size.X}
	if box.Y*size.X < box.X*size.Y {
		r = Ratio{box.Y, size.Y}
	}
	if r.Times >= r.Over {
		return Ratio{min(r.Times/r.Over, mostGrowth), 1}
	}
	return r
}

// Of scales a point or a size.
func (r Ratio) Of(p image.Point) image.Point { return p.Mul(r.Times).Div(r.Over) }

// Fit resizes a picture by the scale that [Fitting] gives.
func Fit(pixels *image.NRGBA, box image.Point, mostGrowth int) *image.NRGBA {
	return Scale(pixels, Fitting(pixels.Rect.Size(), box, mostGrowth))
}

// Scale resizes a picture, to at least one pixel each way. The bounds of the result start at 0,0.
func Scale(pixels *image.NRGBA, r Ratio) *image.NRGBA {
	filter := imaging.Box
	if r.Times >= r.Over {
		filter = imaging.NearestNeighbor
	}
	size := r.Of(pixels.Rect.Size())
	return imaging.Resize(pixels, max(size.X, 1), max(size.Y, 1), filter)
}
