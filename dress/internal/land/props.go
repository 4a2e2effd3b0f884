package land

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
)

// Bits has a bit for each tile of a region: bit x of row y.
type Bits [regionSize]uint64

// TileSet is some tiles of the map, by the corner of their region.
type TileSet map[image.Point]*Bits

// Add marks some tiles.
func (t TileSet) Add(tiles image.Rectangle) {
	for region := range Points(statics.RegionsOf(tiles)) {
		corner := region.Mul(regionSize)
		bits := t[corner]
		if bits == nil {
			bits = new(Bits)
			t[corner] = bits
		}
		part, columns := within(tiles, corner)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			bits[y] |= columns
		}
	}
}

// Has reports whether a tile is marked.
func (t TileSet) Has(at image.Point) bool {
	corner := RoundOut(TileAt(at), regionSize).Min
	bits := t[corner]
	return bits != nil && bits[at.Y-corner.Y]>>(at.X-corner.X)&1 != 0
}

// PropFinder knows where the lone scattered props stand.
type PropFinder interface {
	// Find returns the tiles that a set's props cover in the region at a corner. It may return nil if there are none.
	Find(set *lang.PropSet, corner image.Point) *Bits
}

func (l *Land) indexProps(sets []*lang.PropSet) {
	l.PropSets = sets
	for _, set := range sets {
		l.standing = append(l.standing, TileSet{})
		for _, tiles := range set.ByHand {
			l.AddProp(set, tiles)
		}
	}
}

// AddProp lets later rules ask for nearness to one of a set's props.
func (l *Land) AddProp(set *lang.PropSet, tiles image.Rectangle) {
	l.standing[set.Index].Add(tiles.Intersect(l.Bounds))
}

// eachPropRegion visits the bits that a set has in the regions of some tiles, until the visit returns true.
func (s *Spot) eachPropRegion(set *lang.PropSet, tiles image.Rectangle, visit func(*Bits, image.Point) bool) bool {
	scattered := s.Scattered
	if scattered == nil {
		scattered = s.Land.Scattered
	}
	return s.Land.anyRegion(tiles, func(_ *region, corner image.Point) bool {
		if bits := s.Land.standing[set.Index][corner]; bits != nil && visit(bits, corner) {
			return true
		}
		if !set.Scattered {
			return false
		}
		bits := scattered.Find(set, corner)
		return bits != nil && visit(bits, corner)
	})
}

func (s *Spot) nearProp(set *lang.PropSet, d world.Disc) bool {
	return s.eachPropRegion(set, d.Bounds(), func(bits *Bits, corner image.Point) bool { return bits.touches(d, corner) })
}

// PropsIn returns the tiles of a rectangle that a set's props cover, row by row.
func (s *Spot) PropsIn(set *lang.PropSet, tiles image.Rectangle) (covered []image.Point) {
	s.eachPropRegion(set, tiles, func(bits *Bits, corner image.Point) bool {
		part, _ := within(tiles, corner)
		for at := range Points(part) {
			if bits[at.Y]>>at.X&1 != 0 {
				covered = append(covered, corner.Add(at))
			}
		}
		return false
	})
	slices.SortFunc(covered, ByRows)
	return slices.Compact(covered)
}

func (l *Land) mayHaveProp(set *lang.PropSet, tiles image.Rectangle) bool {
	return set.Scattered || l.anyRegion(tiles, func(_ *region, corner image.Point) bool { return l.standing[set.Index][corner] != nil })
}
