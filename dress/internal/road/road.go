// Package road finds the middle line, the junctions, the corners and the ends of a road that is painted as tiles.
//
// It traces no line from end to end. Each answer depends only on the tiles within Sight, so repainting one stretch
// of a road leaves the rest as it was.
package road

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
)

const (
	// Widest is the widest road, in tiles. Anything wider is open ground.
	Widest = 8
	// Sight is the farthest that an answer looks from its tile.
	Sight = 32
)

// Tiles is the road in a part of the map.
type Tiles struct {
	bounds image.Rectangle
	window land.Window
	isRoad []bool
	// shapes remembers what shapeAt has found.
	shapes map[image.Point]shape
}

// Read returns the road in and around an area. The list says for each terrain whether it is road.
func Read(l *land.Land, area image.Rectangle, terrains []bool) *Tiles {
	t := &Tiles{bounds: l.Bounds, isRoad: terrains, shapes: map[image.Point]shape{}}
	t.window.Read(l, area.Inset(-Sight).Intersect(l.Bounds))
	return t
}

// Has reports whether a tile is road.
func (t *Tiles) Has(at image.Point) bool {
	r := t.window.Rect
	return at.In(r) && t.isRoad[t.window.Terrain[(at.Y-r.Min.Y)*r.Dx()+at.X-r.Min.X]]
}

// run counts the road's tiles beyond a tile in one direction, up to twice the widest road.
func (t *Tiles) run(from image.Point, facing lang.Facing) (tiles int) {
	for tiles < 2*Widest && t.Has(from.Add(land.Steps[facing].Mul(tiles+1))) {
		tiles++
	}
	return tiles
}

// Middle reports whether a tile of the road is on its middle line, and whether the road runs east or south there.
func (t *Tiles) Middle(at image.Point) (runs lang.Facing, ok bool) {
	north := t.run(at, lang.North)
	west := t.run(at, lang.West)
	high := north + 1 + t.run(at, lang.South)
	wide := west + 1 + t.run(at, lang.East)
	if wide >= high {
		return lang.East, wide > 1 && high <= Widest && north == (high-1)/2
	}
	return lang.South, wide <= Widest && west == (wide-1)/2
}

// thickness returns the side of the largest square of road that holds a tile, up to one more than the widest road.
func (t *Tiles) thickness(at image.Point) int {
	if t.fills(land.Centred(at, Widest+1, Widest+1)) {
		return Widest + 1
	}
	side := 1
	for side <= Widest && t.isInSquare(at, side+1) {
		side++
	}
	return side
}

func (t *Tiles) isInSquare(at image.Point, side int) bool {
	for corner := range land.Points(land.RectAt(at, side, side).Sub(image.Pt(side-1, side-1))) {
		if t.fills(land.RectAt(corner, side, side)) {
			return true
		}
	}
	return false
}

func (t *Tiles) fills(square image.Rectangle) bool {
	for at := range land.Points(square) {
		if !t.Has(at) {
			return false
		}
	}
	return true
}
