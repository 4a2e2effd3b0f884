package land

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/lang"
)

// Grid is the tiles of a rectangle, row by row.
type Grid struct {
	Rect  image.Rectangle
	Tiles []Tile
}

// At returns a tile, or 0 for one outside the rectangle.
func (g *Grid) At(p image.Point) Tile {
	if !p.In(g.Rect) {
		return 0
	}
	return g.Tiles[(p.Y-g.Rect.Min.Y)*g.Rect.Dx()+p.X-g.Rect.Min.X]
}

// Fenced reports whether one side of a tile is blocked.
func (g *Grid) Fenced(at image.Point, facing lang.Facing) bool {
	owner, flag := SideOwner(at, facing)
	return g.At(owner)&flag != 0
}

// SideOwner returns the tile that records one side of a tile, and the flag for it.
func SideOwner(at image.Point, facing lang.Facing) (image.Point, Tile) {
	if facing >= lang.North {
		at = at.Add(Steps[facing])
	}
	return at, EdgeSouth << (facing & 1)
}

// CellOf returns the lowest tile of the aligned 2x2 cell that holds a tile.
func CellOf(p image.Point) image.Point { return image.Pt(p.X&^1, p.Y&^1) }

// RoundOut grows a rectangle until its corners are multiples of a power of two. x & -side rounds x down to one.
func RoundOut(r image.Rectangle, side int) image.Rectangle {
	return image.Rect(r.Min.X&-side, r.Min.Y&-side, (r.Max.X+side-1)&-side, (r.Max.Y+side-1)&-side)
}
