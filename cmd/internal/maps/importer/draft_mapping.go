package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// PictureFile is the name of the picture of a drafted mapping's tiles, beside that mapping.
const PictureFile = "mapping.png"

// fewLines is about how many lines a draft has for tiles that nothing names. Each is a decision for its user.
const fewLines = 9

// line is one entry under tiles, with what it covers.
type line struct {
	selector, terrain, why string
	cells                  int
	colour                 blend
	tiles                  []usedTile
	// number is its line in the file, once that is written.
	number int
}

type usedTile struct {
	*tilemap.Tile
	cells int
}

// draft is a mapping in the making.
type draft struct {
	text
	maps  []*mapping.Reading
	art   *tilemap.Art
	diags *diag.List
	// unread holds the pictures that have been reported.
	unread map[string]bool
	// detailLayers are the layers of terrain that have tiles which lie on the ground, with the cells of those.
	detailLayers map[string]int
}

// DraftMapping returns one mapping file for some maps, with all that can be guessed and a line to finish for all that cannot.
// The picture shows the tiles of each line. It is nil if no tile can be shown.
func DraftMapping(all []*tilemap.Map, art *tilemap.Art, diags *diag.List) (file, picture []byte) {
	var found diag.List
	guess := &mapping.Mapping{GuessAreas: true}
	d := &draft{art: art, diags: diags, unread: map[string]bool{}, detailLayers: map[string]int{}}
	for _, m := range all {
		d.maps = append(d.maps, guess.Apply(m, art, nil, &found))
	}
	if found.HasErrors() {
		*diags = append(*diags, found...)
		return nil, nil
	}
	d.noted(fmt.Sprint("version: ", mapping.Version), "What the map means to a bake. Check each line of this draft; what it leaves out is guessed at every bake")
	lines := slices.Concat(d.namedLines(), d.groupLines())
	slices.SortStableFunc(lines, func(a, b *line) int { return b.cells - a.cells })
	d.writeLayers()
	d.writeTiles(lines)
	d.writeTerrain(lines)
	d.writeStamps()
	d.writeObjects(guess)
	return d.Bytes(), pictureOf(lines, art)
}

// pixelsOf returns a tile's picture, or nil after a warning.
func (d *draft) pixelsOf(t *tilemap.Tile) *image.NRGBA {
	img, err := d.art.Pixels(t)
	if err != nil && t.Image.File != "" && !d.unread[t.Image.File] {
		d.unread[t.Image.File] = true
		d.diags.Warnf(t.Set.Pos, "%v", err).Hintf("a bake does not need it, but the draft cannot go by its colours")
	}
	return img
}

// layerLine is the layers of one path, in all the maps.
type layerLine struct {
	path   string
	role   mapping.Role
	noun   string
	count  int
	hidden bool
	// unclear is set if they have two roles, so that one line could not be right for all.
	unclear bool
}

func (d *draft) layerLines() (lines []*layerLine) {
	byPath := map[string]*layerLine{}
	for _, r := range d.maps {
		for _, l := range r.Map.Layers {
			role := r.Roles[l]
			if role == mapping.PropsLayer && r.IsOver(l) {
				role = mapping.OverLayer
			}
			if role == mapping.IgnoredLayer || l.Path == "" {
				continue
			}
			key := strings.ToLower(l.Path)
			if byPath[key] == nil {
				byPath[key] = &layerLine{path: l.Path, role: role, noun: "object", hidden: true}
				lines = append(lines, byPath[key])
			}
			line := byPath[key]
			line.unclear = line.unclear || role != line.role
			line.hidden = line.hidden && l.Hidden
			line.count += len(l.Objects)
			for range l.Cells() {
				line.count++
			}
			if l.Kind == tilemap.TileLayer {
				line.noun = "cell"
			}
		}
	}
	return lines
}

func (d *draft) writeLayers() {
	d.noted("layers:", "terrain; props (placed by hand); over (drawn above the characters); collision; objects; area; number; ignore")
	for _, l := range d.layerLines() {
		size := diag.Count(l.count, l.noun)
		if l.hidden && l.role == mapping.ObjectsLayer {
			l.role = mapping.IgnoredLayer
			size += "; hidden in the editor"
		}
		if l.unclear {
			l.role = mapping.GuessedLayer
			size += "; its role differs between the maps"
		}
		d.noted(fmt.Sprintf("  %s: %s", mapping.Quote(l.path), l.role), "%s", size)
	}
}

// namedLines has a line for each wang colour, class and layer that gives tiles their terrain.
func (d *draft) namedLines() (lines []*line) {
	bySelector := map[string]*line{}
	for _, r := range d.maps {
		for _, t := range r.Tally {
			if t.Terrain == "" {
				continue
			}
			names := mapping.Names(t.Tile)
			selector := "layer: " + mapping.Quote(t.Layer.Path) + `, named: ""`
			if i := slices.IndexFunc(names, func(name string) bool { return tilemap.Slug(name) == t.Terrain }); i >= 0 {
				selector = "named: " + mapping.Quote(names[i])
			}
			if bySelector[selector] == nil {
				bySelector[selector] = &line{selector: selector, terrain: t.Terrain}
				lines = append(lines, bySelector[selector])
			}
			l := bySelector[selector]
			l.add(t.Tile, t.Cells)
			if len(slices.Compact(names)) == 1 {
				l.colour = l.colour.plus(blendOf(d.pixelsOf(t.Tile)), float64(t.Cells))
			}
		}
	}
	return lines
}

func (l *line) add(t *tilemap.Tile, cells int) {
	l.cells += cells
	if i := slices.IndexFunc(l.tiles, func(u usedTile) bool { return u.ID == t.ID && u.Set.Name == t.Set.Name }); i >= 0 {
		l.tiles[i].cells += cells
	} else {
		l.tiles = append(l.tiles, usedTile{t, cells})
	}
}

// groupLines has a line for each group of tiles that nothing names, and that look alike.
func (d *draft) groupLines() (lines []*line) {
	for _, g := range mergeAlike(d.unnamedTiles(), fewLines) {
		ids := make([]int, len(g.tiles))
		for i, t := range g.tiles {
			ids[i] = t.ID
		}
		g.selector = fmt.Sprintf("tileset: %s, ids: %s", mapping.Quote(g.set), spellRanges(ids))
		lines = append(lines, g.line)
	}
	return lines
}

// unnamedTiles returns a group for each tile of ground that has no terrain. It notes the layers in which such a tile lets the ground below show.
func (d *draft) unnamedTiles() (groups []*group) {
	byTile := map[tileKey]*group{}
	for _, r := range d.maps {
		for _, t := range r.Tally {
			if t.Terrain != "" {
				continue
			}
			img := d.pixelsOf(t.Tile)
			if img != nil && r.PartOf(t.Layer) != "" && t.Layer.Path != "" && !coversGround(r.Map.Grid, img) {
				d.detailLayers[t.Layer.Path] += t.Cells
				continue
			}
			key := tileKey{t.Tile.Set.Name, t.Tile.ID}
			if byTile[key] == nil {
				byTile[key] = newGroup(t.Tile, img)
				groups = append(groups, byTile[key])
			}
			g := byTile[key]
			g.add(t.Tile, t.Cells)
			g.weight = math.Sqrt(float64(g.cells))
			g.colour = g.colour.plus(blendOf(img), float64(t.Cells))
		}
	}
	return groups
}

func newGroup(t *tilemap.Tile, img *image.NRGBA) *group {
	g := &group{line: &line{}, set: t.Set.Name, unseen: img == nil}
	if g.unseen {
		img = &image.NRGBA{}
		g.look[0] = float64(t.ID) * 256 // tiles that lie together in their tileset are likely to be alike
	} else {
		g.look = lookOf(img)
	}
	g.terrain, g.why = guessTerrain(t.Set, img)
	return g
}

// spellRanges writes numbers as in [3, 16..31].
func spellRanges(numbers []int) string {
	slices.Sort(numbers)
	var parts []string
	for i := 0; i < len(numbers); i++ {
		first := numbers[i]
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		if first == numbers[i] {
			parts = append(parts, strconv.Itoa(first))
		} else {
			parts = append(parts, fmt.Sprintf("%d..%d", first, numbers[i]))
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (d *draft) writeTiles(lines []*line) {
	d.noted("tiles:", "%s shows each line. The first that fits a tile wins. Nothing is placed on a %q until you name it", PictureFile, mapping.Undecided)
	// A layer's name speaks only for the tiles that have none of their own, so those lines come last.
	for _, last := range []bool{false, true} {
		for _, l := range lines {
			if strings.HasPrefix(l.selector, "layer") != last {
				continue
			}
			l.number = bytes.Count(d.Bytes(), []byte("\n")) + 1
			note := strings.TrimSuffix(diag.Count(l.cells, "cell")+"; "+l.why, "; ")
			d.noted(fmt.Sprintf("  - {%s, terrain: %s}", l.selector, mapping.Quote(l.terrain)), "%s", note)
		}
	}
	for _, layer := range slices.Sorted(maps.Keys(d.detailLayers)) {
		entry := fmt.Sprintf(`  - {layer: %s, named: "", as: prop}`, mapping.Quote(layer))
		d.noted(entry, "%s with things that lie on the ground", diag.Count(d.detailLayers[layer], "cell"))
	}
}

func (d *draft) writeTerrain(lines []*line) {
	d.noted("terrain:", "the ground (land, water or rock) and the colour; one that is not listed is guessed from its name")
	colours := map[string]blend{}
	var names []string
	for _, l := range lines {
		if _, seen := colours[l.terrain]; !seen && l.terrain != mapping.Undecided {
			names = append(names, l.terrain)
		}
		colours[l.terrain] = colours[l.terrain].plus(l.colour, 1)
	}
	for _, name := range names {
		t := d.terrainNamed(name)
		d.linef("  %s: {ground: %s, color: %q}", mapping.Quote(name), t.Ground, mapping.ColourName(cmp.Or(colours[name].mean(), t.Color)))
	}
}

func (d *draft) terrainNamed(name string) mapping.Terrain {
	for _, r := range d.maps {
		if i := slices.IndexFunc(r.Legend, func(t mapping.Terrain) bool { return t.Name == name }); i >= 0 {
			return r.Legend[i]
		}
	}
	t := mapping.TerrainNamed(name)
	if name == shore {
		t.Ground = "water"
	}
	return t
}

// writeStamps names the layers that an export as tiles would write to, if all the maps agree on them.
func (d *draft) writeStamps() {
	entries := map[string]bool{}
	for _, r := range d.maps {
		var parts []string
		for _, part := range mapping.Parts {
			var names []string
			for _, l := range r.StampLayers(part, d.diags) {
				names = append(names, mapping.Quote(l.Path))
			}
			if len(names) > 0 {
				parts = append(parts, fmt.Sprintf("%s: [%s]", part, strings.Join(names, ", ")))
			}
		}
		entries[strings.Join(parts, ", ")] = true
	}
	for entry := range entries {
		if len(entries) == 1 && entry != "" {
			d.noted("stamps: {"+entry+"}", "where bake export --tiles writes")
		}
	}
}

// objectLine is the objects of one class in one layer, counted by what they are taken for.
type objectLine struct {
	// areas has the shapes that are taken for areas. A bake does not guess that, so each needs a line.
	areas    []tilemap.Shape
	selector string
	count    int
	uses     map[mapping.Use]int
	// shapes has one shape of each use.
	shapes map[mapping.Use]tilemap.Shape
}

func (d *draft) objectLines(guess *mapping.Mapping) (lines []*objectLine) {
	bySelector := map[string]*objectLine{}
	for _, r := range d.maps {
		for _, l := range r.Map.Layers {
			if r.Roles[l] == mapping.IgnoredLayer || l.Hidden && r.Roles[l] == mapping.ObjectsLayer {
				continue
			}
			for _, o := range l.Objects {
				selector := fmt.Sprintf("layer: %s, class: %s", mapping.Quote(l.Path), mapping.Quote(o.Class))
				if bySelector[selector] == nil {
					bySelector[selector] = &objectLine{selector: selector, uses: map[mapping.Use]int{}, shapes: map[mapping.Use]tilemap.Shape{}}
					lines = append(lines, bySelector[selector])
				}
				line := bySelector[selector]
				as, _, _ := guess.Meaning(r.Map.Grid, o, r.Roles[l])
				line.count++
				line.uses[as]++
				line.shapes[as] = cmp.Or(line.shapes[as], o.Shape)
				if as == mapping.AsArea && o.Properties.Get("as") == "" && !slices.Contains(line.areas, o.Shape) {
					line.areas = append(line.areas, o.Shape)
				}
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b *objectLine) int { return b.count - a.count })
	return lines
}

// writeObjects has a line for the commonest use of each class, and tells of its other uses.
func (d *draft) writeObjects(guess *mapping.Mapping) {
	lines := d.objectLines(guess)
	if len(lines) > 0 {
		d.noted("objects:", "to change a guess, take off its # and set as: path, marker, keep_clear, building, settlement, clearing, area, terrain, prop, collision or ignore")
	}
	for _, l := range lines {
		for _, shape := range l.areas {
			d.noted(fmt.Sprintf("  - {%s, shape: %s, as: area}", l.selector, shape), "for where: {area: NAME}")
			delete(l.uses, mapping.AsArea)
		}
		if len(l.uses) == 0 {
			continue
		}
		uses := slices.SortedFunc(maps.Keys(l.uses), func(a, b mapping.Use) int { return cmp.Or(l.uses[b]-l.uses[a], cmp.Compare(a, b)) })
		note := diag.Count(l.uses[uses[0]], "object")
		for _, as := range uses[1:] {
			note += fmt.Sprintf("; %d as %s", l.uses[as], as)
		}
		d.noted(fmt.Sprintf("  # - {%s, shape: %s, as: %s}", l.selector, l.shapes[uses[0]], uses[0]), "%s", note)
	}
}
