package tilemap

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
)

// Shape is what an object is drawn as.
type Shape string

// The shapes. A Picture is a tile object.
const (
	Rectangle Shape = "rectangle"
	Ellipse   Shape = "ellipse"
	Point     Shape = "point"
	Polygon   Shape = "polygon"
	Polyline  Shape = "polyline"
	Text      Shape = "text"
	Picture   Shape = "tile"
)

// Object is one object of a layer. Its measures are in the map's own units: see Grid.
type Object struct {
	Layer       *Layer
	Name, Class string
	Shape       Shape
	// Faded is how much of its opacity it lacks.
	Faded float64
	// IsEmptyBox is set for a Point that is stored as a rectangle with no size.
	IsEmptyBox bool
	// Colour is that of its shape, if it has one of its own.
	Colour   color.NRGBA
	Hidden   bool
	At, Size Vec
	// Rotation is in degrees, clockwise on the screen about At.
	Rotation float64
	// Points are from At.
	Points []Vec
	Tile   *Tile
	// Flips are the bits of its gid that flip the tile.
	Flips GID
	// Properties are its Own, over those of its tile and of its class.
	Properties, Own Properties
	Pos             diag.Pos
}

// Outline returns an object's corners or points on the ground, in tiles. For a point or a picture it is its position.
func (g Grid) Outline(o *Object) []Vec {
	points := o.Points
	switch o.Shape {
	case Point, Picture:
		points = []Vec{{}}
	case Rectangle, Text:
		points = []Vec{{}, {o.Size.X, 0}, o.Size, {0, o.Size.Y}}
	case Ellipse:
		const sides = 32
		for i := range sides {
			sin, cos := sinCos(360 * float64(i) / sides)
			points = append(points, Vec{o.Size.X / 2 * (1 + cos), o.Size.Y / 2 * (1 + sin)})
		}
	}
	outline := make([]Vec, len(points))
	for i, p := range points {
		outline[i] = g.Ground(g.onScreen(o, g.project(p)))
	}
	return outline
}

// onScreen returns the pixel of a place that is given in pixels from an object's position, before its rotation.
func (g Grid) onScreen(o *Object, p Vec) Vec { return g.Pixel(o).Add(p.Turned(o.Rotation)) }

// sinCos rounds off the last digits, which differ between processors.
func sinCos(degrees float64) (sin, cos float64) {
	const unit = 1 << 20
	sin, cos = math.Sincos(degrees * math.Pi / 180)
	return math.Round(sin*unit) / unit, math.Round(cos*unit) / unit
}

// ObjectBox returns the pixels of a tile object's picture, or of the upright box around it if it is turned.
func (g Grid) ObjectBox(o *Object) Box {
	low := g.ObjectCorner(o)
	high := low.Add(o.Size)
	return BoxOf(g.onScreen(o, low), g.onScreen(o, high), g.onScreen(o, Vec{low.X, high.Y}), g.onScreen(o, Vec{high.X, low.Y}))
}

// ObjectCorner returns the way from a tile object's position to the top left corner of its picture, before its rotation.
func (g Grid) ObjectCorner(o *Object) Vec {
	align := o.Tile.Set.Alignment
	if align == "" || align == "unspecified" {
		align = "bottomleft"
		if g.Orientation == Isometric {
			align = "bottom"
		}
	}
	share := func(low, high string) float64 {
		if strings.Contains(align, low) {
			return 0
		} else if strings.Contains(align, high) {
			return 1
		}
		return 0.5
	}
	shift := o.Tile.Set.Shift
	size := o.Tile.Part.Size()
	return Vec{
		o.Size.X * (float64(shift.X)/float64(max(size.X, 1)) - share("left", "right")),
		o.Size.Y * (float64(shift.Y)/float64(max(size.Y, 1)) - share("top", "bottom")),
	}
}

// Properties are custom properties, by name.
type Properties map[string]string

// Get returns the value of a property, whatever the case of its name.
func (p Properties) Get(name string) (value string) {
	found := ""
	for key, v := range p {
		if strings.EqualFold(key, name) && key > found {
			found = key
			value = v
		}
	}
	return value
}

// Sprite is the size of a picture of ours, and the pixel of it that stands on the ground.
type Sprite struct{ Size, Anchor Vec }

// String returns the value of the property SpriteBox.
func (s Sprite) String() string {
	return fmt.Sprintf("%g,%g,%g,%g", s.Size.X, s.Size.Y, s.Anchor.X, s.Anchor.Y)
}

// SpriteOf reads the property SpriteBox. The first release wrote none.
func SpriteOf(p Properties) (s Sprite, ok bool) {
	_, err := fmt.Sscanf(p[SpriteBox], "%g,%g,%g,%g", &s.Size.X, &s.Size.Y, &s.Anchor.X, &s.Anchor.Y)
	return s, err == nil && s.Size.X > 0 && s.Size.Y > 0
}

// Foot returns the way from the bottom left corner of a sprite to its anchor, if it is drawn at some size and turned by some degrees.
func (s Sprite) Foot(size Vec, rotation float64) Vec {
	return Vec{s.Anchor.X / s.Size.X * size.X, (s.Anchor.Y/s.Size.Y - 1) * size.Y}.Turned(rotation)
}

// Turned returns a vector turned clockwise on the screen by some degrees.
func (v Vec) Turned(degrees float64) Vec {
	sin, cos := sinCos(degrees)
	return Vec{v.X*cos - v.Y*sin, v.X*sin + v.Y*cos}
}

// Pixel returns the pixel of an object's position.
func (g Grid) Pixel(o *Object) Vec { return g.project(o.At).Add(o.Layer.Shift) }
