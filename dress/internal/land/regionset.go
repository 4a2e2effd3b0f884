package land

import (
	"image"
	"math/bits"

	"github.com/propmaster/propmaster/dress/statics"
)

// RegionBounds returns the tiles of the region that has an index.
func (l *Land) RegionBounds(index int) image.Rectangle {
	corner := image.Pt(index%l.wide, index/l.wide).Mul(regionSize)
	return RectAt(corner, regionSize, regionSize).Intersect(l.Bounds)
}

// RegionSet is a set of a world's regions, by index.
type RegionSet struct {
	land  *Land
	words []uint64
}

// NewRegionSet returns an empty set.
func (l *Land) NewRegionSet() *RegionSet { return &RegionSet{l, make([]uint64, (l.Regions()+63)/64)} }

// Has reports whether a region is in the set.
func (s *RegionSet) Has(index int) bool { return s.words[index/64]>>(index%64)&1 != 0 }

// Add adds the regions that hold some tiles.
func (s *RegionSet) Add(tiles image.Rectangle) {
	for region := range Points(statics.RegionsOf(tiles.Intersect(s.land.Bounds))) {
		index := region.Y*s.land.wide + region.X
		s.words[index/64] |= 1 << (index % 64)
	}
}

// AddAround adds the regions within a distance of each of some places.
func (s *RegionSet) AddAround(places []image.Rectangle, distance int) {
	for _, tiles := range places {
		s.Add(tiles.Inset(-distance))
	}
}

// Overlaps reports whether one of the regions that hold some tiles is in the set.
func (s *RegionSet) Overlaps(tiles image.Rectangle) bool {
	for region := range Points(statics.RegionsOf(tiles.Intersect(s.land.Bounds))) {
		if s.Has(region.Y*s.land.wide + region.X) {
			return true
		}
	}
	return false
}

// Rectangles returns the tiles of the set's regions in an area of whole regions.
// It joins the regions of a row into runs, and each run to one of the same columns above it.
func (s *RegionSet) Rectangles(area image.Rectangle) (list []image.Rectangle) {
	regions := statics.RegionsOf(area)
	for y := regions.Min.Y; y < regions.Max.Y; y++ {
		for x := regions.Min.X; x < regions.Max.X; x++ {
			var run image.Rectangle
			for ; x < regions.Max.X && s.Has(y*s.land.wide+x); x++ {
				run = run.Union(s.land.RegionBounds(y*s.land.wide + x))
			}
			if !run.Empty() {
				list = joinBelow(list, run)
			}
		}
	}
	return list
}

func joinBelow(list []image.Rectangle, run image.Rectangle) []image.Rectangle {
	for i, above := range list {
		if above.Min.X == run.Min.X && above.Max.X == run.Max.X && above.Max.Y == run.Min.Y {
			list[i].Max.Y = run.Max.Y
			return list
		}
	}
	return append(list, run)
}

// List returns the regions in order.
func (s *RegionSet) List() (indexes []int) {
	for i, word := range s.words {
		for ; word != 0; word &= word - 1 {
			indexes = append(indexes, i*64+bits.TrailingZeros64(word))
		}
	}
	return indexes
}
