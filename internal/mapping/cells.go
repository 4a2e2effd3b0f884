package mapping

import (
	"image"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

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

// brush is what one tile of a layer, or one object, does to the ground that it covers.
type brush struct {
	Cause
	paints  bool
	terrain uint8
	marks   Mark
	// spares has the marks of the tiles that it does not paint.
	spares Mark
	cells  int
}

func (r *reader) brush(l *tilemap.Layer, t *tilemap.Tile) *brush {
	b := &brush{Cause: Cause{Layer: l, Tile: t}}
	rule := r.rule(l, t, Names(t)[0])
	if rule != nil && rule.terrain == seeThrough {
		return b
	}
	role := r.Roles[l]
	if rule != nil && rule.asProp && role == GroundLayer {
		role = PropsLayer
	}
	switch role {
	case CollisionLayer:
		b.marks = Solid
	case GroundLayer:
		r.mix(b, l)
	default:
		b.marks = Taken | handPlaced
	}
	solid := (t.Blocks() || seemsSolid(l, t)) && (!b.paints || r.Legend[b.terrain].Ground == land)
	if rule != nil && rule.solid != nil {
		solid = *rule.solid
		b.marks &^= Solid
	}
	if solid {
		b.marks |= Solid
	}
	if r.isBlank(b) {
		return &brush{Cause: b.Cause}
	}
	return b
}

// isBlank reports whether a tile only takes up its cell: it shows nothing, does not block, and has no terrain of its own.
// Designers leave such tiles behind when they stamp a rectangle from a tileset.
func (r *reader) isBlank(b *brush) bool {
	named := b.paints && (Names(b.Tile)[0] != "" || b.Line.File != "" && r.Legend[b.terrain].Name != Unnamed)
	return r.Art != nil && b.marks&Solid == 0 && !named && b.Layer != lowestLayer(r.Map) && r.Art.IsBlank(b.Tile)
}

// mix gives a tile the terrain that most of its corners have; but any water or rock wins, since its picture shows some.
func (r *reader) mix(b *brush, l *tilemap.Layer) {
	const corners, notLand = 4, 100
	names := Names(b.Tile)
	score := map[uint8]int{}
	dry := false
	for _, name := range names {
		terrain := tilemap.Slug(name)
		line := diag.Pos{}
		if rule := r.rule(l, b.Tile, name); rule != nil && !rule.asProp {
			terrain = rule.terrain
			line = rule.pos
		} else if t, ok := Familiar(l.Name); ok && terrain == "" {
			terrain = t.Name
		}
		if terrain == seeThrough {
			continue
		}
		place := r.place(terrain)
		listed := slices.ContainsFunc(r.terrains, func(t Terrain) bool { return t.Name == terrain })
		if ground := b.Tile.Properties.Get("ground"); !listed && slices.Contains([]string{land, water, rock}, ground) {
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
			b.Line = line
		}
	}
	if r.Legend[b.terrain].Ground != land && (dry || b.Tile.Wang != [8]string{} && len(names) < corners && len(names) > 1) {
		b.marks = shore
	}
	if b.paints && r.Legend[b.terrain].Ground != land {
		b.marks |= notLandTile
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
				r.reportNoTile(l, cell, gid)
				return
			}
			b = r.brush(l, t)
			brushes[gid.Plain()] = b
		}
		b.cells++
		r.each(tilemap.Square(r.Map.TileIn(l, cell)), b.apply(r))
		if r.isLarge(b.Tile, gid) {
			r.each(r.Map.Covered(r.Map.CellBox(l, cell, b.Tile, gid)), b.apply(r))
		}
	}
	for _, gid := range slices.Sorted(maps.Keys(brushes)) {
		if b := brushes[gid]; b.paints {
			r.Tally = append(r.Tally, Tally{l, b.Tile, b.cells, r.Legend[b.terrain].Name})
		}
	}
}

func (r *reader) reportNoTile(l *tilemap.Layer, cell image.Point, gid tilemap.GID) {
	r.diags.Errorf(l.Pos, "the layer %q has the tile %d at %d,%d, which is in no tileset", l.Name, gid.Plain(), cell.X, cell.Y)
}

// isLarge reports whether a tile takes up more than its own cell. Among diamonds only its width counts, since what is tall stands up.
func (r *reader) isLarge(t *tilemap.Tile, flips tilemap.GID) bool {
	const least = 1.5
	size := r.Map.SizeIn(t, flips)
	cell := tilemap.VecOf(r.Map.Cell)
	return !t.Set.Ours && (size.X >= least*cell.X || !r.Map.Diamonds() && size.Y >= least*cell.Y)
}

func (b *brush) apply(r *reader) func(i int) {
	return func(i int) {
		if r.Marks[i]&b.spares != 0 {
			return
		}
		if b.paints {
			r.Terrain[i] = b.terrain
			r.Marks[i] &^= shore | notLandTile
		}
		r.Marks[i] |= b.marks
		if r.watch != nil && r.watch.index == i {
			r.watch.note(b)
		}
	}
}
