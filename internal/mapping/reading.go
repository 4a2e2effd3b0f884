package mapping

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/propmaster/propmaster/internal/tilemap/paint"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// Reading is what a map means. All its places are tiles of the world, which count from Origin.
type Reading struct {
	Map *tilemap.Map
	// Art has the pictures of the tiles. It is nil if they were not looked at.
	Art *tilemap.Art
	// Painter draws the map with that art, and Unreadable lists the pictures that it lacks.
	Painter    *paint.Painter
	Unreadable func() []error
	// Origin is the map's own tile that is the world's 0,0.
	Origin image.Point
	Size   image.Point
	Legend []Terrain
	// Terrain has each tile's place in the legend, and Marks what else is true of it, row by row.
	Terrain []uint8
	Marks   []Mark

	Features       []Feature
	Pins, Removals []HandEdit
	Areas          []*Area
	Numbers        []*Numbers
	Roles          map[*tilemap.Layer]Role
	// Over is the lowest of the layers that the game draws over its characters, or nil. Their role is given as props.
	Over *tilemap.Layer
	// Tally counts the cells of terrain layers by their tile, commonest first.
	Tally []Tally

	mapping *Mapping
	// handPlaced has the objects that are props.
	handPlaced []placedObject
}

// Mark is what is true of a tile besides its terrain.
type Mark uint8

// The marks.
const (
	Taken    Mark = 1 << iota // the map has something there, so nothing may be placed
	Solid                     // nobody can walk there
	Clearing                  // nothing is scattered there
	shore                     // its picture is part land, and part water or rock
	handPlaced
	notLandTile // a tile shows water or rock there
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
	watch  *watch
}

// Apply reads a map that has passed its Check. Origin may be nil, for the lowest corner of the map's bounds.
// Art may be nil too, and then a blank tile counts as any other does.
func (m *Mapping) Apply(in *tilemap.Map, art *tilemap.Art, origin *image.Point, diags *diag.List) *Reading {
	bounds := in.Bounds()
	r := &reader{Reading: &Reading{Map: in, Art: art, Origin: *cmp.Or(origin, &bounds.Min), mapping: m}, Mapping: m, diags: diags}
	r.Size = bounds.Max.Sub(r.Origin)
	if min(r.Size.X, r.Size.Y) < 1 || r.Size.X*r.Size.Y > tilemap.MaxCells {
		diags.Errorf(in.Pos(), "the world's origin is far from the map's tiles").Hintf("set it to [%d, %d]", bounds.Min.X, bounds.Min.Y)
		return nil
	} else if !bounds.Min.In(image.Rectangle{r.Origin, bounds.Max}) {
		diags.Warnf(in.Pos(), "the map has grown past the world's origin, and that part is not dressed").
			Hintf("set origin to [%d, %d] in world.yaml; every tile gets a new number, so the dressing changes", bounds.Min.X, bounds.Min.Y)
	}
	m.misspelt(in, diags)
	if art != nil {
		r.Painter = paint.New(in, art)
		r.Unreadable = sync.OnceValue(r.Painter.Unreadable)
	}
	r.readMap()
	r.reportUnnamed()
	return r.Reading
}

func (r *reader) readMap() {
	r.Roles = map[*tilemap.Layer]Role{}
	r.places = map[string]uint8{}
	r.startLegend()
	r.Terrain = make([]uint8, r.Size.X*r.Size.Y)
	r.Marks = make([]Mark, r.Size.X*r.Size.Y)
	for _, l := range r.Map.Layers {
		r.Roles[l] = r.Role(r.Map, l)
		over := r.Roles[l] == OverLayer || r.Roles[l] != GroundLayer && r.seemsOver(l)
		if over && r.Over == nil {
			r.Over = l
		}
		if r.Roles[l] == OverLayer {
			r.Roles[l] = PropsLayer
		}
		if r.Roles[l].IsMarking() {
			r.readMarking(l)
		} else {
			r.readCells(l)
		}
		r.readObjects(l)
	}
	r.readHandWork()
	r.settle()
}

// startLegend lists all that the mapping and the wang sets name, so that rules still load when the last pond is painted out.
func (r *reader) startLegend() {
	r.place(void)
	for _, t := range r.terrains {
		r.Legend[r.place(t.Name)] = t
	}
	for _, rule := range r.tiles {
		if rule.terrain != seeThrough && !rule.asProp {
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
	name = cmp.Or(name, Unnamed)
	if _, ok := r.places[name]; !ok && len(r.Legend) == most {
		r.diags.Errorf(r.Map.Pos(), "the map has over the limit of %d terrains", most).Hintf("give several tiles one terrain in the mapping")
	} else if !ok {
		r.places[name] = uint8(len(r.Legend))
		r.Legend = append(r.Legend, TerrainNamed(name))
	}
	return r.places[name]
}

// each visits the index of each of some tiles of the map that is in the world.
func (r *Reading) each(tiles image.Rectangle, visit func(i int)) {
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
	hole := r.marker(Taken|Solid, "a hole in the ground, where no layer of terrain has a tile")
	nameless := r.marker(Taken, "a tile that has no terrain in the mapping")
	bank := r.marker(Taken, "a tile that is part land, and part water or rock")
	bridge := r.marker(Taken, "a bridge or a ford of the map's own, or the way onto one")
	fenced := r.waterIsSolid()
	for i, place := range r.Terrain {
		switch t := &r.Legend[place]; {
		case t.Name == void:
			hole(i)
		case t.Name == Unnamed:
			nameless(i)
		case r.Marks[i]&shore != 0:
			bank(i)
		}
		if r.Legend[place].Ground == water && r.Marks[i]&Solid == 0 && (fenced || r.Marks[i]&handPlaced != 0) {
			at := image.Pt(i%r.Size.X, i/r.Size.X).Add(r.Origin)
			for _, side := range []image.Point{{}, {0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
				r.each(tilemap.Square(at.Add(side)), bridge)
			}
		}
	}
}

// marker returns a function that marks a tile, for a reason that no one tile or object gives.
func (r *reader) marker(marks Mark, why string) func(i int) {
	return (&brush{Cause: Cause{Other: why}, marks: marks}).apply(r)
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
		if t.Terrain == Unnamed {
			r.Tally[i].Terrain = ""
			cells += t.Cells
			tiles = append(tiles, t.Tile.Set.Name+" "+strconv.Itoa(t.Tile.ID))
		}
	}
	if cells > 0 {
		r.diags.Warnf(r.Map.Pos(), "nothing is placed on %s whose tiles have no terrain: %s", diag.Count(cells, "cell"), diag.Some(tiles)).
			Hintf("name them under tiles in the world's mapping")
	}
}

// Take marks as taken those of some tiles of the world that are solid.
func (r *Reading) Take(tiles image.Rectangle) {
	r.each(tiles.Add(r.Origin), func(i int) {
		if r.Marks[i]&Solid != 0 {
			r.Marks[i] |= Taken
		}
	})
}
