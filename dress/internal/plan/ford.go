package plan

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
)

// ford is a stretch of path over water.
type ford struct {
	// water has its tiles, row by row, and middle is the one at which a rule's conditions are tested.
	water  []image.Point
	middle image.Point
	// runs is South for a ford that runs along x, like the twin that it takes, and East for one along y.
	runs lang.Facing
}

// stretch is a run of tiles of a middle line, as indexes into it.
type stretch struct{ from, to int }

// distance returns how many steps a tile of the line is from the stretch.
func (s stretch) distance(i int) int { return max(s.from-i, i-s.to+1, 0) }

// fordsOf returns the fords of a path that are no longer than a span.
func (p *planner) fordsOf(path *world.Path, span int) (fords []ford) {
	for _, line := range p.linesByWater(path) {
		fords = append(fords, p.fordsOn(path, line, span)...)
	}
	return fords
}

func (p *planner) isWater(at image.Point) bool {
	return at.In(p.land.Bounds) && p.land.GroundOf(p.land.Terrain.At(at.X, at.Y)) == lang.Water
}

// waterIn returns the water tiles of a rectangle.
func (p *planner) waterIn(tiles image.Rectangle) (water []image.Point) {
	for at := range land.Points(tiles) {
		if p.isWater(at) {
			water = append(water, at)
		}
	}
	return water
}

// linesByWater returns the runs of a path's middle line along which any of its width is in water.
func (p *planner) linesByWater(path *world.Path) (lines [][]image.Point) {
	var waters uint64
	for i := range p.land.Terrain.Legend {
		if p.land.GroundOf(uint8(i)) == lang.Water {
			waters |= 1 << (i % 64)
		}
	}
	// The terrain's summary rules out nearly all of a path at once.
	mayBeWet := func(tiles image.Rectangle) bool {
		tiles = tiles.Intersect(p.land.Bounds)
		return !tiles.Empty() && p.land.Terrain.Classes(tiles)&waters != 0
	}
	wet := false
	for segment, from := range path.Points[:len(path.Points)-1] {
		if !mayBeWet(path.Brush(from).Union(path.Brush(path.Points[segment+1]))) {
			wet = false
			continue
		}
		path.Walk(segment, func(at image.Point) {
			was := wet
			wet = mayBeWet(path.Brush(at)) && len(p.waterIn(path.Brush(at))) > 0
			if wet && !was {
				lines = append(lines, nil)
			}
			if wet {
				lines[len(lines)-1] = append(lines[len(lines)-1], at)
			}
		})
	}
	return lines
}

// crossingsOf returns the stretches of a line that lie in water themselves.
// Where only the path's edge dips into the water there are none, and the whole line counts as one.
func (p *planner) crossingsOf(line []image.Point) (crossings []stretch) {
	for i, at := range line {
		last := len(crossings) - 1
		switch {
		case !p.isWater(at):
		case last >= 0 && crossings[last].to == i:
			crossings[last].to++
		default:
			crossings = append(crossings, stretch{i, i + 1})
		}
	}
	if len(crossings) == 0 {
		return []stretch{{0, len(line)}}
	}
	return crossings
}

// fordsOn makes a ford of each crossing of a line. A path that slants has its edges in the water long before
// and after its middle, and those tiles go to the nearest crossing.
func (p *planner) fordsOn(path *world.Path, line []image.Point, span int) (fords []ford) {
	crossings := p.crossingsOf(line)
	all := make([]ford, len(crossings))
	known := map[image.Point]bool{}
	for k, s := range crossings {
		all[k] = p.fordOf(path, line[s.from:s.to])
		for _, at := range all[k].water {
			known[at] = true
		}
	}
	nearest := 0
	for i, centre := range line {
		if nearest+1 < len(crossings) && crossings[nearest+1].distance(i) < crossings[nearest].distance(i) {
			nearest++
		}
		for _, at := range p.waterIn(path.Brush(centre)) {
			if !known[at] && crossings[nearest].distance(i) <= span {
				known[at] = true
				all[nearest].water = append(all[nearest].water, at)
			}
		}
	}
	for k, s := range crossings {
		if s.to-s.from <= span {
			slices.SortFunc(all[k].water, land.ByRows)
			fords = append(fords, all[k])
		}
	}
	return fords
}

// fordOf takes in the water of all the paths close to a crossing.
func (p *planner) fordOf(path *world.Path, crossing []image.Point) (f ford) {
	var box image.Rectangle
	for _, centre := range crossing {
		box = box.Union(land.TileAt(centre))
		for at := range land.Points(path.Brush(centre).Inset(-path.Width / 2)) {
			if p.isWater(at) && p.at(at)&land.Path != 0 {
				f.water = append(f.water, at)
			}
		}
	}
	slices.SortFunc(f.water, land.ByRows)
	f.water = slices.Compact(f.water)
	f.middle = f.water[len(f.water)/2]
	beyond := land.Steps[lang.South].Mul(path.Width + 1)
	if box.Dy() > box.Dx() || box.Dy() == box.Dx() && p.at(box.Min.Add(beyond))&p.at(box.Min.Sub(beyond))&land.Path != 0 {
		f.runs = lang.East
	}
	return f
}
