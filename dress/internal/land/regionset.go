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

// List returns the regions in order.
func (s *RegionSet) List() (indexes []int) {
	for i, word := range s.words {
		for ; word != 0; word &= word - 1 {
			indexes = append(indexes, i*64+bits.TrailingZeros64(word))
		}
	}
	return indexes
}
