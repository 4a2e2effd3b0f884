package picture

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
)

// Tiler draws a world in frames that join without a seam, for a map that is panned and zoomed. A frame is in the
// pixels of its zoom, from the corner of tile 0,0. A Tiler is safe for use by several goroutines.
type Tiler struct {
	scene Scene
	world string
}

// NewTiler takes a scene, whose Bake need only list the props and rules, and a text that differs whenever its world does.
func NewTiler(s Scene, world string, cache Cache) *Tiler {
	s.shared = shared{cache, s.Catalog.Answers(s.Order)}
	return &Tiler{s, world}
}

// Shot is one frame, and what to show in it.
type Shot struct {
	Frame image.Rectangle
	Zoom  float64
	// Bake dresses some tiles. It is asked for the same few squares again and again. If it is nil, only the ground is drawn.
	Bake func(tiles image.Rectangle) (*statics.Bake, error)
	// Hidden has the rules, by index, that are left out.
	Hidden           []bool
	Blocking, Detail bool
}

// sceneOf bakes in squares that are small from close by, where little of them is seen.
func (t *Tiler) sceneOf(shot Shot) *Scene {
	s := t.scene
	side := 512
	if t.HasLife(shot.Zoom) {
		side = 128
	} else if t.TileArea(shot.Zoom) >= 4 {
		side = 256
	}
	s.hidden = shot.Hidden
	s.source = &source{bake: shot.Bake, side: side}
	if c := s.camera(shot.Zoom); !t.HasSprites(shot.Zoom) {
		s.source.skip = func(square image.Rectangle) bool { return !c.bounds(square.Inset(-16)).Inset(-2).Overlaps(shot.Frame) }
	}
	return &s
}

// TileArea returns how many pixels a tile covers.
func (t *Tiler) TileArea(zoom float64) float64 {
	c := t.scene.camera(zoom)
	if c.isometric {
		return c.w * c.h / 2
	}
	return c.w * c.h
}

// HasSprites reports whether statics are drawn as sprites at a zoom. From further off they only tint the ground.
func (t *Tiler) HasSprites(zoom float64) bool {
	const smallestArea = 16
	return zoom >= 1 || t.TileArea(zoom) >= smallestArea
}

// HasLife reports whether creatures and detail are large enough to be drawn at a zoom.
func (t *Tiler) HasLife(zoom float64) bool {
	const smallestArea = 64
	return zoom >= 1 || t.TileArea(zoom) >= smallestArea
}

// backdrop lies around the world.
var backdrop = color.RGBA{22, 25, 29, 255}

// Draw draws a frame. The picture is opaque, and starts at 0,0.
func (t *Tiler) Draw(ctx context.Context, shot Shot) (*image.RGBA, error) {
	s := t.sceneOf(shot)
	c := t.scene.camera(shot.Zoom)
	if !t.HasSprites(shot.Zoom) {
		return t.fromAfar(ctx, shot)
	}
	ground, _ := s.shared.grounds.Get(groundKey{t.world, c, shot.Frame}, func() (*image.RGBA, error) {
		img := blank(shot.Frame)
		if tiles := c.tiles(shot.Frame).Intersect(s.World.Bounds); !tiles.Empty() && !s.liveMap(shot.Frame, shot.Zoom).isWhole() {
			paintGround(img, s.World, tiles, c)
		}
		return img, nil
	})
	img := &image.RGBA{Pix: slices.Clone(ground.Pix), Stride: ground.Stride, Rect: ground.Rect}
	figures, err := s.figuresOf(shot, t.HasLife(shot.Zoom))
	if err != nil {
		return nil, err
	}
	return s.paintOver(ctx, img, figures, View{Zoom: shot.Zoom, Blocking: shot.Blocking})
}

func (s *Scene) figuresOf(shot Shot, near bool) ([]figure, error) {
	c := s.camera(shot.Zoom)
	// A blocker's mark can show where its sprite does not.
	wanted := func(f *figure) bool {
		return f.pixels.Overlaps(shot.Frame) || shot.Blocking && c.bounds(f.Bounds()).Inset(-2).Overlaps(shot.Frame)
	}
	figures, err := s.figures(s.reaching(shot.Frame, shot.Zoom), shot.Zoom, wanted)
	if err != nil || !shot.Detail || !near {
		return figures, err
	}
	small, err := s.detailFigures(s.detailReaching(shot.Frame, shot.Zoom), shot.Zoom, wanted)
	return append(figures, small...), err
}

func blank(frame image.Rectangle) *image.RGBA {
	img := image.NewRGBA(frame)
	draw.Draw(img, frame, image.NewUniform(backdrop), image.Point{}, draw.Src)
	return img
}

// fromAfar projects the overview. Its cells are a pixel or more, on a grid that all frames of a zoom share.
func (t *Tiler) fromAfar(ctx context.Context, shot Shot) (*image.RGBA, error) {
	s := t.sceneOf(shot)
	c := t.scene.camera(shot.Zoom)
	img := blank(shot.Frame)
	step := max(int(math.Round(1/math.Sqrt(t.TileArea(shot.Zoom)))), 1)
	tiles := c.tiles(shot.Frame).Inset(-step).Intersect(s.World.Bounds)
	if !tiles.Empty() {
		tiles.Min = tiles.Min.Div(step).Mul(step)
		plain, _ := s.shared.distant.Get(groundKey{t.world, c, shot.Frame}, func() (*ground, error) {
			g := newGround(s.World, tiles, step)
			if l := s.World.Layers["elevation"]; l != nil && l.Legend == nil {
				g.shade(l)
			}
			return g, nil
		})
		g := *plain
		g.colours = slices.Clone(g.colours)
		if err := s.tintByStatics(ctx, &g, shot.Blocking); err != nil {
			return nil, err
		}
		t.Wash(img, shot, 1, func(tile image.Point) (color.NRGBA, bool) {
			return color.NRGBA(g.colours[g.cell(tile.X, tile.Y)].colour()), true
		})
	}
	img.Rect = img.Rect.Sub(img.Rect.Min)
	return img, nil
}

// MarkSolid tints the ground that the world itself blocks: its buildings, and what it reserves as solid.
func (t *Tiler) MarkSolid(img *image.RGBA, shot Shot) {
	const strength = 0.45
	tiles := t.scene.camera(shot.Zoom).tiles(shot.Frame).Intersect(t.scene.World.Bounds)
	if t.TileArea(shot.Zoom) < 1 {
		return
	}
	solid := image.NewAlpha(tiles)
	for _, b := range t.scene.World.Buildings {
		draw.Draw(solid, b.Bounds, image.Opaque, image.Point{}, draw.Src)
	}
	for _, r := range t.scene.World.Reserved {
		if r.Solid {
			draw.Draw(solid, r.Bounds, image.Opaque, image.Point{}, draw.Src)
		}
	}
	t.Wash(img, shot, strength, func(tile image.Point) (color.NRGBA, bool) {
		return color.NRGBA{255, 150, 40, 255}, solid.AlphaAt(tile.X, tile.Y).A != 0
	})
}

// Wash lays a colour for each tile, at some strength, over a frame's picture.
func (t *Tiler) Wash(img *image.RGBA, shot Shot, strength float32, colourOf func(tile image.Point) (color.NRGBA, bool)) {
	c := t.scene.camera(shot.Zoom)
	frame := shot.Frame
	share := int(256 * strength)
	mix := func(under, over uint8) uint8 { return uint8((int(under)*(256-share) + int(over)*share) >> 8) }
	for row := range frame.Dy() {
		for column := range frame.Dx() {
			x, y := c.ground(frame.Min.X+column, frame.Min.Y+row)
			if tile := image.Pt(int(x), int(y)); x < 0 || y < 0 || !tile.In(t.scene.World.Bounds) {
				continue
			} else if over, ok := colourOf(tile); ok {
				p := img.Pix[row*img.Stride+4*column:][:3]
				p[0] = mix(p[0], over.R)
				p[1] = mix(p[1], over.G)
				p[2] = mix(p[2], over.B)
			}
		}
	}
}
