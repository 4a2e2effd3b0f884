package land

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
)

// HasRemovals reports whether something is removed by hand in the regions of some tiles.
func (l *Land) HasRemovals(tiles image.Rectangle) bool {
	return len(l.Removals) > 0 && l.anyRegion(tiles, func(r *region, _ image.Point) bool { return len(r.removals) > 0 })
}

// Removed reports whether a prop on some tiles is removed by hand.
func (l *Land) Removed(prop int, tiles image.Rectangle) bool {
	return len(l.Removals) > 0 && l.anyRegion(tiles, func(r *region, _ image.Point) bool {
		return slices.ContainsFunc(r.removals, func(removal lang.Removal) bool {
			return removal.At.In(tiles) && (removal.Props == nil || slices.ContainsFunc(removal.Props, func(p *lang.Prop) bool { return p.Index == prop }))
		})
	})
}

// Reach returns the tiles that the statics of the region at a corner can cover.
func Reach(corner image.Point) image.Rectangle {
	return image.Rectangle{corner, corner.Add(image.Pt(2, 2).Mul(statics.RegionSize))}
}
