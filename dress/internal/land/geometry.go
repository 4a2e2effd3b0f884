package land

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
)

// Points yields the tiles of a rectangle, row by row.
func Points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// RectAt returns the rectangle of a size at a corner.
func RectAt(corner image.Point, w, h int) image.Rectangle {
	return image.Rectangle{corner, corner.Add(image.Pt(w, h))}
}

// Centred returns the rectangle of a size around a tile.
func Centred(centre image.Point, w, h int) image.Rectangle {
	return RectAt(centre.Sub(image.Pt((w-1)/2, (h-1)/2)), w, h)
}

// Middle returns the tile at the middle of a rectangle, or just before it.
func Middle(r image.Rectangle) image.Point {
	return r.Min.Add(image.Pt((r.Dx()-1)/2, (r.Dy()-1)/2))
}

// Side returns the row or column of a rectangle that is farthest in a facing.
func Side(r image.Rectangle, f lang.Facing) image.Rectangle {
	switch f {
	case lang.South:
		r.Min.Y = r.Max.Y - 1
	case lang.East:
		r.Min.X = r.Max.X - 1
	case lang.North:
		r.Max.Y = r.Min.Y + 1
	default:
		r.Max.X = r.Min.X + 1
	}
	return r
}

// Sideways returns a step along the side that has a facing: east for a south or north side, and otherwise south.
func Sideways(f lang.Facing) image.Point { return Steps[f&1^1] }

// LengthSquared returns the square of an offset's length.
func LengthSquared(v image.Point) int { return v.X*v.X + v.Y*v.Y }

// Length returns an offset's length, rounded down. A square root is exact on every processor.
func Length(v image.Point) int { return int(math.Sqrt(float64(LengthSquared(v)))) }

// ByRows orders tiles by row and then column.
func ByRows(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// OnCircle returns the offset at a bearing (0 south, 90 east) and a distance.
func OnCircle(degrees, radius int) image.Point {
	return image.Pt(sine(degrees, radius), sine(degrees+90, radius))
}

// sine returns scale times the sine, rounded. It uses Bhaskara I's approximation, which needs only integers.
func sine(degrees, scale int) int {
	degrees = (degrees%360 + 360) % 360
	if degrees > 180 {
		return -sine(degrees-180, scale)
	}
	q := degrees * (180 - degrees)
	return (8*q*scale + 40500 - q) / (2 * (40500 - q))
}

var spiral = sync.OnceValue(func() []image.Point {
	offsets := slices.Collect(Points(world.Disc{Radius: grammar.MaxExtent}.Bounds()))
	slices.SortFunc(offsets, func(a, b image.Point) int { return cmp.Or(LengthSquared(a)-LengthSquared(b), ByRows(b, a)) })
	return offsets
})

// NearestFirst yields the tiles of a disc from its centre outward.
func NearestFirst(centre image.Point, radius int) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for _, offset := range spiral() {
			if !(world.Disc{Radius: min(radius, grammar.MaxExtent)}).Contains(offset) || !yield(centre.Add(offset)) {
				return
			}
		}
	}
}
