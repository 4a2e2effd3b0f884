package land

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
)

func (l *Land) indexAreas() {
	key := l.Vocabulary.Areas
	for _, a := range l.Areas {
		like := &plane{key: key, kind: key.Index(a.Name)}
		for _, tiles := range a.Tiles {
			l.mark(tiles, like)
		}
	}
}

// seeksOutside reports whether a condition looks for the tiles that are in none of some areas.
func (l *Land) seeksOutside(c *lang.Cond) bool { return c.Outside && c.Key == l.Vocabulary.Areas }

// nearOutside reports whether a disc has a tile of the map that is in none of a condition's areas.
func (l *Land) nearOutside(c *lang.Cond, d world.Disc) bool {
	return l.anyRegion(d.Bounds(), func(r *region, corner image.Point) bool {
		var outside Bits
		part, columns := within(d.Bounds().Intersect(l.Bounds), corner)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			outside[y] = columns
		}
		for _, p := range r.planes {
			for y := part.Min.Y; y < part.Max.Y && p.soughtBy(c); y++ {
				outside[y] &^= p.rows[y]
			}
		}
		return outside.touches(d, corner)
	})
}

// AreasAt returns the names of the areas that hold a tile of the map.
func (l *Land) AreasAt(at image.Point) (names []string) {
	for _, p := range l.regions[l.RegionIndex(at)].planes {
		if p.key == l.Vocabulary.Areas && p.has(at) {
			names = append(names, p.key.Values[p.kind])
		}
	}
	return names
}
