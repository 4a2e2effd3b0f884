package tiled

import (
	"cmp"
	"image"
	"image/color"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// Document is a map together with its text.
type Document struct {
	*tilemap.Map

	file *file
	// layers and tilesets say where each is in the text.
	layers   map[*tilemap.Layer]*layerText
	tilesets map[*tilemap.Tileset]*node
	// objects has those of our own layers.
	objects map[*tilemap.Object]*node
}

// layerText is a layer's place in the text.
type layerText struct {
	// top is the node itself, or the outermost group around it.
	node, top  *node
	groupShift tilemap.Vec
	// chunks has the node that holds the cells of each of the layer's Chunks.
	chunks []*node
}

// Check is [tilemap.Map.Check], and also reports JSON that has no list to add a tileset to.
func (d *Document) Check() error {
	if d.file.json && d.file.root.values["tilesets"] == (span{}) {
		return tilemap.Fault(d.Start, "the map has no layers, or no list of tilesets")
	}
	return d.Map.Check()
}

// CanBeCalled reports whether a name's extension suits the document's syntax, XML or JSON.
func (d *Document) CanBeCalled(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return d.file.json == (ext == ".tmj" || ext == ".json")
}

// ourProperty says what an export wrote a layer for.
const ourProperty = "propmaster"

func isNamed(n *node, name string) bool {
	return strings.EqualFold(strings.TrimSpace(n.attrs["name"]), name)
}

// ours returns what an export wrote a layer for. One that has been renamed Pinned or Removed is the designer's.
func ours(n *node) string {
	if n.name != string(tilemap.ObjectLayer) && n.name != string(tilemap.TileLayer) || isNamed(n, tilemap.Pinned) || isNamed(n, tilemap.Removed) {
		return ""
	}
	return n.properties()[ourProperty]
}

// reader builds a Map.
type reader struct {
	numbers
	m         *Document
	open      tilemap.Opener
	templates map[string]*template
	cells     int
	classes   classes
}

// Read reads a map of any orientation, and asks no more of it than that it can be decoded; see Check.
// A fault in a file comes back as a diag.List.
func Read(open tilemap.Opener, name string) (*Document, error) {
	return read(open, tilemap.Address{File: name})
}

func read(open tilemap.Opener, at tilemap.Address) (*Document, error) {
	name := at.File
	f, err := openFile(open, name, "map")
	if err != nil {
		return nil, err
	}
	m := &Document{file: f, layers: map[*tilemap.Layer]*layerText{}, tilesets: map[*tilemap.Tileset]*node{}, objects: map[*tilemap.Object]*node{}}
	m.Map = &tilemap.Map{Files: []string{name}, Infinite: f.root.is("infinite"), Start: f.pos(f.root.start), Source: m}
	root := f.root
	r := &reader{numbers: numbers{file: f}, m: m, open: open, templates: map[string]*template{}}
	m.Size = r.pair(root, "width", "height")
	m.Grid = tilemap.Grid{
		Orientation: cmp.Or(root.attrs["orientation"], tilemap.Orthogonal), Cell: r.pair(root, "tilewidth", "tileheight"),
		StaggerX: root.attrs["staggeraxis"] == "x", StaggerEven: root.attrs["staggerindex"] == "even",
	}
	if at.Project != "" {
		r.classes, err = readClasses(open, at.Project)
		if err != nil {
			return nil, err
		}
		m.Files = append(m.Files, at.Project)
	}
	m.Tilesets = r.tilesets(f)
	m.Properties = root.properties()
	m.RenderOrder = root.attrs["renderorder"]
	top := &tilemap.Layer{Opacity: 1, Tint: white}
	m.layers[top] = &layerText{}
	r.layers(root, top)
	if r.err != nil {
		return nil, r.err
	}
	return m, nil
}

func openFile(open tilemap.Opener, name, kind string) (*file, error) {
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

func (r *reader) tilesets(f *file) (sets []*tilemap.Tileset) {
	own := numbers{file: f}
	for _, n := range f.root.all("tileset") {
		s := &tilemap.Tileset{Pos: f.pos(n.start), FirstGID: tilemap.GID(max(own.int(n, "firstgid"), 0)), Ours: isOurTileset(n)}
		r.m.tilesets[s] = n
		if s.Ours { // its file may be missing
			s.Name = strings.TrimSuffix(path.Base(n.attrs["source"]), ".tsx")
		}
		switch source := n.attrs["source"]; {
		case source == "":
			r.note(readTileset(s, f, n, r.classes))
		case strings.HasPrefix(source, ":/") || strings.HasPrefix(source, "qrc:"): // Tiled's own tiles for automapping
		default:
			if linked := r.linked(f, n, f.resolve(source), "tileset"); linked != nil {
				r.note(readTileset(s, linked, linked.root, r.classes))
			}
		}
		sets = append(sets, s)
	}
	r.note(own.err)
	slices.SortStableFunc(sets, func(a, b *tilemap.Tileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	return sets
}

func (r *reader) layers(parent *node, group *tilemap.Layer) {
	for _, n := range parent.children {
		kind := tilemap.LayerKind(n.name)
		if kind != tilemap.TileLayer && kind != tilemap.ObjectLayer && kind != tilemap.ImageLayer && kind != "group" || r.err != nil {
			continue
		}
		l := &tilemap.Layer{
			Kind: kind, Name: n.attrs["name"], Path: strings.TrimPrefix(group.Path+"/", "/") + n.attrs["name"], Ours: ours(n),
			Hidden: group.Hidden || n.attrs["visible"] != "" && !n.is("visible"), Pos: r.pos(n.start),
			Shift: group.Shift.Add(tilemap.Vec{X: r.float(n, "offsetx"), Y: r.float(n, "offsety")}),
		}
		r.readLook(l, n, group)
		r.m.layers[l] = &layerText{node: n, top: cmp.Or(r.m.layers[group].top, n), groupShift: group.Shift}
		switch kind {
		case tilemap.TileLayer:
			r.chunks(l, n)
		case tilemap.ObjectLayer:
			for _, object := range n.all("object") {
				o := r.object(object, l)
				l.Objects = append(l.Objects, o)
				if l.Ours != "" {
					r.m.objects[o] = object
				}
			}
		case tilemap.ImageLayer:
			l.Image = r.image(n)
		default:
			r.layers(n, l)
			continue
		}
		r.m.Layers = append(r.m.Layers, l)
	}
}

func (r *reader) chunks(l *tilemap.Layer, layer *node) {
	data := layer.child("data")
	add := func(n *node, bounds image.Rectangle) {
		gids, err := decodeCells(n, data.attrs["encoding"], data.attrs["compression"], tilemap.MaxCells-r.cells)
		if err != nil {
			r.fail(n, "the tiles of the layer %q cannot be read: %v", l.Name, err)
		}
		r.cells += len(gids)
		if len(gids) > 0 || !r.m.Infinite {
			l.Chunks = append(l.Chunks, tilemap.Chunk{Bounds: bounds, GIDs: gids})
			r.m.layers[l].chunks = append(r.m.layers[l].chunks, n)
		}
	}
	chunks := data.all("chunk")
	for _, c := range chunks {
		if r.err == nil {
			add(c, image.Rectangle{Max: r.pair(c, "width", "height")}.Add(r.pair(c, "x", "y")))
		}
	}
	if len(chunks) == 0 {
		add(data, image.Rectangle{Max: cmp.Or(r.pair(layer, "width", "height"), r.m.Size)})
	}
}

var white = color.NRGBA{255, 255, 255, 255}

// readLook reads how a layer is drawn.
func (r *reader) readLook(l *tilemap.Layer, n *node, group *tilemap.Layer) {
	l.ID = attrInt(n, "id")
	l.InOrder = n.attrs["draworder"] == "index"
	l.Colour = tilemap.ParseColour(n.attrs["color"])
	l.Opacity = group.Opacity
	if n.attrs["opacity"] != "" {
		l.Opacity *= min(max(r.float(n, "opacity"), 0), 1)
	}
	l.Tint = tilemap.Multiply(group.Tint, cmp.Or(tilemap.ParseColour(n.attrs["tintcolor"]), white))
}
