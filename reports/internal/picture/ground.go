package picture

import (
	"image"
	"image/color"
	"slices"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

type rgb [3]float32

func rgbOf(c color.NRGBA) rgb { return rgb{float32(c.R), float32(c.G), float32(c.B)} }

func (a rgb) plus(b rgb) rgb { return rgb{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }

func (a rgb) times(k float32) rgb { return rgb{a[0] * k, a[1] * k, a[2] * k} }

func (a rgb) towards(b rgb, share float32) rgb { return a.times(1 - share).plus(b.times(share)) }

func (a rgb) colour() color.RGBA {
	return color.RGBA{uint8(min(a[0], 255)), uint8(min(a[1], 255)), uint8(min(a[2], 255)), 255}
}

// The world's legend colours the terrain. These colour what lies on it.
var (
	pathColour     = rgb{190, 166, 122}
	squareColour   = rgb{170, 166, 158}
	buildingColour = rgb{112, 92, 76}
	reservedColour = rgb{70, 66, 84}
)

// ground is a colour for each cell of a rectangle of tiles. A cell is one tile, or more in an overview.
type ground struct {
	tiles      image.Rectangle
	step       int
	wide, high int
	colours    []rgb
}

func newGround(w *world.World, tiles image.Rectangle, step int) *ground {
	g := &ground{tiles: tiles, step: step, wide: (tiles.Dx() + step - 1) / step, high: (tiles.Dy() + step - 1) / step}
	g.colours = make([]rgb, g.wide*g.high)
	for i := range g.colours {
		x := tiles.Min.X + i%g.wide*step + step/2
		y := tiles.Min.Y + i/g.wide*step + step/2
		g.colours[i] = rgbOf(w.Terrain.Legend[w.Terrain.At(x, y)].Color).times(mottle(x, y))
	}
	colours := [...]rgb{laidPath: pathColour, laidPaving: squareColour, laidFloor: buildingColour}
	eachLaid(w, tiles, func(at image.Point, what laid) {
		if cell := &g.colours[g.cell(at.X, at.Y)]; what == laidReserved && step == 1 {
			*cell = cell.towards(reservedColour, 0.5)
		} else if what == laidFloor || what < laidFloor && w.Terrain.Legend[w.Terrain.At(at.X, at.Y)].Ground != requests.OnWater {
			g.colours[g.cell(at.X, at.Y)] = colours[what].times(mottle(at.X, at.Y))
		}
	})
	return g
}

func (g *ground) cell(x, y int) int {
	return (y-g.tiles.Min.Y)/g.step*g.wide + (x-g.tiles.Min.X)/g.step
}

func noise(x, y int) float32 { return float32(tileNoise(x, y)) }

// tileNoise gives each tile a number from -0.5 to 0.5.
func tileNoise(x, y int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float64(h>>24)/255 - 0.5
}

// mottle varies the ground's brightness a little, in tiles and in patches, so that it does not look like a flat fill.
func mottle(x, y int) float32 {
	return 1 + 0.03*noise(x, y) + 0.025*noise((x+y/2)/3, (y-x/3+1<<20)/3)
}

// laid is what a world's features put over its terrain.
type laid int

const (
	laidPath   laid = iota
	laidPaving      // a square, or a wide path within a settlement
	laidFloor
	laidReserved // what a team's own map has there, which we do not draw
	laidYard     // the worn ground along a building's walls; it and doorways show only from close by
	laidDoorway  // the way out from a door
)

// eachLaid visits the tiles of paths, squares and buildings that lie within a rectangle, some more than once.
func eachLaid(w *world.World, tiles image.Rectangle, visit func(image.Point, laid)) {
	cover := func(r image.Rectangle, what laid, within func(image.Point) bool) {
		r = r.Intersect(tiles)
		for i := range r.Dx() * r.Dy() {
			if at := r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())); within == nil || within(at) {
				visit(at, what)
			}
		}
	}
	for i := range w.Paths {
		eachBrush(w, &w.Paths[i], tiles, func(brush image.Rectangle, what laid) { cover(brush, what, nil) })
	}
	for _, s := range w.Settlements {
		for _, square := range s.Squares {
			cover(square.Bounds(), laidPaving, square.Contains)
		}
	}
	for _, r := range w.Reserved {
		cover(r.Bounds, laidReserved, nil)
	}
	for _, b := range w.Buildings {
		const doorway = 3
		if !b.Bounds.Inset(-doorway).Overlaps(tiles) {
			continue
		}
		cover(b.Bounds.Inset(-1), laidYard, nil)
		cover(b.Bounds, laidFloor, nil)
		for _, door := range b.Doors {
			tile := image.Rectangle{door, door.Add(image.Pt(1, 1))}
			for _, out := range []image.Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
				if door.Sub(out).In(b.Bounds) {
					cover(tile.Union(tile.Add(out.Mul(doorway-1))), laidDoorway, nil)
				}
			}
		}
	}
}

func eachBrush(w *world.World, p *world.Path, tiles image.Rectangle, visit func(image.Rectangle, laid)) {
	const narrowestPaved = 3
	for i := range len(p.Points) - 1 {
		stretch := p.Brush(p.Points[i]).Union(p.Brush(p.Points[i+1]))
		if !stretch.Overlaps(tiles) {
			continue
		}
		var towns []world.Disc
		for k := 0; k < len(w.Settlements) && p.Width >= narrowestPaved; k++ {
			if town := w.Settlements[k].Disc; town.Bounds().Overlaps(stretch) {
				towns = append(towns, town)
			}
		}
		p.Walk(i, func(middle image.Point) {
			if slices.ContainsFunc(towns, func(town world.Disc) bool { return town.Contains(middle) }) {
				visit(p.Brush(middle), laidPaving)
			} else {
				visit(p.Brush(middle), laidPath)
			}
		})
	}
}
