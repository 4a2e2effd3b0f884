package compose

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/street"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

// front is the ground along one wall of a building. A facade has one, and a terrace has one for each house.
type front struct {
	building *world.Building
	facing   lang.Facing
	// tiles are those that touch the wall. Pieces are laid out from origin, which is the door's tile or the middle one.
	tiles  image.Rectangle
	origin image.Point
}

func frontAt(b *world.Building, facing lang.Facing) front {
	f := front{building: b, facing: facing, tiles: land.Side(b.Bounds, facing).Add(land.Steps[facing])}
	f.origin = land.Middle(f.tiles)
	if f.hasDoor() {
		f.origin = b.Doors[0]
	}
	return f
}

func (f *front) hasDoor() bool { return len(f.building.Doors) > 0 && f.building.Doors[0].In(f.tiles) }

func (f *front) length() int { return max(f.tiles.Dx(), f.tiles.Dy()) }

// frontsOf returns the door's wall of each house in a row.
func frontsOf(row []*world.Building) (fronts []front) {
	for _, b := range row {
		fronts = append(fronts, frontAt(b, lang.Facing(street.Front(b))))
	}
	return fronts
}

// findFacade returns a building's best open wall: one with ground or a path before it, and no other wall close by.
// It favours room, a side that the camera sees, and the side that the rule wants its activity on.
func (c *Composer) findFacade(r *lang.Rule, b *world.Building) (best front, found bool) {
	const openDepth, inSight, wanted = 3, 9, 25
	bestScore := 0
	for facing := range lang.Facing(4) {
		f := frontAt(b, facing)
		score := 0
		for at := range land.Points(f.tiles) {
			if c.isOpen(at) {
				score++
			}
		}
		middle := land.Middle(f.tiles)
		if depth, _ := c.look(middle, facing, land.Path|land.Square); depth < openDepth || score == 0 {
			continue
		}
		if facing < lang.North && !c.isHidden(middle) {
			score += inSight
		}
		_, end := c.look(middle, facing, 0)
		if r.Activity == lang.ByStreets && end == land.Path || r.Activity == lang.ByDoors && f.hasDoor() {
			score += wanted
		}
		if score > bestScore {
			best = f
			bestScore = score
		}
	}
	return best, bestScore > 0
}

// pieceAt stands a prop with its back to the wall, some tiles along from the origin.
func (f *front) pieceAt(prop *lang.Prop, along int) Piece {
	const toWall = 3 // sixteenths of a tile
	pc := Piece{Prop: prop.Turned[f.facing], Facing: f.facing, Building: f.building}
	tiles := land.Centred(image.Point{}, pc.Prop.W, pc.Prop.H)
	back := land.Middle(land.Side(tiles, f.facing^2))
	pc.Tiles = tiles.Add(f.origin.Add(land.Sideways(f.facing).Mul(along)).Sub(back))
	if prop.On != requests.OnWall {
		pc.Nudge = land.Steps[f.facing].Mul(-toWall)
	}
	return pc
}

// fitsOn reports whether a piece can join a group on a front. What stands on the ground may be one tile past a corner.
func (c *Composer) fitsOn(f *front, g *Group, pc Piece) bool {
	back := land.Side(pc.Tiles, f.facing^2)
	room := f.tiles
	if pc.Prop.On != requests.OnWall {
		step := land.Sideways(f.facing)
		room = room.Add(step).Union(room.Sub(step))
	}
	if !back.In(room) || slices.ContainsFunc(g.Pieces, func(other Piece) bool { return other.Tiles.Overlaps(pc.Tiles) }) {
		return false
	}
	for at := range land.Points(pc.Tiles) {
		if !c.takes(at, pc.Prop) {
			return false
		}
	}
	return true
}

// takes reports whether a tile by a wall can take a prop. Doors stay free, and nothing tall covers a window.
func (c *Composer) takes(at image.Point, prop *lang.Prop) bool {
	const sill = 1.5 // metres
	t := c.Grid.At(at)
	blocks := prop.Blocks == requests.BlocksYes
	if !blocks {
		t &^= land.KeptClear
	}
	switch {
	case t&(land.Ground|land.Door|closed|c.MapsOwn) != land.Ground:
		return false
	case prop.Height != nil && *prop.Height > sill && slices.Contains(c.Openings, at):
		return false
	}
	return !blocks || c.Grid.At(land.CellOf(at))&land.Cell == 0 || c.isBuildingsCell(at)
}

// isBuildingsCell reports whether a wall cuts through a tile's 2x2 cell. The plan may then let a piece share it.
func (c *Composer) isBuildingsCell(at image.Point) bool {
	for in := range land.Points(land.RectAt(land.CellOf(at), 2, 2)) {
		if c.Grid.At(in)&land.Building != 0 {
			return true
		}
	}
	return false
}
