package tiled

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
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
}

// splice replaces some bytes of the map.
type splice struct {
	span
	text string
}

// Edit starts an edit. Link turns a file's name into the way to it from where the map will be saved.
func (m *Document) Edit(link func(name string) string) tilemap.Editor {
	e := &Edit{writer: writer{json: m.file.json, infinite: m.Infinite, size: m.Size, nextObject: 1, encoding: "csv"}, m: m, link: link, nextLayer: 1, nextGID: 1, written: map[*tilemap.Layer]bool{}}
	e.countIDs(m.file.root)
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
func (e *Edit) countIDs(root *node) {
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
			mine[id] = our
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

// Tileset makes sure that the map has a tileset with room for so many tiles, and returns its first gid. A reference that has
// been outgrown stays, since pinned objects count from it; Tiled joins the two when it next saves.
func (e *Edit) Tileset(file string, count int) tilemap.GID {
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
	last := (*node)(nil)
	if all := e.m.file.root.all("tileset"); len(all) > 0 {
		last = all[len(all)-1]
	}
	e.insert(last, "tilesets", e.tileset(first, e.link(file)))
	e.nextGID += tilemap.GID(max(count, 1))
	e.grown = true
	return first
}

// Put replaces the layer that an earlier export wrote for the same purpose, wherever it has been moved and whatever it is
// now called. If there is none, it adds the layer above another and its groups, or with nil on top.
func (e *Edit) Put(l tilemap.NewLayer, above *tilemap.Layer) {
	if i := slices.IndexFunc(e.m.Layers, func(old *tilemap.Layer) bool { return l.Ours != "" && old.Ours == l.Ours }); i >= 0 {
		old := e.m.Layers[i]
		l.Name = old.Name
		l.Hidden = e.m.layers[old].node.attrs["visible"] != "" && !e.m.layers[old].node.is("visible")
		e.written[old] = true
		e.splices = append(e.splices, splice{e.m.layers[old].node.span, indent(e.layer(l, attrInt(e.m.layers[old].node, "id"), e.m.layers[old].groupShift), e.margin(e.m.layers[old].node))})
		return
	}
	var after *node
	if above != nil {
		after = e.m.layers[above].top
	}
	for _, n := range e.m.file.root.children {
		if above == nil && slices.Contains([]tilemap.LayerKind{tilemap.TileLayer, tilemap.ObjectLayer, tilemap.ImageLayer, "group"}, tilemap.LayerKind(n.name)) {
			after = n
		}
	}
	e.insert(after, "layers", e.layer(l, e.nextLayer, tilemap.Vec{}))
	e.nextLayer++
}

// insert adds an item after a node or, with nil, at the start of a list that is empty.
func (e *Edit) insert(after *node, list, text string) {
	root := e.m.file.root
	switch {
	case after != nil && e.json:
		e.add(after.end, indent(",\n"+text, e.margin(after)))
	case after != nil:
		e.add(after.end, indent("\n"+text, e.margin(after)))
	case e.json:
		at := root.values[list].start + 1
		if slices.ContainsFunc(e.splices, func(s splice) bool { return s.start == at }) {
			text = "," + text
		}
		e.add(at, text)
	default:
		e.add(root.children[0].start, text+"\n"+e.margin(root.children[0]))
	}
}

func (e *Edit) add(at int, text string) { e.splices = append(e.splices, splice{span{at, at}, text}) }

// margin returns the spaces that start a node's line.
func (e *Edit) margin(n *node) string {
	f := e.m.file
	line := f.text[f.lineStarts[f.pos(n.start).Line-1]:n.start]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// replaceAttr sets one of a node's own attributes, if it has it and has not been given another already.
func (e *Edit) replaceAttr(n *node, name string, value any) {
	at, found := n.values[name]
	if !e.json {
		tag := e.m.file.text[n.start:n.end]
		for rest := len(n.name) + 1; !found; {
			m := xmlAttr().FindStringSubmatchIndex(tag[min(rest, len(tag)):])
			if m == nil {
				break
			}
			at = span{n.start + rest + m[4] + 1, n.start + rest + m[5] - 1}
			found = tag[rest+m[2]:rest+m[3]] == name
			rest += m[1]
		}
	}
	if found && value != any(n.attrs[name]) && !slices.ContainsFunc(e.splices, func(s splice) bool { return s.span == at }) {
		e.splices = append(e.splices, splice{at, e.value(value)})
	}
}

var xmlAttr = lazy.Regexp(`^\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')`)

// Relink points every file that the map names at the same file from the map's new folder.
func (e *Edit) Relink() { e.relink(e.m.file.root) }

func (e *Edit) relink(n *node) {
	if ours(n) != "" || IsOurTileset(n.attrs["source"]) {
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

// Text returns the edited map. Any layer of ours that was not put again, such as a copy of one, is emptied.
func (e *Edit) Text() string {
	for _, old := range e.m.Layers {
		if old.Ours != "" && !e.written[old] {
			empty := tilemap.NewLayer{Name: old.Name, Ours: old.Ours, Hidden: old.Hidden}
			e.splices = append(e.splices, splice{e.m.layers[old].node.span, indent(e.layer(empty, attrInt(e.m.layers[old].node, "id"), tilemap.Vec{}), e.margin(e.m.layers[old].node))})
		}
	}
	e.replaceAttr(e.m.file.root, "nextlayerid", e.nextLayer)
	e.replaceAttr(e.m.file.root, "nextobjectid", e.nextObject)
	slices.SortStableFunc(e.splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var text strings.Builder
	old := e.m.file.text
	done := 0
	crlf := strings.Contains(old, "\r\n")
	for _, s := range e.splices {
		text.WriteString(old[done:s.start])
		if crlf {
			s.text = strings.ReplaceAll(s.text, "\n", "\r\n")
		}
		text.WriteString(s.text)
		done = s.end
	}
	return text.String() + old[done:]
}

// Unsealed stands for a seal until Seal is given the whole text.
const Unsealed = "(the fingerprint of this map)"

// Seal writes a map's fingerprint into the layer that was put with Unsealed.
func Seal(text string) string { return strings.Replace(text, Unsealed, Fingerprint(text), 1) }

// IsSealed reports whether nothing but the layers of an export has changed in a map since Seal.
func IsSealed(text string) bool {
	sum := Fingerprint(text)
	return sum != "" && strings.Contains(text, sum)
}

var counters = lazy.Regexp(`next(?:layer|object)id"?[:=]["']?\d+`)

// Fingerprint returns a hash of what is the designer's in a map, which no export changes. It is empty for any other text.
func Fingerprint(text string) string {
	f, err := parse("", text)
	if err != nil || f.root.name != "map" {
		return ""
	}
	hash := sha256.New()
	done := 0
	// Between layers there are only names and their values, so spaces and commas mean nothing.
	between := func(end int) {
		packed := strings.Join(strings.FieldsFunc(text[done:end], func(r rune) bool { return r <= ' ' || r == ',' }), "")
		_, _ = io.WriteString(hash, counters().ReplaceAllString(packed, "")) // a hash cannot fail
	}
	var visit func(parent *node)
	visit = func(parent *node) {
		for _, n := range parent.children {
			if n.name == "group" {
				visit(n)
			} else if n.start >= done && n.end > n.start {
				between(n.start)
				unused := n.name == string(tilemap.ObjectLayer) && (isNamed(n, tilemap.Pinned) || isNamed(n, tilemap.Removed)) && len(n.all("object")) == 0
				done = n.end
				if ours(n) == "" && !isOurTileset(n) && !unused {
					_, _ = io.WriteString(hash, strings.ReplaceAll(text[n.start:n.end], "\r\n", "\n"))
				}
			}
		}
	}
	visit(f.root)
	between(len(text))
	return hex.EncodeToString(hash.Sum(nil))
}
