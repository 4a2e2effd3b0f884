package tiled

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// writer spells layers and tilesets as one map does.
type writer struct {
	json, infinite bool
	size           image.Point
	nextObject     int
	// Tiled saves every layer as the last one that it read was stored, so ours must be stored as the designer's are.
	encoding, compression string
	// longhand gives every element an end tag and a line of its own.
	longhand bool
	// kept has the text of each object that is written back as it is.
	kept map[*tilemap.Object]string
}

// field is an attribute. Its value is a string, a bool or a number.
type field struct {
	name  string
	value any
}

// element returns a node's text, with one line for each item of its body.
func (w *writer) element(name string, fields []field, body ...string) string {
	parts := make([]string, len(fields))
	for i, f := range fields {
		parts[i] = " " + f.name + `="` + w.value(f.value) + `"`
		if w.json {
			parts[i] = `"` + f.name + `":` + w.value(f.value)
		}
	}
	switch {
	case w.json:
		return "{" + strings.Join(append(parts, body...), ", ") + "}"
	case len(body) == 0 && w.longhand:
		return "<" + name + strings.Join(parts, "") + "></" + name + ">"
	case len(body) == 0:
		return "<" + name + strings.Join(parts, "") + "/>"
	}
	return "<" + name + strings.Join(parts, "") + ">" + indent("\n"+strings.Join(body, "\n"), " ") + "\n</" + name + ">"
}

func indent(text, by string) string { return strings.ReplaceAll(text, "\n", "\n"+by) }

func (w *writer) value(v any) string {
	switch v := v.(type) {
	case string:
		var text strings.Builder
		if w.json {
			quoted, _ := json.Marshal(v) // a string cannot fail
			return string(quoted)
		}
		_ = xml.EscapeText(&text, []byte(v)) // nor can a Builder
		return text.String()
	case float64:
		return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(v+0, 'f', 4, 64), "0"), ".")
	case bool:
		if !w.json {
			return map[bool]string{false: "0", true: "1"}[v]
		}
	}
	return fmt.Sprint(v)
}

// list returns some items as part of a body: in JSON under a key, and in XML as they are.
func (w *writer) list(key string, items []string) []string {
	if !w.json {
		return items
	} else if len(items) == 0 {
		return []string{`"` + key + `":[]`}
	}
	return []string{`"` + key + `":[` + indent("\n"+strings.Join(items, ",\n"), " ") + "]"}
}

func (w *writer) properties(p tilemap.Properties) []string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(p)) {
		items = append(items, w.property(name, p[name]))
	}
	switch {
	case len(items) == 0:
		return nil
	case w.json:
		return []string{`"properties":[` + strings.Join(items, ", ") + "]"}
	case w.longhand:
		return []string{w.element("properties", nil, items...)}
	}
	return []string{"<properties>" + strings.Join(items, "") + "</properties>"}
}

func (w *writer) property(name, value string) string {
	fields := []field{{"name", name}, {"value", value}}
	if w.json {
		fields = append(fields, field{"type", "string"})
	}
	return w.element("property", fields)
}

func (w *writer) tileset(first tilemap.GID, source string) string {
	return w.element("tileset", []field{{"firstgid", first}, {"source", source}})
}

// layer writes a layer, with an offset that undoes that of the groups around it.
func (w *writer) layer(l tilemap.NewLayer, id int, groupShift tilemap.Vec) string {
	fields := []field{{"id", id}, {"name", l.Name}}
	if l.Hidden || w.json {
		fields = append(fields, field{"visible", !l.Hidden})
	}
	if groupShift != (tilemap.Vec{}) {
		fields = append(fields, field{"offsetx", -groupShift.X}, field{"offsety", -groupShift.Y})
	}
	var body []string
	if l.Ours != "" {
		body = w.properties(tilemap.Properties{ourProperty: l.Ours})
	}
	if w.json {
		kind := map[bool]string{false: "objectgroup", true: "tilelayer"}[l.Cells != nil]
		fields = append(fields, field{"type", kind}, field{"opacity", 1}, field{"x", 0}, field{"y", 0})
	}
	if l.Cells != nil && w.json {
		fields = append(fields, w.format()...)
	}
	if l.Cells != nil {
		return w.element("layer", append(fields, field{"width", w.size.X}, field{"height", w.size.Y}), append(body, w.data(w.changed(nil, l.Cells))...)...)
	}
	return w.element("objectgroup", append(fields, field{"draworder", "index"}), append(body, w.list("objects", w.objects(l.Objects))...)...)
}

func (w *writer) objects(list []tilemap.NewObject) []string {
	texts := make([]string, len(list))
	for i, o := range list {
		if o.Keep == nil {
			texts[i] = w.object(o)
		} else {
			texts[i] = o.Kept(w.kept[o.Keep])
		}
	}
	return texts
}

func (w *writer) object(o tilemap.NewObject) string {
	fields := []field{{"id", w.nextObject}, {"name", o.Name}, {"x", o.At.X}, {"y", o.At.Y}}
	body := w.properties(o.Properties)
	w.nextObject++
	switch {
	case o.GID != 0:
		fields = append(fields, field{"gid", o.GID}, field{"width", o.Size.X}, field{"height", o.Size.Y})
	case w.json:
		fields = append(fields, field{"point", true}, field{"width", 0}, field{"height", 0})
	default:
		body = append(body, "<point/>")
	}
	if w.json || o.Rotation != 0 {
		fields = append(fields, field{"rotation", o.Rotation})
	}
	if w.json || o.Class != "" {
		fields = append(fields, field{"type", o.Class})
	}
	if w.json || o.Hidden {
		fields = append(fields, field{"visible", !o.Hidden})
	}
	return w.element("object", fields, body...)
}

func (w *writer) data(chunks []tilemap.Chunk) []string {
	var body []string
	for _, c := range chunks {
		body = append(body, w.chunk(c))
	}
	if w.infinite {
		body = w.list("chunks", body)
	}
	if w.json {
		return body
	}
	return []string{w.element("data", w.format(), body...)}
}

// format returns the attributes that say how cells are stored.
func (w *writer) format() (fields []field) {
	if w.encoding != "" {
		fields = append(fields, field{"encoding", w.encoding})
	}
	if w.compression != "" {
		fields = append(fields, field{"compression", w.compression})
	}
	return fields
}

// changed returns a copy of some chunks with some cells set. An infinite map gets a new chunk for a cell that none holds.
func (w *writer) changed(old []tilemap.Chunk, cells map[image.Point]tilemap.GID) (chunks []tilemap.Chunk) {
	const side = 16
	for _, c := range old {
		chunks = append(chunks, tilemap.Chunk{Bounds: c.Bounds, GIDs: slices.Clone(c.GIDs)})
	}
	if len(chunks) == 0 && !w.infinite {
		chunks = append(chunks, tilemap.Chunk{Bounds: image.Rectangle{Max: w.size}, GIDs: make([]tilemap.GID, w.size.X*w.size.Y)})
	}
	for _, cell := range slices.SortedFunc(maps.Keys(cells), tilemap.ByRow) {
		i := slices.IndexFunc(chunks, func(c tilemap.Chunk) bool { return cell.In(c.Bounds) })
		if i < 0 && w.infinite && cells[cell] != 0 {
			i = len(chunks)
			corner := image.Pt(cell.X&^(side-1), cell.Y&^(side-1))
			chunks = append(chunks, tilemap.Chunk{Bounds: image.Rect(0, 0, side, side).Add(corner), GIDs: make([]tilemap.GID, side*side)})
		}
		if i >= 0 {
			chunks[i].GIDs[chunks[i].Index(cell)] = cells[cell]
		}
	}
	return chunks
}

// chunk spells a chunk of an infinite map, or all the cells of a finite one.
func (w *writer) chunk(c tilemap.Chunk) string {
	text := encodeCells(c.GIDs, c.Bounds.Dx(), w.encoding, w.compression)
	if w.json && w.encoding == "base64" {
		text = `"data":"` + text + `"`
	} else if w.json {
		text = `"data":[` + text + "]"
	}
	if !w.infinite {
		return text
	}
	r := c.Bounds
	return w.element("chunk", []field{{"x", r.Min.X}, {"y", r.Min.Y}, {"width", r.Dx()}, {"height", r.Dy()}}, text)
}

// Stamp is the comment by which the gate and later exports know a file that an export wrote.
const Stamp = "<!-- Exported by Propmaster -->"

// Blank returns the text of a new map, with one tileset and one layer of its tiles.
func Blank(g tilemap.Grid, size image.Point, tileset string, ground tilemap.NewLayer, p tilemap.Properties) string {
	w := &writer{size: size, encoding: "csv"}
	fields := []field{
		{"version", "1.8"}, {"orientation", g.Orientation}, {"renderorder", "right-down"}, {"width", size.X}, {"height", size.Y},
		{"tilewidth", g.Cell.X}, {"tileheight", g.Cell.Y}, {"infinite", false}, {"nextlayerid", 2}, {"nextobjectid", 1},
	}
	return xml.Header + Stamp + "\n" + w.element("map", fields, append(w.properties(p), w.tileset(1, tileset), w.layer(ground, 1, tilemap.Vec{}))...) + "\n"
}

// Strip returns the text of a tileset whose picture is one row of tiles, with the properties of each.
func Strip(name, picture string, cell image.Point, tiles []tilemap.Properties) string {
	w := &writer{}
	body := []string{w.element("image", []field{{"source", picture}, {"width", cell.X * len(tiles)}, {"height", cell.Y}})}
	for id, p := range tiles {
		body = append(body, w.element("tile", []field{{"id", id}}, w.properties(p)...))
	}
	return xml.Header + Stamp + "\n" + w.element("tileset", tilesetFields(name, cell, len(tiles), len(tiles)), body...) + "\n"
}

// Collection returns the text of a tileset in which each tile has a picture of its own.
// It writes the set's Name, Alignment and Shift, and each tile's Properties, Image and Frames.
func Collection(set *tilemap.Tileset) string {
	w := &writer{longhand: true} // stored exports are checked byte for byte
	largest := image.Pt(1, 1)
	body := []string{w.element("tileoffset", []field{{"x", set.Shift.X}, {"y", set.Shift.Y}})}
	for _, id := range slices.Sorted(maps.Keys(set.Tiles)) {
		t := set.Tiles[id]
		largest = image.Pt(max(largest.X, t.Image.Size.X), max(largest.Y, t.Image.Size.Y))
		picture := []field{{"width", t.Image.Size.X}, {"height", t.Image.Size.Y}, {"source", t.Image.Source}}
		parts := append(w.properties(t.Properties), w.element("image", picture))
		body = append(body, w.element("tile", []field{{"id", id}}, append(parts, w.animation(t.Frames)...)...))
	}
	fields := append(tilesetFields(set.Name, largest, len(set.Tiles), 0), field{"objectalignment", set.Alignment})
	return xml.Header + w.element("tileset", fields, body...) + "\n"
}

func tilesetFields(name string, tile image.Point, count, columns int) []field {
	return []field{{"version", "1.8"}, {"name", name}, {"tilewidth", tile.X}, {"tileheight", tile.Y}, {"tilecount", count}, {"columns", columns}}
}

func (w *writer) animation(frames []tilemap.Frame) []string {
	if len(frames) == 0 {
		return nil
	}
	items := make([]string, len(frames))
	for i, frame := range frames {
		items[i] = w.element("frame", []field{{"tileid", frame.Tile}, {"duration", frame.Millis}})
	}
	return []string{w.element("animation", nil, items...)}
}
