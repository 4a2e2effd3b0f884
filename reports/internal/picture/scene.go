// Package picture draws a bake: a view of it with the catalog's sprites, or an overview of the whole.
package picture

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

// MaxSide is the limit on a picture's width and height.
const MaxSide = 16384

// Scene is a bake and all that is needed to draw it.
type Scene struct {
	// World is the ground that the bake stands on.
	World *world.World
	// Bake holds the statics and the creatures.
	Bake *statics.Bake
	// Order and Catalog give each prop its sprite. A prop that has none is drawn as a coloured spot.
	Order   *requests.Order
	Catalog *catalog.Catalog
	// Tile is a tile's size in pixels, as a diamond if Isometric is set.
	Tile      image.Point
	Isometric bool

	// Only a Tiler sets the rest. shared is the work that its pictures have in common.
	shared shared
	// hidden marks the rules that are left out, by index.
	hidden []bool
	// source bakes the tiles that are looked at, in place of Bake.
	source *source
}

// View says what part of a scene to draw, and how.
type View struct {
	// Region is the tiles to draw. If it is empty and Size is not, the picture is a window of that size on Centre.
	// If both are empty, it shows all that was baked.
	Region       image.Rectangle
	Centre, Size image.Point
	// Zoom scales the sprites. If it is 0, a region is drawn at full size unless that would be too large.
	Zoom float64
	// Overview asks for a map from above, with no sprites, shrunk to fit Size if there is one. A region too large for sprites gets one anyway.
	Overview bool
	// Blocking and Sites are overlays.
	Blocking, Sites bool
	// Time is a time of the game's day, from midnight. With one, creatures and detail are drawn too.
	Time *time.Duration
}

// Draw draws a view of a scene. The picture starts at 0,0.
// It fails if the view is outside the bake, or if the picture would be more than 16,384 pixels wide or high.
func (s *Scene) Draw(ctx context.Context, v View) (*image.RGBA, error) {
	if v.Region.Empty() && v.Size != (image.Point{}) && !v.Overview {
		if !v.Centre.In(s.Bake.Bounds()) {
			return nil, s.outside()
		}
		return s.drawWindow(ctx, v)
	}
	v.Region = cmp.Or(v.Region, s.Bake.Bounds()).Intersect(s.Bake.Bounds())
	if v.Region.Empty() {
		return nil, s.outside()
	}
	const comfortable, smallestZoom = 4096, 1.0 / 8
	if v.Zoom == 0 {
		full := s.camera(1).bounds(v.Region).Size()
		for v.Zoom = 1; float64(max(full.X, full.Y))*v.Zoom > comfortable; {
			v.Zoom /= 2
		}
		v.Overview = v.Overview || v.Zoom < smallestZoom
	}
	if v.Overview {
		return s.overview(ctx, v)
	}
	return s.drawRegion(ctx, v)
}

func (s *Scene) outside() error {
	a := s.Bake.Area
	return fmt.Errorf("that is outside the bake, which covers %d,%d,%d,%d", a[0], a[1], a[2], a[3])
}

// camera projects tiles to pixels.
type camera struct {
	w, h      float64
	isometric bool
}

func (s *Scene) camera(zoom float64) camera {
	return camera{float64(s.Tile.X) * zoom, float64(s.Tile.Y) * zoom, s.Isometric}
}

func (c camera) pixel(x, y float64) image.Point {
	if c.isometric {
		x, y = (x-y)/2, (x+y)/2
	}
	return image.Pt(int(math.Round(x*c.w)), int(math.Round(y*c.h)))
}

// ground is the inverse of pixel, for a pixel's centre.
func (c camera) ground(px, py int) (x, y float64) {
	x = (float64(px) + 0.5) / c.w
	y = (float64(py) + 0.5) / c.h
	if c.isometric {
		return y + x, y - x
	}
	return x, y
}

func corners(r image.Rectangle) [4]image.Point {
	return [4]image.Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
}

// bounds returns the pixels that hold some tiles' ground.
func (c camera) bounds(tiles image.Rectangle) (pixels image.Rectangle) {
	for _, corner := range corners(tiles) {
		p := c.pixel(float64(corner.X), float64(corner.Y))
		pixels = pixels.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
	}
	return image.Rectangle{pixels.Min, pixels.Max.Sub(image.Pt(1, 1))}
}

// tiles returns a rectangle of tiles that holds the ground under some pixels.
func (c camera) tiles(pixels image.Rectangle) (tiles image.Rectangle) {
	for _, corner := range corners(pixels) {
		x, y := c.ground(corner.X, corner.Y)
		tiles = tiles.Union(image.Rect(int(x)-1, int(y)-1, int(x)+2, int(y)+2))
	}
	return tiles
}
