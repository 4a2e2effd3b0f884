package land

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
)

// Spot is a tile at which conditions are tested and props are chosen.
type Spot struct {
	Land *Land
	image.Point
	Terrain uint8
	// Feature is what is being dressed, if anything, and Stage a plot's stage.
	Feature *world.Feature
	Stage   int
	// Fits, if set, narrows the props that can be chosen.
	Fits func(*lang.Prop) bool
	// Window, if set, saves looking up the terrain nearby.
	Window *Window
	// Scattered, if set, is asked in place of the land's finder.
	Scattered PropFinder
}

// Window is the terrain of a rectangle, row by row.
type Window struct {
	Rect    image.Rectangle
	Terrain []uint8
}

// Read makes the window that of some tiles of the map.
func (w *Window) Read(l *Land, tiles image.Rectangle) {
	size := tiles.Dx() * tiles.Dy()
	w.Rect = tiles
	w.Terrain = slices.Grow(w.Terrain[:0], size)[:size]
	l.Terrain.Fill(tiles, w.Terrain, tiles.Dx())
}

// SpotAt returns the spot on a tile of the map.
func (l *Land) SpotAt(p image.Point, f *world.Feature) *Spot {
	s := &Spot{Land: l, Feature: f}
	s.Move(p)
	return s
}

// Move puts the spot on another tile of the map.
func (s *Spot) Move(p image.Point) {
	s.Terrain = s.terrainAt(p)
	s.Point = p
}

func (s *Spot) terrainAt(p image.Point) uint8 {
	if w := s.Window; w != nil && p.In(w.Rect) {
		return w.Terrain[(p.Y-w.Rect.Min.Y)*w.Rect.Dx()+p.X-w.Rect.Min.X]
	}
	return s.Land.Terrain.At(p.X, p.Y)
}

func (s *Spot) region() *region { return &s.Land.regions[s.Land.RegionIndex(s.Point)] }

// Value returns the spot's value for a key, or lang.None.
func (s *Spot) Value(k *lang.Key) int {
	if s.Feature != nil && k.OnFeatures {
		if v := k.Of(s.Feature); v != lang.None {
			return v
		}
	}
	switch {
	case k == s.Land.terrainKey:
		return int(s.Terrain)
	case k.IsNumber() || len(k.Values) == 0:
		return lang.None
	case k.Layer != nil:
		return int(k.Layer.At(s.X, s.Y))
	case k.Name == "stage":
		return s.Stage
	case k.Name == "ground":
		return int(s.Land.GroundOf(s.Terrain) >> 1) // the bits 1, 2 and 4 become the indexes 0, 1 and 2
	case k.Name == "path":
		return s.pathKind(k)
	}
	return s.settlementValue(k)
}

// pathKind returns the kind of the path underfoot. Of several, the first by name wins.
func (s *Spot) pathKind(k *lang.Key) int {
	kind := lang.None
	for _, p := range s.region().planes {
		if p.tile == Path && p.has(s.Point) && (kind == lang.None || k.Values[p.kind] < k.Values[kind]) {
			kind = p.kind
		}
	}
	return kind
}

func (p *plane) has(at image.Point) bool { return p.rows[at.Y%regionSize]>>(at.X%regionSize)&1 != 0 }

func (s *Spot) settlementValue(k *lang.Key) int {
	for _, town := range s.region().settlements {
		if !town.Contains(s.Point) {
			continue
		}
		if value, ok := town.Keys[k.Name]; ok {
			return k.Index(value)
		} else if k.Name == "settlement" {
			return k.Index(town.Kind)
		}
		for _, q := range town.Quarters {
			if k.Name == "quarter" && q.Contains(s.Point) {
				return k.Index(q.Name)
			}
		}
	}
	return lang.None
}

// Holds reports whether a condition holds at the spot.
func (s *Spot) Holds(c *lang.Cond) bool {
	if c == nil {
		return true
	}
	switch c.Op {
	case lang.All, lang.Any:
		// One part decides the whole: a true one for Any, and a false one for All.
		decisive := c.Op == lang.Any
		for _, part := range c.Parts {
			if s.Holds(part) == decisive {
				return decisive
			}
		}
		return !decisive
	case lang.Not:
		return !s.Holds(c.Parts[0])
	}
	if c.Sides != nil {
		return s.beside(c)
	}
	if own := ownTest(c); own != nil {
		return own.holds(s.Land, c, s.Point)
	}
	if c.Op == lang.Near {
		return s.near(c)
	}
	return s.passes(c)
}

func (s *Spot) passes(c *lang.Cond) bool {
	switch {
	case c.Op == lang.InRange && c.Key.IsNumber():
		v := s.number(c)
		return v >= c.Lo && v <= c.Hi
	case c.Key.Layer == nil && c.Key.Name == "path":
		return s.Land.covers(s.Point, func(p *plane) bool { return p.tile == Path && c.Allowed[p.kind] })
	}
	v := s.Value(c.Key)
	return v != lang.None && c.Allowed[v]
}

// covers reports whether a tile is on one of the wanted planes.
func (l *Land) covers(at image.Point, wanted func(*plane) bool) bool {
	for _, p := range l.regions[l.RegionIndex(at)].planes {
		if p.has(at) && wanted(p) {
			return true
		}
	}
	return false
}

func (s *Spot) number(c *lang.Cond) int {
	l := c.Key.Layer
	if c.Declared != grammar.Slope {
		return l.Number(s.X, s.Y)
	}
	const half = 8
	dx := l.Number(s.X+half, s.Y) - l.Number(s.X-half, s.Y)
	dy := l.Number(s.X, s.Y+half) - l.Number(s.X, s.Y-half)
	return max(dx, -dx, dy, -dy)
}

// Amount returns a weight or density at the spot.
func (s *Spot) Amount(a *lang.Amount) int64 {
	if a.Key == nil {
		return a.From
	}
	if a.Rings != nil {
		return a.At(s.distance(a))
	}
	return a.At(a.Key.Layer.Number(s.X, s.Y))
}

// Failing returns the innermost part of a condition that keeps it from holding, or nil.
func (s *Spot) Failing(c *lang.Cond) *lang.Cond {
	if s.Holds(c) {
		return nil
	}
	for _, part := range c.Parts {
		if failing := s.Failing(part); failing != nil && c.Op == lang.All {
			return failing
		}
	}
	return c
}
