package land

import (
	"image"
	"slices"
	"sort"

	"github.com/propmaster/propmaster/dress/internal/lang"
)

// distance returns how many tiles away an amount's thing is, kept between its Lo and Hi.
// Most spots are far from it, so the widest ring is tested first. A binary search then finds the narrowest that holds.
func (s *Spot) distance(a *lang.Amount) int {
	last := len(a.Rings) - 1
	if !s.Holds(a.Rings[last]) {
		return a.Hi
	}
	return a.Lo + sort.Search(last, func(i int) bool { return s.Holds(a.Rings[i]) })
}

// EvenAmount returns an amount that follows a distance, if a quick test shows it to be the same on all of some tiles.
func (l *Land) EvenAmount(a *lang.Amount, tiles image.Rectangle) (amount int64, even bool) {
	if a.Distance == nil {
		return 0, false
	}
	if !l.May(a.Distance, tiles) {
		return a.To, true
	}
	isAllOver := func(c *lang.Cond) bool {
		return c.Key == l.terrainKey && c.Sides == nil && len(c.Allowed) <= 64 && l.Terrain.Classes(tiles)&^c.Classes == 0
	}
	return a.From, slices.ContainsFunc(a.Distance.Parts, isAllOver)
}
