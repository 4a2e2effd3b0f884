package plan

import (
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/flat"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/parallel"
)

// runSideBySide does a rule's jobs on all the workers, by optimistic concurrency. Jobs that lie close together form a task,
// and each task sees only what earlier steps did. If one task turns out to have read what another changed, the two are joined
// and done again. When no such pair is left, the result is that of doing all the jobs in order.
//
// A task of the last plan is kept if nothing that it read has changed.
func (w *workload[T]) runSideBySide(ctx context.Context, p *planner) (qualified bool, err error) {
	now, last := p.beginStep(w.rule, sideBySide)
	tasks, open, err := w.keepTasks(ctx, p, now, last)
	groups := w.gather(p, open)
	for err == nil && len(groups) > 0 {
		var done []*task
		done, err = w.doGroups(ctx, p, groups)
		if err != nil {
			break
		}
		tasks, groups = joinRivals(append(tasks, done...))
		err = w.searchRegions(ctx, p, slices.Concat(groups...))
	}
	if err != nil {
		return false, err
	}
	slices.SortFunc(tasks, func(a, b *task) int { return a.Sources[0].Region - b.Sources[0].Region })
	p.takeOver(tasks)
	p.endStep(now, last, tasks)
	return len(tasks) > 0, nil
}

// keepTasks returns the last plan's tasks that are still right, and the regions whose jobs are in none of them, in order.
func (w *workload[T]) keepTasks(ctx context.Context, p *planner, now, last *step) (kept []*task, open []int, err error) {
	now.Listed = w.find == nil
	looksForProps := w.rule.Sets != nil || w.rule.Late() // no task records which props it saw
	if last == nil || looksForProps || last.Print != now.Print || last.Listed != now.Listed {
		err = w.searchAll(ctx, p)
		return nil, w.regions(), err
	}
	stale := p.staleRegions(w.rule)
	unknown := stale.List()
	taken := make(map[int]bool, len(last.Tasks))
	isValid := collect(p, last.Tasks, func(p *planner, t *task, found []bool) []bool {
		return append(found, p.isUntouched(t, stale) && (!now.Listed || w.hasSameJobs(p, t)))
	})
	for i, t := range last.Tasks {
		valid := isValid[i]
		if valid {
			kept = append(kept, t)
		}
		for _, s := range t.Sources {
			taken[s.Region] = valid
			switch {
			case valid || stale.Has(s.Region):
			case s.Found.Count > 0:
				w.byRegion[s.Region] = unpackFound[T](s.Found, p.land.RegionBounds(s.Region).Min)
			default:
				unknown = append(unknown, s.Region)
			}
		}
	}
	err = w.searchRegions(ctx, p, unknown)
	return kept, slices.DeleteFunc(w.regions(), func(region int) bool { return taken[region] }), err
}

func (w *workload[T]) hasSameJobs(p *planner, t *task) bool {
	return !slices.ContainsFunc(t.Sources, func(s source) bool { return s.Jobs != p.hasher.Of(w.byRegion[s.Region]) })
}

// usualReach is how far most jobs reach from their tile. It decides only how often tasks must be done again.
const usualReach = 16

// gather makes the first guess at the tasks. It joins each region to those that its jobs are likely to reach into.
func (w *workload[T]) gather(p *planner, regions []int) [][]int {
	parents := singles(len(regions))
	for i, region := range regions {
		var box image.Rectangle
		for _, j := range w.byRegion[region] {
			if !j.reserve {
				box = box.Union(land.TileAt(j.at))
			}
		}
		if box.Empty() {
			continue
		}
		for near := range land.Points(statics.RegionsOf(box.Inset(-usualReach).Intersect(p.land.Bounds))) {
			if k, found := slices.BinarySearch(regions, p.land.RegionIndex(near.Mul(statics.RegionSize))); found {
				unite(parents, i, k)
			}
		}
	}
	groups := setsOf(parents)
	for _, group := range groups {
		for i := range group {
			group[i] = regions[group[i]]
		}
	}
	return groups
}

// doGroups does one task for each group of regions. The largest start first, so that the workers end together.
func (w *workload[T]) doGroups(ctx context.Context, p *planner, groups [][]int) ([]*task, error) {
	slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })
	tasks := make([]*task, len(groups))
	listed := p.Memory.Steps[len(p.Memory.Steps)-1].Listed
	isPlain := !listed && flat.IsPlain[T]()
	err := parallel.With(ctx, p.workers, len(groups), func(worker *planner, i int) error {
		clear(worker.groups)
		err := w.doRegions(ctx, worker, groups[i])
		t := worker.closeTask(w.rule)
		t.Sources = make([]source, len(groups[i]))
		for k, region := range groups[i] {
			t.Sources[k].Region = region
			if listed {
				t.Sources[k].Jobs = worker.hasher.Of(w.byRegion[region])
			} else if isPlain {
				t.Sources[k].Found = packFound(w.byRegion[region])
			}
		}
		tasks[i] = t
		return err
	})
	return tasks, err
}

// joinRivals returns the tasks that met no other, and the regions of each set of tasks that did.
// Two tasks meet if one read a chunk that the other changed, or if both changed one region, whose statics have an order.
func joinRivals(tasks []*task) (alone []*task, groups [][]int) {
	type writer struct {
		task   int
		chunks uint64
	}
	parents := singles(len(tasks))
	writers := make(map[int32]writer, len(tasks))
	for i, t := range tasks {
		for k := range t.Effects {
			e := &t.Effects[k]
			other, shared := writers[e.Region]
			if shared {
				unite(parents, i, other.task)
			}
			writers[e.Region] = writer{i, other.chunks | e.Chunks}
		}
	}
	for i, t := range tasks {
		for _, read := range t.Reads {
			if other := writers[read.Region]; other.chunks&read.Chunks != 0 {
				unite(parents, i, other.task)
			}
		}
	}
	for _, set := range setsOf(parents) {
		if len(set) == 1 {
			alone = append(alone, tasks[set[0]])
			continue
		}
		var regions []int
		for _, i := range set {
			for _, s := range tasks[i].Sources {
				regions = append(regions, s.Region)
			}
		}
		slices.Sort(regions)
		groups = append(groups, regions)
	}
	return alone, groups
}

// singles returns a union-find in which each entry is a set by itself.
func singles(n int) []int32 {
	parents := make([]int32, n)
	for i := range parents {
		parents[i] = int32(i)
	}
	return parents
}

// unite joins two sets of a union-find. The lowest entry of a set is its root.
func unite(parents []int32, a, b int) {
	first := root(parents, int32(a))
	second := root(parents, int32(b))
	parents[max(first, second)] = min(first, second)
}

// setsOf lists the entries of each set, in order.
func setsOf(parents []int32) (sets [][]int) {
	places := make([]int, len(parents))
	for i := range parents {
		first := root(parents, int32(i))
		if int(first) == i {
			places[i] = len(sets)
			sets = append(sets, nil)
		}
		sets[places[first]] = append(sets[places[first]], i)
	}
	return sets
}
