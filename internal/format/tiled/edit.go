package tiled

import (
	"cmp"
	"image"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// Edit puts an export's tilesets and layers into a map. Every other byte stays, but for the counters of ids.
type Edit struct {
	writer
	m       *Document
	splices []splice
	// link gives the way to a file from where the map will be saved.
	link      func(name string) string
	nextLayer int
	nextGID   tilemap.GID
	// grown is set once a tileset has been added after the map's last.
	grown   bool
	written map[*tilemap.Layer]bool
	// removed has the nodes that are taken out.
	removed map[*node]bool
	out     string
}

// Can tells what Tiled is able to hold.
func (e *Edit) Can() tilemap.Abilities {
	return tilemap.Abilities{TilesetFiles: true, HandLayers: true, ShowsFlips: true}
}

// Edit starts an edit that will be saved under a name.
func (m *Document) Edit(out string, link func(from, to string) string) tilemap.Editor {
	e := &Edit{m: m, out: out, nextGID: 1, written: map[*tilemap.Layer]bool{}, removed: map[*node]bool{}}
	e.writer = writer{json: m.file.json, infinite: m.Infinite, size: m.Size, encoding: "csv", kept: map[*tilemap.Object]string{}}
	e.link = func(name string) string { return link(out, name) }
	keptNodes := map[*node]bool{}
	for _, o := range m.Hand.Edited {
		n := m.objects[o]
		keptNodes[n] = true
		text := strings.ReplaceAll(m.file.text[n.start:n.end], "\r\n", "\n")
		e.kept[o] = strings.ReplaceAll(text, "\n", keptBreak)
	}
	e.countIDs(m.file.root, keptNodes)
	for _, s := range m.Tilesets {
		e.nextGID = max(e.nextGID, s.FirstGID+tilemap.GID(max(s.Count, 1)))
	}
	// An old tileset may not say how many tiles it has.
	for _, l := range m.Layers {
		if data := m.layers[l].node.child("data"); l.Kind == tilemap.TileLayer && l.Ours == "" {
			e.encoding = data.attrs["encoding"]
			e.compression = data.attrs["compression"]
		}
		for _, gid := range l.Cells() {
			e.nextGID = max(e.nextGID, gid.Plain()+1)
		}
		for _, o := range l.Objects {
			if o.Tile != nil {
				e.nextGID = max(e.nextGID, o.Tile.Set.FirstGID+tilemap.GID(o.Tile.ID)+1)
			}
		}
	}
	return e
}

func attrInt(n *node, name string) int {
	v, _ := strconv.Atoi(n.attrs[name]) // an old map has no ids
	return v
}

// countIDs finds the first free ids. Those of our old objects are free again, so that the same bake gives the same text;
// but not those below the map's own counter that were ever the designer's, to which a game may still refer.
func (e *Edit) countIDs(root *node, kept map[*node]bool) {
	e.nextLayer = max(attrInt(root, "nextlayerid"), 1)
	e.nextObject = max(attrInt(root, "nextobjectid"), 1)
	mine := map[int]bool{}
	var visit func(n *node, our bool)
	visit = func(n *node, our bool) {
		switch id := attrInt(n, "id"); n.name {
		case "tileset":
			return
		case "object":
			e.nextObject = max(e.nextObject, id+1)
			mine[id] = our && !kept[n]
		default:
			e.nextLayer = max(e.nextLayer, id+1)
		}
		our = ours(n) != ""
		for _, child := range n.children {
			visit(child, our)
		}
	}
	for visit(root, false); e.nextObject > 1 && mine[e.nextObject-1]; {
		e.nextObject--
	}
}

// Tileset makes sure that the map has a tileset with room for its tiles, and returns its first gid. A reference that has
// been outgrown stays, since pinned objects count from it; Tiled joins the two when it next saves.
func (e *Edit) Tileset(set *tilemap.Tileset) tilemap.GID {
	file := set.File
	count := set.Count
	var first tilemap.GID
	for i, s := range e.m.Tilesets {
		if path.Base(e.m.tilesets[s].attrs["source"]) != path.Base(file) {
			continue
		}
		e.replaceAttr(e.m.tilesets[s], "source", e.link(file))
		end := s.FirstGID + tilemap.GID(count)
		rest := e.m.Tilesets[i+1:]
		if len(rest) > 0 && end <= rest[0].FirstGID || len(rest) == 0 && !e.grown {
			first = s.FirstGID
			e.nextGID = max(e.nextGID, end)
		}
	}
	if first != 0 {
		return first
	}
	first = e.nextGID
	last := lastOf(e.m.file.root.all("tileset"))
	e.insert(last, "tilesets", e.tileset(first, e.link(file)))
	e.nextGID += tilemap.GID(max(count, 1))
	e.grown = true
	return first
}

// Put fills the layer that an earlier export wrote for the same purpose, wherever it has been moved and whatever it is
// now called. If there is none, it adds the layer above another and its groups, or with nil on top.
func (e *Edit) Put(l tilemap.NewLayer, above *tilemap.Layer) {
	for _, old := range e.m.Layers {
		if l.Ours != "" && old.Ours == l.Ours && !e.written[old] {
			e.refill(old, l)
			return
		}
	}
	var after *node
	var groupShift tilemap.Vec
	if above != nil && l.Beside {
		after = e.m.layers[above].node
		groupShift = e.m.layers[above].groupShift
	} else if above != nil {
		after = e.m.layers[above].top
	}
	for _, n := range e.m.file.root.children {
		if above == nil && isLayer(n) && !e.removed[n] {
			after = n
		}
	}
	e.insert(after, "layers", e.layer(l, e.nextLayer, groupShift))
	e.nextLayer++
}

// refill replaces what is in one of our layers. Its name, opacity and properties stay.
func (e *Edit) refill(old *tilemap.Layer, l tilemap.NewLayer) {
	text := e.m.layers[old]
	e.written[old] = true
	switch {
	case old.Shift != tilemap.Vec{} || (old.Kind == tilemap.TileLayer) != (l.Cells != nil):
		l.Name = old.Name
		l.Hidden = text.node.attrs["visible"] != "" && !text.node.is("visible")
		e.replace(text.node.span, indent(e.layer(l, old.ID, text.groupShift), e.margin(text.node)))
	case l.Cells != nil:
		changes := maps.Clone(l.Cells)
		for cell := range old.Cells() {
			changes[cell] = l.Cells[cell]
		}
		e.SetCells(old, changes)
	default:
		e.setObjects(text.node, e.objects(l.Objects))
	}
}

func (e *Edit) setObjects(layer *node, objects []string) {
	margin := e.margin(layer)
	if e.json {
		e.replace(layer.values["objects"], indent(strings.TrimPrefix(e.list("objects", objects)[0], `"objects":`), margin))
		return
	}
	var text strings.Builder
	for _, o := range objects {
		text.WriteString(indent("\n"+o, margin+" "))
	}
	for _, o := range layer.all("object") {
		e.remove(o)
	}
	e.add(layer.child("properties").end, text.String()) // our layers always have properties
}

// Remove takes a layer out of the map.
func (e *Edit) Remove(l *tilemap.Layer) {
	e.written[l] = true
	e.remove(e.m.layers[l].node)
}

// RemoveTileset takes a tileset out of the map.
func (e *Edit) RemoveTileset(set *tilemap.Tileset) { e.remove(e.m.tilesets[set]) }

// SetProperties sets some properties of the map.
func (e *Edit) SetProperties(p tilemap.Properties) {
	list := e.m.file.root.child("properties")
	missing := maps.Clone(p)
	for _, old := range list.children {
		name := old.attrs["name"]
		delete(missing, name)
		if value, set := p[name]; set && value == "" {
			e.remove(old)
		} else if set {
			e.replace(old.span, e.property(name, value))
		}
	}
	all := layered(list.attrs, missing) // before Tiled 1.2, JSON had them as one object
	var items []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if _, old := list.attrs[name]; old || all[name] != "" {
			items = append(items, e.property(name, all[name]))
		}
	}
	if len(items) > 0 {
		e.addProperties(list, items)
	}
}

func (e *Edit) addProperties(list *node, items []string) {
	root := e.m.file.root
	switch last := lastOf(list.children); {
	case last != nil && len(list.attrs) == 0:
		for _, item := range items {
			e.insert(last, "properties", item)
		}
	case e.json && list.name != "":
		e.replace(cmp.Or(root.values["properties"], list.span), "["+strings.Join(items, ", ")+"]")
	case e.json:
		e.add(root.start+1, `"properties":[`+strings.Join(items, ", ")+"],")
	case list.name != "":
		e.replace(list.span, indent(e.element("properties", nil, items...), e.margin(list)))
	default:
		first := root.children[0]
		e.add(first.start, indent(e.element("properties", nil, items...)+"\n", e.margin(first)))
	}
}

func isLayer(n *node) bool {
	return slices.Contains([]tilemap.LayerKind{tilemap.TileLayer, tilemap.ObjectLayer, tilemap.ImageLayer, "group"}, tilemap.LayerKind(n.name))
}

func lastOf(nodes []*node) *node {
	if len(nodes) == 0 {
		return nil
	}
	return nodes[len(nodes)-1]
}

// relink points every file that a node names at the same file from the map's new folder.
func (e *Edit) relink(n *node) {
	if e.removed[n] || ours(n) != "" || IsOurTileset(n.attrs["source"]) {
		return
	}
	attrs := []string{"source", "template", "image"}
	if n.name == "property" && n.attrs["type"] == "file" {
		attrs = []string{"value"}
	}
	for _, attr := range attrs {
		if source := n.attrs[attr]; source != "" && !isAbsolute(source) {
			e.replaceAttr(n, attr, e.link(e.m.file.resolve(source)))
		}
	}
	for _, child := range n.children {
		e.relink(child)
	}
}

// Files returns the edited map. Any layer of ours that was not put again, such as a copy of one, is emptied.
func (e *Edit) Files() ([]tilemap.File, error) {
	for _, old := range e.m.Layers {
		if old.Ours != "" && !e.written[old] {
			empty := tilemap.NewLayer{Ours: old.Ours}
			if old.Kind == tilemap.TileLayer {
				empty.Cells = map[image.Point]tilemap.GID{}
			}
			e.refill(old, empty)
		}
	}
	root := e.m.file.root
	if e.out != e.m.file.name {
		e.relink(root)
	}
	e.replaceAttr(root, "nextlayerid", e.nextLayer)
	e.replaceAttr(root, "nextobjectid", e.nextObject)
	return []tilemap.File{{Name: e.out, Text: tilemap.Seal(e.spliced(), Fingerprint(e.m.file.text))}}, nil
}
