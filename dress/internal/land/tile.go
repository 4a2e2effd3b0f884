package land

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/lang"
)

// Tile is all that placement knows of one tile. A tile off the map is 0.
type Tile uint32

// What the world says of a tile. The first three are lang's grounds.
const (
	Ground Tile = 1 << iota
	Water
	Rock
	Path
	Building
	// KeptClear is on or beside a door's tile or a kept-clear spot.
	KeptClear
	// Door is the tile in front of one.
	Door
	Clearing
	Square
	// Reserved has something of the map's own, which is Solid if nobody can walk there.
	Reserved
	Solid
	// Collision is Solid ground of the map with nothing on it. It is not Reserved, since some props may stand there.
	Collision
	// Free can be walked on, as things now stand.
	Free

	// What placement adds.

	Blocked
	// Taken has a prop that does not block.
	Taken
	// EdgeSouth and EdgeEast are blocked sides. A north or west side is its neighbour's.
	EdgeSouth
	EdgeEast
	Deck
	// Cell is on the lowest tile of an aligned 2x2 cell that holds a blocker.
	Cell
	// Glade keeps scattered blockers and tall props away.
	Glade
	// Bare is kept free of the props of later rules: a plot, or a gap or approach that must stay open.
	Bare
	// Held lies within a site or plot.
	Held
	// Trampled is in the glade of a site with `trample`. A plot may reach into it, and has no crop or fence there.
	Trampled
	// Swept is within a site's `bare` radius. It is bare too, but not for a scatter rule that asks to be near a site.
	Swept
	// Pinned has a prop that was put there by hand.
	Pinned

	// What the group now being placed has added, which its own pieces treat differently from another's.

	OwnBlocked
	OwnTaken
	OwnDeck
	OwnCell
	// OwnWay is a gap or doorway.
	OwnWay

	// AnyGround is set on every tile of the map.
	AnyGround = Ground | Water | Rock
)

// Grounds returns the tile's ground.
func (t Tile) Grounds() lang.Grounds { return lang.Grounds(t & AnyGround) }

// Steps has the offset to the next tile in each facing.
var Steps = [4]image.Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}

// FacingOf returns the facing nearest to a direction.
func FacingOf(v image.Point) lang.Facing {
	switch {
	case max(v.X, -v.X) > max(v.Y, -v.Y) && v.X > 0:
		return lang.East
	case max(v.X, -v.X) > max(v.Y, -v.Y):
		return lang.West
	case v.Y < 0:
		return lang.North
	}
	return lang.South
}

// TileAt returns the rectangle of one tile.
func TileAt(p image.Point) image.Rectangle { return image.Rectangle{p, p.Add(image.Pt(1, 1))} }
