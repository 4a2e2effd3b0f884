package exporter

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/format/godot"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// footing is the collision of some tiles.
type footing struct {
	tiles        image.Rectangle
	blocks, deck bool
	edges        uint8
}

func footingOf(s *statics.Static) footing {
	isDeck := s.Flags&statics.Deck != 0 && s.Edges == 0 // a railing stands on a deck, and carries nobody
	return footing{tiles: s.Bounds(), blocks: s.Flags&statics.Blocks != 0, deck: isDeck, edges: s.Edges}
}

// footingOfTile takes the id of one of our collision tiles.
func footingOfTile(tile image.Point, id uint8) footing {
	return footing{tiles: tilemap.Square(tile), blocks: id == 0, deck: id >= deckBit, edges: id % deckBit}
}

func boxOfTiles(r image.Rectangle) tilemap.Box {
	return tilemap.Box{Min: tilemap.VecOf(r.Min), Max: tilemap.VecOf(r.Max)}
}

// walls returns a thin box on each blocked side, in tiles. A line would not do: Godot 3 ignores one that runs along an axis.
func (f footing) walls() (walls []tilemap.Box) {
	const half = 1.0 / 32
	b := boxOfTiles(f.tiles)
	row := func(y float64) tilemap.Box {
		return tilemap.BoxOf(tilemap.Vec{X: b.Min.X, Y: y - half}, tilemap.Vec{X: b.Max.X, Y: y + half})
	}
	column := func(x float64) tilemap.Box {
		return tilemap.BoxOf(tilemap.Vec{X: x - half, Y: b.Min.Y}, tilemap.Vec{X: x + half, Y: b.Max.Y})
	}
	for side, wall := range []tilemap.Box{row(b.Max.Y), column(b.Max.X), row(b.Min.Y), column(b.Min.X)} {
		if f.edges>>side&1 != 0 {
			walls = append(walls, wall)
		}
	}
	return walls
}

func middleOfEdges(s *statics.Static) (middle tilemap.Vec) {
	walls := footingOf(s).walls()
	for _, wall := range walls {
		middle = middle.Add(wall.Min.Add(wall.Max).Mul(0.5 / float64(len(walls))))
	}
	return middle
}

// hasOwnCollision is false where collision was painted by hand, which is then given tile by tile.
func (g *godotExport) hasOwnCollision(s *statics.Static) bool {
	f := footingOf(s)
	return (f.blocks || f.deck || f.edges != 0) && !g.isPaintedUnder(s)
}

func (g *godotExport) isPaintedUnder(s *statics.Static) bool {
	for tile := range tilesIn(s.Bounds()) {
		if _, painted := g.painted[tile]; painted {
			return true
		}
	}
	return false
}

// addFooting adds a body for what blocks, and an area for a deck, under a node that lies on some pixel.
func (s *godotScene) addFooting(parent godot.Path, f footing, pixel tilemap.Vec) {
	// Shapes start from their first tile, so that all footprints of one size share one.
	corner := tilemap.VecOf(f.tiles.Min)
	add := func(holder godot.Node, boxes ...tilemap.Box) {
		holder.Properties.Set("position", godot.Vector(s.grid().Screen(corner).Sub(pixel)))
		path := s.Add(parent, holder)
		for i, box := range boxes {
			node := godot.Node{Name: fmt.Sprint("Shape", i), Type: "CollisionShape2D"}
			node.Properties.Set("shape", s.Inner("ConvexPolygonShape2D", godot.Property{Name: "points", Value: s.outline(box, corner)}))
			s.Add(path, node)
		}
	}
	body := godot.Node{Name: "Body", Type: "StaticBody2D"}
	if f.blocks {
		add(body, boxOfTiles(f.tiles))
	} else if f.edges != 0 {
		add(body, f.walls()...)
	}
	if f.deck {
		add(godot.Node{Name: "Deck", Type: "Area2D"}, boxOfTiles(f.tiles))
	}
}

// outline returns the pixels of a box's corners, clockwise on the screen, measured from a place on the ground.
func (s *godotScene) outline(b tilemap.Box, from tilemap.Vec) godot.Value {
	corners := []tilemap.Vec{b.Min, {X: b.Max.X, Y: b.Min.Y}, b.Max, {X: b.Min.X, Y: b.Max.Y}}
	for i, corner := range corners {
		corners[i] = s.grid().Screen(corner.Sub(from))
	}
	return s.version.Points(corners)
}

// addTileCollision adds the collision that is no single static's: that of the terrain, and what was painted by hand.
func (s *godotScene) addTileCollision(root godot.Path, tiles image.Rectangle, overlapping []statics.Static) {
	painted := s.paintedCollision(tiles, overlapping)
	if len(painted) > 0 {
		parent := s.Add(root, godot.Node{Name: "Painted", Type: "Node2D"})
		for _, tile := range slices.SortedFunc(maps.Keys(painted), tilemap.ByRow) {
			node := godot.Node{Name: fmt.Sprintf("%d_%d", tile.X, tile.Y), Type: "Node2D"}
			s.addFooting(s.Add(parent, node), footingOfTile(tile, painted[tile]), tilemap.Vec{})
		}
	}
	if s.solids == nil {
		return
	}
	decks := map[image.Point]bool{}
	for i := range overlapping {
		if st := &overlapping[i]; footingOf(st).deck && !s.isPaintedUnder(st) {
			for tile := range tilesIn(st.Bounds()) {
				decks[tile] = true
			}
		}
	}
	for tile, id := range painted {
		decks[tile] = decks[tile] || footingOfTile(tile, id).deck
	}
	s.addTerrain(root, s.solids.in(tiles, decks))
}

// paintedCollision returns, by tile, the collision that was painted by hand, and the rest of that of the statics there.
func (s *godotScene) paintedCollision(tiles image.Rectangle, overlapping []statics.Static) map[image.Point]uint8 {
	if len(s.painted) == 0 {
		return nil
	}
	ids := collisionOf(slices.DeleteFunc(slices.Clone(overlapping), func(st statics.Static) bool { return !s.isPaintedUnder(&st) }))
	for tile, t := range s.painted {
		delete(ids, tile)
		if t != nil {
			ids[tile] = uint8(t.CollisionID())
		}
	}
	maps.DeleteFunc(ids, func(tile image.Point, _ uint8) bool { return !tile.In(tiles) })
	return ids
}

func (s *godotScene) addTerrain(root godot.Path, solid []image.Rectangle) {
	if len(solid) == 0 {
		return
	}
	body := s.Add(root, godot.Node{Name: "Terrain", Type: "StaticBody2D"})
	for _, r := range solid {
		node := godot.Node{Name: fmt.Sprintf("%d_%d", r.Min.X, r.Min.Y), Type: "CollisionPolygon2D"}
		node.Properties.Set("polygon", s.outline(boxOfTiles(r), tilemap.Vec{}))
		s.Add(body, node)
	}
}
