package land

import (
	"image"
	"math/bits"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
)

func (s *Spot) near(c *lang.Cond) bool {
	disc := world.Disc{At: s.Point, Radius: c.Within}
	if c.Props != nil {
		return s.nearProp(c.Props, disc)
	}
	if s.Land.seeksOutside(c) {
		return s.Land.nearOutside(c, disc)
	}
	if c.Key == s.Land.terrainKey {
		return s.nearTerrain(c, disc, disc.Bounds().Intersect(s.Land.Bounds))
	}
	return s.Land.anyRegion(disc.Bounds(), func(r *region, corner image.Point) bool {
		return slices.ContainsFunc(r.planes, func(p *plane) bool { return p.soughtBy(c) && p.rows.touches(disc, corner) })
	})
}

// beside reports whether the spot lies straight on one of a condition's sides of the thing.
func (s *Spot) beside(c *lang.Cond) bool {
	there := *s
	for _, side := range c.Sides {
		for away := 1; away <= c.Within; away++ {
			at := s.Sub(Steps[side].Mul(away))
			if !at.In(s.Land.Bounds) {
				break
			}
			there.Point = at
			if there.Holds(c.On) {
				return true
			}
		}
	}
	return false
}

func (p *plane) soughtBy(c *lang.Cond) bool {
	if c.Declared == grammar.NearSolid {
		return isSolid(p)
	}
	return p.key == c.Key && c.Allowed[p.kind]
}

// touches reports whether the bits have a tile in a disc. In each row it tests only two tiles: the nearest set bit
// to the right of the centre (by counting trailing zeros), and the nearest to the left (by the bit length).
func (b *Bits) touches(d world.Disc, corner image.Point) bool {
	part, columns := within(d.Bounds(), corner)
	x := min(max(d.At.X-corner.X, 0), regionSize-1)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := b[y] & columns
		if right := row >> x; right != 0 && d.Contains(corner.Add(image.Pt(x+bits.TrailingZeros64(right), y))) {
			return true
		}
		if left := row & (1<<x - 1); left != 0 && d.Contains(corner.Add(image.Pt(bits.Len64(left)-1, y))) {
			return true
		}
	}
	return false
}

// nearTerrain reports whether the part of a disc in a rectangle has one of the condition's terrains.
// It halves a large rectangle, as a k-d tree does, until the terrain's summary rules a half out or it is small enough to scan.
func (s *Spot) nearTerrain(c *lang.Cond, d world.Disc, r image.Rectangle) bool {
	const small = 12
	if max(r.Dx(), r.Dy()) <= small {
		if w := s.Window; w != nil && r.In(w.Rect) {
			return w.hasTerrain(c.Allowed, d, r)
		}
		return s.Land.hasTerrain(c.Allowed, d, r)
	}
	nearest := Clamp(d.At, r)
	if !d.Contains(nearest) || s.Land.Terrain.Classes(r)&c.Classes == 0 {
		return false
	}
	first, second := halves(r)
	return s.nearTerrain(c, d, first) || s.nearTerrain(c, d, second)
}

// halves cuts a rectangle across its longer side.
func halves(r image.Rectangle) (first, second image.Rectangle) {
	first = r
	second = r
	if r.Dx() > r.Dy() {
		first.Max.X = r.Min.X + r.Dx()/2
		second.Min.X = first.Max.X
	} else {
		first.Max.Y = r.Min.Y + r.Dy()/2
		second.Min.Y = first.Max.Y
	}
	return first, second
}

// hasTerrain scans the part of a disc in a rectangle for an allowed terrain.
func (l *Land) hasTerrain(allowed []bool, d world.Disc, r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if allowed[l.Terrain.At(x, y)] && d.Contains(image.Pt(x, y)) {
				return true
			}
		}
	}
	return false
}

// hasTerrain is the faster Land.hasTerrain for a rectangle that lies in the window.
func (w *Window) hasTerrain(allowed []bool, d world.Disc, r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		start := (y-w.Rect.Min.Y)*w.Rect.Dx() + r.Min.X - w.Rect.Min.X
		for i, class := range w.Terrain[start:][:r.Dx()] {
			if allowed[class] && d.Contains(image.Pt(r.Min.X+i, y)) {
				return true
			}
		}
	}
	return false
}

// May reports whether a condition might hold somewhere in a rectangle, with no feature being dressed.
// A yes may be wrong, but a no never is. So a caller can skip whole blocks without changing any result.
func (l *Land) May(c *lang.Cond, r image.Rectangle) bool {
	if c == nil {
		return true
	}
	switch c.Op {
	case lang.All, lang.Any:
		// One part decides the whole: a true one for Any, and a false one for All.
		decisive := c.Op == lang.Any
		for _, part := range c.Parts {
			if l.May(part, r) == decisive {
				return decisive
			}
		}
		return !decisive
	case lang.Not:
		inner := c.Parts[0]
		return inner.Op != lang.Is || inner.Key.Layer == nil || len(inner.Allowed) > 64 || inner.Key.Layer.Classes(r)&^inner.Classes != 0
	}
	if c.Props != nil {
		return l.mayHaveProp(c.Props, r.Inset(-c.Within))
	}
	if l.seeksOutside(c) {
		return true
	}
	if own := ownTest(c); own != nil {
		return own.may(l, c, r)
	}
	if c.Key != nil && c.Key.Layer != nil {
		return c.Declared == grammar.Slope || c.Key.Layer.Classes(r.Inset(-c.Within))&c.Classes != 0
	}
	if c.Op == lang.Near || c.Name == grammar.Path.Name {
		return l.coversAny(r.Inset(-c.Within), func(p *plane) bool { return p.soughtBy(c) })
	}
	return l.hasSettlement(r) // with no feature being dressed, only a settlement gives any other key a value
}

// coversAny reports whether some tile of a rectangle is on one of the wanted planes.
func (l *Land) coversAny(tiles image.Rectangle, wanted func(*plane) bool) bool {
	return l.anyRegion(tiles, func(r *region, corner image.Point) bool {
		part, columns := within(tiles, corner)
		inColumns := func(row uint64) bool { return row&columns != 0 }
		return slices.ContainsFunc(r.planes, func(p *plane) bool {
			return wanted(p) && slices.ContainsFunc(p.rows[part.Min.Y:part.Max.Y], inColumns)
		})
	})
}

// hasSettlement reports whether the square around some settlement reaches into a rectangle.
func (l *Land) hasSettlement(tiles image.Rectangle) bool {
	return l.anyRegion(tiles, func(r *region, _ image.Point) bool {
		return slices.ContainsFunc(r.settlements, func(town *world.Settlement) bool { return town.Bounds().Overlaps(tiles) })
	})
}

// Terrains returns for each terrain whether a condition might hold on it, and whether the terrain is all that it asks about.
func (l *Land) Terrains(c *lang.Cond) (allowed [256]bool, exact bool) {
	exact = true
	for i := range l.Terrain.Legend {
		can, must := l.onTerrain(c, i)
		allowed[i] = can
		exact = exact && can == must
	}
	return allowed, exact
}

// onTerrain reports whether a condition can hold on a terrain, and whether it always does.
func (l *Land) onTerrain(c *lang.Cond, terrain int) (can, must bool) {
	switch {
	case c == nil:
		return true, true
	case c.Op == lang.Is && c.Key == l.terrainKey:
		return c.Allowed[terrain], c.Allowed[terrain]
	case c.Op == lang.Not:
		can, must = l.onTerrain(c.Parts[0], terrain)
		return !must, !can
	case c.Op != lang.All && c.Op != lang.Any:
		return true, false
	}
	can = c.Op == lang.All
	must = c.Op == lang.All
	for _, part := range c.Parts {
		if partCan, partMust := l.onTerrain(part, terrain); c.Op == lang.All {
			can = can && partCan
			must = must && partMust
		} else {
			can = can || partCan
			must = must || partMust
		}
	}
	return can, must
}
