package life

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
)

// Bears reports whether a creature of some ground can be on a tile.
func Bears(t land.Tile, ground lang.Grounds) bool {
	if ground == lang.Land {
		return t&land.Free != 0
	}
	if t&land.Collision != 0 { // it keeps walkers out of the water, and not the ducks
		t &^= land.Solid
	}
	return t.Grounds() == ground && t&(land.Blocked|land.Deck|land.Solid|land.Building) == 0
}

// haunt is the tiles that a party can walk to from its home, without leaving its range.
type haunt struct {
	grid *land.Grid
	box  image.Rectangle
	// tiles are in order of their distance from the first, on foot.
	tiles []image.Point
	// reached says for each tile of the box whether it is in tiles.
	reached []bool
	// came has for each tile of the box the facing of the step by which a search came there, plus 1. It is 0 if none did.
	came  []uint8
	queue []image.Point
}

func (h *haunt) index(p image.Point) int { return (p.Y-h.box.Min.Y)*h.box.Dx() + p.X - h.box.Min.X }

func (h *haunt) has(p image.Point) bool { return p.In(h.box) && h.reached[h.index(p)] }

// explore floods out from the tile nearest to the home that bears the party, and reports whether there is one.
func (h *haunt) explore(grid *land.Grid, home world.Disc, ground lang.Grounds) bool {
	h.grid = grid
	h.box = home.Bounds()
	h.tiles = h.tiles[:0]
	h.reached = append(h.reached[:0], make([]bool, h.box.Dx()*h.box.Dy())...)
	for at := range land.NearestFirst(home.At, home.Radius) {
		if Bears(grid.At(at), ground) {
			h.reached[h.index(at)] = true
			h.tiles = append(h.tiles, at)
			break
		}
	}
	for i := 0; i < len(h.tiles); i++ {
		for facing, step := range land.Steps {
			next := h.tiles[i].Add(step)
			if home.Contains(next) && !h.reached[h.index(next)] && Bears(grid.At(next), ground) && !grid.Fenced(h.tiles[i], lang.Facing(facing)) {
				h.reached[h.index(next)] = true
				h.tiles = append(h.tiles, next)
			}
		}
	}
	return len(h.tiles) > 0
}

// open reports whether the whole rectangle between two tiles can be walked, so that any straight line in it can.
func (h *haunt) open(a, b image.Point) bool {
	r := land.TileAt(a).Union(land.TileAt(b))
	for at := range land.Points(r) {
		t := h.grid.At(at)
		if !h.reached[h.index(at)] || t&land.EdgeEast != 0 && at.X < r.Max.X-1 || t&land.EdgeSouth != 0 && at.Y < r.Max.Y-1 {
			return false
		}
	}
	return true
}

// appendTurns appends the tiles at which a walk from one tile to another must change its course.
// It follows a shortest way, and keeps only the tiles that a straight line cannot skip (string pulling).
func (h *haunt) appendTurns(turns []image.Point, from, to image.Point) []image.Point {
	if h.open(from, to) {
		return turns
	}
	h.search(to, from)
	for at := from; at != to; {
		next := at.Sub(land.Steps[h.came[h.index(at)]-1])
		if !h.open(from, next) {
			turns = append(turns, at)
			from = at
		}
		at = next
	}
	return turns
}

// search is a breadth-first search from one tile, which stops when it comes to another.
func (h *haunt) search(from, to image.Point) {
	h.came = append(h.came[:0], make([]uint8, len(h.reached))...)
	h.queue = append(h.queue[:0], from)
	for i := 0; h.came[h.index(to)] == 0; i++ {
		for facing, step := range land.Steps {
			next := h.queue[i].Add(step)
			if next != from && h.has(next) && h.came[h.index(next)] == 0 && !h.grid.Fenced(h.queue[i], lang.Facing(facing)) {
				h.came[h.index(next)] = uint8(facing + 1)
				h.queue = append(h.queue, next)
			}
		}
	}
}

// beside returns the tile nearest to a target that is not taken, or the nearest of all if all are.
func (h *haunt) beside(target image.Rectangle, taken []image.Point) image.Point {
	centre := land.Middle(target)
	for at := range land.NearestFirst(centre, h.box.Dx()) {
		if h.has(at) && !slices.Contains(taken, at) {
			return at
		}
	}
	return h.tiles[0]
}
