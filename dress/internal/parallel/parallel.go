// Package parallel cuts a world into sheets and shares them among goroutines.
package parallel

import (
	"context"
	"image"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// SheetSide is the side of the square of regions that a goroutine searches or audits at once.
const SheetSide = 512

// Squares cuts an area along a grid, row by row.
func Squares(area image.Rectangle, side int) (squares []image.Rectangle) {
	for y := area.Min.Y - area.Min.Y%side; y < area.Max.Y; y += side {
		for x := area.Min.X - area.Min.X%side; x < area.Max.X; x += side {
			squares = append(squares, image.Rect(x, y, x+side, y+side).Intersect(area))
		}
	}
	return squares
}

// Each calls do for every i below n, on as many goroutines as there are workers, and stops at the first error.
func Each[W any](ctx context.Context, workers []W, n int, do func(worker W, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for _, worker := range workers {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := do(worker, i); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
