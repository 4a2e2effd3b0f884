package plan

import (
	"context"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/parallel"
)

// collect goes through some items on all the workers, and joins what list appends for each of them, in order.
// It is for listing a rule's jobs. list can read the ledger through the planner that it is given, and must change nothing.
func collect[I, T any](p *planner, items []I, list func(p *planner, item I, found []T) []T) []T {
	const atATime = 16
	parts := slices.Collect(slices.Chunk(items, atATime))
	found := make([][]T, len(parts))
	_ = parallel.With(context.Background(), p.workers, len(parts), func(worker *planner, i int) error { // no call fails
		for _, item := range parts[i] {
			found[i] = list(worker, item, found[i])
		}
		worker.close(&task{}) // jobs are listed anew for each plan, so what was read need not be kept
		return nil
	})
	return slices.Concat(found...)
}

// pathsOf returns the paths of a rule's kinds.
func (p *planner) pathsOf(r *lang.Rule) (paths []*world.Path) {
	matches := kindMatcher(r)
	for i := range p.land.Paths {
		if path := &p.land.Paths[i]; matches(&path.Feature) {
			paths = append(paths, path)
		}
	}
	return paths
}
