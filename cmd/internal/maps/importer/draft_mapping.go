package importer

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// line is one entry under tiles, with what it covers.
type line struct {
	selector, terrain, note string
	cells                   int
	colour                  blend
}

// blend is a sum of colours.
type blend struct{ r, g, b, weight float64 }

func (b blend) plus(c blend, times float64) blend {
	return blend{b.r + c.r*times, b.g + c.g*times, b.b + c.b*times, b.weight + c.weight*times}
}

func (b blend) mean() color.NRGBA {
	if b.weight == 0 {
		return color.NRGBA{}
	}
	return color.NRGBA{uint8(b.r / b.weight), uint8(b.g / b.weight), uint8(b.b / b.weight), 255}
}

// blendOf returns the mean colour of a picture, with a weight of 1, or nothing if it is blank or missing.
func blendOf(img *image.NRGBA) (b blend) {
	if img == nil {
		return b
	}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			c := img.NRGBAAt(x, y)
			b = b.plus(blend{float64(c.R), float64(c.G), float64(c.B), 1}, float64(c.A))
		}
	}
	return blend{}.plus(b, 1/max(b.weight, 1))
}

// draft is a mapping in the making.
type draft struct {
	text
	*mapping.Reading
	art   *tilemap.Art
	diags *diag.List
	// unread holds the pictures that have been reported.
	unread map[string]bool
}

// DraftMapping returns a mapping file with all that can be guessed of a map, and a line to finish for all that cannot.
func DraftMapping(m *tilemap.Map, art *tilemap.Art, diags *diag.List) []byte {
	var found diag.List
	guess := &mapping.Mapping{}
	d := &draft{Reading: guess.Apply(m, art, nil, &found), art: art, diags: diags, unread: map[string]bool{}}
	if found.HasErrors() {
		*diags = append(*diags, found...)
		return nil
	}
	d.linef("# What the map means to a bake. This is a draft: check each line. Whatever it leaves out is guessed at every bake.")
	d.linef("version: %d", mapping.Version)
	lines := slices.Concat(d.namedLines(), d.rangeLines())
	slices.SortStableFunc(lines, func(a, b *line) int { return b.cells - a.cells })
	d.writeLayers()
	d.writeTiles(lines)
	d.writeTerrain(lines)
	d.writeObjects(guess)
	return d.Bytes()
}

func (d *draft) colourOf(t *tilemap.Tile) blend {
	img, err := d.art.Pixels(t)
	if err != nil && !d.unread[t.Image.File] {
		d.unread[t.Image.File] = true
		d.diags.Warnf(t.Set.Pos, "%v", err).Hintf("a bake does not need it, but the draft cannot go by its colours")
	}
	return blendOf(img)
}

func (d *draft) writeLayers() {
	d.linef("\n# terrain: its tiles are the ground, the top layer winning. props: placed by hand, so nothing else goes there.")
	d.linef("# collision: nobody walks there either. objects: see below. ignore: means nothing to a bake.\nlayers:")
	byName := map[string]int{}
	for _, l := range d.Map.Layers {
		byName[strings.ToLower(l.Path)]++
	}
	for _, l := range d.Map.Layers {
		role := d.Roles[l]
		size := diag.Count(len(l.Objects), "object")
		if role == mapping.IgnoredLayer || byName[strings.ToLower(l.Path)] > 1 || l.Path == "" {
			continue
		}
		if cells := 0; l.Kind == tilemap.TileLayer {
			for range l.Cells() {
				cells++
			}
			size = diag.Count(cells, "cell")
		}
		if l.Hidden && role == mapping.ObjectsLayer {
			role = mapping.IgnoredLayer
			size = size + "; hidden in Tiled"
		}
		d.noted(fmt.Sprintf("  %s: %s", mapping.Quote(l.Path), role), "%s", size)
	}
}

// namedLines has a line for each wang colour, class and layer that gives tiles their terrain.
func (d *draft) namedLines() (lines []*line) {
	bySelector := map[string]*line{}
	for _, t := range d.Tally {
		if t.Terrain == "" {
			continue
		}
		names := mapping.Names(t.Tile)
		selector := "layer: " + mapping.Quote(t.Layer.Path)
		if i := slices.IndexFunc(names, func(name string) bool { return tilemap.Slug(name) == t.Terrain }); i >= 0 {
			selector = "named: " + mapping.Quote(names[i])
		}
		if bySelector[selector] == nil {
			bySelector[selector] = &line{selector: selector, terrain: t.Terrain}
			lines = append(lines, bySelector[selector])
		}
		l := bySelector[selector]
		l.cells += t.Cells
		if len(slices.Compact(names)) == 1 {
			l.colour = l.colour.plus(d.colourOf(t.Tile), float64(t.Cells))
		}
	}
	return lines
}

// rangeLines has a line for each run of tiles that nothing names, that lie together in their tileset and that look alike.
func (d *draft) rangeLines() (lines []*line) {
	for _, set := range d.Map.Tilesets {
		cells := map[int]int{}
		for _, t := range d.Tally {
			if t.Terrain == "" && t.Tile.Set == set {
				cells[t.Tile.ID] += t.Cells
			}
		}
		var run *line
		var first, last int
		for _, id := range slices.Sorted(maps.Keys(cells)) {
			colour := d.colourOf(set.Tile(id))
			terrain, why := guessTerrain(set, colour.mean())
			// Artists give a terrain a row, so within one only a plainly different colour ends a run.
			newRow := set.Columns == 0 || id/set.Columns != last/set.Columns
			if run == nil || newRow && terrain != run.terrain || !d.joins(set, last, id) || why != byTileset && !alike(run.colour, colour) {
				run = &line{}
				first = id
				lines = append(lines, run)
			}
			last = id
			run.cells = run.cells + cells[id]
			run.colour = run.colour.plus(colour, float64(cells[id]))
			run.terrain, why = guessTerrain(set, run.colour.mean())
			run.selector = fmt.Sprintf("tileset: %s, ids: %s", mapping.Quote(set.Name), between(first, last))
			run.note = fmt.Sprintf("; gid %s%s", between(int(set.FirstGID)+first, int(set.FirstGID)+last), why)
			if run.colour.weight > 0 {
				run.note += "; " + mapping.ColourName(run.colour.mean())
			}
		}
	}
	return lines
}

// joins reports whether two tiles are close in their tileset, with none between them that has a name of its own.
func (d *draft) joins(set *tilemap.Tileset, last, next int) bool {
	const widestGap = 4
	for id := last + 1; id < next && next-last <= widestGap; id++ {
		if mapping.Names(set.Tile(id))[0] != "" {
			return false
		}
	}
	return next-last <= widestGap
}

func between(first, last int) string {
	if first == last {
		return strconv.Itoa(first)
	}
	return fmt.Sprintf("%d..%d", first, last)
}

func alike(a, b blend) bool {
	const most = 14 * 14
	return distance(a.mean(), b.mean()) <= most
}

func distance(a, b color.NRGBA) int {
	r := int(a.R) - int(b.R)
	g := int(a.G) - int(b.G)
	bl := int(a.B) - int(b.B)
	alpha := int(a.A) - int(b.A)
	return r*r + g*g + bl*bl + alpha*alpha
}

const byTileset, byColour = "; guessed from the tileset's name", "; guessed from its colour"

// guessTerrain guesses only where a wrong guess is unlikely. A tileset called "grassland" holds all of such a land.
func guessTerrain(set *tilemap.Tileset, c color.NRGBA) (terrain, why string) {
	r := float64(c.R)
	g := float64(c.G)
	b := float64(c.B)
	switch t, ok := mapping.Familiar(set.Name); {
	case ok && t.Ground != "land":
		return t.Name, byTileset
	case b > 1.25*r+8 && b >= g:
		return "water", byColour
	case g > 1.03*r && g > 1.3*b+8:
		return "grass", byColour
	}
	return mapping.Undecided, ""
}

func (d *draft) writeTiles(lines []*line) {
	d.linef("\n# The terrain of each tile, commonest first; the first line that fits wins. Use the names that your rules do.")
	d.linef("# Nothing is placed on a %q until you name it. Tiled shows a tile's id when you click it in its tileset.\ntiles:", mapping.Undecided)
	// A layer's name speaks only for the tiles that have none of their own.
	byLayer := func(l *line) int { return map[bool]int{true: 1}[strings.HasPrefix(l.selector, "layer")] }
	for _, l := range slices.SortedStableFunc(slices.Values(lines), func(a, b *line) int { return byLayer(a) - byLayer(b) }) {
		if byLayer(l) == 1 {
			l.selector += `, named: ""`
		}
		d.noted(fmt.Sprintf("  - {%s, terrain: %s}", l.selector, mapping.Quote(l.terrain)), "%s%s", diag.Count(l.cells, "cell"), l.note)
	}
}

func (d *draft) writeTerrain(lines []*line) {
	d.linef("\n# Each terrain's ground (land, water or rock), and its colour in pictures. One that is not listed is guessed from its name.\nterrain:")
	colours := map[string]blend{}
	names := []string{}
	for _, l := range lines {
		if _, seen := colours[l.terrain]; !seen && l.terrain != mapping.Undecided {
			names = append(names, l.terrain)
		}
		colours[l.terrain] = colours[l.terrain].plus(l.colour, 1)
	}
	for _, name := range names {
		t := mapping.TerrainNamed(name)
		if i := slices.IndexFunc(d.Legend, func(t mapping.Terrain) bool { return t.Name == name }); i >= 0 {
			t = d.Legend[i]
		}
		d.linef("  %s: {ground: %s, color: %q}", mapping.Quote(name), t.Ground, mapping.ColourName(cmp.Or(colours[name].mean(), t.Color)))
	}
}

func (d *draft) writeObjects(guess *mapping.Mapping) {
	d.linef("\n# How objects are read. To change one, take the # from its line and set `as` to path, marker, keep_clear, building,")
	d.linef("# settlement, clearing, terrain, prop, collision or ignore. A line can also give a `kind`, and a polyline's `width`.\nobjects:")
	counts := map[string]int{}
	entries := []string{}
	for _, l := range d.Map.Layers {
		for _, o := range l.Objects {
			if d.Roles[l] == mapping.IgnoredLayer || l.Hidden && d.Roles[l] == mapping.ObjectsLayer {
				break
			}
			as, _, _ := guess.Meaning(d.Map.Grid, o, d.Roles[l])
			entry := fmt.Sprintf("  # - {layer: %s, class: %s, shape: %s, as: %s}", mapping.Quote(l.Path), mapping.Quote(o.Class), o.Shape, as)
			counts[entry]++
			if counts[entry] == 1 {
				entries = append(entries, entry)
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b string) int { return counts[b] - counts[a] })
	for _, entry := range entries {
		d.noted(entry, "%s", diag.Count(counts[entry], "object"))
	}
}
