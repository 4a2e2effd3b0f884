package tilemap

import (
	"cmp"
	"image"
	"image/color"
	"path"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
)

// Tileset is one picture cut into tiles, or a collection of pictures.
type Tileset struct {
	Name string
	// File is the tileset's own file, in one that is given to an [Editor].
	File     string
	FirstGID GID
	// Ours is set for a tileset that an export added.
	Ours bool
	// Virtual is set for one that only stands for something else in the file, such as the values of a grid. It has no props.
	Virtual bool
	// Count is one more than the highest id.
	Count int
	// Image is empty in a collection.
	Image                    Image
	TileSize                 image.Point
	Columns, Margin, Spacing int
	// Shift is added to each tile's place on the screen.
	Shift image.Point
	// Alignment says which point of a tile object is its position, as in "bottomleft".
	Alignment string
	// FitsCell scales a tile in a layer to the size of its cell. KeepsAspect then leaves room, in place of stretching it.
	FitsCell, KeepsAspect bool
	// Tiles has those of which the file says something.
	Tiles map[int]*Tile
	// Pos is where the map refers to it.
	Pos diag.Pos
}

// Image is a picture's file.
type Image struct {
	// File is its resolved name, and Source the way to it as the file spells it.
	File, Source string
	Size         image.Point
	// Transparent is a colour that stands for nothing, as six hex digits.
	Transparent string
}

// Tile is one tile of a tileset.
type Tile struct {
	Set        *Tileset
	ID         int
	Class      string
	Properties Properties
	// Image and Part are the picture and the pixels of it that are the tile.
	Image Image
	Part  image.Rectangle
	// Colour fills a tile that has no picture.
	Colour color.NRGBA
	// Wang has the names of the colours at the top edge, the top right corner, and so on clockwise.
	Wang [8]string
	// Shaped is set if the tile has collision shapes.
	Shaped bool
	// Frames are those of its animation.
	Frames []Frame
}

// Frame shows a tile of the same set for some milliseconds.
type Frame struct{ Tile, Millis int }

// Tile returns a tile by its id in the set.
func (s *Tileset) Tile(id int) *Tile {
	if t := s.Tiles[id]; t != nil {
		return t
	}
	t := &Tile{Set: s, ID: id, Image: s.Image}
	if s.Columns > 0 {
		step := s.TileSize.Add(image.Pt(s.Spacing, s.Spacing))
		t.Part = image.Rectangle{Max: s.TileSize}.Add(image.Pt(s.Margin+id%s.Columns*step.X, s.Margin+id/s.Columns*step.Y))
	}
	return t
}

// PropID returns the id of the prop that a tile shows: its id or name property, its picture's stem, its class,
// or else its NumberedID.
func (t *Tile) PropID() string {
	stem := ""
	if t.Set.Image.File == "" && t.Image.File != "" && t.Part.Size() == t.Image.Size {
		stem = strings.TrimSuffix(path.Base(t.Image.File), path.Ext(t.Image.File))
	}
	return cmp.Or(t.Properties.Get("id"), t.Properties.Get("name"), stem, t.Class, t.NumberedID())
}

// NumberedID is the id for a tile that has no name, as in trees_4.
func (t *Tile) NumberedID() string { return Slug(t.Set.Name) + "_" + strconv.Itoa(t.ID) }

// Blocks reports whether the tileset says that nobody walks through the tile.
func (t *Tile) Blocks() bool {
	for _, name := range []string{"collides", "collision", "collide", "solid", "blocks", "blocked"} {
		if value := t.Properties.Get(name); value != "" {
			return value == "true" || value == "1" || value == "yes"
		}
	}
	return t.Shaped || t.Properties.Get("walkable") == "false"
}

// CollisionTiles is how many tiles our own tileset for collision has.
const CollisionTiles = 32

// CollisionID returns the id of our collision tile that a painted one stands for. Any of the game's own gives 0, which blocks.
func (t *Tile) CollisionID() int {
	if t.Set.Ours && t.ID < CollisionTiles {
		return t.ID
	}
	return 0
}
