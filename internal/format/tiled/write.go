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
	} else if w.longhand {
		return []string{w.element("properties", nil, items...)}
	}
	return []string{"<properties>" + strings.Join(items, "") + "</properties>"}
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
		p := tilemap.Properties{ourProperty: l.Ours}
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
	if w.json {
		fields = append(fields, field{"rotation", 0}, field{"type", ""}, field{"visible", true})
	}
	return w.element("object", fields, body...)
}

func (w *writer) data(cells map[image.Point]tilemap.GID) []string {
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

func (w *writer) chunks(cells map[image.Point]tilemap.GID) (chunks []string) {
	const side = 16
	corners := map[image.Point]bool{}
	for cell := range cells {
		corners[image.Pt(cell.X&^(side-1), cell.Y&^(side-1))] = true
	}
	for _, c := range slices.SortedFunc(maps.Keys(corners), tilemap.ByRow) {
		fields := []field{{"x", c.X}, {"y", c.Y}, {"width", side}, {"height", side}}
		chunks = append(chunks, w.element("chunk", fields, w.rows(cells, image.Rect(0, 0, side, side).Add(c))))
	}
	return chunks
}

func (w *writer) rows(cells map[image.Point]tilemap.GID, r image.Rectangle) string {
	gids := make([]tilemap.GID, r.Dx()*r.Dy())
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
