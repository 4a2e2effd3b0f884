package viewer

import (
	"context"
	"image"
	"slices"
	"sync"

	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/statics"
)

// bakes holds the parts of a world that were baked last.
type bakes struct {
	plan  *dress.Plan
	world image.Rectangle
	// turn is held while baking, which takes every core and may be just what the next in line needs.
	turn chan struct{}

	mutex  sync.Mutex
	recent []*statics.Bake
}

func newBakes(plan *dress.Plan, world image.Rectangle) *bakes {
	return &bakes{plan: plan, world: world, turn: make(chan struct{}, 1)}
}

// of returns a bake that holds some tiles, or nil if there are none. If it must bake, it takes in the tiles around too.
func (b *bakes) of(ctx context.Context, tiles, around image.Rectangle) (*statics.Bake, error) {
	const room = 32
	if tiles.Empty() {
		return nil, nil
	} else if bake := b.holding(tiles); bake != nil {
		return bake, nil
	}
	select {
	case b.turn <- struct{}{}:
		defer func() { <-b.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if bake := b.holding(tiles); bake != nil {
		return bake, nil
	}
	bake, err := b.plan.Bake(ctx, b.widen(tiles.Union(around)))
	if err != nil {
		return nil, err
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.recent = slices.Insert(b.recent[:min(len(b.recent), room-1)], 0, bake)
	return bake, nil
}

func (b *bakes) holding(tiles image.Rectangle) *statics.Bake {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, bake := range b.recent {
		if tiles.In(bake.Bounds()) {
			return bake
		}
	}
	return nil
}

// widen goes out to whole regions.
// A part that is much of the world would be followed by others that overlap it, so it takes the whole.
func (b *bakes) widen(tiles image.Rectangle) image.Rectangle {
	regions := statics.RegionsOf(tiles)
	tiles = image.Rectangle{regions.Min.Mul(statics.RegionSize), regions.Max.Mul(statics.RegionSize)}.Intersect(b.world)
	if 3*tiles.Dx()*tiles.Dy() > b.world.Dx()*b.world.Dy() {
		return b.world
	}
	return tiles
}
