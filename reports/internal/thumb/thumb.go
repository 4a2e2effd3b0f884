// Package thumb makes small pictures of sprites.
package thumb

import (
	"context"
	"errors"
	"image"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/disintegration/imaging"
	"golang.org/x/sync/errgroup"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports/internal/tracker"
)

// Each calls use, from several goroutines, with the place and visible pixels of each item that has a sprite.
// A page that cannot be read costs only its pictures: the diagnostics tell of it, as warnings.
func Each(ctx context.Context, c *catalog.Catalog, items []*tracker.Item, use func(i int, pixels *image.NRGBA) error) (diag.List, error) {
	byPage := map[int][]int{}
	for i, item := range items {
		if len(item.Sprites) > 0 {
			byPage[item.Sprites[0].Page] = append(byPage[item.Sprites[0].Page], i)
		}
	}
	// Taking one sprite from each page in turn has the cores decode different pages at once.
	var queue []int
	for round := 0; len(byPage) > 0; round++ {
		for page, list := range byPage {
			queue = append(queue, list[round])
			if round == len(list)-1 {
				delete(byPage, page)
			}
		}
	}
	faults := make([]diag.List, runtime.GOMAXPROCS(0))
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for worker := range faults {
		group.Go(func() error {
			for n := int(next.Add(1)) - 1; n < len(queue) && ctx.Err() == nil; n = int(next.Add(1)) - 1 {
				pixels, err := c.Pixels(items[queue[n]].Sprites[0])
				if list, ok := errors.AsType[diag.List](err); ok {
					faults[worker] = append(faults[worker], list...)
				} else if err != nil {
					return err
				} else if err := use(queue[n], pixels); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	diags := slices.Concat(faults...).Sorted()
	for i := range diags {
		diags[i].Severity = diag.Warning
		diags[i].Message = "its pictures are left out: " + diags[i].Message
	}
	return diags, err
}

// Fit shrinks a picture to fit a box. A tiny one grows by a whole factor, which keeps pixel art crisp.
func Fit(pixels *image.NRGBA, box image.Point) *image.NRGBA {
	const mostGrowth = 3
	size := pixels.Rect.Size()
	scale := min(float64(box.X)/float64(size.X), float64(box.Y)/float64(size.Y))
	if scale >= 1 {
		scale = min(math.Floor(scale), mostGrowth)
	}
	return Scale(pixels, scale)
}

// Scale resizes a picture, to no less than a pixel each way. Its bounds start at 0,0.
func Scale(pixels *image.NRGBA, scale float64) *image.NRGBA {
	filter := imaging.Box
	size := pixels.Rect.Size()
	if scale >= 1 {
		filter = imaging.NearestNeighbor
	}
	return imaging.Resize(pixels, max(1, int(float64(size.X)*scale)), max(1, int(float64(size.Y)*scale)), filter)
}
