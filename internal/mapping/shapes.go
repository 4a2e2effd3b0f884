package mapping

import (
	"image"
	"math"
	"slices"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// cover visits the tiles of an object, some of them more than once. Collision takes a tile that it fills a quarter of,
// each way; all else, those whose centres it holds.
func (r *reader) cover(o *tilemap.Object, f Feature, visit func(i int)) {
	switch {
	case o.Shape == tilemap.Picture && !o.Tile.Set.Ours: // ours have wide, empty canvases, and stand on their position
		r.each(r.Map.Covered(r.Map.ObjectBox(o)), visit)
	case o.Shape == tilemap.Picture || o.Shape == tilemap.Point || o.Shape == tilemap.Polyline:
		r.line(f.outline, f.Width, visit)
	default:
		samples := []float64{0.5}
		if f.As == AsCollision {
			samples = []float64{0.25, 0.75}
		}
		if !r.fill(f.outline, samples, visit) { // it is thinner than a tile
			r.line(append(slices.Clone(f.outline), f.outline[0]), 1, visit)
		}
	}
}

// fill visits the tiles that have a sample inside a polygon, and reports whether there are any.
func (r *reader) fill(polygon []tilemap.Vec, samples []float64, visit func(i int)) (found bool) {
	box := tilemap.BoxOf(polygon...)
	for y := max(box.Min.Floor().Y, r.Origin.Y); y <= min(box.Max.Floor().Y, r.Origin.Y+r.Size.Y); y++ {
		for _, sample := range samples {
			for pair := range slices.Chunk(tilemap.Crossings(polygon, float64(y)+sample), 2) {
				from := int(math.Ceil(pair[0] - samples[len(samples)-1]))
				to := int(math.Ceil(pair[1] - samples[0]))
				r.each(image.Rectangle{image.Pt(from, y), image.Pt(to, y+1)}, visit)
				found = found || from < to
			}
		}
	}
	return found
}

// line visits the tiles under a square brush that is drawn through some points. They join by their sides.
func (r *reader) line(points []tilemap.Vec, width int, visit func(i int)) {
	brush := image.Rect(0, 0, width, width).Sub(image.Pt((width-1)/2, (width-1)/2))
	for i, from := range points {
		Walk(from.Floor(), points[min(i+1, len(points)-1)].Floor(), func(tile image.Point) { r.each(brush.Add(tile), visit) })
	}
}

// Walk calls visit for each tile of a straight line. The tiles share sides, so that even a diagonal can be walked.
func Walk(at, to image.Point, visit func(image.Point)) {
	dx, stepX := span(at.X, to.X)
	dy, stepY := span(at.Y, to.Y)
	visit(at)
	for x, y := 0, 0; x < dx || y < dy; visit(at) {
		if (2*x+1)*dy < (2*y+1)*dx {
			x++
			at.X += stepX
		} else {
			y++
			at.Y += stepY
		}
	}
}

func span(from, to int) (length, step int) {
	if to < from {
		return from - to, -1
	}
	return to - from, 1
}
