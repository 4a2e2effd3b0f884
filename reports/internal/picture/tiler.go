package picture

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/requests"
)

// Tiler draws a world in frames that join without a seam, for a map that is panned and zoomed. A frame is in the
// pixels of its zoom, from the corner of tile 0,0. A Tiler is safe for use by several goroutines.
type Tiler struct {
	scene Scene
	world string
}

// NewTiler takes a scene, whose Bake it does not use, and a text that differs whenever the scene's world does.
func NewTiler(s Scene, world string, cache Cache) *Tiler {
	s.shared = shared{cache, s.Catalog.Answers(s.Order)}
	return &Tiler{s, world}
}

// Shot is one frame, and what to show in it.
type Shot struct {
	Frame image.Rectangle
	Zoom  float64
	// Bake must hold the tiles that the frame Needs. With none, the ground is bare.
	Bake *statics.Bake
	// Hidden has the rules, by index, whose statics are left out.
	Hidden   []bool
	Blocking bool
}

func (t *Tiler) sceneOf(shot Shot) *Scene {
	s := t.scene
	s.Bake, s.hidden = shot.Bake, shot.Hidden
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

// Needs returns the tiles whose statics can show in a frame. It is empty if the frame is off the world.
func (t *Tiler) Needs(frame image.Rectangle, zoom float64) image.Rectangle {
	const widestCell = 64 // of the ground from afar, and of overlays
	tiles := t.scene.reaching(frame, zoom)
	if !t.HasSprites(zoom) {
		tiles = tiles.Inset(-widestCell)
	}
	return tiles.Intersect(t.scene.World.Bounds)
}

// Pixel returns where the middle of a tile is.
func (t *Tiler) Pixel(tile image.Point, zoom float64) image.Point {
	return t.scene.camera(zoom).pixel(float64(tile.X)+0.5, float64(tile.Y)+0.5)
}

// backdrop lies around the world.
var backdrop = color.RGBA{22, 25, 29, 255}

// Draw draws a frame. The picture is opaque, and starts at 0,0.
func (t *Tiler) Draw(ctx context.Context, shot Shot) (*image.RGBA, error) {
	s, c := t.sceneOf(shot), t.scene.camera(shot.Zoom)
	if !t.HasSprites(shot.Zoom) {
		return t.fromAfar(ctx, shot)
	}
	ground, _ := s.shared.grounds.Get(groundKey{t.world, c, shot.Frame}, func() (*image.RGBA, error) {
		img := blank(shot.Frame)
		if tiles := c.tiles(shot.Frame).Intersect(s.World.Bounds); !tiles.Empty() {
			paintGround(img, s.World, tiles, c)
		}
		return img, nil
	})
	img := &image.RGBA{Pix: slices.Clone(ground.Pix), Stride: ground.Stride, Rect: ground.Rect}
	var figures []figure
	if shot.Bake != nil {
		// A blocker's mark can show where its sprite does not.
		var err error
		figures, err = s.figures(s.reaching(shot.Frame, shot.Zoom), shot.Zoom, func(f *figure) bool {
			return f.pixels.Overlaps(shot.Frame) || shot.Blocking && c.bounds(f.Bounds()).Inset(-2).Overlaps(shot.Frame)
		})
		if err != nil {
			return nil, err
		}
	}
	return s.paintOver(ctx, img, figures, View{Zoom: shot.Zoom, Blocking: shot.Blocking})
}

func blank(frame image.Rectangle) *image.RGBA {
	img := image.NewRGBA(frame)
	draw.Draw(img, frame, image.NewUniform(backdrop), image.Point{}, draw.Src)
	return img
}

// fromAfar projects the overview. Its cells are a pixel or more, on a grid that all frames of a zoom share.
func (t *Tiler) fromAfar(ctx context.Context, shot Shot) (*image.RGBA, error) {
	s, c, img := t.sceneOf(shot), t.scene.camera(shot.Zoom), blank(shot.Frame)
	step := max(int(math.Round(1/math.Sqrt(t.TileArea(shot.Zoom)))), 1)
	tiles := c.tiles(shot.Frame).Inset(-step).Intersect(s.World.Bounds)
	if !tiles.Empty() {
		tiles.Min = tiles.Min.Div(step).Mul(step)
		g := newGround(s.World, tiles, step)
		if shot.Bake != nil {
			if err := s.tintByStatics(ctx, g, shot.Blocking); err != nil {
				return nil, err
			}
		}
		if l := s.World.Layers["elevation"]; l != nil && l.Legend == nil {
			g.shade(l)
		}
		t.Wash(img, shot, 1, func(tile image.Point) (color.NRGBA, bool) {
			return color.NRGBA(g.colours[g.cell(tile.X, tile.Y)].colour()), true
		})
	}
	img.Rect = img.Rect.Sub(img.Rect.Min)
	return img, nil
}

// Wash lays a colour for each tile, at some strength, over a frame's picture.
func (t *Tiler) Wash(img *image.RGBA, shot Shot, strength float32, colourOf func(tile image.Point) (color.NRGBA, bool)) {
	c, frame := t.scene.camera(shot.Zoom), shot.Frame
	for row := range frame.Dy() {
		for column := range frame.Dx() {
			x, y := c.ground(frame.Min.X+column, frame.Min.Y+row)
			if tile := image.Pt(int(x), int(y)); x < 0 || y < 0 || !tile.In(t.scene.World.Bounds) {
				continue
			} else if over, ok := colourOf(tile); ok {
				at := img.Rect.Min.Add(image.Pt(column, row))
				img.SetRGBA(at.X, at.Y, rgbOf(color.NRGBA(img.RGBAAt(at.X, at.Y))).towards(rgbOf(over), strength).colour())
			}
		}
	}
}

// Shown is a static as it is drawn.
type Shown struct {
	statics.Static
	// Pixels is where its sprite lies.
	Pixels image.Rectangle
}

// Pick returns the static whose sprite shows in the corner of a frame, or nil.
func (t *Tiler) Pick(shot Shot) (*Shown, error) {
	const solid = 128 // a shadow is no part of what casts it
	figures, err := t.sceneOf(shot).figuresIn(shot.Frame, shot.Zoom)
	for _, f := range slices.Backward(inDrawingOrder(figures, t.scene.Isometric)) {
		if at := shot.Frame.Min.Sub(f.pixels.Min).Add(f.sprite.Rect.Min); f.sprite.NRGBAAt(at.X, at.Y).A >= solid {
			return &Shown{f.Static, f.pixels}, nil
		}
	}
	return nil, err
}

// Sprite returns a prop's picture, with its anchor at 0,0. The prop is an index into the bake's list.
func (t *Tiler) Sprite(bake *statics.Bake, prop int) (*image.NRGBA, error) {
	st := statics.Static{Prop: uint32(prop), W: 1, H: 1}
	if ordered := t.scene.Order.Find(bake.Props[prop].ID); ordered != nil {
		size := t.scene.Order.Extent(ordered)
		if st.W, st.H = uint8(size.W), uint8(size.H); ordered.Blocks == requests.BlocksYes {
			st.Flags = statics.Blocks
		}
	}
	return newSprites(t.sceneOf(Shot{Bake: bake}), 1).of(&st)
}
