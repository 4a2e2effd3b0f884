// Package cluster sorts things into groups, so that each place needs few groups and little that it does not use.
package cluster

import (
	"cmp"
	"math/bits"
	"slices"
)

// Item is something that takes room, and is needed in some places.
type Item struct {
	Area int
	// Places are numbers from 0. There must be at least one.
	Places []int
}

const (
	// mostPlaces and reach bound the work for each item, so that time grows in step with their number.
	mostPlaces = 1024
	reach      = 384
	// mostGroups is how many textures one WebGL batch can bind.
	mostGroups = 16
	// margin is how far below that limit a place starts to count as crowded. Single moves cannot undo every further group.
	margin = 4
	rounds = 12
)

// set has a bit for each place of the sample.
type set [mostPlaces / 64]uint64

func (s *set) add(place int) { s[place/64] |= 1 << (place % 64) }

func (s *set) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// without counts the places that another set lacks.
func (s *set) without(other *set) (n int) {
	for i, word := range s {
		n += bits.OnesCount64(word &^ other[i])
	}
	return n
}

func (s *set) each(visit func(place int)) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 { // clears the lowest bit
			visit(64*i + bits.TrailingZeros64(word))
		}
	}
}

type member struct {
	area  int64
	seen  set
	group int
}

type group struct {
	area int64
	// needs counts the members that each place needs. seen has the places where that is not 0.
	needs [mostPlaces]int32
	seen  set
}

type solver struct {
	members  []member
	groups   []*group
	capacity int64
	// uses counts the groups that each place needs.
	uses [mostPlaces]int
}

// Group returns the items' indexes by group. A group's area is within the capacity, unless it has only one item.
// It fills groups greedily, and then moves single items while that lowers the cost.
func Group(items []Item, places, capacity int) [][]int {
	s := &solver{members: sample(items, places), capacity: int64(capacity)}
	s.fill()
	for range rounds {
		if !s.improve() {
			break
		}
	}
	groups := make([][]int, len(s.groups))
	for i, m := range s.members {
		groups[m.group] = append(groups[m.group], i)
	}
	return slices.DeleteFunc(groups, func(g []int) bool { return len(g) == 0 })
}

// sample takes evenly spaced places if there are too many. An item that is in none of them gets the nearest.
func sample(items []Item, places int) []member {
	step := max((places+mostPlaces-1)/mostPlaces, 1)
	members := make([]member, len(items))
	for i, item := range items {
		m := &members[i]
		m.area = int64(item.Area)
		for _, place := range item.Places {
			if place%step == 0 {
				m.seen.add(place / step)
			}
		}
		if m.seen.count() == 0 {
			m.seen.add(item.Places[0] / step)
		}
	}
	return members
}

// fill starts each group with the item that most places need, and adds those that waste the least beside it.
func (s *solver) fill() {
	counts := make([]int, len(s.members))
	waiting := make([]int, len(s.members))
	for i := range waiting {
		waiting[i] = i
		counts[i] = s.members[i].seen.count()
	}
	slices.SortStableFunc(waiting, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	for len(waiting) > 0 {
		g := &group{}
		s.groups = append(s.groups, g)
		for next := 0; next >= 0; next = s.nearest(g, waiting[:min(len(waiting), reach)]) {
			s.join(&s.members[waiting[next]], len(s.groups)-1)
			waiting = slices.Delete(waiting, next, next+1)
		}
	}
}

// nearest returns the candidate that adds the least waste for its area, or -1. It fills only a third of the group:
// later moves can join small groups, but they cannot split a large one.
func (s *solver) nearest(g *group, candidates []int) int {
	best := -1
	places := g.seen.count()
	var least int64
	for k, i := range candidates {
		m := &s.members[i]
		if g.area+m.area > s.capacity/3 {
			continue
		}
		spare := g.seen.without(&m.seen)
		if spare == places && g.area > s.capacity/16 { // items with no place in common share a group only while it is tiny
			continue
		}
		waste := int64(spare)*m.area + int64(m.seen.without(&g.seen))*g.area
		waste = waste * 1024 / m.area
		if best < 0 || waste < least {
			best = k
			least = waste
		}
	}
	return best
}

func (s *solver) join(m *member, number int) {
	g := s.groups[number]
	m.group = number
	g.area += m.area
	m.seen.each(func(place int) {
		g.needs[place]++
		if g.needs[place] == 1 {
			g.seen.add(place)
			s.uses[place]++
		}
	})
}

func (s *solver) leave(m *member) {
	g := s.groups[m.group]
	g.area -= m.area
	m.seen.each(func(place int) {
		g.needs[place]--
		if g.needs[place] == 0 {
			g.seen[place/64] &^= 1 << (place % 64)
			s.uses[place]--
		}
	})
}

// improve moves each item to the group where it costs the least, and reports whether any moved.
func (s *solver) improve() (moved bool) {
	const nearby = 64
	for i := range s.members {
		m := &s.members[i]
		from := m.group
		s.leave(m)
		var crowded set
		m.seen.each(func(place int) {
			if s.uses[place] >= mostGroups-margin {
				crowded.add(place)
			}
		})
		best := from
		least := s.cost(m, s.groups[from], &crowded)
		for number := max(from-nearby, 0); number < min(from+nearby, len(s.groups)); number++ {
			g := s.groups[number]
			if g.area+m.area > s.capacity {
				continue
			}
			if cost := s.cost(m, g, &crowded); cost < least {
				best = number
				least = cost
			}
		}
		s.join(m, best)
		moved = moved || best != from
	}
	return moved
}

// cost is the area that all places would load in addition if an item joined a group.
// Each further group that a place needs counts as some area too, and as much more if the place is near its limit.
func (s *solver) cost(m *member, g *group, crowded *set) int64 {
	gained := int64(m.seen.without(&g.seen))
	loaded := m.area*int64(g.seen.count()) + gained*(g.area+m.area)
	return loaded + gained*s.capacity/16 + int64(crowded.without(&g.seen))*s.capacity*4
}
