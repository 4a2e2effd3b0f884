package picture

import (
	"image"
	"image/color"
	"math"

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
	pathColour     = rgb{186, 164, 122}
	squareColour   = rgb{178, 172, 160}
	buildingColour = rgb{112, 84, 68}
)

// ground is a colour for each cell of a rectangle of tiles. A cell is one tile, or more in an overview.
type ground struct {
	tiles      image.Rectangle
	step       int
	wide, high int
	colours    []rgb
}

func newGround(w *world.World, tiles image.Rectangle) *ground { return newCoarseGround(w, tiles, 1) }

func newCoarseGround(w *world.World, tiles image.Rectangle, step int) *ground {
	g := &ground{tiles: tiles, step: step, wide: (tiles.Dx() + step - 1) / step, high: (tiles.Dy() + step - 1) / step}
	g.colours = make([]rgb, g.wide*g.high)
	for i := range g.colours {
		x, y := tiles.Min.X+i%g.wide*step+step/2, tiles.Min.Y+i/g.wide*step+step/2
		g.colours[i] = rgbOf(w.Terrain.Legend[w.Terrain.At(x, y)].Color).times(mottle(x, y))
	}
	for _, s := range w.Settlements {
		for _, square := range s.Squares {
			g.tint(square.Bounds(), func(at image.Point) (rgb, bool) { return squareColour, square.Contains(at) })
		}
	}
	for i := range w.Paths {
		g.tintPath(w, &w.Paths[i])
	}
	for _, b := range w.Buildings {
		g.tint(b.Bounds, func(image.Point) (rgb, bool) { return buildingColour, true })
	}
	return g
}

// mottle varies the ground's brightness a little, in tiles and in patches, so that it does not look like a flat fill.
func mottle(x, y int) float32 {
	noise := func(x, y int) float32 {
		h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca6b
		h = (h ^ h>>15) * 0x2c1b3c6d
		return float32(h>>24)/255 - 0.5
	}
	return 1 + 0.03*noise(x, y) + 0.025*noise((x+y/2)/3, (y-x/3+1<<20)/3)
}

func (g *ground) tintPath(w *world.World, p *world.Path) {
	for i := range len(p.Points) - 1 {
		if !p.Brush(p.Points[i]).Union(p.Brush(p.Points[i+1])).Overlaps(g.tiles) {
			continue
		}
		p.Walk(i, func(middle image.Point) {
			g.tint(p.Brush(middle), func(at image.Point) (rgb, bool) {
				return pathColour, w.Terrain.Legend[w.Terrain.At(at.X, at.Y)].Ground != requests.OnWater
			})
		})
	}
}

func (g *ground) tint(tiles image.Rectangle, colour func(image.Point) (rgb, bool)) {
	tiles = tiles.Intersect(g.tiles)
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			if c, ok := colour(image.Pt(x, y)); ok {
				g.colours[g.cell(x, y)] = c.times(mottle(x, y))
			}
		}
	}
}

func (g *ground) cell(x, y int) int {
	return (y-g.tiles.Min.Y)/g.step*g.wide + (x-g.tiles.Min.X)/g.step
}

// paint blends each tile into its neighbours near its sides, which rounds the steps off a shore.
func (g *ground) paint(img *image.RGBA, c camera) {
	between := func(at float64, cells int) (first, second int, share float32) {
		const sharpness = 1.5
		floor := math.Floor(at - 0.5)
		return max(int(floor), 0), min(int(floor)+1, cells-1), float32(min(max((at-floor-1)*sharpness+0.5, 0), 1))
	}
	for py := img.Rect.Min.Y; py < img.Rect.Max.Y; py++ {
		for px := img.Rect.Min.X; px < img.Rect.Max.X; px++ {
			x, y := c.ground(px, py)
			if x, y = x-float64(g.tiles.Min.X), y-float64(g.tiles.Min.Y); x < 0 || y < 0 || x >= float64(g.wide) || y >= float64(g.high) {
				continue
			}
			x0, x1, fx := between(x, g.wide)
			y0, y1, fy := between(y, g.high)
			top, bottom := g.colours[y0*g.wide:], g.colours[y1*g.wide:]
			img.SetRGBA(px, py, top[x0].towards(top[x1], fx).towards(bottom[x0].towards(bottom[x1], fx), fy).colour())
		}
	}
}
