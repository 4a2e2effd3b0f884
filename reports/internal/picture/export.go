package picture

import (
	"image"
	"math"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/tilemap/paint"
)

// This file gives the web export what a picture has besides the bake, so that a client can draw the same.

// Tile is what the world has on a tile, without the statics.
type Tile struct {
	// Terrain is an index into the legend.
	Terrain uint8
	// Solid is set in a building, and on the map's own collision.
	Solid bool
	look  patch
}

// Colour returns the colour of the tile's land or water, as 0xRRGGBB.
func (t Tile) Colour() int {
	c := t.look.land.plus(t.look.water).plus(rgb{0.5, 0.5, 0.5}).colour()
	return int(c.R)<<16 | int(c.G)<<8 | int(c.B)
}

// Laid reports whether a path or paving lies on the tile.
func (t Tile) Laid() (path, paved bool) { return t.look.path > 0, t.look.paved > 0 }

// Tiles fills a plane with an index for each of some tiles, row by row, and returns the list that those refer to.
func Tiles(w *world.World, tiles image.Rectangle, plane []uint16) []Tile {
	const solid laid = -1
	var list []Tile
	for i, class := range w.Terrain.Legend {
		list = append(list, Tile{Terrain: uint8(i), look: plainPatch(class)})
	}
	terrain := make([]uint8, tiles.Dx()*tiles.Dy())
	w.Terrain.Fill(tiles, terrain, tiles.Dx())
	for i, class := range terrain {
		plane[i] = uint16(class)
	}
	known := map[Tile]uint16{}
	// results has, for each tile of the list and each thing that is laid on it, 1 more than the index of the result.
	results := make([][laidDoorway + 2]uint16, len(list))
	lay := func(at image.Point, what laid) {
		index := &plane[(at.Y-tiles.Min.Y)*tiles.Dx()+at.X-tiles.Min.X]
		if results[*index][what+1] == 0 {
			next := list[*index]
			if what == solid {
				next.Solid = true
			} else {
				next.look.lay(what)
			}
			if known[next] == 0 {
				list = append(list, next)
				results = append(results, [laidDoorway + 2]uint16{})
				known[next] = uint16(len(list))
			}
			results[*index][what+1] = known[next]
		}
		*index = results[*index][what+1] - 1
	}
	eachLaid(w, tiles, lay)
	block := func(r image.Rectangle) {
		r = r.Intersect(tiles)
		for i := range r.Dx() * r.Dy() {
			lay(r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())), solid)
		}
	}
	for i := range w.Buildings {
		block(w.Buildings[i].Bounds)
	}
	for _, r := range w.Reserved {
		if r.Solid {
			block(r.Bounds)
		}
	}
	return list
}

// MapPieces is what a world's own map shows, at full size and in the order of drawing. What only helps a designer is left out.
type MapPieces struct {
	// Under is the ground. Props stand before or behind the pieces of Among, and those of infinite depth are in front of all.
	Under, Among []paint.Piece
	// Pins has the pictures that PinPictures can give.
	Pins []*image.NRGBA
	// Whole says that they stand in for the painted ground.
	Whole bool
}

// PiecesOf returns the pieces of a scene's map. There are none if it has no map that can be drawn.
func PiecesOf(s *Scene) (pieces MapPieces) {
	live := s.liveMap(s.camera(1).bounds(s.World.Bounds), 1)
	if live == nil {
		return pieces
	}
	live.plain = true
	pieces.Whole = live.isWhole()
	pieces.Under, pieces.Among = live.pieces()
	pinned := s.pinnedLooks(1)
	for _, pin := range live.Pins {
		if piece, ok := live.Painter.Object(pin.Object, pinned.live.view); ok && piece.Picture != nil {
			pieces.Pins = append(pieces.Pins, piece.Picture)
		}
	}
	return pieces
}

// PinPictures returns a function that gives the picture of a static's object in the map, if it has one. The piece
// is empty if that object is hidden. Ask only once for each static.
func PinPictures(s *Scene) func(*statics.Static) (paint.Piece, bool) {
	pinned := s.pinnedLooks(1)
	return func(st *statics.Static) (paint.Piece, bool) {
		if pinned.live == nil {
			return paint.Piece{}, false
		}
		f := figure{Static: *st}
		pinned.apply(&f)
		return paint.Piece{Pixels: f.pixels, Picture: f.sprite}, f.sprite != nil
	}
}

// TileUnder returns the tile under a pixel of the full size, which may be outside the world.
func TileUnder(s *Scene, pixel image.Point) image.Point {
	x, y := s.camera(1).ground(pixel.X, pixel.Y)
	return image.Pt(int(math.Floor(x)), int(math.Floor(y)))
}
