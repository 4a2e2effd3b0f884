package fill

import (
	"cmp"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/statics"
)

// thin drops lone non-blockers from a region until it is within the budget, lowest priority first.
func (f *Filler) thin(list []statics.Static) []statics.Static {
	if f.budget == 0 || len(list) <= f.budget {
		return list
	}
	type candidate struct {
		rule *rule
		roll dice.Die
		i    int
	}
	over := -f.budget * statics.FullCost
	var candidates []candidate
	for i := range list {
		st := &list[i]
		over += st.Cost()
		if st.Flags&(statics.Blocks|statics.Spared) == 0 {
			at, _ := slices.BinarySearchFunc(f.rules, int(st.Rule), func(r *rule, index int) int { return r.Index - index })
			candidates = append(candidates, candidate{f.rules[at], f.rules[at].Die.For("budget").At(int(st.X), int(st.Y)), i})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(a.rule.Priority-b.rule.Priority, cmp.Compare(a.roll, b.roll)) })
	for ; over > 0 && len(candidates) > 0; candidates = candidates[1:] {
		st := &list[candidates[0].i]
		f.takeBack(st, land.OverBudget)
		over -= st.Cost()
		st.W = 0
	}
	return slices.DeleteFunc(list, func(st statics.Static) bool { return st.W == 0 })
}

// removeByHand drops from a region's scattered props those that the world's overrides remove.
func (f *Filler) removeByHand(corner image.Point, list []statics.Static) []statics.Static {
	if !f.land.HasRemovals(land.Reach(corner)) {
		return list
	}
	return slices.DeleteFunc(list, func(st statics.Static) bool {
		removed := f.land.Removed(int(st.Prop), st.Bounds())
		if removed {
			f.takeBack(&st, land.RemovedByHand)
		}
		return removed
	})
}

// takeBack records that a prop which had been placed is not, after all.
func (f *Filler) takeBack(st *statics.Static, reason land.Reason) {
	f.recount(int(st.Rule), st.Bounds().Min, reason)
	if f.Watch != nil && f.Watch.At.In(st.Bounds()) {
		f.Watch.Reasons[int(st.Rule)] = reason
	}
}

// sorter is a stable radix sort by tile: a counting sort by column, and then one by row.
type sorter struct {
	byColumn []int32
	sorted   []statics.Static
}

func (s *sorter) sort(list []statics.Static) []statics.Static {
	const side = statics.RegionSize
	var columns, rows [side + 1]int32
	for i := range list {
		columns[list[i].X&(side-1)+1]++
		rows[list[i].Y&(side-1)+1]++
	}
	for i := range side {
		columns[i+1] += columns[i]
		rows[i+1] += rows[i]
	}
	s.byColumn = slices.Grow(s.byColumn[:0], len(list))[:len(list)]
	s.sorted = slices.Grow(s.sorted[:0], len(list))[:len(list)]
	for i := range list {
		next := &columns[list[i].X&(side-1)]
		s.byColumn[*next] = int32(i)
		*next++
	}
	for _, i := range s.byColumn {
		next := &rows[list[i].Y&(side-1)]
		s.sorted[*next] = list[i]
		*next++
	}
	return s.sorted
}
