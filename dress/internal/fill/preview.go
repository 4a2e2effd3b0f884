package fill

import (
	"image"
	"slices"
	"sync"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/life"
	"github.com/propmaster/propmaster/dress/internal/plan"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/dress/statics"
)

const regionTiles = statics.RegionSize * statics.RegionSize

// keptRegions is how many regions' tiles a preview keeps. The plan goes from region to region, so a few are enough.
const keptRegions = 512

// preview shows the plan what the passes before some stage will scatter. It scatters a region when that is first asked about.
type preview struct {
	fillers sync.Pool

	lock sync.RWMutex
	// props has, by a region's corner, the tiles of each set.
	props map[image.Point][]*land.Bits
	tiles map[image.Point]*[regionTiles]land.Tile
}

// Preview implements plan.Input's function of that name.
func Preview(in *plan.Input, p *plan.Plan, before lang.Stage) plan.Preview {
	v := &preview{props: map[image.Point][]*land.Bits{}, tiles: map[image.Point]*[regionTiles]land.Tile{}}
	v.fillers.New = func() any {
		f := NewFiller(in, p, 0, life.Settings{})
		f.order = slices.DeleteFunc(f.order, func(p pass) bool { return !p.comesBefore(before) })
		margin := 0
		if f.order[len(f.order)-1].covers {
			margin = lang.MaxLocalCover // such a prop can lie in the region from outside it
		}
		f.halo = roundUp(setMargins(f.order, nil, margin), sampler.BlockSide)
		return f
	}
	return v
}

func (p *pass) comesBefore(stage lang.Stage) bool {
	if p.covers {
		return p.stage.Wave < stage.Wave
	}
	return p.stage.Compare(stage) < 0
}

// scatter fills the region at a corner. It keeps the props that are looked for, and returns the tiles.
func (v *preview) scatter(corner image.Point) *[regionTiles]land.Tile {
	f := v.fillers.Get().(*Filler)
	defer v.fillers.Put(f)
	f.area = image.Rectangle{} // it has no tile, so that no static is made
	f.exact = land.RectAt(corner, statics.RegionSize, statics.RegionSize)
	f.hasRules()
	f.load()
	f.scatter()
	f.endWave()
	props := make([]*land.Bits, len(f.found.tiles))
	for i, set := range f.found.tiles {
		props[i] = set[corner]
	}
	tiles := new([regionTiles]land.Tile)
	for y := range statics.RegionSize {
		copy(tiles[y*statics.RegionSize:], f.tiles[f.index(corner)+y*f.stride:][:statics.RegionSize])
	}
	v.lock.Lock()
	defer v.lock.Unlock()
	if len(v.tiles) == keptRegions {
		clear(v.tiles)
	}
	v.props[corner] = props
	v.tiles[corner] = tiles
	return tiles
}

// Find implements land.PropFinder.
func (v *preview) Find(set *lang.PropSet, corner image.Point) *land.Bits {
	for {
		v.lock.RLock()
		props := v.props[corner]
		v.lock.RUnlock()
		if props != nil {
			return props[set.Index]
		}
		v.scatter(corner)
	}
}

// Chunk implements plan.Preview.
func (v *preview) Chunk(at image.Point) (tiles plan.Chunk) {
	const side = plan.ChunkSide
	corner := land.RoundOut(land.TileAt(at), statics.RegionSize).Min
	v.lock.RLock()
	region := v.tiles[corner]
	v.lock.RUnlock()
	if region == nil {
		region = v.scatter(corner)
	}
	first := at.Sub(corner)
	for y := range side {
		copy(tiles[y*side:], region[(first.Y+y)*statics.RegionSize+first.X:][:side])
	}
	return tiles
}
