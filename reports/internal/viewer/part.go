package viewer

import (
	"context"
	"image"
	"sync"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/reports/internal/coverage"
)

const (
	heatCell = 16
	// keptParts is enough for a wide screen at any level, and some of the way back.
	keptParts = 192
)

// part is a baked square of the world.
type part struct {
	*statics.Bake
	heat func() (*coverage.Grid, error)
}

// part bakes some tiles, unless they were baked lately. An ended context keeps a bake from starting, but does not
// stop one: a square takes little time, and other requests may be waiting for it.
func (v *version) part(ctx context.Context, tiles image.Rectangle) (part, error) {
	if err := ctx.Err(); err != nil {
		return part{}, err
	}
	ctx = context.WithoutCancel(ctx)
	return v.parts.Get(tiles, func() (part, error) {
		bake, err := v.plan.Bake(ctx, tiles)
		return part{bake, sync.OnceValues(func() (*coverage.Grid, error) {
			return coverage.Measure(ctx, v.draft.Scene.World, bake, tiles, heatCell)
		})}, err
	})
}
