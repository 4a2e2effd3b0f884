package tiled

import (
	"cmp"
	"image"
	"path"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// ReadTileset reads a tileset's own file.
func ReadTileset(open tilemap.Opener, name string) (*tilemap.Tileset, error) {
	f, err := openFile(open, name, "tileset")
	if err != nil {
		return nil, err
	}
	s := &tilemap.Tileset{Pos: f.pos(-1)}
	return s, readTileset(s, f, f.root, nil)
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

func readTileset(s *tilemap.Tileset, f *file, n *node, defaults classes) error {
	r := &numbers{file: f}
	s.Name = cmp.Or(n.attrs["name"], strings.TrimSuffix(path.Base(f.name), path.Ext(f.name)))
	s.Alignment = n.attrs["objectalignment"]
	s.FitsCell = n.attrs["tilerendersize"] == "grid"
	s.KeepsAspect = n.attrs["fillmode"] == "preserve-aspect-fit"
	s.Tiles = map[int]*tilemap.Tile{}
	s.TileSize = r.pair(n, "tilewidth", "tileheight")
	s.Margin = r.int(n, "margin")
	s.Spacing = r.int(n, "spacing")
	s.Shift = r.pair(n.child("tileoffset"), "x", "y")
	s.Image = r.image(n)
	if step := s.TileSize.Add(image.Pt(s.Spacing, s.Spacing)); s.Image.File != "" && step.X > 0 && step.Y > 0 {
		room := s.Image.Size.Add(image.Pt(s.Spacing-s.Margin, s.Spacing-s.Margin))
		s.Columns = cmp.Or(r.int(n, "columns"), room.X/step.X)
		s.Count = min(cmp.Or(r.int(n, "tilecount"), s.Columns*(room.Y/step.Y)), tilemap.MaxCells)
	}
	for _, tile := range n.all("tile") {
		r.readTile(s, tile, n.child("terraintypes").children, defaults)
	}
	for _, set := range n.child("wangsets").children {
		r.readWangSet(s, set)
	}
	return r.err
}

func (r *numbers) pair(n *node, x, y string) image.Point { return image.Pt(r.int(n, x), r.int(n, y)) }

func (r *numbers) image(parent *node) tilemap.Image {
	n := parent.child("image")
	return tilemap.Image{
		File:        r.resolve(n.attrs["source"]),
		Source:      n.attrs["source"],
		Size:        r.pair(n, "width", "height"),
		Transparent: strings.TrimPrefix(n.attrs["trans"], "#"),
	}
}

func listed(s *tilemap.Tileset, id int) *tilemap.Tile {
	s.Tiles[id] = s.Tile(id)
	s.Count = max(s.Count, id+1)
	return s.Tiles[id]
}

func (r *numbers) readTile(s *tilemap.Tileset, n *node, terrains []*node, defaults classes) {
	t := listed(s, r.int(n, "id"))
	t.Class = n.class()
	t.Properties = defaults.propertiesOf(n)
	if inherited := defaults[t.Class]; inherited != nil {
		t.Properties = layered(inherited, t.Properties)
	}
	t.Shaped = len(n.child("objectgroup").all("object")) > 0
	if picture := r.image(n); picture.File != "" {
		t.Image = picture
		t.Part = image.Rectangle{Max: cmp.Or(r.pair(n, "width", "height"), picture.Size)}.Add(r.pair(n, "x", "y"))
	}
	for _, frame := range n.child("animation").children {
		t.Frames = append(t.Frames, tilemap.Frame{Tile: r.int(frame, "tileid"), Millis: r.int(frame, "duration")})
	}
	// Before wang sets, a tile listed the terrain at its top left, top right, bottom left and bottom right.
	for i, text := range strings.SplitN(n.attrs["terrain"], ",", 4) {
		if k, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && k >= 0 && k < len(terrains) {
			t.Wang[[]int{7, 1, 5, 3}[i]] = terrains[k].attrs["name"]
		}
	}
}

func (r *numbers) readWangSet(s *tilemap.Tileset, set *node) {
	colours := set.all("wangcolor")
	for _, n := range set.all("wangtile") {
		t := listed(s, r.int(n, "tileid"))
		for i, text := range strings.SplitN(n.attrs["wangid"], ",", len(t.Wang)) {
			if k, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && k > 0 && k <= len(colours) {
				// A set of one colour often leaves it unnamed.
				t.Wang[i] = cmp.Or(colours[k-1].attrs["name"], set.attrs["name"]+strings.TrimPrefix(" "+strconv.Itoa(k), " 1"))
			}
		}
	}
}
