// Package paint draws a map as its editor does: its tiles, its pictures and its shapes.
package paint

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/disintegration/imaging"
	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// Painter cuts a map into pieces that can be drawn. It is safe for use by several goroutines.
type Painter struct {
	m   *tilemap.Map
	art *tilemap.Art
	// reach is how far a tile's picture can lie from its cell, in pixels.
	reach float64

	mu    sync.Mutex
	looks map[look]*image.NRGBA
}

// look is a tile as it is drawn.
type look struct {
	image    tilemap.Image
	part     image.Rectangle
	colour   color.NRGBA
	flips    tilemap.GID
	size     image.Point
	tint     color.NRGBA
	rotation float64
}

// New makes a painter.
func New(m *tilemap.Map, art *tilemap.Art) *Painter {
	p := &Painter{m: m, art: art, looks: map[look]*image.NRGBA{}}
	for _, set := range m.Tilesets {
		longest := max(set.TileSize.X, set.TileSize.Y)
		for _, t := range set.Tiles {
			longest = max(longest, t.Part.Dx(), t.Part.Dy())
		}
		p.reach = max(p.reach, float64(longest+max(set.Shift.X, -set.Shift.X, set.Shift.Y, -set.Shift.Y)))
	}
	return p
}

// View is a frame of pixels, and how the map's own pixels turn into those.
type View struct {
	Frame image.Rectangle
	// Origin is the map's pixel that is the view's 0,0. Scale is the view's pixels to one of the map's.
	Origin, Scale tilemap.Vec
}

func (v View) pixel(of tilemap.Vec) tilemap.Vec {
	return tilemap.Vec{X: (of.X - v.Origin.X) * v.Scale.X, Y: (of.Y - v.Origin.Y) * v.Scale.Y}
}

// rect rounds each corner by itself, so that neighbouring tiles leave no gap at any scale.
func (v View) rect(b tilemap.Box) image.Rectangle {
	return image.Rectangle{v.pixel(b.Min).Round(), v.pixel(b.Max).Round()}
}

// Piece is a tile, a picture or a shape, in the pixels of a view.
type Piece struct {
	Pixels image.Rectangle
	// Picture fills Pixels. It is nil for a shape.
	Picture *image.NRGBA
	// Depth is the row of pixels on which it stands.
	Depth float64

	shape *shape
}

// Draw draws the piece over a picture.
func (p Piece) Draw(to *image.RGBA) {
	if p.shape != nil {
		p.shape.draw(to, p.Pixels.Intersect(to.Rect))
		return
	}
	Over(to, p.Pixels, p.Picture)
}

// Pieces returns what a layer shows in a view, in the order in which the editor draws it. Standing tells where an object stands.
func (p *Painter) Pieces(l *tilemap.Layer, v View, standing func(*tilemap.Object) tilemap.Vec) (pieces []Piece) {
	switch l.Kind {
	case tilemap.TileLayer:
		return p.cells(l, v)
	case tilemap.ImageLayer:
		return p.imageLayer(l, v)
	}
	objects := slices.Clone(l.Objects)
	if !l.InOrder {
		slices.SortStableFunc(objects, func(a, b *tilemap.Object) int { return cmp.Compare(a.At.Y, b.At.Y) })
	}
	for _, o := range objects {
		if piece, ok := p.Object(o, v); ok && !o.Hidden {
			piece.Depth = v.pixel(p.m.Screen(standing(o))).Y
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

func (p *Painter) cells(l *tilemap.Layer, v View) (pieces []Piece) {
	for _, cell := range p.cellsIn(l, v) {
		gid := l.At(cell)
		t := p.m.Tile(gid)
		if t == nil {
			continue
		}
		box := p.m.CellBox(l, cell, t, gid)
		if t.Set.FitsCell && t.Set.KeepsAspect {
			box = fitted(box, t, gid)
		}
		piece := Piece{Pixels: v.rect(box), Depth: v.pixel(p.m.Screen(tilemap.Centre(p.m.TileOf(cell))).Add(l.Shift)).Y}
		if !piece.Pixels.Overlaps(v.Frame) {
			continue
		}
		piece.Picture = p.picture(t, look{flips: gid.Flips(), size: piece.Pixels.Size(), tint: tintOf(l)})
		if piece.Picture != nil {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// cellsIn returns the cells of a layer that have a tile which could show in a view, in the order in which they are drawn.
func (p *Painter) cellsIn(l *tilemap.Layer, v View) (cells []image.Point) {
	var near image.Rectangle
	frame := v.Frame
	for _, corner := range []image.Point{frame.Min, frame.Max, {frame.Min.X, frame.Max.Y}, {frame.Max.X, frame.Min.Y}} {
		pixel := tilemap.Vec{X: float64(corner.X) / v.Scale.X, Y: float64(corner.Y) / v.Scale.Y}.Add(v.Origin).Sub(l.Shift)
		near = near.Union(tilemap.Square(p.m.CellOf(p.m.Ground(pixel).Floor())))
	}
	near = near.Inset(-2 - int(2*p.reach)/min(p.m.Cell.X, p.m.Cell.Y))
	for _, c := range l.Chunks {
		part := c.Bounds.Intersect(near)
		for i := range part.Dx() * part.Dy() {
			if cell := part.Min.Add(image.Pt(i%part.Dx(), i/part.Dx())); c.GIDs[c.Index(cell)].Plain() != 0 {
				cells = append(cells, cell)
			}
		}
	}
	slices.SortFunc(cells, func(a, b image.Point) int { return tilemap.ByRow(p.turn(a), p.turn(b)) })
	return cells
}

// turn returns a cell's place in the order of drawing, as a row and a place in that row.
func (p *Painter) turn(cell image.Point) image.Point {
	if p.m.Diamonds() {
		tile := p.m.TileOf(cell)
		return image.Pt(tile.X-tile.Y, tile.X+tile.Y)
	}
	if strings.HasPrefix(p.m.RenderOrder, "left") {
		cell.X = -cell.X
	}
	if strings.HasSuffix(p.m.RenderOrder, "up") {
		cell.Y = -cell.Y
	}
	return cell
}

// fitted returns the middle part of a box that has the shape of a tile.
func fitted(box tilemap.Box, t *tilemap.Tile, flips tilemap.GID) tilemap.Box {
	own := tilemap.VecOf(t.Part.Size())
	if flips&tilemap.FlipDiagonal != 0 {
		own = tilemap.Vec{X: own.Y, Y: own.X}
	}
	half := own.Mul(min(box.Size().X/max(own.X, 1), box.Size().Y/max(own.Y, 1)) / 2)
	middle := box.Min.Add(box.Max).Mul(0.5)
	return tilemap.Box{Min: middle.Sub(half), Max: middle.Add(half)}
}

func (p *Painter) imageLayer(l *tilemap.Layer, v View) []Piece {
	t := &tilemap.Tile{Set: &tilemap.Tileset{}, Image: l.Image}
	img, err := p.art.Pixels(t)
	if err != nil {
		return nil
	}
	corner := l.Shift.Add(p.m.Screen(tilemap.Vec{})).Sub(p.m.EditorPixel(tilemap.Vec{}))
	piece := Piece{Pixels: v.rect(tilemap.Box{Min: corner, Max: corner.Add(tilemap.VecOf(img.Rect.Size()))}), Depth: math.Inf(-1)}
	piece.Picture = p.picture(t, look{size: piece.Pixels.Size(), tint: tintOf(l)})
	if piece.Picture == nil {
		return nil
	}
	return []Piece{piece}
}

// Object returns an object's piece, if it has something to show in the view.
func (p *Painter) Object(o *tilemap.Object, v View) (piece Piece, ok bool) {
	if o.Tile == nil {
		return p.shapeOf(o, v)
	}
	box := p.m.ObjectBox(o)
	piece.Pixels = v.rect(box)
	if !piece.Pixels.Overlaps(v.Frame) {
		return piece, false
	}
	drawn := look{flips: o.Flips &^ tilemap.FlipDiagonal, size: piece.Pixels.Size(), tint: tintOf(o.Layer)}
	drawn.tint.A = uint8(math.Round(float64(drawn.tint.A) * (1 - o.Faded)))
	if math.Mod(o.Rotation, 360) != 0 {
		drawn.size = tilemap.Vec{X: o.Size.X * v.Scale.X, Y: o.Size.Y * v.Scale.Y}.Round()
		drawn.rotation = o.Rotation
	}
	piece.Picture = p.picture(o.Tile, drawn)
	if piece.Picture == nil {
		return piece, false
	}
	spare := piece.Picture.Rect.Size().Sub(piece.Pixels.Size())
	piece.Pixels = piece.Picture.Rect.Sub(piece.Picture.Rect.Min).Add(piece.Pixels.Min.Sub(spare.Div(2)))
	return piece, true
}

var white = color.NRGBA{255, 255, 255, 255}

func tintOf(l *tilemap.Layer) color.NRGBA {
	return tilemap.Multiply(l.Tint, color.NRGBA{255, 255, 255, uint8(math.Round(255 * l.Opacity))})
}

// picture returns a tile's first frame with a look, or nil if it has no picture.
func (p *Painter) picture(t *tilemap.Tile, drawn look) *image.NRGBA {
	const mostLooks, mostPixels = 1 << 14, 1 << 27
	if len(t.Frames) > 0 {
		t = t.Set.Tile(t.Frames[0].Tile)
	}
	drawn.image = t.Image
	drawn.part = t.Part
	drawn.colour = t.Colour
	p.mu.Lock()
	img, known := p.looks[drawn]
	p.mu.Unlock()
	if known {
		return img
	}
	plain, err := p.art.Pixels(t)
	if err == nil && !plain.Rect.Empty() && min(drawn.size.X, drawn.size.Y) > 0 && drawn.size.X*drawn.size.Y <= mostPixels {
		img = drawn.apply(plain)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.looks) >= mostLooks {
		clear(p.looks)
	}
	p.looks[drawn] = img
	return img
}

func (l look) apply(img *image.NRGBA) *image.NRGBA {
	img = tilemap.Flipped(img, l.flips)
	if own := img.Rect.Size(); l.size != own {
		filter := imaging.Linear
		if l.size.X >= 2*own.X && l.size.Y >= 2*own.Y { // less, and uneven pixels would show
			filter = imaging.NearestNeighbor
		}
		img = imaging.Resize(img, l.size.X, l.size.Y, filter)
	}
	if l.tint != white {
		img = imaging.AdjustFunc(img, func(c color.NRGBA) color.NRGBA { return tilemap.Multiply(c, l.tint) })
	}
	if l.rotation != 0 {
		img = turned(img, l.rotation)
	}
	return img
}

// turned returns a picture turned clockwise about its middle, on the least canvas that holds it.
func turned(img *image.NRGBA, degrees float64) *image.NRGBA {
	across := tilemap.Vec{X: 1}.Turned(degrees)
	own := tilemap.VecOf(img.Rect.Size())
	cos := math.Abs(across.X)
	sin := math.Abs(across.Y)
	size := tilemap.Vec{X: own.X*cos + own.Y*sin, Y: own.X*sin + own.Y*cos}.Round()
	to := image.NewNRGBA(image.Rectangle{Max: size})
	shift := tilemap.VecOf(size).Mul(0.5).Sub(own.Mul(0.5).Add(tilemap.VecOf(img.Rect.Min)).Turned(degrees))
	xdraw.BiLinear.Transform(to, f64.Aff3{across.X, -across.Y, shift.X, across.Y, across.X, shift.Y}, img, img.Rect, xdraw.Src, nil)
	return to
}

// Unreadable returns an error for each picture that the visible layers need and that cannot be read.
func (p *Painter) Unreadable() (faults []error) {
	seen := map[string]bool{}
	try := func(t *tilemap.Tile) {
		if t == nil || t.Colour.A != 0 || seen[t.Image.File] {
			return
		}
		seen[t.Image.File] = true
		if _, err := p.art.Pixels(t); err != nil {
			faults = append(faults, err)
		}
	}
	for _, l := range p.m.Layers {
		if l.Hidden || l.Ours != "" {
			continue
		}
		last := tilemap.GID(0)
		for _, gid := range l.Cells() {
			if gid != last {
				try(p.m.Tile(gid))
			}
			last = gid
		}
		for _, o := range l.Objects {
			try(o.Tile)
		}
		if l.Image.File != "" {
			try(&tilemap.Tile{Set: &tilemap.Tileset{}, Image: l.Image})
		}
	}
	return faults
}
