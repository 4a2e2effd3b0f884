package plan

import (
	"cmp"
	"context"
	"image"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/dress/internal/sector"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/internal/parallel"
)

// job is a spot that meets a rule's conditions. T is what else its verb needs to know of it.
type job[T any] struct {
	at      image.Point
	feature *world.Feature
	// reserve is set if the spot is only for at_least to fall back on.
	reserve bool
	detail  T
}

// doer does one job. It is called on several goroutines, and may be called again for the same job.
// So it must change nothing but the planner that it is given.
type doer[T any] func(p *planner, j *job[T], d dice.Die)

// finder returns exactly those of a rule's jobs that lie in an area of whole regions. It reads the world, and not the plan.
type finder[T any] func(c *sampler.Cursor, area image.Rectangle) []job[T]

// workload is the jobs of one rule.
type workload[T any] struct {
	rule *lang.Rule
	do   doer[T]
	// byRegion has the jobs that are known so far, each list in order of place.
	byRegion map[int][]job[T]
	// find gives the jobs of the other regions. It is nil once all are known.
	find finder[T]
	// withReserves, if set, lists the jobs again with those that only at_least needs. It is seldom called.
	withReserves func() []job[T]
}

// run does the jobs whose chance comes up, and then as many of the others as at_least needs.
// The result is that of doing them one by one in order of place, and the list is left in that order.
func run[T any](ctx context.Context, p *planner, r *lang.Rule, jobs []job[T], do doer[T]) error {
	return listed(p, r, jobs, do).run(ctx, p)
}

func listed[T any](p *planner, r *lang.Rule, jobs []job[T], do doer[T]) *workload[T] {
	w := &workload[T]{rule: r, do: do, byRegion: map[int][]job[T]{}}
	sortJobs(p, jobs)
	w.add(p, jobs)
	return w
}

// runFound is run for jobs that must be searched for. It searches only where the last plan's results cannot be used.
func runFound[T any](ctx context.Context, p *planner, r *lang.Rule, find finder[T], do doer[T]) error {
	w := &workload[T]{rule: r, do: do, byRegion: map[int][]job[T]{}, find: find}
	return w.run(ctx, p)
}

// byPlace is the order of jobs: by region, and then by row.
func (p *Plan) byPlace(a, b image.Point) int {
	return cmp.Or(p.land.RegionIndex(a)-p.land.RegionIndex(b), land.ByRows(a, b))
}

// sortJobs is a stable sort by place. It sorts small keys, which is far faster than to move the jobs at each step.
func sortJobs[T any](p *planner, jobs []job[T]) {
	const tileBits, indexBits = 6, 31
	keys := make([]uint64, len(jobs))
	for i, j := range jobs {
		const inRegion = 1<<tileBits - 1
		place := (p.land.RegionIndex(j.at)<<tileBits|j.at.Y&inRegion)<<tileBits | j.at.X&inRegion
		keys[i] = uint64(place)<<indexBits | uint64(i)
	}
	slices.Sort(keys)
	unsorted := slices.Clone(jobs)
	for i, key := range keys {
		jobs[i] = unsorted[key&(1<<indexBits-1)]
	}
}

// add takes all the jobs of some regions, in order of place.
func (w *workload[T]) add(p *planner, jobs []job[T]) {
	for len(jobs) > 0 {
		region := p.land.RegionIndex(jobs[0].at)
		end := 1
		for end < len(jobs) && p.land.RegionIndex(jobs[end].at) == region {
			end++
		}
		w.byRegion[region] = jobs[:end]
		jobs = jobs[end:]
	}
}

// search finds the jobs of some areas, on all the workers.
func (w *workload[T]) search(ctx context.Context, p *planner, areas []image.Rectangle) error {
	found := make([][]job[T], len(areas))
	err := parallel.With(ctx, p.workers, len(areas), func(worker *planner, i int) error {
		found[i] = w.find(&worker.cursor, areas[i])
		sortJobs(p, found[i])
		return nil
	})
	for _, jobs := range found {
		w.add(p, jobs)
	}
	return err
}

func (w *workload[T]) searchAll(ctx context.Context, p *planner) error {
	if w.find == nil {
		return nil
	}
	err := w.search(ctx, p, sector.All(p.land.Bounds))
	w.find = nil
	return err
}

// searchRegions makes the jobs of some regions known.
func (w *workload[T]) searchRegions(ctx context.Context, p *planner, regions []int) error {
	const fewest = 8 // a search of over an eighth of the world goes faster by sectors
	if w.find == nil || len(regions) > p.land.Regions()/fewest {
		return w.searchAll(ctx, p)
	}
	var areas []image.Rectangle
	for _, region := range regions {
		if w.byRegion[region] == nil {
			areas = append(areas, p.land.RegionBounds(region))
		}
	}
	return w.search(ctx, p, areas)
}

func (w *workload[T]) regions() []int { return slices.Sorted(maps.Keys(w.byRegion)) }

func (w *workload[T]) run(ctx context.Context, p *planner) error {
	r := w.rule
	p.endSerialStep(r)
	runAll := w.runSideBySide
	if p.needsOrder(r) {
		runAll = w.runInOrder
	}
	qualified, err := runAll(ctx, p)
	p.Outcomes[r.Index].Qualified = qualified
	if err != nil || p.placed(r) >= r.AtLeast {
		return err
	}
	return w.makeUp(ctx, p)
}

// needsOrder reports whether a rule's jobs depend on each other by more than the tiles that they read.
// The main planner then does them all, at every bake.
func (p *planner) needsOrder(r *lang.Rule) bool {
	return r.AtMost > 0 || r.Verb == grammar.At && p.Prints[r.Index].AsksSites
}

func (w *workload[T]) runInOrder(ctx context.Context, p *planner) (qualified bool, err error) {
	if err := w.searchAll(ctx, p); err != nil {
		return false, err
	}
	if w.rule.AtMost > 0 {
		return len(w.byRegion) > 0, w.doByRank(ctx, p)
	}
	return len(w.byRegion) > 0, w.doRegions(ctx, p, w.regions())
}

// doRegions does the jobs of some regions whose chance comes up.
func (w *workload[T]) doRegions(ctx context.Context, p *planner, regions []int) error {
	die := p.die(w.rule)
	for _, region := range regions {
		if err := ctx.Err(); err != nil {
			return err
		}
		jobs := w.byRegion[region]
		for i := range jobs {
			j := &jobs[i]
			if j.reserve {
				continue
			}
			d := die.At(j.at.X, j.at.Y)
			hits := d.Hits(w.rule.Chance)
			p.job = j.at
			p.noteJob(!hits)
			if hits {
				w.do(p, j, d)
			}
		}
	}
	return nil
}

// makeUp does the jobs that were skipped, in a random order, until the rule has its at_least.
func (w *workload[T]) makeUp(ctx context.Context, p *planner) error {
	r := w.rule
	if w.withReserves != nil {
		w = listed(p, r, w.withReserves(), w.do)
		p.Outcomes[r.Index].Qualified = len(w.byRegion) > 0
	}
	if w.find != nil && r.Chance >= dice.One {
		return nil // a search gives no reserves, so nothing was skipped
	}
	if err := w.searchAll(ctx, p); err != nil {
		return err
	}
	die := p.die(r)
	dieOf := func(j *job[T]) dice.Die { return die.At(j.at.X, j.at.Y) }
	var skipped []*job[T]
	for _, region := range w.regions() {
		for i := range w.byRegion[region] {
			if j := &w.byRegion[region][i]; j.reserve || !dieOf(j).Hits(r.Chance) {
				skipped = append(skipped, j)
			}
		}
	}
	slices.SortStableFunc(skipped, func(a, b *job[T]) int { return cmp.Compare(dieOf(a), dieOf(b)) })
	for i := 0; i < len(skipped) && p.placed(r) < r.AtLeast; i++ {
		if r.Verb == grammar.Compose {
			p.endSerialStep(r) // it reads the ledger, which must have the groups so far
		}
		w.do(p, skipped[i], dieOf(skipped[i]))
	}
	return nil
}
