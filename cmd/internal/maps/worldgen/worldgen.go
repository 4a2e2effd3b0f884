// Package worldgen makes up a world from a seed, as the files that a user would bring.
//
// It works from coarse to fine: relief, rivers and climate on cells of 16 tiles; terrain on pixels of 2;
// then settlements, roads and markers on a survey of that terrain in nodes of 8. Each stage has random
// numbers of its own, and parallel work is a pure function of position, so cores make no difference.
package worldgen

import (
	"context"
	"fmt"
	"hash/fnv"
	"image"
	"math"
	"math/rand/v2"
)

// Tiles to a side of each grid.
const (
	pixelTiles = 2
	nodeTiles  = 8
	cellTiles  = 16
)

// jitter is how far the terrain's look-up may stray. Features keep that much further from water and rock.
const jitter = 1

// The sizes that can be asked for. The largest is the limit on an image, at the terrain's scale.
const (
	smallestSide = 256
	largestSide  = 16384 * pixelTiles
)

// DefaultSize is the smallest world that holds every name several times, whatever the seed.
var DefaultSize = image.Pt(2048, 1536)

// fullArea is the area for which counts of settlements and markers are stated.
const fullArea = 16384 * 12288

// Options choose a world.
type Options struct {
	Seed int64
	// Size is in tiles; zero stands for DefaultSize.
	Size image.Point
	// Progress, if set, is told of each finished stage.
	Progress func(done, total int)
}

// World is a generated world.
type World struct {
	// Files ends with world.yaml, which names the others.
	Files   []File
	Summary Summary
}

// File is one file of the world's folder.
type File struct {
	Name string
	Data []byte
}

// Summary counts what a world holds.
type Summary struct {
	Seed        int64 `json:"seed"`
	Width       int   `json:"width"`
	Height      int   `json:"height"`
	LandTiles   int   `json:"land_tiles"`
	Settlements int   `json:"settlements"`
	Buildings   int   `json:"buildings"`
	Paths       int   `json:"paths"`
	Markers     int   `json:"markers"`
}

// generator is a world in the making.
type generator struct {
	seed int64
	size image.Point
	// charted is set in a world that follows a Chart.
	charted *charted

	relief
	waters
	climate
	terrain *image.Paletted
	grain   grain
	survey
	network

	settlements []*settlement
	paths       []path
	buildings   []building
	keepClear   []spot
	markers     []spot
}

// Generate makes a world.
func Generate(ctx context.Context, o Options) (*World, error) {
	g, err := generate(ctx, o)
	if err != nil {
		return nil, err
	}
	files, err := g.files()
	return &World{files, g.summary()}, err
}

func generate(ctx context.Context, o Options) (*generator, error) {
	g := &generator{seed: o.Seed, size: o.Size}
	if g.size == (image.Point{}) {
		g.size = DefaultSize
	}
	if err := checkSize(g.size); err != nil {
		return nil, err
	}
	stages := []func(){
		g.shapeCoasts, g.makeClimate, g.raiseRanges, g.drain, g.layOutRegions, g.paintTerrain, g.paintStreams, g.surveyGround,
		g.siteSettlements, g.buildSettlements, g.joinSettlements, g.placeMarkers, g.traceRoads, g.cutBanks, g.makeDanger,
	}
	return g, run(ctx, stages, o.Progress)
}

func run(ctx context.Context, stages []func(), progress func(done, total int)) error {
	for i, stage := range stages {
		if err := ctx.Err(); err != nil {
			return err
		}
		stage()
		if progress != nil {
			progress(i+1, len(stages))
		}
	}
	return nil
}

func checkSize(size image.Point) error {
	switch {
	case min(size.X, size.Y) < smallestSide || max(size.X, size.Y) > largestSide:
		return fmt.Errorf("cannot generate %dx%d tiles: each side must be from %d to %d", size.X, size.Y, smallestSide, largestSide)
	case size.X%pixelTiles != 0 || size.Y%pixelTiles != 0:
		return fmt.Errorf("cannot generate %dx%d tiles: a pixel of the terrain is 2 tiles, so each side must be even", size.X, size.Y)
	}
	return nil
}

func (g *generator) summary() Summary {
	s := Summary{
		Seed: g.seed, Width: g.size.X, Height: g.size.Y,
		Settlements: len(g.settlements), Buildings: len(g.buildings), Paths: len(g.paths), Markers: len(g.markers),
	}
	for _, t := range g.terrain.Pix {
		if !terrain(t).water() {
			s.LandTiles += pixelTiles * pixelTiles
		}
	}
	return s
}

// random returns the random numbers for one purpose.
func (g *generator) random(purpose string) *rand.Rand {
	h := fnv.New64a()
	fmt.Fprint(h, g.seed, purpose)
	return rand.New(rand.NewPCG(uint64(g.seed), h.Sum64()))
}

// span is the side of a square as large as the world. Continents and climates grow with it; rivers and towns do not.
func (g *generator) span() float64 { return math.Sqrt(float64(g.size.X) * float64(g.size.Y)) }

// count scales a number from the full world to this one. From the default size up it is never below least.
func (g *generator) count(full, least int) int {
	area := g.span() * g.span()
	floor := float64(least) * min(area/float64(DefaultSize.X*DefaultSize.Y), 1)
	return int(max(float64(full)*area/fullArea, floor) + 0.5)
}

func distance(a, b image.Point) float64 {
	d := a.Sub(b)
	return math.Sqrt(float64(d.X)*float64(d.X) + float64(d.Y)*float64(d.Y))
}

// around returns the square of points up to r from p.
func around(p image.Point, r int) image.Rectangle {
	return image.Rect(p.X-r, p.Y-r, p.X+r+1, p.Y+r+1)
}

// directions are south, east, north and west, then the diagonals.
var directions = [8]image.Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}

// across turns a direction by a quarter.
func across(d image.Point) image.Point { return image.Pt(-d.Y, d.X) }
