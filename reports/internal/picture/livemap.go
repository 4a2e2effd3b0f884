package picture

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/internal/tilemap/paint"
)

// liveMap is a world's map in its editor's own tiles.
type liveMap struct {
	*mapping.Reading
	view paint.View
	// plain leaves out what only helps a designer: collision, and objects that have no picture.
	plain bool
	// blocked has the footprints of the blockers that came from tiles.
	blocked []image.Rectangle
}

// liveMap returns the world's map as a frame shows it. It is nil if there is none, or if it is not seen from the same side as the sprites are.
func (s *Scene) liveMap(frame image.Rectangle, zoom float64) *liveMap {
	if s.World.Live() == nil {
		return nil
	}
	r := mapping.Of(s.World.Live())
	if r == nil || r.Map.Diamonds() != s.Isometric {
		return nil
	}
	c := s.camera(zoom)
	step := r.Map.Screen(tilemap.Vec{X: 1}).Sub(r.Map.Screen(tilemap.Vec{}))
	cell := tilemap.Vec{X: step.X, Y: float64(r.Map.Cell.Y)}
	if s.Isometric {
		cell = step.Mul(2)
	}
	view := paint.View{Frame: frame, Origin: r.Map.Screen(tilemap.VecOf(r.Origin)), Scale: tilemap.Vec{X: c.w / cell.X, Y: c.h / cell.Y}}
	return &liveMap{Reading: r, view: view, plain: s.source != nil}
}

// isWhole reports whether the map's own pictures can stand in for the flat colours of the legend.
func (m *liveMap) isWhole() bool { return m != nil && len(m.Unreadable()) == 0 }

// frame returns the pixels of the editor's own picture of some tiles. That of a whole map has room for its layers' offsets.
func (m *liveMap) frame(ground image.Rectangle, whole bool) image.Rectangle {
	frame := ground
	for _, l := range m.Map.Layers {
		if whole && l.Sense == 0 { // LDtk cuts a level at its edges
			frame = frame.Union(ground.Add(tilemap.Vec{X: l.Shift.X * m.view.Scale.X, Y: l.Shift.Y * m.view.Scale.Y}.Round()))
		}
	}
	return frame
}

// pieces returns what the designer has drawn: the ground, and then all that props can stand before or behind.
func (m *liveMap) pieces() (under, among []paint.Piece) {
	standing := func(o *tilemap.Object) tilemap.Vec { return mapping.Standing(m.Map.Grid, o) }
	ground := slices.Index(m.Map.Layers, m.TopGround())
	for i, l := range m.Map.Layers {
		isCollision := m.Roles[l] == mapping.CollisionLayer
		if l.Hidden || m.Roles[l].IsMarking() || l.Is(tilemap.Pinned) || l.Is(tilemap.Removed) || m.plain && isCollision && mapping.IsOnlyCollision(l) {
			continue
		}
		if l.Ours != "" {
			l = m.strays(l)
		} else if len(m.blocked) > 0 && isCollision && mapping.IsOnlyCollision(l) {
			l = m.withBlockers(l)
		}
		for _, piece := range m.Painter.Pieces(l, m.view, standing) {
			switch {
			case m.plain && piece.Picture == nil:
			case i <= ground:
				under = append(under, piece)
			case piece.Picture == nil || m.IsOver(m.Map.Layers[i]) || isCollision && mapping.IsOnlyCollision(l):
				among = append(among, lifted(piece))
			default:
				among = append(among, piece)
			}
		}
	}
	return under, among
}

// lifted returns a piece that is in front of every prop.
func lifted(piece paint.Piece) paint.Piece {
	piece.Depth = math.Inf(1)
	return piece
}

// strays returns one of our layers with only the designer's own objects. The bake stands in for the rest.
func (m *liveMap) strays(ours *tilemap.Layer) *tilemap.Layer {
	l := *ours
	l.Chunks = nil
	l.Objects = slices.DeleteFunc(slices.Clone(m.Map.Hand.Edited), func(o *tilemap.Object) bool {
		return o.Layer != ours || slices.ContainsFunc(m.Pins, func(pin mapping.HandEdit) bool { return pin.Object == o })
	})
	return &l
}

// withBlockers returns the game's layer of collision as an export as tiles would leave it. Any other layer stays as it is.
func (m *liveMap) withBlockers(own *tilemap.Layer) *tilemap.Layer {
	if layers := m.StampLayers(mapping.CollisionPart, new(diag.List)); len(layers) == 0 || layers[0] != own {
		return own
	}
	l := *own
	l.Chunks = slices.Clone(own.Chunks)
	solid := own.CommonestTile()
	for i, c := range l.Chunks {
		l.Chunks[i].GIDs = slices.Clone(c.GIDs)
		for _, tiles := range m.blocked {
			for k := range tiles.Dx() * tiles.Dy() {
				if cell := m.Map.CellOf(tiles.Min.Add(m.Origin).Add(image.Pt(k%tiles.Dx(), k/tiles.Dx()))); cell.In(c.Bounds) {
					l.Chunks[i].GIDs[c.Index(cell)] = cmp.Or(c.GIDs[c.Index(cell)], solid)
				}
			}
		}
	}
	return &l
}

// stampedBlockers returns the footprints of the figures that block, and whose props came from tiles.
func (s *Scene) stampedBlockers(figures []*figure) (footprints []image.Rectangle) {
	for _, f := range figures {
		if f.Flags&statics.Blocks == 0 {
			continue
		}
		if prop := s.Order.Find(s.Bake.Props[f.Prop].ID); prop != nil && slices.Contains(prop.Tags, tilemap.GridTag) {
			footprints = append(footprints, f.Bounds())
		}
	}
	return footprints
}

// draw draws the map with some figures, which are in their order of drawing. The map's own pieces keep their order, so that with no
// figures the picture is the editor's. Each figure goes in just after the last piece or figure that it overlaps and stands before.
func (m *liveMap) draw(ctx context.Context, img *image.RGBA, figures []*figure, c camera) error {
	under, among := m.pieces()
	for _, piece := range under {
		piece.Draw(img)
	}
	after := make([][]*figure, len(among)+1)
	drawn := pile{}
	for i, piece := range among {
		if !math.IsInf(piece.Depth, 1) {
			drawn.add(piled{piece.Pixels, piece.Depth, i + 1})
		}
	}
	for _, f := range figures {
		turn := 0
		if !f.lies() {
			x, y := f.standing()
			turn = drawn.lastBehind(f.pixels, float64(c.pixel(x, y).Y))
			drawn.add(piled{f.pixels, math.Inf(-1), turn})
		}
		after[turn] = append(after[turn], f)
	}
	for turn, list := range after {
		if turn > 0 {
			among[turn-1].Draw(img)
		}
		if turn%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		for _, f := range list {
			paint.Over(img, f.pixels, f.sprite)
		}
	}
	return nil
}

// piled is something that is drawn at a turn.
type piled struct {
	pixels image.Rectangle
	depth  float64
	turn   int
}

// pile finds what overlaps some pixels, by the squares that they touch.
type pile map[image.Point][]piled

// squareShift makes the squares 128 pixels wide.
const squareShift = 7

func eachSquare(pixels image.Rectangle, visit func(image.Point)) {
	for y := pixels.Min.Y >> squareShift; y <= pixels.Max.Y>>squareShift; y++ {
		for x := pixels.Min.X >> squareShift; x <= pixels.Max.X>>squareShift; x++ {
			visit(image.Pt(x, y))
		}
	}
}

func (p pile) add(thing piled) {
	eachSquare(thing.pixels, func(square image.Point) { p[square] = append(p[square], thing) })
}

func (p pile) lastBehind(pixels image.Rectangle, depth float64) (turn int) {
	eachSquare(pixels, func(square image.Point) {
		for _, thing := range p[square] {
			if thing.depth <= depth && thing.pixels.Overlaps(pixels) {
				turn = max(turn, thing.turn)
			}
		}
	})
	return turn
}

// pinnedLooks gives the figure of a pin the look of its object in the map, with its flips and its size.
type pinnedLooks struct {
	scene *Scene
	live  *liveMap
	pins  mapping.PinFinder
}

func (s *Scene) pinnedLooks(zoom float64) pinnedLooks {
	const everywhere = 1 << 30
	live := s.liveMap(image.Rect(-everywhere, -everywhere, everywhere, everywhere), zoom)
	if live == nil || len(live.Pins) == 0 {
		return pinnedLooks{}
	}
	return pinnedLooks{s, live, live.FindPins()}
}

func (p pinnedLooks) apply(f *figure) {
	if p.live == nil || p.scene.Bake.Rules[f.Rule].Name != tilemap.PinnedRule {
		return
	}
	x, y := f.standing()
	pin := p.pins.Take(f.Bounds().Min, tilemap.Vec{X: x, Y: y}, func(name string) bool {
		prop := p.scene.Order.Find(name) // the name of a family or a sprite gives nil
		return prop == nil || prop.ID == p.scene.Bake.Props[f.Prop].ID
	})
	if pin == nil || pin.Object.Tile == nil {
		return
	}
	if pin.Object.Hidden {
		f.sprite = &image.NRGBA{}
	} else if piece, ok := p.live.Painter.Object(pin.Object, p.live.view); ok {
		f.sprite = tinted(piece.Picture, tilemap.ParseColour(pin.Object.Notes()[tilemap.TintNote]))
		f.pixels = piece.Pixels
	}
}
