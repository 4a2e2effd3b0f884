package plan

import (
	"cmp"
	"image"
	"iter"
	"slices"
	"sync"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
)

func points(r image.Rectangle) iter.Seq[image.Point] {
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

func rectAt(corner image.Point, w, h int) image.Rectangle {
	return image.Rectangle{corner, corner.Add(image.Pt(w, h))}
}

// centred returns the rectangle of a size around a tile.
func centred(centre image.Point, w, h int) image.Rectangle {
	return rectAt(centre.Sub(image.Pt((w-1)/2, (h-1)/2)), w, h)
}

func middle(r image.Rectangle) image.Point {
	return r.Min.Add(image.Pt((r.Dx()-1)/2, (r.Dy()-1)/2))
}

// side returns the row or column of a rectangle that is farthest in a facing.
func side(r image.Rectangle, f lang.Facing) image.Rectangle {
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

func opposite(f lang.Facing) lang.Facing { return f ^ 2 }

// sideways returns a step along the side that has a facing.
func sideways(f lang.Facing) image.Point { return land.Steps[f&1^1] }

// turned applies one of the four turns to an offset.
func turned(p image.Point, turn lang.Facing) image.Point {
	if turn&1 != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if turn&2 != 0 {
		p = p.Mul(-1)
	}
	return p
}

func lengthSquared(v image.Point) int { return v.X*v.X + v.Y*v.Y }

func length(v image.Point) int {
	n := lengthSquared(v)
	root := n
	for next := (root + 1) / 2; next < root; next = (root + n/root) / 2 {
		if root = next; root == 0 {
			break
		}
	}
	return root
}

func byRows(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// onCircle returns the offset at a bearing (0 south, 90 east) and a distance.
func onCircle(degrees, radius int) image.Point {
	return image.Pt(sine(degrees, radius), sine(degrees+90, radius))
}

// sine scales and rounds Bhaskara's approximation, which needs only integers.
func sine(degrees, scale int) int {
	degrees = (degrees%360 + 360) % 360
	if degrees > 180 {
		return -sine(degrees-180, scale)
	}
	q := degrees * (180 - degrees)
	return (8*q*scale + 40500 - q) / (2 * (40500 - q))
}

var spiral = sync.OnceValue(func() []image.Point {
	offsets := slices.Collect(points(world.Disc{Radius: lang.MaxExtent}.Bounds()))
	slices.SortFunc(offsets, func(a, b image.Point) int { return cmp.Or(lengthSquared(a)-lengthSquared(b), byRows(b, a)) })
	return offsets
})

// nearestFirst yields the tiles of a disc from its centre outward.
func nearestFirst(centre image.Point, radius int) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for _, offset := range spiral() {
			if !(world.Disc{Radius: min(radius, lang.MaxExtent)}).Contains(offset) || !yield(centre.Add(offset)) {
				return
			}
		}
	}
}
