package plan

import (
	"image"
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/life"
	"github.com/propmaster/propmaster/dress/statics"
)

// ledger has, for each region, the effects of the steps that are done. Any number of goroutines can read it between steps.
type ledger struct {
	land    *land.Land
	regions []history
	// pinned has each lone pin's index among its region's statics.
	pinned map[pinKey]int
	// preview is set while the rules of a late stage are planned. It is then what their claims are made on.
	preview Preview
	stage   lang.Stage
}

type history struct {
	entries []entry
	homes   []life.Home
	// joined has the statics of all the entries. It is made when it is first asked for.
	joined atomic.Pointer[[]statics.Static]
}

// entry is an effect, and the rule that it is of in this bake.
type entry struct {
	*effect
	rule *lang.Rule
	// stage is when the fill adds its claims.
	stage lang.Stage
}

// effect is what one task did in one region. It does not name its rule, whose index may differ in the next bake.
type effect struct {
	Region int32
	// Chunks is the set of the chunks that it touches.
	Chunks uint64
	// Patches are in the order of their chunks.
	Patches  []patch
	Statics  packed
	Homes    []life.Home
	Shares   []share
	Regroups []regroup
}

// patch flips the same flags on a set of one chunk's tiles.
type patch struct {
	Tiles uint64
	Flips land.Tile
	Chunk uint32
}

// share lets a terrace into a 2x2 cell that it has taken.
type share struct {
	Cell    image.Point
	Terrace uint64
}

// regroup makes a lone pin one of the group that would have placed a static there.
type regroup struct {
	At      image.Point
	Prop    int
	Instead statics.Static
}

func (l *ledger) addEffect(e *effect, r *lang.Rule) {
	h := &l.regions[e.Region]
	h.entries = append(h.entries, entry{e, r, plannedStage(r)})
	h.joined.Store(nil)
	for _, home := range e.Homes {
		home.Rule = r
		h.homes = append(h.homes, home)
	}
}

// Statics returns what the plan placed in a tile's region.
func (l *ledger) Statics(at image.Point) []statics.Static {
	h := &l.regions[l.land.RegionIndex(at)]
	if len(h.entries) == 0 {
		return nil
	}
	if list := h.joined.Load(); list != nil {
		return *list
	}
	list := l.AppendStatics(nil, at)
	h.joined.Store(&list)
	return list
}

// Homes returns the homes of creatures in a tile's region.
func (l *ledger) Homes(at image.Point) []life.Home { return l.regions[l.land.RegionIndex(at)].homes }

// AppendStatics is Statics for a caller that reads a region only once.
func (l *ledger) AppendStatics(list []statics.Static, at image.Point) []statics.Static {
	entries := l.regions[l.land.RegionIndex(at)].entries
	first := len(list)
	count := 0
	for _, e := range entries {
		count += len(e.Statics.Items)
	}
	list = slices.Grow(list, count)
	for _, e := range entries {
		list = e.Statics.appendTo(list, land.RoundOut(land.TileAt(at), statics.RegionSize).Min, e.rule.Index)
		for _, r := range e.Regroups {
			r.apply(&list[first+l.pinned[pinKey{l.land.Props[r.Prop], r.At}]])
		}
	}
	return list
}

// staticsOf yields the statics that pass a test, region by region. The test must not ask where they stand.
// The group of a pin is not up to date.
func (l *ledger) staticsOf(wanted func(*statics.Static, *lang.Rule) bool) iter.Seq[*statics.Static] {
	return func(yield func(*statics.Static) bool) {
		var list []statics.Static
		for region := range l.regions {
			for _, e := range l.regions[region].entries {
				if !e.hasKind(wanted) {
					continue
				}
				list = e.Statics.appendTo(list[:0], l.land.RegionBounds(region).Min, e.rule.Index)
				for i := range list {
					if wanted(&list[i], e.rule) && !yield(&list[i]) {
						return
					}
				}
			}
		}
	}
}

func (e entry) hasKind(wanted func(*statics.Static, *lang.Rule) bool) bool {
	for i := range e.Statics.Kinds {
		if wanted(&e.Statics.Kinds[i], e.rule) {
			return true
		}
	}
	return false
}

// Tile returns what the world and the plan say of a tile on the map.
func (l *ledger) Tile(at image.Point) land.Tile {
	var tiles [chunkTiles]land.Tile
	l.readChunk(at, &tiles)
	return tiles[at.Y%chunkSide*chunkSide+at.X%chunkSide]
}

// readChunk writes what the world and the plan say of the chunk that holds a tile.
func (l *ledger) readChunk(at image.Point, tiles *[chunkTiles]land.Tile) {
	if area := land.RoundOut(land.TileAt(at), chunkSide); l.preview != nil {
		*tiles = l.preview.Chunk(area.Min)
	} else {
		var terrain [chunkTiles]uint8
		l.land.Fill(area, tiles[:], terrain[:])
	}
	place := uint32(chunkOf(at))
	for _, e := range l.regions[l.land.RegionIndex(at)].entries {
		if e.Chunks>>place&1 == 0 || e.stage != l.stage {
			continue
		}
		for _, p := range e.patchesOf(place) {
			p.apply(tiles[:], chunkSide)
		}
	}
}

func (e *effect) patchesOf(place uint32) []patch {
	first, _ := slices.BinarySearchFunc(e.Patches, place, func(p patch, place uint32) int { return int(p.Chunk) - int(place) })
	end := first
	for end < len(e.Patches) && e.Patches[end].Chunk == place {
		end++
	}
	return e.Patches[first:end]
}

// apply takes the tiles from the chunk's corner on, in rows that start stride apart.
func (p patch) apply(tiles []land.Tile, stride int) {
	for rest := p.Tiles; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		tiles[i/chunkSide*stride+i%chunkSide] ^= p.Flips
	}
}

// Overlay adds the plan's claims to what Land.Fill wrote for a rectangle whose corners are multiples of 8.
// It leaves out those of late rules.
func (l *ledger) Overlay(area image.Rectangle, tiles []land.Tile) {
	l.OverlayStage(lang.Stage{}, area, tiles)
}

// OverlayStage adds the claims of one stage to tiles that have all that came before it.
func (l *ledger) OverlayStage(stage lang.Stage, area image.Rectangle, tiles []land.Tile) {
	for region := range land.Points(statics.RegionsOf(area.Intersect(l.land.Bounds))) {
		corner := region.Mul(statics.RegionSize)
		for _, e := range l.regions[l.land.RegionIndex(corner)].entries {
			if e.stage != stage {
				continue
			}
			for _, p := range e.Patches {
				if at := corner.Add(chunkCorner(int(p.Chunk))); at.In(area) {
					p.apply(tiles[(at.Y-area.Min.Y)*area.Dx()+at.X-area.Min.X:], area.Dx())
				}
			}
		}
	}
}

// chunkCorner returns where a chunk lies in its region.
func chunkCorner(place int) image.Point {
	return image.Pt(place%chunksPerSide, place/chunksPerSide).Mul(chunkSide)
}
