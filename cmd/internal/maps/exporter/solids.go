package exporter

import (
	"image"
	"iter"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

// solids finds the ground that nobody can walk on, before any prop stands there.
type solids struct {
	terrain *world.Layer
	// built has the buildings and the solid reserves, by each region that they touch.
	built map[image.Point][]image.Rectangle
}

func newSolids(w *world.World, area image.Rectangle) *solids {
	s := &solids{terrain: w.Terrain, built: map[image.Point][]image.Rectangle{}}
	add := func(tiles image.Rectangle) {
		for region := range tilesIn(statics.RegionsOf(tiles.Intersect(area))) {
			s.built[region] = append(s.built[region], tiles)
		}
	}
	for _, b := range w.Buildings {
		add(b.Bounds)
	}
	for _, r := range w.Reserved {
		if r.Solid {
			add(r.Bounds)
		}
	}
	return s
}

// in returns rectangles that cover the solid ones of some tiles, and do not overlap. A tile with a deck is never solid.
func (s *solids) in(tiles image.Rectangle, decks map[image.Point]bool) []image.Rectangle {
	solid := map[image.Point]bool{}
	for tile := range tilesIn(tiles) {
		if s.terrain.Legend[s.terrain.At(tile.X, tile.Y)].Ground != requests.OnLand && !decks[tile] {
			solid[tile] = true
		}
	}
	for region := range tilesIn(statics.RegionsOf(tiles)) {
		for _, r := range s.built[region] {
			for tile := range tilesIn(r.Intersect(tiles)) {
				solid[tile] = !decks[tile]
			}
		}
	}
	return takeRectangles(solid, tiles)
}

// takeRectangles empties a set of tiles by greedy meshing: each rectangle grows east as far as it can, and then south.
func takeRectangles(set map[image.Point]bool, within image.Rectangle) (rectangles []image.Rectangle) {
	hasAll := func(r image.Rectangle) bool {
		for tile := range tilesIn(r) {
			if !set[tile] {
				return false
			}
		}
		return true
	}
	for first := range tilesIn(within) {
		if !set[first] {
			continue
		}
		r := image.Rectangle{first, first.Add(image.Pt(1, 1))}
		for set[image.Pt(r.Max.X, r.Min.Y)] {
			r.Max.X++
		}
		for hasAll(image.Rect(r.Min.X, r.Max.Y, r.Max.X, r.Max.Y+1)) {
			r.Max.Y++
		}
		for tile := range tilesIn(r) {
			delete(set, tile)
		}
		rectangles = append(rectangles, r)
	}
	return rectangles
}

// tilesIn yields the points of a rectangle, row by row.
func tilesIn(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for i := range r.Dx() * r.Dy() {
			if !yield(r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))) {
				return
			}
		}
	}
}
