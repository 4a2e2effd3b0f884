// Package coverage finds where a bake is empty, and where it is heavy.
package coverage

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

// SparseBelow is the statics to a land tile under which a cell is sparse.
const SparseBelow = 0.03

// Grid is a bake cut into square cells. A cell is empty, sparse or filled. Cells that are mostly water or rock are not judged.
type Grid struct {
	// Cell is the side of a cell, in tiles.
	Cell int `json:"cell"`
	// Terrains counts cells by their commonest land terrain, and Total counts them all.
	Terrains []Row `json:"terrains"`
	Total    Row   `json:"total"`

	area  image.Rectangle
	wide  int
	cells []cell
}

// Row counts some cells of a Grid.
type Row struct {
	// Terrain is "" in the total.
	Terrain string `json:"terrain,omitempty"`
	// A cell is sparse if it has statics, but fewer than 3 for 100 tiles of land.
	Filled int `json:"filled"`
	Sparse int `json:"sparse"`
	Empty  int `json:"empty"`
	// FirstEmpty is the middle tile of one of the empty cells.
	FirstEmpty *[2]int `json:"first_empty,omitempty"`
}

type cell struct {
	statics, land, tiles int32
	terrain              uint8
}

func (c cell) judged() bool { return 2*c.land >= c.tiles }

func (c cell) density() float64 { return float64(c.statics) / float64(c.land) }

// Measure counts the statics in each cell of some tiles of a bake.
func Measure(ctx context.Context, w *world.World, bake *statics.Bake, area image.Rectangle, side int) (*Grid, error) {
	g := &Grid{Cell: side, area: area, wide: (area.Dx() + side - 1) / side, Terrains: make([]Row, len(w.Terrain.Legend))}
	g.cells = make([]cell, g.wide*((area.Dy()+side-1)/side))
	for s, err := range bake.In(area) {
		if err != nil {
			return nil, err
		}
		if at := s.Bounds().Min; at.In(area) {
			at = at.Sub(area.Min).Div(side)
			g.cells[at.Y*g.wide+at.X].statics++
		}
	}
	terrain := make([]uint8, side*side)
	for i := range g.cells {
		if i%g.wide == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		tiles := image.Rect(0, 0, side, side).Add(area.Min).Add(image.Pt(i%g.wide, i/g.wide).Mul(side)).Intersect(area)
		w.Terrain.Fill(tiles, terrain, tiles.Dx())
		c := &g.cells[i]
		c.survey(terrain[:tiles.Dx()*tiles.Dy()], w.Terrain.Legend)
		if c.judged() {
			g.Terrains[c.terrain].Terrain = w.Terrain.Legend[c.terrain].Name
			g.Terrains[c.terrain].add(*c, tiles)
			g.Total.add(*c, tiles)
		}
	}
	g.Terrains = slices.DeleteFunc(g.Terrains, func(r Row) bool { return r.Terrain == "" })
	slices.SortFunc(g.Terrains, func(a, b Row) int {
		return cmp.Or(b.Empty-a.Empty, b.Sparse-a.Sparse, cmp.Compare(a.Terrain, b.Terrain))
	})
	return g, nil
}

func (c *cell) survey(terrain []uint8, legend []world.Class) {
	var counts [256]int32
	for _, t := range terrain {
		counts[t]++
	}
	c.tiles = int32(len(terrain))
	var most int32
	for i, class := range legend {
		if class.Ground != requests.OnLand {
			continue
		}
		c.land += counts[i]
		if counts[i] > most {
			most = counts[i]
			c.terrain = uint8(i)
		}
	}
}

func (r *Row) add(c cell, tiles image.Rectangle) {
	switch {
	case c.statics == 0:
		r.Empty++
		if r.FirstEmpty == nil {
			r.FirstEmpty = &[2]int{(tiles.Min.X + tiles.Max.X) / 2, (tiles.Min.Y + tiles.Max.Y) / 2}
		}
	case c.density() < SparseBelow:
		r.Sparse++
	default:
		r.Filled++
	}
}

// At returns the heat map's colour at a tile, and whether the tile's cell is judged.
func (g *Grid) At(tile image.Point) (color.NRGBA, bool) {
	if !tile.In(g.area) {
		return color.NRGBA{}, false
	}
	at := tile.Sub(g.area.Min).Div(g.Cell)
	c := g.cells[at.Y*g.wide+at.X]
	return c.colour(), c.judged()
}

func (c cell) colour() color.NRGBA {
	const darkestAt = 0.5
	switch {
	case !c.judged():
		return color.NRGBA{44, 52, 68, 255}
	case c.statics == 0:
		return color.NRGBA{214, 48, 49, 255}
	case c.density() < SparseBelow:
		return color.NRGBA{246, 185, 59, 255}
	}
	t := min(c.density()/darkestAt, 1)
	return color.NRGBA{uint8(190 - 180*t), uint8(230 - 140*t), uint8(170 - 110*t), 255}
}

// HeatMap draws empty cells red, sparse ones amber, and filled ones green, darker as they get denser.
func (g *Grid) HeatMap() *image.NRGBA {
	const aboutWide = 1024
	high := len(g.cells) / g.wide
	magnify := min(max(aboutWide/max(g.wide, high), 1), 32)
	img := image.NewNRGBA(image.Rect(0, 0, g.wide*magnify, high*magnify))
	for i, c := range g.cells {
		colour := c.colour()
		for k := range magnify * magnify {
			img.SetNRGBA(i%g.wide*magnify+k%magnify, i/g.wide*magnify+k/magnify, colour)
		}
	}
	return img
}
