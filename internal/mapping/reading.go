package mapping

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strconv"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// Reading is what a map means. All its places are tiles of the world, which count from Origin.
type Reading struct {
	Map *tilemap.Map
	// Origin is the map's own tile that is the world's 0,0.
	Origin image.Point
	Size   image.Point
	Legend []Terrain
	// Terrain has each tile's place in the legend, and Marks what else is true of it, row by row.
	Terrain []uint8
	Marks   []Mark

	Features       []Feature
	Pins, Removals []HandEdit
	Roles          map[*tilemap.Layer]Role
	// Tally counts the cells of terrain layers by their tile, commonest first.
	Tally []Tally
}

// Mark is what is true of a tile besides its terrain.
type Mark uint8

// The marks.
const (
	Taken    Mark = 1 << iota // nothing may be placed there
	Solid                     // nobody can walk there
	Clearing                  // nothing is scattered there
	shore                     // its picture is part land, and part water or rock
	handPlaced
)

// Tally is one tile of one layer.
type Tally struct {
	Layer *tilemap.Layer
	Tile  *tilemap.Tile
	Cells int
	// Terrain is empty if nothing names it.
	Terrain string
}

// reader makes a Reading.
type reader struct {
	*Reading
	*Mapping
	diags  *diag.List
	places map[string]uint8
}

// Apply reads a map that has passed its Check. Origin may be nil, for the lowest corner of the map's bounds.
func (m *Mapping) Apply(in *tilemap.Map, origin *image.Point, diags *diag.List) *Reading {
	bounds := in.Bounds()
	r := &reader{&Reading{Map: in, Origin: *cmp.Or(origin, &bounds.Min), Roles: map[*tilemap.Layer]Role{}}, m, diags, map[string]uint8{}}
	r.Size = bounds.Max.Sub(r.Origin)
	if min(r.Size.X, r.Size.Y) < 1 || r.Size.X*r.Size.Y > tilemap.MaxCells {
		diags.Errorf(in.Pos(), "the world's origin is far from the map's tiles").Hintf("set it to [%d, %d]", bounds.Min.X, bounds.Min.Y)
		return nil
	} else if !bounds.Min.In(image.Rectangle{r.Origin, bounds.Max}) {
		diags.Warnf(in.Pos(), "the map has grown past the world's origin, and that part is not dressed").
			Hintf("set origin to [%d, %d] in world.yaml; every tile gets a new number, so the dressing changes", bounds.Min.X, bounds.Min.Y)
	}
	m.misspelt(in, diags)
	r.startLegend()
	r.Terrain = make([]uint8, r.Size.X*r.Size.Y)
	r.Marks = make([]Mark, r.Size.X*r.Size.Y)
	for _, l := range in.Layers {
		r.Roles[l] = m.Role(in, l)
		r.readCells(l)
		r.readObjects(l)
	}
	r.settle()
	r.reportUnnamed()
	return r.Reading
}

// startLegend lists all that the mapping and the wang sets name, so that rules still load when the last pond is painted out.
func (r *reader) startLegend() {
	r.place(void)
	for _, t := range r.terrains {
		r.Legend[r.place(t.Name)] = t
	}
	for _, rule := range r.tiles {
		if rule.terrain != seeThrough {
			r.place(rule.terrain)
		}
	}
	for _, set := range r.Map.Tilesets {
		for _, id := range slices.Sorted(maps.Keys(set.Tiles)) {
			for _, name := range set.Tiles[id].Wang {
				if name != "" && !slices.ContainsFunc(r.tiles, func(rule tileRule) bool { return rule.named.name != "" && rule.named.matches(name) }) {
					r.place(tilemap.Slug(name))
				}
			}
		}
	}
}

// place returns a terrain's place in the legend, adding it if it is new.
func (r *reader) place(name string) uint8 {
	const most = 255
	name = cmp.Or(name, unnamed)
	if _, ok := r.places[name]; !ok && len(r.Legend) == most {
		r.diags.Errorf(r.Map.Pos(), "the map has over the limit of %d terrains", most).Hintf("give several tiles one terrain in the mapping")
	} else if !ok {
		r.places[name] = uint8(len(r.Legend))
		r.Legend = append(r.Legend, TerrainNamed(name))
	}
	return r.places[name]
}

// rule returns the first line of the mapping for a tile. A line that asks for a name is only for that name.
func (m *Mapping) rule(l *tilemap.Layer, t *tilemap.Tile, name string) *tileRule {
	for i, r := range m.tiles {
		if r.layer.layer(l) && r.tileset.matches(t.Set.Name) && r.ids.has(t.ID) && r.gids.has(int(t.Set.FirstGID)+t.ID) && r.named.matches(name) {
			return &m.tiles[i]
		}
	}
	return nil
}

// Names returns what a tileset calls a tile's terrain: one name, or that of each corner and edge that has a wang colour.
func Names(t *tilemap.Tile) []string {
	if name := t.Properties.Get("terrain"); name != "" {
		return []string{name}
	} else if t.Wang != [8]string{} {
		return slices.DeleteFunc(slices.Clone(t.Wang[:]), func(name string) bool { return name == "" })
	}
	return []string{t.Class}
}

// brush is what one tile of a layer does to the ground that it covers.
type brush struct {
	tile    *tilemap.Tile
	paints  bool
	terrain uint8
	marks   Mark
	cells   int
}

func (r *reader) brush(l *tilemap.Layer, t *tilemap.Tile) *brush {
	b := &brush{tile: t}
	if rule := r.rule(l, t, Names(t)[0]); rule != nil && rule.terrain == seeThrough {
		return b
	}
	switch r.Roles[l] {
	case CollisionLayer:
		b.marks = Taken | Solid
	case GroundLayer:
		r.mix(b, l)
	default:
		b.marks = Taken | handPlaced
	}
	if t.Blocks() && (!b.paints || r.Legend[b.terrain].Ground == land) {
		b.marks |= Taken | Solid
	}
	return b
}

// mix gives a tile the terrain that most of its corners have; but any water or rock wins, since its picture shows some.
func (r *reader) mix(b *brush, l *tilemap.Layer) {
	const corners, notLand = 4, 100
	names := Names(b.tile)
	score := map[uint8]int{}
	dry := false
	for _, name := range names {
		terrain := tilemap.Slug(name)
		if rule := r.rule(l, b.tile, name); rule != nil {
			terrain = rule.terrain
		} else if t, ok := Familiar(l.Name); ok && terrain == "" {
			terrain = t.Name
		}
		if terrain == seeThrough {
			continue
		}
		place := r.place(terrain)
		listed := slices.ContainsFunc(r.terrains, func(t Terrain) bool { return t.Name == terrain })
		if ground := b.tile.Properties.Get("ground"); !listed && slices.Contains([]string{land, water, rock}, ground) {
			r.Legend[place].Ground = ground
		}
		score[place]++
		if r.Legend[place].Ground == land {
			dry = true
		} else {
			score[place] += notLand
		}
		if !b.paints || score[place] > score[b.terrain] {
			b.paints = true
			b.terrain = place
		}
	}
	if r.Legend[b.terrain].Ground != land && (dry || b.tile.Wang != [8]string{} && len(names) < corners && len(names) > 1) {
		b.marks = shore
	}
}

func (r *reader) readCells(l *tilemap.Layer) {
	if r.Roles[l] == IgnoredLayer {
		return
	}
	brushes := map[tilemap.GID]*brush{}
	for cell, gid := range l.Cells() {
		b := brushes[gid.Plain()]
		if b == nil {
			t := r.Map.Tile(gid)
			if t == nil {
				r.diags.Errorf(l.Pos, "the layer %q has the tile %d at %d,%d, which is in no tileset", l.Name, gid.Plain(), cell.X, cell.Y)
				return
			}
			b = r.brush(l, t)
			brushes[gid.Plain()] = b
		}
		b.cells++
		r.each(tilemap.Square(r.Map.TileIn(l, cell)), b.apply(r))
		if size := b.tile.Part.Size(); !b.tile.Set.Ours && (2*size.X >= 3*r.Map.Cell.X || !r.Map.Diamonds() && 2*size.Y >= 3*r.Map.Cell.Y) {
			r.each(r.Map.Covered(r.Map.CellBox(l, cell, b.tile)), b.apply(r))
		}
	}
	for _, gid := range slices.Sorted(maps.Keys(brushes)) {
		if b := brushes[gid]; b.paints {
			r.Tally = append(r.Tally, Tally{l, b.tile, b.cells, r.Legend[b.terrain].Name})
		}
	}
}

func (b *brush) apply(r *reader) func(i int) {
	return func(i int) {
		if b.paints {
			r.Terrain[i] = b.terrain
			r.Marks[i] = r.Marks[i] &^ shore
		}
		r.Marks[i] |= b.marks
	}
}

// each visits the index of each of some tiles of the map that is in the world.
func (r *reader) each(tiles image.Rectangle, visit func(i int)) {
	tiles = tiles.Sub(r.Origin).Intersect(image.Rectangle{Max: r.Size})
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			visit(y*r.Size.X + x)
		}
	}
}

// settle takes the ground whose look a prop could not suit, and the map's own bridges with their ends.
func (r *reader) settle() {
	for _, f := range r.Features {
		if f.As == AsPath { // a bridge must reach from bank to bank
			r.line(f.outline, f.Width, func(i int) { r.Marks[i] &^= shore })
		}
	}
	fenced := r.waterIsSolid()
	for i, place := range r.Terrain {
		switch t := &r.Legend[place]; {
		case t.Name == void:
			r.Marks[i] |= Taken | Solid
		case t.Name == unnamed || r.Marks[i]&shore != 0:
			r.Marks[i] |= Taken
		}
		if r.Legend[place].Ground == water && r.Marks[i]&Solid == 0 && (fenced || r.Marks[i]&handPlaced != 0) {
			at := image.Pt(i%r.Size.X, i/r.Size.X).Add(r.Origin)
			for _, side := range []image.Point{{}, {0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
				r.each(tilemap.Square(at.Add(side)), func(k int) { r.Marks[k] |= Taken })
			}
		}
	}
}

// waterIsSolid reports whether the map's collision covers nearly all its water. What it leaves open is then a bridge or a ford.
func (r *reader) waterIsSolid() bool {
	wet := 0
	solid := 0
	for i, place := range r.Terrain {
		if r.Legend[place].Ground == water {
			wet++
			if r.Marks[i]&Solid != 0 {
				solid++
			}
		}
	}
	return 5*solid > 4*wet
}

func (r *reader) reportUnnamed() {
	slices.SortStableFunc(r.Tally, func(a, b Tally) int { return b.Cells - a.Cells })
	var tiles []string
	cells := 0
	for i, t := range r.Tally {
		if t.Terrain == unnamed {
			r.Tally[i].Terrain = ""
			cells = cells + t.Cells
			tiles = append(tiles, t.Tile.Set.Name+" "+strconv.Itoa(t.Tile.ID))
		}
	}
	if cells > 0 {
		r.diags.Warnf(r.Map.Pos(), "nothing is placed on %s whose tiles have no terrain: %s", diag.Count(cells, "cell"), diag.Some(tiles)).
			Hintf("name them under tiles in the world's mapping")
	}
}
