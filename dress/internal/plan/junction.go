package plan

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
)

// junction is a place where three or more ways part, as a job for each path that meets there.
type junction []roadside

// junctionSize is how near two meetings of paths are taken to be one junction.
const junctionSize = 4

// findJunctions looks wherever a path ends, or its middle line meets or leaves another's.
func (p *planner) findJunctions() []junction {
	if p.junctions != nil {
		return p.junctions
	}
	p.junctions = []junction{}
	nearby := map[int][]int{}
	for _, meeting := range <-p.meetings {
		known := false
		for corner := range land.Points(image.Rect(0, 0, 2, 2)) {
			at := meeting.at.Add(corner.Mul(2 * junctionSize)).Sub(image.Pt(junctionSize, junctionSize))
			if !at.In(p.land.Bounds) {
				at = meeting.at
			}
			for _, i := range nearby[p.land.RegionIndex(at)] {
				if j := &p.junctions[i]; !known && (world.Disc{At: (*j)[0].at, Radius: junctionSize}).Contains(meeting.at) {
					meeting.at = (*j)[0].at
					known = true
					*j = append(*j, meeting.roadside)
				}
			}
		}
		if !known && p.arms(meeting.at, meeting.width) >= 3 {
			region := p.land.RegionIndex(meeting.at)
			nearby[region] = append(nearby[region], len(p.junctions))
			p.junctions = append(p.junctions, junction{meeting.roadside})
		}
	}
	return p.junctions
}

type meeting struct {
	roadside
	width int
}

// findMeetings reads only the world, so it can run beside the rules that come before the first to need it.
func (p *planner) findMeetings() (meetings []meeting) {
	sharedTiles := p.findSharedTiles()
	wasShared := false
	p.walkPaths(func(path *world.Path, segment int, at image.Point) {
		shared := sharedTiles.has(at)
		if shared != wasShared || at == path.Points[0] || at == path.Points[len(path.Points)-1] {
			meetings = append(meetings, meeting{roadside{at: at, feature: &path.Feature, reserve: !shared, detail: heading(path, segment)}, path.Width})
		}
		wasShared = shared
	})
	// Shared tiles come first, since they are the true middles of junctions.
	slices.SortStableFunc(meetings, func(a, b meeting) int {
		if a.reserve == b.reserve {
			return land.ByRows(a.at, b.at)
		} else if a.reserve {
			return 1
		}
		return -1
	})
	for i := range meetings {
		meetings[i].reserve = false
	}
	return meetings
}

// findSharedTiles returns the tiles that are on the middle lines of several paths.
func (p *planner) findSharedTiles() tileSet {
	seen := tileSet{p.land, make([]*land.Bits, p.land.Regions())}
	shared := tileSet{p.land, make([]*land.Bits, p.land.Regions())}
	var line []image.Point
	for i := range p.land.Paths {
		line = line[:0]
		p.walkPath(&p.land.Paths[i], func(_ *world.Path, _ int, at image.Point) { line = append(line, at) })
		for _, at := range line {
			if seen.has(at) {
				shared.add(at)
			}
		}
		for _, at := range line {
			seen.add(at)
		}
	}
	return shared
}

// tileSet has bits for the regions that hold one of its tiles.
type tileSet struct {
	land    *land.Land
	regions []*land.Bits
}

func (s tileSet) has(at image.Point) bool {
	rows := s.regions[s.land.RegionIndex(at)]
	return rows != nil && rows[at.Y%len(rows)]>>(at.X%len(rows))&1 != 0
}

func (s tileSet) add(at image.Point) {
	rows := &s.regions[s.land.RegionIndex(at)]
	if *rows == nil {
		*rows = new(land.Bits)
	}
	(*rows)[at.Y%len(*rows)] |= 1 << (at.X % len(*rows))
}

func (p *planner) walkPaths(visit func(path *world.Path, segment int, at image.Point)) {
	for i := range p.land.Paths {
		p.walkPath(&p.land.Paths[i], visit)
	}
}

func (p *planner) walkPath(path *world.Path, visit func(path *world.Path, segment int, at image.Point)) {
	for segment := range len(path.Points) - 1 {
		path.Walk(segment, func(at image.Point) {
			if at.In(p.land.Bounds) {
				visit(path, segment, at)
			}
		})
	}
}

// arms counts the paths that leave a tile. It walks a square around the tile, and counts each step onto a path.
func (p *planner) arms(centre image.Point, width int) (count int) {
	radius := width + 3
	at := centre.Add(image.Pt(-radius, -radius))
	was := p.land.IsPath(at)
	for facing := range lang.Facing(4) {
		for range 2 * radius {
			at = at.Add(land.Steps[facing])
			is := p.land.IsPath(at)
			if is && !was {
				count++
			}
			was = is
		}
	}
	return count
}
