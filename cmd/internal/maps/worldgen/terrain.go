package worldgen

import (
	"image"
	"image/color"

	"github.com/propmaster/propmaster/internal/parallel"
)

// terrain is a place in the terrain's legend. Water comes first, then rock, then land.
type terrain uint8

const (
	sea terrain = iota
	shallows
	lake
	pool
	river
	brook
	mountain
	glacier
	snow
	ashLands
	swamp
	beach
	tundra
	elderwood
	jungle
	taiga
	forest
	hills
	heath
	steppe
	grassland
	farmland
	town
)

// class is a name in a legend, and its colour.
type class struct {
	name string
	rgb  uint32
}

// terrainLegend's colours are also the ground in pictures of a bake, so they are muted enough to stand sprites on.
var terrainLegend = []class{
	sea: {"sea", 0x2f6690}, shallows: {"shallows", 0x4f97b0}, lake: {"lake", 0x4585ad}, pool: {"pool", 0x4a7470},
	river: {"river", 0x4b8fb8}, brook: {"brook", 0x62a3c4}, mountain: {"mountain", 0x6b645e},
	glacier: {"glacier", 0xc9e2ec}, snow: {"snow", 0xedf1f3}, ashLands: {"ash_lands", 0x5c5350}, swamp: {"swamp", 0x66754c},
	beach: {"beach", 0xe0d1a0}, tundra: {"tundra", 0xa3ad8e}, elderwood: {"elderwood", 0x3f6b58}, jungle: {"jungle", 0x43853f},
	taiga: {"taiga", 0x5a7d5a}, forest: {"forest", 0x5c8a45}, hills: {"hills", 0x92a562}, heath: {"heath", 0x8b8f62},
	steppe: {"steppe", 0xc2b673}, grassland: {"grassland", 0x88b05a}, farmland: {"farmland", 0x9dab58}, town: {"town", 0x989f6c},
}

func (t terrain) water() bool  { return t < mountain }
func (t terrain) land() bool   { return t > mountain }
func (t terrain) salt() bool   { return t <= shallows }
func (t terrain) stream() bool { return t == river || t == brook }

// arable ground can be cleared for fields and houses.
func (t terrain) arable() bool { return t >= jungle }

func paletted(w, h int, legend []class) *image.Paletted {
	var palette color.Palette
	for _, c := range legend {
		palette = append(palette, color.NRGBA{uint8(c.rgb >> 16), uint8(c.rgb >> 8), uint8(c.rgb), 255})
	}
	return image.NewPaletted(image.Rect(0, 0, w, h), palette)
}

func (g *generator) paintTerrain() {
	g.grain = g.makeGrain()
	g.terrain = paletted(g.size.X/pixelTiles, g.size.Y/pixelTiles, terrainLegend)
	parallel.Each(g.terrain.Rect.Dy(), func(y int) {
		row := g.terrain.Pix[y*g.terrain.Stride:][:g.terrain.Stride]
		for x := range row {
			row[x] = uint8(g.classify(x, y))
		}
	})
}

// classify reads the coarse fields a little to one side of a pixel, by the grain, which makes their borders ragged.
func (g *generator) classify(px, py int) terrain {
	dx, dy, fine := g.grain.at(px, py)
	x := float64(px*pixelTiles + 1)
	y := float64(py*pixelTiles + 1)
	near := g.coast.blendAt(x+5*dx, y+5*dy)
	coast := g.coast.read(near)
	switch {
	case coast < -15-9*dx:
		return sea
	case coast <= 0:
		return shallows
	case g.lakes.read(near) > 0:
		return lake
	case g.mountains.read(near)+5*dy+2*fine > 0:
		return mountain
	}
	wide := g.coast.blendAt(x+15*dx+5*fine, y+15*dy-5*fine)
	warmth := g.warmth.read(wide)
	switch bog := g.swamps.read(wide); {
	case coast < 5+5*warmth+5*dy && warmth > 0.09:
		return beach
	case g.ash.read(wide) > 0:
		return ashLands
	case bog > 6 && fine > 0.42:
		return pool
	case bog > 0:
		return swamp
	case g.elderwood.read(wide) > 0:
		return elderwood
	case warmth > 0.15 && g.hills.read(wide) > 0:
		return hills
	case g.charted != nil:
		return g.charted.biome(x+15*dx+5*fine, y+15*dy-5*fine, g.wetness.read(wide)+0.04*fine)
	}
	return biome(warmth, g.wetness.read(wide)+0.04*fine)
}

// belts are the biomes from north to south. Each has a dry, a middling and a wet one, and the wetness between them.
var belts = []struct {
	upTo, dryBelow, wetAbove float64
	dry, middling, wet       terrain
}{
	{0.025, 0, 0.15, snow, snow, glacier},
	{0.08, 0.1, 0.9, tundra, snow, glacier},
	{0.15, 0, 0.72, tundra, tundra, taiga},
	{0.33, 0.24, 0.46, heath, grassland, taiga},
	{0.52, 0.07, 0.53, heath, grassland, forest},
	{0.68, 0.05, 0.55, steppe, grassland, forest},
	{0.78, 0.28, 0.66, steppe, grassland, forest},
	{2, 0.38, 0.54, steppe, grassland, jungle},
}

func biome(warmth, wetness float64) terrain {
	i := 0
	for warmth > belts[i].upTo {
		i++
	}
	switch belt := &belts[i]; {
	case wetness < belt.dryBelow:
		return belt.dry
	case wetness > belt.wetAbove:
		return belt.wet
	default:
		return belt.middling
	}
}

// terrainAt returns a tile's terrain before jitter. Off the map is sea.
func (g *generator) terrainAt(tile image.Point) terrain {
	if !tile.In(image.Rectangle{Max: g.size}) {
		return sea
	}
	return terrain(g.terrain.Pix[tile.Y/pixelTiles*g.terrain.Stride+tile.X/pixelTiles])
}

// all reports whether a test holds for every terrain that a rectangle's tiles can have, wherever jitter takes them.
func (g *generator) all(r image.Rectangle, test func(terrain) bool) bool {
	for p := range points(squares(r.Inset(-jitter), pixelTiles)) {
		if !test(g.terrainAt(p.Mul(pixelTiles))) {
			return false
		}
	}
	return true
}

func (g *generator) dry(r image.Rectangle) bool { return g.all(r, terrain.land) }

// repaint gives change each pixel of a rectangle, with its tile and its grain.
func (g *generator) repaint(r image.Rectangle, change func(tile image.Point, was terrain, dx, dy float64) terrain) {
	for p := range points(squares(r, pixelTiles).Intersect(g.terrain.Rect)) {
		dx, dy, _ := g.grain.at(p.X, p.Y)
		pixel := &g.terrain.Pix[g.terrain.PixOffset(p.X, p.Y)]
		*pixel = uint8(change(p.Mul(pixelTiles), terrain(*pixel), dx, dy))
	}
}
