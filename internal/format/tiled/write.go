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
)

// NewLayer is a layer to write. Cells makes it a tile layer; otherwise it has Objects, which are drawn in their order.
type NewLayer struct {
	Name string
	// Ours says what the layer is for. The next export replaces the layer that says the same, and imports pass it over.
	Ours string
	// Seal is kept beside Ours, to tell later whether the map has been edited.
	Seal    string
	Hidden  bool
	Objects []NewObject
	Cells   map[image.Point]GID
}

// NewObject is a tile object or, with no GID, a point.
type NewObject struct {
	Name       string
	GID        GID
	At, Size   Vec
	Properties Properties
}

// writer spells layers and tilesets as one map does.
type writer struct {
	json, infinite bool
	size           image.Point
	nextObject     int
	// Tiled saves every layer as the last one that it read was stored, so ours must be stored as the designer's are.
	encoding, compression string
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

func (w *writer) properties(p Properties) []string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(p)) {
		fields := []field{{"name", name}, {"value", p[name]}}
		if w.json {
			fields = append(fields, field{"type", "string"})
		}
		items = append(items, w.element("property", fields))
	}
	if len(items) == 0 {
		return nil
	} else if w.json {
		return []string{`"properties":[` + strings.Join(items, ", ") + "]"}
	}
	return []string{"<properties>" + strings.Join(items, "") + "</properties>"}
}

func (w *writer) tileset(first GID, source string) string {
	return w.element("tileset", []field{{"firstgid", first}, {"source", source}})
}

// layer writes a layer, with an offset that undoes that of the groups around it.
func (w *writer) layer(l NewLayer, id int, groupShift Vec) string {
	fields := []field{{"id", id}, {"name", l.Name}}
	if l.Hidden || w.json {
		fields = append(fields, field{"visible", !l.Hidden})
	}
	if groupShift != (Vec{}) {
		fields = append(fields, field{"offsetx", -groupShift.X}, field{"offsety", -groupShift.Y})
	}
	var body []string
	if l.Ours != "" {
		p := Properties{ourProperty: l.Ours}
		if l.Seal != "" {
			p[sealProperty] = l.Seal
		}
		body = w.properties(p)
	}
	if w.json {
		kind := map[bool]string{false: "objectgroup", true: "tilelayer"}[l.Cells != nil]
		fields = append(fields, field{"type", kind}, field{"opacity", 1}, field{"x", 0}, field{"y", 0})
	}
	if l.Cells != nil && w.json {
		fields = append(fields, w.format()...)
	}
	if l.Cells != nil {
		return w.element("layer", append(fields, field{"width", w.size.X}, field{"height", w.size.Y}), append(body, w.data(l.Cells)...)...)
	}
	objects := make([]string, len(l.Objects))
	for i, o := range l.Objects {
		objects[i] = w.object(o)
	}
	return w.element("objectgroup", append(fields, field{"draworder", "index"}), append(body, w.list("objects", objects)...)...)
}

func (w *writer) object(o NewObject) string {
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
	if w.json {
		fields = append(fields, field{"rotation", 0}, field{"type", ""}, field{"visible", true})
	}
	return w.element("object", fields, body...)
}

func (w *writer) data(cells map[image.Point]GID) []string {
	var body []string
	if w.infinite {
		body = w.list("chunks", w.chunks(cells))
	} else {
		body = append(body, w.rows(cells, image.Rectangle{Max: w.size}))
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

func (w *writer) chunks(cells map[image.Point]GID) (chunks []string) {
	const side = 16
	corners := map[image.Point]bool{}
	for cell := range cells {
		corners[image.Pt(cell.X&^(side-1), cell.Y&^(side-1))] = true
	}
	for _, c := range slices.SortedFunc(maps.Keys(corners), ByRow) {
		fields := []field{{"x", c.X}, {"y", c.Y}, {"width", side}, {"height", side}}
		chunks = append(chunks, w.element("chunk", fields, w.rows(cells, image.Rect(0, 0, side, side).Add(c))))
	}
	return chunks
}

// ByRow orders points as a page is read.
func ByRow(a, b image.Point) int {
	if a.Y != b.Y {
		return a.Y - b.Y
	}
	return a.X - b.X
}

func (w *writer) rows(cells map[image.Point]GID, r image.Rectangle) string {
	gids := make([]GID, r.Dx()*r.Dy())
	for i := range gids {
		gids[i] = cells[r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))]
	}
	switch text := encodeCells(gids, r.Dx(), w.encoding, w.compression); {
	case !w.json:
		return text
	case w.encoding == "base64":
		return `"data":"` + text + `"`
	default:
		return `"data":[` + text + "]"
	}
}

// Stamp is the comment by which the gate and later exports know a file that an export wrote.
const Stamp = "<!-- Exported by Propmaster -->"

// Blank returns the text of a new map, with one tileset and one layer of its tiles.
func Blank(g Grid, size image.Point, tileset string, ground NewLayer, p Properties) string {
	w := &writer{size: size, encoding: "csv"}
	fields := []field{
		{"version", "1.8"}, {"orientation", g.Orientation}, {"renderorder", "right-down"}, {"width", size.X}, {"height", size.Y},
		{"tilewidth", g.Cell.X}, {"tileheight", g.Cell.Y}, {"infinite", false}, {"nextlayerid", 2}, {"nextobjectid", 1},
	}
	return xml.Header + Stamp + "\n" + w.element("map", fields, append(w.properties(p), w.tileset(1, tileset), w.layer(ground, 1, Vec{}))...) + "\n"
}

// Strip returns the text of a tileset whose picture is one row of tiles, with the properties of each.
func Strip(name, picture string, cell image.Point, tiles []Properties) string {
	w := &writer{}
	body := []string{w.element("image", []field{{"source", picture}, {"width", cell.X * len(tiles)}, {"height", cell.Y}})}
	for id, p := range tiles {
		body = append(body, w.element("tile", []field{{"id", id}}, w.properties(p)...))
	}
	fields := []field{{"version", "1.8"}, {"name", name}, {"tilewidth", cell.X}, {"tileheight", cell.Y}, {"tilecount", len(tiles)}, {"columns", len(tiles)}}
	return xml.Header + Stamp + "\n" + w.element("tileset", fields, body...) + "\n"
}
