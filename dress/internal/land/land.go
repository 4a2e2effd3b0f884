// Package land answers what placement asks of a world: what a tile is, whether a condition holds there,
// and which prop a pick gives.
package land

import (
	"image"
	"math/bits"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
)

const (
	regionSize  = statics.RegionSize
	regionShift = 6
)

// Land is a world with its features indexed by region.
type Land struct {
	*world.World
	Vocabulary *lang.Vocabulary
	Props      []*lang.Prop
	PropSets   []*lang.PropSet

	grounds [256]Tile
	// eightGrounds has each of those eight times, to be copied at once.
	eightGrounds [256][8]Tile
	traits       []traits
	terrainKey   *lang.Key
	elevation    *world.Layer
	removals     []removal
	regions      []region
	wide         int
	// standing has, for each set of props that rules look for, those that are planned or placed by hand.
	standing []TileSet
	// Scattered finds the scattered ones, for a spot that has no finder of its own.
	Scattered PropFinder
}

type region struct {
	planes      []*plane
	settlements []*world.Settlement
	sites       []statics.Site
	removals    []*removal
}

// plane is the tiles of a region that one kind of feature covers, a bit each.
type plane struct {
	// key and kind say what covers them, if rules can ask. tile is what it makes of them.
	key  *lang.Key
	kind int
	tile Tile
	rows Bits
}

// New indexes the program's world.
func New(program *lang.Program) *Land {
	v := program.Vocabulary
	w := program.Vocabulary.World
	size := statics.RegionsOf(w.Bounds).Size()
	l := &Land{World: w, Vocabulary: v, Props: program.Props, terrainKey: v.Key("terrain"), regions: make([]region, size.X*size.Y), wide: size.X}
	for i, class := range w.Terrain.Legend {
		l.grounds[i] = Tile(lang.GroundsOf(class.Ground))
		if l.grounds[i] == Ground {
			l.grounds[i] |= Free
		}
		for k := range l.eightGrounds[i] {
			l.eightGrounds[i][k] = l.grounds[i]
		}
	}
	if k := v.Key("elevation"); k.IsNumber() {
		l.elevation = k.Layer
	}
	for _, p := range l.Props {
		l.traits = append(l.traits, traitsOf(p))
	}
	l.indexPaths()
	l.indexSpots()
	for i := range w.Settlements {
		s := &w.Settlements[i]
		l.eachRegion(s.Bounds(), func(r *region, _ image.Point) { r.settlements = append(r.settlements, s) })
		l.markDiscs(s.Squares, Square)
	}
	l.markDiscs(w.Clearings, Clearing)
	l.indexAreas()
	l.indexHandwork(program.Removals)
	l.indexProps(program.PropSets)
	return l
}

func (l *Land) planeOf(list lang.FeatureList, kind string, tile Tile) *plane {
	key := l.Vocabulary.Kinds(list)
	return &plane{key: key, kind: key.Index(kind), tile: tile}
}

func (l *Land) indexPaths() {
	for i := range l.Paths {
		p := &l.Paths[i]
		like := l.planeOf(lang.Paths, p.Kind, Path)
		for segment := range len(p.Points) - 1 {
			p.Walk(segment, func(at image.Point) { l.mark(p.Brush(at), like) })
		}
	}
}

func (l *Land) indexSpots() {
	keptClear := &plane{tile: KeptClear}
	doorstep := &plane{tile: Door}
	for _, b := range l.Buildings {
		l.mark(b.Bounds, l.planeOf(lang.Buildings, b.Kind, Building))
		for _, door := range b.Doors {
			l.mark(TileAt(door).Inset(-1), keptClear)
			l.mark(TileAt(door), doorstep)
		}
	}
	for _, s := range l.KeepClear {
		l.mark(TileAt(s.At).Inset(-1), keptClear)
	}
	for _, m := range l.Markers {
		l.mark(TileAt(m.At), l.planeOf(lang.Markers, m.Kind, 0))
	}
}

func (l *Land) indexHandwork(removals []lang.Removal) {
	likes := map[bool]*plane{false: {tile: Reserved}, true: {tile: Reserved | Solid}}
	collision := &plane{tile: Solid | Collision}
	empty := map[image.Rectangle]bool{}
	for _, tiles := range l.Collision {
		l.mark(tiles, collision)
		empty[tiles] = true
	}
	for _, r := range l.Reserved {
		if !empty[r.Bounds] {
			l.mark(r.Bounds, likes[r.Solid])
		}
	}
	l.removals = make([]removal, len(removals))
	for i := range removals {
		l.removals[i].Removal = removals[i]
		l.eachRegion(TileAt(removals[i].At), func(r *region, _ image.Point) { r.removals = append(r.removals, &l.removals[i]) })
	}
}

func (l *Land) markDiscs(discs []world.Disc, tile Tile) {
	like := &plane{tile: tile}
	for _, d := range discs {
		Rows(d, func(row image.Rectangle) { l.mark(row, like) })
	}
}

// Rows calls visit for each row of a disc.
func Rows(d world.Disc, visit func(image.Rectangle)) {
	half := d.Radius
	for dy := range d.Radius + 1 {
		for !d.Contains(d.At.Add(image.Pt(half, dy))) {
			half--
		}
		row := image.Rect(-half, 0, half+1, 1).Add(d.At)
		visit(row.Add(image.Pt(0, dy)))
		if dy > 0 {
			visit(row.Sub(image.Pt(0, dy)))
		}
	}
}

func (l *Land) mark(tiles image.Rectangle, like *plane) {
	l.eachRegion(tiles, func(r *region, corner image.Point) {
		i := slices.IndexFunc(r.planes, func(p *plane) bool { return p.tile == like.tile && p.kind == like.kind && p.key == like.key })
		if i < 0 {
			i = len(r.planes)
			r.planes = append(r.planes, &plane{key: like.key, kind: like.kind, tile: like.tile})
		}
		part, columns := within(tiles.Intersect(l.Bounds), corner)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			r.planes[i].rows[y] |= columns
		}
	})
}

// within returns the part of some tiles that is in the region at a corner, relative to that corner, and its columns as bits.
func within(tiles image.Rectangle, corner image.Point) (part image.Rectangle, columns uint64) {
	part = tiles.Sub(corner).Intersect(image.Rect(0, 0, regionSize, regionSize))
	return part, (1<<part.Dx() - 1) << part.Min.X
}

func (l *Land) eachRegion(tiles image.Rectangle, visit func(r *region, corner image.Point)) {
	l.anyRegion(tiles, func(r *region, corner image.Point) bool {
		visit(r, corner)
		return false
	})
}

func (l *Land) anyRegion(tiles image.Rectangle, test func(r *region, corner image.Point) bool) bool {
	regions := statics.RegionsOf(tiles.Intersect(l.Bounds))
	for y := regions.Min.Y; y < regions.Max.Y; y++ {
		for x := regions.Min.X; x < regions.Max.X; x++ {
			if test(&l.regions[y*l.wide+x], image.Pt(x, y).Mul(regionSize)) {
				return true
			}
		}
	}
	return false
}

// RegionIndex returns the place of a tile's region among all the world's, row by row.
func (l *Land) RegionIndex(p image.Point) int { return p.Y>>regionShift*l.wide + p.X>>regionShift }

// Regions returns how many regions the world has.
func (l *Land) Regions() int { return len(l.regions) }

// AddSite lets later rules ask for nearness to a site.
func (l *Land) AddSite(s statics.Site) {
	r := &l.regions[l.RegionIndex(image.Pt(s.X, s.Y))]
	r.sites = append(r.sites, s)
}

// Fill writes what the world says of each tile of a rectangle, and its terrain, row by row.
func (l *Land) Fill(r image.Rectangle, tiles []Tile, terrain []uint8) {
	stride := r.Dx()
	inside := r.Intersect(l.Bounds)
	if inside != r {
		clear(tiles[:stride*r.Dy()])
	}
	if inside.Empty() {
		return
	}
	first := (inside.Min.Y-r.Min.Y)*stride + inside.Min.X - r.Min.X
	l.Terrain.Fill(inside, terrain[first:], stride)
	for y := range inside.Dy() {
		l.fillGrounds(tiles[first+y*stride:][:inside.Dx()], terrain[first+y*stride:])
	}
	l.eachRegion(inside, func(reg *region, corner image.Point) {
		part, columns := within(inside, corner)
		for _, p := range reg.planes {
			for y := part.Min.Y; y < part.Max.Y && p.tile != 0; y++ {
				// row&(row-1) clears the lowest set bit, so this visits only the plane's tiles.
				for row := p.rows[y] & columns; row != 0; row &= row - 1 {
					t := &tiles[(corner.Y+y-r.Min.Y)*stride+corner.X+bits.TrailingZeros64(row)-r.Min.X]
					*t |= p.tile
					if p.tile&(Building|Solid) != 0 {
						*t &^= Free
					}
				}
			}
		}
	})
}

// GroundOf returns the ground of a terrain.
func (l *Land) GroundOf(terrain uint8) lang.Grounds { return l.grounds[terrain].Grounds() }

// Level returns a tile's height level.
func (l *Land) Level(x, y int) uint8 {
	if l.elevation == nil {
		return 0
	}
	return uint8(l.elevation.Number(x, y) * l.elevation.Levels >> 16)
}
