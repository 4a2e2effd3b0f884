// Package sprites reads the pixels of the props that a report shows.
package sprites

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/reports/internal/tracker"
)

// MostGrowth is how many times larger than its sprite a thumbnail may be.
const MostGrowth = 3

// Each calls use, from several goroutines, with the index and the visible pixels of each item that has a sprite.
// If a page cannot be read, its pictures are left out, with a warning.
func Each(ctx context.Context, s *tracker.Status, use func(i int, pixels *image.NRGBA) error) (diag.List, error) {
	queue := acrossPages(s)
	faults := make([]diag.List, parallel.Cores())
	err := parallel.With(ctx, faults, len(queue), func(found *diag.List, n int) error {
		pixels, err := pixelsOf(s.Catalog, s.Items[queue[n]])
		if list, ok := errors.AsType[diag.List](err); ok {
			*found = append(*found, list...)
			return nil
		}
		if err != nil {
			return err
		}
		return use(queue[n], pixels)
	})
	diags := slices.Concat(faults...).Sorted()
	for i := range diags {
		diags[i].Severity = diag.Warning
		diags[i].Message = "its pictures are left out: " + diags[i].Message
	}
	return diags, err
}

// acrossPages lists the items that have a sprite, one from each atlas page in turn, so that the cores decode different pages at once.
func acrossPages(s *tracker.Status) []int {
	byPage := map[int][]int{}
	for i, item := range s.Items {
		if len(item.Sprites) > 0 {
			byPage[item.Sprites[0].Page] = append(byPage[item.Sprites[0].Page], i)
		}
	}
	var queue []int
	for round := 0; len(byPage) > 0; round++ {
		for page, list := range byPage {
			queue = append(queue, list[round])
			if round == len(list)-1 {
				delete(byPage, page)
			}
		}
	}
	return queue
}
