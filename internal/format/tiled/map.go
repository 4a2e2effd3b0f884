package tiled

import (
	"cmp"
	"image"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/internal/diag"
)

// Map is a map with its tilesets, and its objects' templates filled in.
type Map struct {
	Grid
	// Size is in cells. It means nothing if the map is Infinite.
	Size     image.Point
	Infinite bool
	// Tilesets are in order of their first gid.
	Tilesets []*Tileset
	// Layers are from bottom to top, with groups opened.
	Layers []*Layer
	// Files names the map, and the tilesets and templates that it needs, but for our own.
	Files []string

	file *file
}

// LayerKind is the XML name of a layer.
type LayerKind string

// The kinds of layer.
const (
	TileLayer   LayerKind = "layer"
	ObjectLayer LayerKind = "objectgroup"
	ImageLayer  LayerKind = "imagelayer"
)

// Layer is a layer of tiles, of objects or of one picture.
type Layer struct {
	Kind LayerKind
	// Path is its groups' names and its own, joined by slashes.
	Name, Path string
	Hidden     bool
	// Shift is its offset on the screen, with its groups'.
	Shift Vec
	// Ours is what an export wrote the layer for, or empty.
	Ours    string
	Chunks  []Chunk
	Objects []*Object
	Image   Image
	Pos     diag.Pos

	// top is the node itself, or the outermost group around it.
	node, top  *node
	groupShift Vec
}

// The properties of the layers that an export adds.
const (
	ourProperty  = "propmaster"
	sealProperty = "propmaster_seal"
)

// IsJSON tells the map's format.
func (m *Map) IsJSON() bool { return m.file.json }

// The layers that hold a designer's hand edits.
const (
	Pinned  = "Pinned"
	Removed = "Removed"
)

// Is reports whether the layer is an object layer of some name, in any case.
func (l *Layer) Is(name string) bool { return l.Kind == ObjectLayer && isNamed(l.node, name) }

func isNamed(n *node, name string) bool {
	return strings.EqualFold(strings.TrimSpace(n.attrs["name"]), name)
}

// ours returns what an export wrote a layer for. One that has been renamed Pinned or Removed is the designer's.
func ours(n *node) string {
	if n.name != string(ObjectLayer) && n.name != string(TileLayer) || isNamed(n, Pinned) || isNamed(n, Removed) {
		return ""
	}
	return n.properties()[ourProperty]
}

// Pos is the place of the map as a whole.
func (m *Map) Pos() diag.Pos { return m.file.pos(-1) }

// Tile returns the tile that a gid stands for, or nil if it is before every tileset.
func (m *Map) Tile(gid GID) *Tile { return tileOf(m.Tilesets, gid) }

func tileOf(sets []*Tileset, gid GID) *Tile {
	i := sort.Search(len(sets), func(i int) bool { return sets[i].FirstGID > gid.Plain() })
	if i == 0 || gid.Plain() == 0 {
		return nil
	}
	return sets[i-1].Tile(int(gid.Plain() - sets[i-1].FirstGID))
}

// reader builds a Map.
type reader struct {
	numbers
	m         *Map
	open      Opener
	templates map[string]*template
	cells     int
}

// Read reads a map of any orientation, and asks no more of it than that it can be decoded; see Check.
// A fault in a file comes back as a diag.List.
func Read(open Opener, name string) (*Map, error) {
	f, err := openFile(open, name, "map")
	if err != nil {
		return nil, err
	}
	m := &Map{file: f, Files: []string{name}, Infinite: f.root.is("infinite")}
	root := f.root
	r := &reader{numbers: numbers{file: f}, m: m, open: open, templates: map[string]*template{}}
	m.Size = r.pair(root, "width", "height")
	m.Grid = Grid{
		Orientation: cmp.Or(root.attrs["orientation"], Orthogonal), Cell: r.pair(root, "tilewidth", "tileheight"),
		staggerX: root.attrs["staggeraxis"] == "x", staggerEven: root.attrs["staggerindex"] == "even",
	}
	m.Tilesets = r.tilesets(f)
	r.layers(root, &Layer{})
	if r.err != nil {
		return nil, r.err
	}
	return m, nil
}

func openFile(open Opener, name, kind string) (*file, error) {
	text, err := open(name)
	if err != nil {
		return nil, err
	}
	f, err := parse(name, text)
	if err == nil && f.root.name != kind {
		err = f.errorf(-1, "this is not a Tiled %s", kind)
	}
	return f, err
}

// linked reads a tileset or a template that a node refers to. It returns nil after noting a fault.
func (r *reader) linked(from *file, n *node, name, kind string) *file {
	f, err := openFile(r.open, name, kind)
	if _, damaged := err.(diag.List); err != nil && !damaged { //nolint:errorlint // it is never wrapped
		if IsOurTileset(name) {
			return nil // the next export writes it again
		}
		err = from.errorf(n.start, "it needs %s: %s", name, diag.Cause(err))
	}
	if err != nil {
		r.note(err)
		return nil
	}
	if !IsOurTileset(name) {
		r.m.Files = append(r.m.Files, name)
	}
	return f
}

func (r *reader) note(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) tilesets(f *file) (sets []*Tileset) {
	own := numbers{file: f}
	for _, n := range f.root.all("tileset") {
		s := &Tileset{Pos: f.pos(n.start), FirstGID: GID(max(own.int(n, "firstgid"), 0)), Ours: isOurTileset(n), node: n}
		switch source := n.attrs["source"]; {
		case source == "":
			r.note(s.read(f, n))
		case strings.HasPrefix(source, ":/") || strings.HasPrefix(source, "qrc:"): // Tiled's own tiles for automapping
		default:
			if linked := r.linked(f, n, f.resolve(source), "tileset"); linked != nil {
				r.note(s.read(linked, linked.root))
			}
		}
		sets = append(sets, s)
	}
	r.note(own.err)
	slices.SortStableFunc(sets, func(a, b *Tileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	return sets
}

func (r *reader) layers(parent *node, group *Layer) {
	for _, n := range parent.children {
		kind := LayerKind(n.name)
		if kind != TileLayer && kind != ObjectLayer && kind != ImageLayer && kind != "group" || r.err != nil {
			continue
		}
		l := &Layer{
			Kind: kind, Name: n.attrs["name"], Path: strings.TrimPrefix(group.Path+"/", "/") + n.attrs["name"], Ours: ours(n),
			Hidden: group.Hidden || n.attrs["visible"] != "" && !n.is("visible"), Pos: r.pos(n.start),
			Shift: group.Shift.Add(Vec{r.float(n, "offsetx"), r.float(n, "offsety")}), groupShift: group.Shift, node: n, top: cmp.Or(group.top, n),
		}
		switch kind {
		case TileLayer:
			r.chunks(l)
		case ObjectLayer:
			for _, object := range n.all("object") {
				l.Objects = append(l.Objects, r.object(object, l))
			}
		case ImageLayer:
			l.Image = r.image(n)
		default:
			r.layers(n, l)
			continue
		}
		r.m.Layers = append(r.m.Layers, l)
	}
}

func (r *reader) chunks(l *Layer) {
	data := l.node.child("data")
	add := func(n *node, bounds image.Rectangle) {
		gids, err := decodeCells(n, data.attrs["encoding"], data.attrs["compression"], MaxCells-r.cells)
		if err != nil {
			r.fail(n, "the tiles of the layer %q cannot be read: %v", l.Name, err)
		}
		r.cells += len(gids)
		if len(gids) > 0 || !r.m.Infinite {
			l.Chunks = append(l.Chunks, Chunk{bounds, gids})
		}
	}
	chunks := data.all("chunk")
	for _, c := range chunks {
		if r.err == nil {
			add(c, image.Rectangle{Max: r.pair(c, "width", "height")}.Add(r.pair(c, "x", "y")))
		}
	}
	if len(chunks) == 0 {
		add(data, image.Rectangle{Max: cmp.Or(r.pair(l.node, "width", "height"), r.m.Size)})
	}
}

// Check reports a map whose cells cannot be laid on square tiles, or whose layers are not the size that they claim.
func (m *Map) Check() error {
	const maxSide, maxCell = 65536, 1 << 14
	fail := func(format string, args ...any) error { return m.file.errorf(m.file.root.start, format, args...) }
	switch {
	case m.Orientation != Orthogonal && m.Orientation != Isometric && m.Orientation != Staggered:
		return fail("%s maps are not supported: props stand on square tiles, so a map must be orthogonal, isometric or staggered", m.Orientation)
	case min(m.Cell.X, m.Cell.Y) < 2 || max(m.Cell.X, m.Cell.Y) > maxCell:
		return fail("the map's tiles are %dx%d px; each side must be from 2 to 16,384", m.Cell.X, m.Cell.Y)
	case len(m.Layers) == 0 || m.file.json && m.file.root.values["tilesets"] == span{}:
		return fail("the map has no layers, or no list of tilesets")
	case !m.Infinite && min(m.Size.X, m.Size.Y) < 1:
		return fail("the map has no width or height")
	}
	for _, l := range m.Layers {
		for _, c := range l.Chunks {
			if size := c.Bounds.Size(); size.X < 1 || size.X*size.Y != len(c.GIDs) {
				return m.file.errorf(l.node.start, "the layer %q has %d tiles where %dx%d should be", l.Name, len(c.GIDs), size.X, size.Y)
			}
		}
	}
	switch size := m.Bounds().Size(); {
	case size.X == 0:
		return fail("the map has no tiles")
	case max(size.X, size.Y) > maxSide:
		return fail("the map is %dx%d tiles, over the limit of 65,536 a side", size.X, size.Y)
	case size.X*size.Y > MaxCells:
		return fail("the map is %dx%d tiles, over the limit of 67,108,864 for a Tiled map", size.X, size.Y)
	}
	return nil
}

// Bounds returns the tiles that hold the map: of an infinite one, those that hold the designer's chunks.
func (m *Map) Bounds() (tiles image.Rectangle) {
	if !m.Infinite {
		return m.TilesOf(image.Rectangle{Max: m.Size})
	}
	for _, l := range m.Layers {
		for _, c := range l.Chunks {
			if l.Ours == "" {
				tiles = tiles.Union(m.TilesOf(c.Bounds))
			}
		}
	}
	return tiles
}

// Slug turns a name from a map into one for rules: "Dark Dirt" becomes dark_dirt.
func Slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
	return strings.Join(words, "_")
}
