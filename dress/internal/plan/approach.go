package plan

import (
	"container/heap"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
)

// approach adds the straight strip in front of a site.
func (l *layout) approach(r *lang.Rule, turn lang.Facing, d dice.Die) {
	step := land.Steps[turn]
	site := l.extent()
	beyond := r.Approach.Length
	if r.Approach.Winds() {
		const beforeItBends = 3
		site = site.Union(l.fenced())
		beyond = min(beyond, beforeItBends)
	}
	end := land.Middle(land.Side(site, turn))
	l.approachLength = max(end.X*step.X+end.Y*step.Y, 0) + beyond
	start := image.Pt(-(r.Approach.Width-1)/2, 1)
	strip := frame{turn: turn}.rect(land.RectAt(start, r.Approach.Width, l.approachLength))
	for at := range land.Points(strip) {
		if !at.In(l.core) || l.grouped {
			l.ways = append(l.ways, at)
		}
	}
	l.scatter(l.anyOf(r.Approach.Cover), strip, dice.One, turn, frame{}, d.For("approach"))
	l.grouped = l.grouped || r.Approach.Cover != nil
}

// fenced returns the box around a layout's edge blockers, whether they are required or not.
func (l *layout) fenced() (box image.Rectangle) {
	for i := range l.pieces {
		if l.pieces[i].edges != 0 {
			box = box.Union(l.pieces[i].bounds(image.Point{}))
		}
	}
	return box
}

// leadToPath continues the approach of a site that stands, from the end of its strip to the nearest path.
func (p *planner) leadToPath(r *lang.Rule, l *layout, origin image.Point, turn lang.Facing, d dice.Die) {
	from := p.endOfStrip(origin, turn, l.approachLength)
	way, found := p.findWay(from, r.Approach, d.For("way"))
	if !found {
		p.count(r, land.NoWay)
		return
	}
	tiles := p.widen(way, r.Approach.Width)
	cover := p.layout.reset(l.spot)
	cover.grouped = true
	for _, at := range tiles {
		cover.scatter(cover.anyOf(r.Approach.Cover), land.TileAt(at.Sub(origin)), dice.One, turn, frame{}, d.For("approach"))
	}
	if len(cover.pieces) > 0 {
		p.try(cover, &attempt{rule: r, origin: origin, avoid: land.Building | land.Path})
	}
	for _, at := range tiles {
		p.mark(land.TileAt(at), land.Bare)
	}
}

// endOfStrip returns the last free tile of a straight approach, before any water or rock that cuts it.
func (p *planner) endOfStrip(origin image.Point, turn lang.Facing, length int) image.Point {
	end := origin
	for i := 1; i <= length; i++ {
		at := origin.Add(land.Steps[turn].Mul(i))
		if p.at(at)&(land.Ground|land.Deck) == 0 {
			break
		}
		if p.at(at)&land.Free != 0 {
			end = at
		}
	}
	return end
}

// widen returns the free tiles that a way of some width covers, row by row.
func (p *planner) widen(way []image.Point, width int) (tiles []image.Point) {
	for _, middle := range way {
		for at := range land.Points(land.Centred(middle, width, width)) {
			if p.at(at)&(land.Free|land.Path) == land.Free {
				tiles = append(tiles, at)
			}
		}
	}
	slices.SortFunc(tiles, land.ByRows)
	return slices.Compact(tiles)
}

// What a step of a way costs. Rough ground comes in patches, which the way bends around.
const (
	stepCost     = 8
	roughestCost = 10
	roughSide    = 3
	// heldCost keeps it out of sites and plots, and off other props, unless there is no other way.
	heldCost = 64
	// goalPull is the estimate for a tile that is still to go. It is above a step's mean cost, which keeps the search narrow.
	goalPull = 18
	// effortPerTile bounds the search, by the approach's length.
	effortPerTile = 24
)

// waypoint is a tile that the search has reached, with the index of the one before it.
type waypoint struct {
	at              image.Point
	previous        int
	cost, estimated int
}

// frontier is a heap of indexes into the waypoints, with the lowest estimate on top.
type frontier struct {
	points []waypoint
	open   []int
}

func (f *frontier) Len() int      { return len(f.open) }
func (f *frontier) Swap(i, j int) { f.open[i], f.open[j] = f.open[j], f.open[i] }
func (f *frontier) Push(i any)    { f.open = append(f.open, i.(int)) }

func (f *frontier) Less(i, j int) bool {
	return f.points[f.open[i]].estimated < f.points[f.open[j]].estimated
}

func (f *frontier) Pop() any {
	last := f.open[len(f.open)-1]
	f.open = f.open[:len(f.open)-1]
	return last
}

// wayTo returns the tiles from a waypoint back to the start.
func (f *frontier) wayTo(i int) (way []image.Point) {
	for ; i >= 0; i = f.points[i].previous {
		way = append(way, f.points[i].at)
	}
	return way
}

// findWay returns tiles that can be walked from one tile to a path, without the path's own. It is a weighted A* search
// towards the nearest path, and it never goes farther from its start than the approach's length.
func (p *planner) findWay(from image.Point, approach lang.Approach, d dice.Die) (way []image.Point, found bool) {
	paths := p.land.PathsOf(approach.To)
	goal, found := paths.Nearest(from, approach.Length)
	if !found {
		return nil, false
	}
	isGoal := func(at image.Point) bool { return p.at(at)&land.Path != 0 && paths.Has(at) }
	if isGoal(from) {
		return nil, true
	}
	f := frontier{points: []waypoint{{at: from, previous: -1}}, open: []int{0}}
	seen := map[image.Point]bool{from: true}
	for effort := 0; f.Len() > 0 && effort < effortPerTile*(approach.Length+8); effort++ {
		i := heap.Pop(&f).(int)
		here := f.points[i]
		for facing, step := range land.Steps {
			next := here.at.Add(step)
			if seen[next] || land.Length(next.Sub(from)) > approach.Length || !p.canStep(here.at, lang.Facing(facing)) {
				continue
			}
			if isGoal(next) {
				return f.wayTo(i), true
			}
			seen[next] = true
			cost := here.cost + p.costOf(next, d)
			f.points = append(f.points, waypoint{next, i, cost, cost + land.Length(goal.Sub(next).Mul(goalPull))})
			heap.Push(&f, len(f.points)-1)
		}
	}
	return nil, false
}

func (p *planner) canStep(from image.Point, facing lang.Facing) bool {
	owner, fence := land.SideOwner(from, facing)
	return p.at(from.Add(land.Steps[facing]))&land.Free != 0 && p.at(owner)&fence == 0
}

func (p *planner) costOf(at image.Point, d dice.Die) int {
	cost := stepCost + d.At(at.X/roughSide, at.Y/roughSide).Below(roughestCost)
	if p.at(at)&(land.Held|land.Taken) != 0 {
		cost += heldCost
	}
	return cost
}
