package mapping

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// Area is tiles that have a name, and are otherwise as they were.
type Area struct {
	Name string
	// Tiles are runs along rows, which may overlap.
	Tiles []image.Rectangle

	width int
}

func (a *Area) add(i int) { a.Tiles = appendTile(a.Tiles, image.Pt(i%a.width, i/a.width)) }

// appendTile adds a tile to some runs. It makes the last one longer if it can.
func appendTile(runs []image.Rectangle, at image.Point) []image.Rectangle {
	if last := len(runs) - 1; last >= 0 && runs[last].Max == at.Add(image.Pt(0, 1)) {
		runs[last].Max.X++
		return runs
	}
	return append(runs, tilemap.Square(at))
}

// Numbers is a number layer that is painted in the map.
type Numbers struct {
	Name string
	// Values has a number from 0 to 255 for each tile, row by row.
	Values []uint8
	Pos    diag.Pos
}

// area returns the area of a name, which it adds if that is new.
func (r *reader) area(name string) *Area {
	i := slices.IndexFunc(r.Areas, func(a *Area) bool { return a.Name == name })
	if i < 0 {
		i = len(r.Areas)
		r.Areas = append(r.Areas, &Area{Name: name, width: r.Size.X})
	}
	return r.Areas[i]
}

// numbers returns the number layer that a layer of the map paints. Layers of one name paint the same one.
func (r *reader) numbers(l *tilemap.Layer) *Numbers {
	name := markingName(l)
	i := slices.IndexFunc(r.Numbers, func(n *Numbers) bool { return n.Name == name })
	if i < 0 {
		i = len(r.Numbers)
		r.Numbers = append(r.Numbers, &Numbers{name, make([]uint8, r.Size.X*r.Size.Y), l.Pos})
	}
	return r.Numbers[i]
}

func markingName(l *tilemap.Layer) string { return cmp.Or(tilemap.Slug(l.Name), Unnamed) }

// readMarking reads the cells of a layer of areas or of numbers. The layer gives its name to rules even if it is empty.
func (r *reader) readMarking(l *tilemap.Layer) {
	painter := r.areaPainter
	if r.Roles[l] == NumberLayer {
		painter = r.numberPainter
		r.numbers(l)
	} else if l.Kind == tilemap.TileLayer {
		r.area(markingName(l))
	}
	painters := map[tilemap.GID]func(i int){}
	for cell, gid := range l.Cells() {
		if painters[gid.Plain()] == nil {
			t := r.Map.Tile(gid)
			if t == nil {
				r.reportNoTile(l, cell, gid)
				return
			}
			painters[gid.Plain()] = painter(l, t)
		}
		r.each(tilemap.Square(r.Map.TileIn(l, cell)), painters[gid.Plain()])
	}
}

// areaPainter puts tiles in the area of the layer's name, and in that of the tile's class if it has one.
func (r *reader) areaPainter(l *tilemap.Layer, t *tilemap.Tile) func(i int) {
	whole := r.area(markingName(l))
	if tilemap.Slug(t.Class) == "" {
		return whole.add
	}
	own := r.area(tilemap.Slug(t.Class))
	return func(i int) {
		whole.add(i)
		own.add(i)
	}
}

// numberPainter gives tiles the number in a tile's property. Without one, the tileset is a ramp whose last tile is 1.
func (r *reader) numberPainter(l *tilemap.Layer, t *tilemap.Tile) func(i int) {
	place := t.ID + 1
	last := t.Set.Count
	if l.Sense == tilemap.Values { // its ids start at 1
		place--
		last--
	}
	value := float64(place) / float64(max(last, place, 1))
	if text := t.Properties.Get("value"); text != "" {
		value = r.share(text, l.Pos, Cause{Layer: l, Tile: t})
	}
	return r.numbers(l).painter(value)
}

func (n *Numbers) painter(value float64) func(i int) {
	return func(i int) { n.Values[i] = uint8(math.Round(value * math.MaxUint8)) }
}

// readNumberShape paints a shape with the number in its property, or with 1.
func (r *reader) readNumberShape(o *tilemap.Object) {
	f := Feature{outline: r.Map.Outline(o), Width: 1}
	if o.Shape == tilemap.Text || !r.isInReach(o, f.outline) {
		return
	}
	if o.Shape == tilemap.Polyline {
		f.Width = r.number(o, "width", f.Width, widest)
	}
	value := r.share(cmp.Or(o.Properties.Get("value"), "1"), o.Pos, Cause{Layer: o.Layer, Object: o})
	r.cover(o, f, r.numbers(o.Layer).painter(value))
}

// share reads a number from 0 to 1.
func (r *reader) share(text string, at diag.Pos, of Cause) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(value >= 0 && value <= 1) {
		r.diags.Errorf(at, "%s has the value %q", of, text).Hintf("a number layer takes values from 0 to 1")
		return 0
	}
	return value
}
