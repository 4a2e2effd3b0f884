package catalog

import (
	"image"

	"github.com/propmaster/propmaster/internal/format/png"
)

// The sides of a canvas.
const (
	leftSide = iota
	topSide
	rightSide
	bottomSide
)

var sideNames = [4]string{"left", "top", "right", "bottom"}

// outline is what a merge notes of a picture while it has the pixels at hand.
type outline struct {
	blank bool
	// solid has, for each side, the longest run of opaque pixels along that edge of the canvas.
	solid [4]int
}

func outlineOf(c png.Cutout) outline {
	r := c.Rect
	o := outline{blank: r.Size() == image.Pt(1, 1) && c.Pix[3] == 0}
	margins := marginsOf(r, c.Canvas)
	starts := [4]image.Point{r.Min, r.Min, {r.Max.X - 1, r.Min.Y}, {r.Min.X, r.Max.Y - 1}}
	for side, start := range starts {
		if margins[side] > 0 {
			continue
		}
		step := image.Pt(side%2, 1-side%2)
		run := 0
		for at := start; at.In(r); at = at.Add(step) {
			const opaque = 240
			run++
			if c.Pix[c.PixOffset(at.X, at.Y)+3] < opaque {
				run = 0
			}
			o.solid[side] = max(o.solid[side], run)
		}
	}
	return o
}

func marginsOf(visible image.Rectangle, canvas image.Point) [4]int {
	return [4]int{visible.Min.X, visible.Min.Y, canvas.X - visible.Max.X, canvas.Y - visible.Max.Y}
}

// hasBackground reports whether the picture is opaque all round.
func (a art) hasBackground() bool {
	return a.solid == [4]int{a.Canvas.Y, a.Canvas.X, a.Canvas.Y, a.Canvas.X}
}

// cutSide returns a side at which the art seems to be cut off, or -1. Art may well touch an edge: if its canvas was
// cropped to it, if it is a wall or a tile that spans the canvas, or if it stands on the bottom.
func (a art) cutSide(standsOnBottom bool) int {
	const leastRun, leastShare = 6, 0.15
	margins := marginsOf(a.Rect, a.Canvas)
	if margins[leftSide] == 0 && margins[topSide] == 0 { // cropped, and perhaps then padded
		return -1
	}
	for side, run := range a.solid {
		along := []int{a.Rect.Dy(), a.Rect.Dx()}[side%2]
		spans := side%2 == 0 && margins[(side+2)%4] == 0
		if run >= leastRun && float64(run) >= leastShare*float64(along) && !spans && (side != bottomSide || !standsOnBottom) {
			return side
		}
	}
	return -1
}

// looksRound reports whether a picture's shape is its own mirror image, and no plain rectangle. A model that is
// the same from every side gives such a shape.
func looksRound(img *image.NRGBA) bool {
	covered := 0
	unmatched := 0
	solid := func(x, y int) bool { return img.Pix[img.PixOffset(x, y)+3] >= 128 }
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if solid(x, y) {
				covered++
			}
			if solid(x, y) != solid(img.Rect.Max.X-1-(x-img.Rect.Min.X), y) {
				unmatched++
			}
		}
	}
	return 20*unmatched <= covered && covered < img.Rect.Dx()*img.Rect.Dy()
}

// nearlyEqual reports whether two pictures differ as little as two renders of one view do.
func nearlyEqual(a, b *image.NRGBA) bool {
	const mostMeanDifference = 12
	box := a.Rect.Union(b.Rect)
	total := 0
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p := a.NRGBAAt(x, y)
			q := b.NRGBAAt(x, y)
			total += max(gap(p.R, q.R), gap(p.G, q.G), gap(p.B, q.B), gap(p.A, q.A))
		}
	}
	return total <= mostMeanDifference*box.Dx()*box.Dy()
}

func gap(a, b uint8) int { return int(max(a, b) - min(a, b)) }
