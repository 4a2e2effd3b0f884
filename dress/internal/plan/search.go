package plan

import (
	"context"
	"image"
	"slices"
	"sync"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/internal/parallel"
)

// finder gathers a rule's jobs in one sector. It reads the world, and not the plan.
type finder[T any] func(c *sampler.Cursor, area image.Rectangle) []job[T]

// search gathers jobs from every sector of the world, on all the workers.
func search[T any](ctx context.Context, p *planner, find finder[T]) ([]job[T], error) {
	return searchWith(ctx, p, p.cursors, find)
}

func searchWith[T any](ctx context.Context, p *planner, cursors []sampler.Cursor, find finder[T]) ([]job[T], error) {
	found := make([][]job[T], len(p.sectors))
	err := parallel.With(ctx, cursors, len(p.sectors), func(c *sampler.Cursor, i int) error {
		found[i] = find(c, p.sectors[i])
		return nil
	})
	return slices.Concat(found...), err
}

// searchAhead starts a search at once, on the cores that the rules before leave idle, and returns a function that waits for it.
// A rule that asks about sites must wait for its turn.
func searchAhead[T any](ctx context.Context, p *planner, r *lang.Rule, find finder[T]) func() ([]job[T], error) {
	if p.in.Workers == 1 || slices.ContainsFunc([]*lang.Cond{r.Where, r.From, r.Meets}, asksSites) {
		return func() ([]job[T], error) { return search(ctx, p, find) }
	}
	result := sync.OnceValues(func() ([]job[T], error) { return searchWith(ctx, p, p.newCursors(p.in.Workers-1), find) })
	go result() //nolint:errcheck // the rule's turn gets the error
	return result
}

func (p *planner) newCursors(n int) (cursors []sampler.Cursor) {
	for range n {
		cursors = append(cursors, sampler.Cursor{Spot: land.Spot{Land: p.in.Land}})
	}
	return cursors
}

func asksSites(c *lang.Cond) bool {
	return c != nil && (c.Declared == grammar.NearSite || slices.ContainsFunc(c.Parts, asksSites))
}
