package land

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() {
	tests[grammar.Corner.Index] = &test{holds: inCorner, may: mayBeByWall}
	tests[grammar.DeadEnd.Index] = &test{holds: inDeadEnd, may: mayBeByWall}
}

// mayBeByWall reports whether some tiles may have a path, or both open tiles and closed ones beside them.
func mayBeByWall(l *Land, _ *lang.Cond, tiles image.Rectangle) bool {
	around := tiles.Inset(-1)
	if l.coversAny(around, func(p *plane) bool { return p.tile&(Solid|Building|Path) != 0 }) {
		return true
	}
	var open, closed uint64
	for i := range l.Terrain.Legend {
		if l.GroundOf(uint8(i)) == lang.Land {
			open |= 1 << (i % 64)
		} else {
			closed |= 1 << (i % 64)
		}
	}
	classes := l.Terrain.Classes(around)
	return classes&open != 0 && classes&closed != 0
}

// floor is the tiles whose shape `corner` and `dead_end` test: a path's if the spot is on one, and otherwise those that can be walked on.
// It is the world's own, whatever has been placed. Off the map it is open, since a way may go on there.
type floor struct {
	land   *Land
	onPath bool
}

func isPath(p *plane) bool { return p.tile == Path }

func floorAt(l *Land, at image.Point) floor { return floor{l, l.covers(at, isPath)} }

func (f floor) isOpen(at image.Point) bool {
	l := f.land
	switch {
	case !at.In(l.Bounds):
		return !f.onPath || l.covers(Clamp(at, l.Bounds), isPath)
	case f.onPath:
		return l.covers(at, isPath)
	}
	return l.GroundOf(l.Terrain.At(at.X, at.Y)) == lang.Land && !l.covers(at, func(p *plane) bool { return p.tile&(Solid|Building) != 0 })
}

// Clamp returns the tile of a rectangle that is nearest to a tile.
func Clamp(at image.Point, r image.Rectangle) image.Point {
	return image.Pt(min(max(at.X, r.Min.X), r.Max.X-1), min(max(at.Y, r.Min.Y), r.Max.Y-1))
}

func inCorner(l *Land, _ *lang.Cond, at image.Point) bool {
	f := floorAt(l, at)
	isOneSided := func(step image.Point) bool { return f.isOpen(at.Add(step)) != f.isOpen(at.Sub(step)) }
	return isOneSided(Steps[lang.South]) && isOneSided(Steps[lang.East]) && f.isOpen(at)
}

func inDeadEnd(l *Land, _ *lang.Cond, at image.Point) bool {
	f := floorAt(l, at)
	for back, step := range Steps {
		if !f.isOpen(at.Add(step)) && f.isOpen(at) && f.endsAt(at, lang.Facing(back)) {
			return true
		}
	}
	return false
}

// endsAt reports whether a tile is in the last row of a passage that is closed towards a facing, and at least as long as it is wide.
func (f floor) endsAt(at image.Point, back lang.Facing) bool {
	const widest = 3
	across := Sideways(back)
	first := at
	for i := 0; i < widest && f.isOpen(first.Sub(across)); i++ {
		first = first.Sub(across)
	}
	width := 1
	for width <= widest && f.isOpen(first.Add(across.Mul(width))) {
		width++
	}
	openInRow := func(depth int) (count int) {
		for i := range width {
			if f.isOpen(first.Add(across.Mul(i)).Sub(Steps[back].Mul(depth))) {
				count++
			}
		}
		return count
	}
	if width > widest || openInRow(-1) > 0 || openInRow(width) == 0 {
		return false
	}
	for depth := range width {
		row := first.Sub(Steps[back].Mul(depth))
		if openInRow(depth) < width || f.isOpen(row.Sub(across)) || f.isOpen(row.Add(across.Mul(width))) {
			return false
		}
	}
	return true
}
