package compose

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
)

// In tiles.
const (
	// farthestWall is how far away a wall still helps to enclose a space.
	farthestWall = 8
	// widestLane is the most open ground between a lane's two walls, a path aside.
	widestLane = 4
	// Reach is how far from its building a group can be affected by anything.
	Reach = 14
)

// closed tiles take no piece.
const closed = land.Path | land.Building | land.KeptClear | land.Clearing | land.Square |
	land.Blocked | land.Taken | land.Deck | land.Held | land.Bare

// space is the open ground before one wall of a building.
type space struct {
	kind lang.Spaces
	// facing is the wall's. depth counts the open tiles from the one by the wall to the far side.
	facing              lang.Facing
	depth               int
	centre, wall, limit image.Point
	score               int
}

func (c *Composer) isOpen(at image.Point) bool {
	return c.Grid.At(at)&(land.Ground|closed|c.MapsOwn) == land.Ground
}

// look counts the tiles of plain ground from one on, and says what ends them: a Building for any wall, a Path, or nothing.
func (c *Composer) look(from image.Point, facing lang.Facing, through land.Tile) (steps int, end land.Tile) {
	for at := from; steps < farthestWall; at, steps = at.Add(land.Steps[facing]), steps+1 {
		switch t := c.Grid.At(at); {
		case t&(land.Building|land.Solid) != 0, steps > 0 && c.Grid.Fenced(at, facing^2):
			return steps, land.Building
		case t&(land.Path|land.Square)&^through != 0:
			return steps, land.Path
		case t&land.Ground == 0:
			return steps, 0
		}
	}
	return steps, 0
}

// findSpace returns the best space beside a building that is of the rule's kinds.
func (c *Composer) findSpace(r *lang.Rule, b *world.Building) (best space, found bool) {
	for facing := range lang.Facing(4) {
		if s := c.spaceBefore(b, facing); s.kind&r.Spaces != 0 {
			s.score = c.rate(r, b, &s)
			if !found || s.score > best.score {
				best = s
				found = true
			}
		}
	}
	return best, found
}

func (c *Composer) spaceBefore(b *world.Building, facing lang.Facing) space {
	const deepestCentre = 3
	step := land.Steps[facing]
	s := space{facing: facing, wall: land.Middle(land.Side(b.Bounds, facing)).Add(step)}
	depth, end := c.look(s.wall, facing, 0)
	_, beyond := c.look(s.wall, facing, land.Path)
	s.depth = depth
	s.centre = s.wall
	s.limit = s.wall.Add(step.Mul(depth - 1))
	switch {
	case depth == 0:
	case depth <= widestLane && (end == land.Building || end == land.Path && beyond == land.Building):
		s.kind = lang.Lane
	case depth >= widestLane-1:
		s.kind = lang.Courtyard
		s.centre = s.wall.Add(step.Mul(min(depth/2, deepestCentre)))
	}
	return s
}

// rate favours room, walls all round, a side that the camera sees, an anchor that stands already, and the side that the rule wants its activity on.
func (c *Composer) rate(r *lang.Rule, b *world.Building, s *space) (score int) {
	for at := range land.Points(land.TileAt(s.centre).Inset(-2)) {
		if c.isOpen(at) {
			score++
		}
	}
	for facing := range lang.Facing(4) {
		if _, end := c.look(s.centre, facing, 0); end == land.Building {
			score += 3
		}
	}
	if !c.isHidden(s.centre) {
		score += 9
	}
	if c.anchorNear(s.centre) != nil {
		score += 30
	}
	byStreet := c.Grid.At(s.limit.Add(land.Steps[s.facing]))&(land.Path|land.Square) != 0
	byDoor := len(b.Doors) > 0 && b.Doors[0].Sub(land.Steps[s.facing]).In(b.Bounds)
	if r.Activity == lang.ByStreets && byStreet || r.Activity == lang.ByDoors && byDoor {
		score += 25
	}
	return score
}

// isHidden reports whether a building stands close before a tile, towards the camera.
func (c *Composer) isHidden(at image.Point) bool {
	return (c.Grid.At(at.Add(image.Pt(1, 1)))|c.Grid.At(at.Add(image.Pt(2, 2)))|c.Grid.At(at.Add(image.Pt(3, 3))))&land.Building != 0
}

// focus returns the tile at which the space wants its activity.
func (s *space) focus(r *lang.Rule, b *world.Building) image.Point {
	switch {
	case r.Activity == lang.ByWalls:
		return s.wall
	case r.Activity == lang.ByStreets:
		return s.limit
	case r.Activity == lang.ByDoors && len(b.Doors) > 0:
		return b.Doors[0]
	}
	return s.centre
}
