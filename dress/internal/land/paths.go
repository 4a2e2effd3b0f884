package land

import (
	"image"
	"math/bits"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

// PathSet is the tiles of the paths of some kinds.
type PathSet struct {
	land  *Land
	kinds []lang.Word
}

// PathsOf returns the paths of some kinds, which may be any.
func (l *Land) PathsOf(kinds []lang.Word) PathSet { return PathSet{l, kinds} }

func (s PathSet) includes(p *plane) bool {
	return p.tile == Path && lang.Accepts(s.kinds, requests.Fold(p.key.Values[p.kind]))
}

// Has reports whether a tile of the map is on one of the paths.
func (s PathSet) Has(at image.Point) bool { return s.land.covers(at, s.includes) }

// IsPath reports whether a tile is on the map, and on a path of any kind.
func (l *Land) IsPath(at image.Point) bool {
	return at.In(l.Bounds) && l.covers(at, func(p *plane) bool { return p.tile&Path != 0 })
}

// Nearest returns the paths' nearest tile within a distance. Of several, it takes the first by row.
func (s PathSet) Nearest(from image.Point, within int) (nearest image.Point, found bool) {
	least := within*within + 1
	s.land.eachRegion(world.Disc{At: from, Radius: within}.Bounds(), func(r *region, corner image.Point) {
		for _, p := range r.planes {
			if !s.includes(p) {
				continue
			}
			for y, row := range &p.rows {
				for ; row != 0; row &= row - 1 { // this clears the lowest set bit
					at := corner.Add(image.Pt(bits.TrailingZeros64(row), y))
					if away := LengthSquared(at.Sub(from)); away < least || away == least && found && ByRows(at, nearest) < 0 {
						nearest = at
						least = away
						found = true
					}
				}
			}
		}
	})
	return nearest, found
}
