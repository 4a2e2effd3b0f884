package land

import (
	"image"
	"slices"
	"sync/atomic"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
)

type removal struct {
	lang.Removal
	met atomic.Bool
}

// HasRemovals reports whether something is removed by hand in the regions of some tiles.
func (l *Land) HasRemovals(tiles image.Rectangle) bool {
	return len(l.Removals) > 0 && l.anyRegion(tiles, func(r *region, _ image.Point) bool { return len(r.removals) > 0 })
}

// Removed reports whether a prop on some tiles is removed by hand. The removal is then no longer idle.
func (l *Land) Removed(prop int, tiles image.Rectangle) bool {
	return l.findRemovals(prop, tiles, func(edit *removal) { edit.met.Store(true) })
}

// WouldRemove is Removed for a prop that may not be placed after all.
func (l *Land) WouldRemove(prop int, tiles image.Rectangle) bool {
	return l.findRemovals(prop, tiles, func(*removal) {})
}

func (l *Land) findRemovals(prop int, tiles image.Rectangle, visit func(*removal)) (removed bool) {
	if len(l.Removals) == 0 {
		return false
	}
	l.eachRegion(tiles, func(r *region, _ image.Point) {
		for _, edit := range r.removals {
			if edit.At.In(tiles) && (edit.Props == nil || slices.ContainsFunc(edit.Props, func(p *lang.Prop) bool { return p.Index == prop })) {
				removed = true
				visit(edit)
			}
		}
	})
	return removed
}

// IdleRemovals returns the removals that have found nothing to remove so far.
func (l *Land) IdleRemovals() (idle []*world.Removal) {
	for i := range l.removals {
		if !l.removals[i].met.Load() {
			idle = append(idle, l.removals[i].Removal.Removal)
		}
	}
	return idle
}

// Reach returns the tiles that the statics of the region at a corner can cover.
func Reach(corner image.Point) image.Rectangle {
	return image.Rectangle{corner, corner.Add(image.Pt(2, 2).Mul(statics.RegionSize))}
}
