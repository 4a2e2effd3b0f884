package paint

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// shape is an object with no picture, in the pixels of a view. The editor gives it a line 2 px wide, a shadow, and a faint fill.
type shape struct {
	points []tilemap.Vec
	closed bool
	colour color.NRGBA
}

var grey = color.NRGBA{160, 160, 164, 255}

func (p *Painter) shapeOf(o *tilemap.Object, v View) (piece Piece, ok bool) {
	s := &shape{closed: o.Shape != tilemap.Polyline, colour: cmp.Or(o.Colour, o.Layer.Colour, grey)}
	s.colour.A = uint8(math.Round(float64(s.colour.A) * o.Layer.Opacity))
	for _, point := range p.m.Outline(o) {
		s.points = append(s.points, v.pixel(p.m.Screen(point)))
	}
	if o.Shape == tilemap.Text || len(s.points) == 0 {
		return piece, false
	}
	if o.Shape == tilemap.Point {
		s.points = pointMark(s.points[0], o.IsEmptyBox, v.Scale.X)
	}
	box := tilemap.BoxOf(s.points...)
	piece = Piece{Pixels: image.Rectangle{box.Min.Floor(), box.Max.Floor()}.Inset(-3), shape: s}
	return piece, piece.Pixels.Overlaps(v.Frame)
}

// pointMark returns the outline of a pin that points at a place. A rectangle with no size is a small square instead.
func pointMark(at tilemap.Vec, square bool, scale float64) (points []tilemap.Vec) {
	const radius, height, sweep, steps = 10, 20, 235, 16
	if square {
		for _, corner := range []tilemap.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
			points = append(points, at.Add(corner.Mul(radius*scale)))
		}
		return points
	}
	for i := range steps + 1 {
		points = append(points, at.Add(tilemap.Vec{Y: -radius}.Turned(sweep*(float64(i)/steps-0.5)).Add(tilemap.Vec{Y: -height}).Mul(scale)))
	}
	return append(points, at)
}

func (s *shape) draw(to *image.RGBA, clip image.Rectangle) {
	const fillAlpha = 50
	s.stroke(to, clip, tilemap.Vec{X: 1, Y: 1}, color.NRGBA{A: s.colour.A})
	if s.closed {
		s.fill(to, clip, tilemap.Multiply(s.colour, color.NRGBA{255, 255, 255, fillAlpha}))
	}
	s.stroke(to, clip, tilemap.Vec{}, s.colour)
}

// fill colours the pixels whose centres are inside, by the even-odd rule.
func (s *shape) fill(to *image.RGBA, clip image.Rectangle, colour color.NRGBA) {
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		for pair := range slices.Chunk(tilemap.Crossings(s.points, float64(y)+0.5), 2) {
			for x := max(int(math.Round(pair[0])), clip.Min.X); x < min(int(math.Round(pair[1])), clip.Max.X); x++ {
				blend(to.Pix[to.PixOffset(x, y):], colour)
			}
		}
	}
}

// stroke draws the outline. A pixel is covered by how near its centre is to the nearest side.
func (s *shape) stroke(to *image.RGBA, clip image.Rectangle, shift tilemap.Vec, colour color.NRGBA) {
	const reach = 1.5
	mask := image.NewAlpha(clip)
	for i, from := range s.points {
		if i == len(s.points)-1 && !s.closed {
			break
		}
		from = from.Add(shift)
		end := s.points[(i+1)%len(s.points)].Add(shift)
		box := tilemap.BoxOf(from, end)
		near := image.Rectangle{box.Min.Floor(), box.Max.Floor()}.Inset(-2).Intersect(clip)
		for y := near.Min.Y; y < near.Max.Y; y++ {
			for x := near.Min.X; x < near.Max.X; x++ {
				cover := min(reach-distance(tilemap.Centre(image.Pt(x, y)), from, end), 1)
				at := mask.PixOffset(x, y)
				mask.Pix[at] = max(mask.Pix[at], uint8(255*max(cover, 0)))
			}
		}
	}
	draw.DrawMask(to, clip, image.NewUniform(colour), image.Point{}, mask, clip.Min, draw.Over)
}

// distance returns how far a place is from a line between two others.
func distance(p, from, to tilemap.Vec) float64 {
	along := to.Sub(from)
	p = p.Sub(from)
	share := (p.X*along.X + p.Y*along.Y) / max(along.X*along.X+along.Y*along.Y, 1e-9)
	away := p.Sub(along.Mul(min(max(share, 0), 1)))
	return math.Hypot(away.X, away.Y)
}
