package tiled

import (
	"cmp"
	"image"
	"path"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
)

// Tileset is one picture cut into tiles, or a collection of pictures.
type Tileset struct {
	Name     string
	FirstGID GID
	// Ours is set for a tileset that an export added.
	Ours bool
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
	// Tiles has those of which the file says something.
	Tiles map[int]*Tile
	// Pos is where the map refers to it.
	Pos diag.Pos

	node *node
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
	// Wang has the names of the colours at the top edge, the top right corner, and so on clockwise.
	Wang [8]string
	// Shaped is set if the tile has collision shapes.
	Shaped bool
	// Frames are the ids of its animation.
	Frames []int
}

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

// ReadTileset reads a tileset's own file.
func ReadTileset(open Opener, name string) (*Tileset, error) {
	f, err := openFile(open, name, "tileset")
	if err != nil {
		return nil, err
	}
	s := &Tileset{Pos: f.pos(-1)}
	return s, s.read(f, f.root)
}

// ourPrefix starts the name of each tileset that an export adds.
const ourPrefix = "propmaster-"

// IsOurTileset reports whether a file's name is that of a tileset which an export wrote.
func IsOurTileset(name string) bool {
	return strings.HasPrefix(path.Base(name), ourPrefix) && path.Ext(name) == ".tsx"
}

func isOurTileset(n *node) bool {
	return n.name == "tileset" && (IsOurTileset(n.attrs["source"]) || strings.HasPrefix(n.attrs["name"], ourPrefix))
}

func (s *Tileset) read(f *file, n *node) error {
	r := &numbers{file: f}
	s.Name = cmp.Or(n.attrs["name"], strings.TrimSuffix(path.Base(f.name), path.Ext(f.name)))
	s.Alignment = n.attrs["objectalignment"]
	s.Tiles = map[int]*Tile{}
	s.TileSize = r.pair(n, "tilewidth", "tileheight")
	s.Margin = r.int(n, "margin")
	s.Spacing = r.int(n, "spacing")
	s.Shift = r.pair(n.child("tileoffset"), "x", "y")
	s.Image = r.image(n)
	if step := s.TileSize.Add(image.Pt(s.Spacing, s.Spacing)); s.Image.File != "" && step.X > 0 && step.Y > 0 {
		room := s.Image.Size.Add(image.Pt(s.Spacing-s.Margin, s.Spacing-s.Margin))
		s.Columns = cmp.Or(r.int(n, "columns"), room.X/step.X)
		s.Count = min(cmp.Or(r.int(n, "tilecount"), s.Columns*(room.Y/step.Y)), MaxCells)
	}
	for _, tile := range n.all("tile") {
		s.readTile(r, tile, n.child("terraintypes").children)
	}
	for _, set := range n.child("wangsets").children {
		s.readWangSet(r, set)
	}
	return r.err
}

func (r *numbers) pair(n *node, x, y string) image.Point { return image.Pt(r.int(n, x), r.int(n, y)) }

func (r *numbers) image(parent *node) Image {
	n := parent.child("image")
	return Image{r.resolve(n.attrs["source"]), n.attrs["source"], r.pair(n, "width", "height"), strings.TrimPrefix(n.attrs["trans"], "#")}
}

func (s *Tileset) listed(id int) *Tile {
	s.Tiles[id] = s.Tile(id)
	s.Count = max(s.Count, id+1)
	return s.Tiles[id]
}

func (s *Tileset) readTile(r *numbers, n *node, terrains []*node) {
	t := s.listed(r.int(n, "id"))
	t.Class = n.class()
	t.Properties = n.properties()
	t.Shaped = len(n.child("objectgroup").all("object")) > 0
	if picture := r.image(n); picture.File != "" {
		t.Image = picture
		t.Part = image.Rectangle{Max: cmp.Or(r.pair(n, "width", "height"), picture.Size)}.Add(r.pair(n, "x", "y"))
	}
	for _, frame := range n.child("animation").children {
		t.Frames = append(t.Frames, r.int(frame, "tileid"))
	}
	// Before wang sets, a tile listed the terrain at its top left, top right, bottom left and bottom right.
	for i, text := range strings.SplitN(n.attrs["terrain"], ",", 4) {
		if k, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && k >= 0 && k < len(terrains) {
			t.Wang[[]int{7, 1, 5, 3}[i]] = terrains[k].attrs["name"]
		}
	}
}

func (s *Tileset) readWangSet(r *numbers, set *node) {
	colours := set.all("wangcolor")
	for _, n := range set.all("wangtile") {
		t := s.listed(r.int(n, "tileid"))
		for i, text := range strings.SplitN(n.attrs["wangid"], ",", len(t.Wang)) {
			if k, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && k > 0 && k <= len(colours) {
				// A set of one colour often leaves it unnamed.
				t.Wang[i] = cmp.Or(colours[k-1].attrs["name"], set.attrs["name"]+strings.TrimPrefix(" "+strconv.Itoa(k), " 1"))
			}
		}
	}
}
