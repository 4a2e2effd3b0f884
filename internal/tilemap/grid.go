package tilemap

import (
	"image"
	"math"
	"slices"
)

// The orientations whose cells are square tiles, seen from some side.
const (
	Orthogonal = "orthogonal"
	Isometric  = "isometric"
	Staggered  = "staggered"
)

// Grid ties together four ways to give a place. A cell is a column and a row of a layer. A tile is a square of the ground,
// and is the same as the cell but on a staggered map. Pixels are on the screen. Objects are placed in pixels too, but on
// an isometric map, where both x and y are tiles times the tile's height.
type Grid struct {
	Orientation string
	// Cell is a cell's size in pixels.
	Cell image.Point
	// StaggerX shifts every other column of a staggered map, in place of every other row. StaggerEven shifts the even ones.
	StaggerX, StaggerEven bool
}

// Vec is a place or a size.
type Vec struct{ X, Y float64 }

// VecOf converts a point.
func VecOf(p image.Point) Vec { return Vec{float64(p.X), float64(p.Y)} }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v-w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Mul returns v times k.
func (v Vec) Mul(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Floor returns the square that holds a place.
func (v Vec) Floor() image.Point { return image.Pt(int(math.Floor(v.X)), int(math.Floor(v.Y))) }

// Round returns the nearest whole place.
func (v Vec) Round() image.Point { return v.Add(Vec{0.5, 0.5}).Floor() }

// Centre returns the middle of a tile.
func Centre(tile image.Point) Vec { return VecOf(tile).Add(Vec{0.5, 0.5}) }

// Box is an upright rectangle.
type Box struct{ Min, Max Vec }

// BoxOf returns the least box that holds some places.
func BoxOf(places ...Vec) (b Box) {
	for i, p := range places {
		if i == 0 {
			b = Box{p, p}
		}
		b = Box{Vec{min(b.Min.X, p.X), min(b.Min.Y, p.Y)}, Vec{max(b.Max.X, p.X), max(b.Max.Y, p.Y)}}
	}
	return b
}

// Size returns the box's width and height.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Diamonds reports whether tiles are drawn as diamonds.
func (g Grid) Diamonds() bool { return g.Orientation != Orthogonal }

func (g Grid) size() Vec {
	if g.Orientation == Staggered { // Tiled rounds them down to even numbers
		return VecOf(image.Pt(g.Cell.X&^1, g.Cell.Y&^1))
	}
	return VecOf(g.Cell)
}

// apex is the pixel column of the top corner of the tile 0,0.
func (g Grid) apex() float64 {
	if g.Orientation == Staggered && !g.StaggerEven {
		return g.size().X / 2
	}
	return 0
}

// Screen returns the pixel of a place on the ground.
func (g Grid) Screen(ground Vec) Vec {
	if g.Diamonds() {
		ground = Vec{(ground.X - ground.Y) / 2, (ground.X + ground.Y) / 2}
	}
	return Vec{ground.X*g.size().X + g.apex(), ground.Y * g.size().Y}
}

// Ground is the inverse of Screen. It rounds a little, so that what is drawn on a grid line is on it exactly.
func (g Grid) Ground(pixel Vec) Vec {
	const unit = 1024
	v := Vec{(pixel.X - g.apex()) / g.size().X, pixel.Y / g.size().Y}
	if g.Diamonds() {
		v = Vec{v.Y + v.X, v.Y - v.X}
	}
	return Vec{math.Round(v.X*unit) / unit, math.Round(v.Y*unit) / unit}
}

// project turns objects' units into pixels.
func (g Grid) project(p Vec) Vec {
	if g.Orientation == Isometric {
		return g.Screen(Vec{p.X / g.size().Y, p.Y / g.size().Y})
	}
	return p
}

// Position returns the x and y of an object that is at a place on the ground.
func (g Grid) Position(ground Vec) Vec {
	if g.Orientation == Isometric {
		return ground.Mul(g.size().Y)
	}
	return g.Screen(ground)
}

// PositionAt returns the x and y of an object that is at a pixel.
func (g Grid) PositionAt(pixel Vec) Vec {
	if g.Orientation == Isometric {
		along := pixel.X / g.size().X * g.size().Y
		return Vec{pixel.Y + along, pixel.Y - along}
	}
	return pixel
}

// TileOf returns a cell's tile.
func (g Grid) TileOf(cell image.Point) image.Point {
	if g.Orientation != Staggered {
		return cell
	}
	even := 0
	if g.StaggerEven {
		even = 1
	}
	// The top corner, in half cells from the apex.
	x := 2*cell.X + (cell.Y+even)&1 + even
	y := cell.Y
	if g.StaggerX {
		x = cell.X + even
		y = 2*cell.Y + (cell.X+even)&1
	}
	return image.Pt((y+x)>>1, (y-x)>>1)
}

// CellOf is the inverse of TileOf.
func (g Grid) CellOf(tile image.Point) image.Point {
	if g.Orientation != Staggered {
		return tile
	}
	x := tile.X - tile.Y
	y := tile.X + tile.Y
	if g.StaggerEven {
		x--
	}
	if g.StaggerX {
		return image.Pt(x, y>>1)
	}
	return image.Pt(x>>1, y)
}

// TilesOf returns the least rectangle of tiles that holds some cells.
func (g Grid) TilesOf(cells image.Rectangle) (tiles image.Rectangle) {
	// Staggering can put the furthest tile one cell in from a corner.
	for _, y := range []int{cells.Min.Y, cells.Min.Y + 1, cells.Max.Y - 2, cells.Max.Y - 1} {
		for _, x := range []int{cells.Min.X, cells.Min.X + 1, cells.Max.X - 2, cells.Max.X - 1} {
			if cell := image.Pt(x, y); cell.In(cells) {
				tiles = tiles.Union(Square(g.TileOf(cell)))
			}
		}
	}
	return tiles
}

// Square returns the rectangle of one tile.
func Square(tile image.Point) image.Rectangle { return image.Rectangle{tile, tile.Add(image.Pt(1, 1))} }

// TileIn returns the tile on which a cell of a layer is drawn, minding the layer's offset.
func (g Grid) TileIn(l *Layer, cell image.Point) image.Point {
	if l.Shift == (Vec{}) {
		return g.TileOf(cell)
	}
	return g.Ground(g.Screen(Centre(g.TileOf(cell))).Add(l.Shift)).Floor()
}

// SizeIn returns the pixels across and down that a tile takes up in a cell. A diagonal flip swaps them.
func (g Grid) SizeIn(t *Tile, flips GID) Vec {
	size := VecOf(t.Part.Size())
	if t.Set.FitsCell {
		size = VecOf(g.Cell)
	}
	if flips&FlipDiagonal != 0 {
		return Vec{size.Y, size.X}
	}
	return size
}

// CellBox returns the pixels of a tile's picture in a cell of a layer. It grows up and to the right from the cell.
func (g Grid) CellBox(l *Layer, cell image.Point, t *Tile, flips GID) Box {
	corner := g.Screen(Centre(g.TileOf(cell))).Add(Vec{-g.size().X / 2, g.size().Y / 2})
	foot := corner.Add(VecOf(t.Set.Shift)).Add(l.Shift)
	size := g.SizeIn(t, flips)
	return BoxOf(foot, foot.Add(Vec{size.X, -size.Y}))
}

// Covered returns the tiles that a picture takes up. From above, those are the ones that it hides a quarter of or more,
// each way. Among diamonds it stands on a square that is as wide as it is, and ends at its bottom edge.
func (g Grid) Covered(b Box) image.Rectangle {
	if !g.Diamonds() {
		low := g.Ground(b.Min)
		high := g.Ground(b.Max)
		inner := image.Rectangle{low.Add(Vec{0.25, 0.25}).Floor(), high.Add(Vec{0.75, 0.75}).Floor()}
		return inner.Union(Square(low.Add(high).Mul(0.5).Floor()))
	}
	side := max(math.Round((b.Max.X-b.Min.X)/g.size().X), 1)
	end := g.Ground(Vec{(b.Min.X + b.Max.X) / 2, b.Max.Y})
	return image.Rectangle{end.Add(Vec{-side, -side}).Round(), end.Round()}
}

// ByRow orders points as a page is read.
func ByRow(a, b image.Point) int {
	if a.Y != b.Y {
		return a.Y - b.Y
	}
	return a.X - b.X
}

// Crossings returns where a polygon's sides cross a row, from west to east. There is an even number of them.
func Crossings(polygon []Vec, y float64) (xs []float64) {
	for i, a := range polygon {
		if b := polygon[(i+1)%len(polygon)]; a.Y > y != (b.Y > y) {
			xs = append(xs, a.X+(y-a.Y)*(b.X-a.X)/(b.Y-a.Y))
		}
	}
	slices.Sort(xs)
	return xs
}
