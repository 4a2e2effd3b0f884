package plan

import (
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() {
	placers[grammar.Along] = placer{prepare: (*planner).prepareAlong, place: (*planner).along}
}

// prepareAlong starts the search for the places where paths meet, once for all the rules that need them.
func (p *planner) prepareAlong(_ context.Context, r *lang.Rule) {
	if r.Spot == lang.Junctions && r.Painted == nil && p.meetings == nil {
		p.meetings = make(chan []meeting, 1)
		go func() { p.meetings <- p.findMeetings() }()
	}
}

// roadside is a job on a path's middle line. Its detail is the way that the path runs there.
type roadside = job[lang.Facing]

// reserveIntervals are the gaps between the spots that at_least can fall back on.
var reserveIntervals = lang.Span{Lo: 4, Hi: 12}

// crossingsApart is the tiles within which a ragged border counts as one crossing.
const crossingsApart = 24

func (p *planner) along(ctx context.Context, r *lang.Rule) error {
	if r.Painted != nil {
		return p.alongPainted(ctx, r)
	}
	if r.Spot == lang.Fords {
		return p.bridges(ctx, r)
	}
	w := listed(p, r, p.roadsideJobs(r, false), func(p *planner, j *roadside, d dice.Die) { p.besidePath(r, j, d) })
	if r.Spot == lang.Intervals {
		w.withReserves = func() []roadside { return p.roadsideJobs(r, true) }
	}
	return w.run(ctx, p)
}

func (p *planner) roadsideJobs(r *lang.Rule, reserves bool) (jobs []roadside) {
	if r.Spot != lang.Junctions {
		return collect(p, p.pathsOf(r), func(p *planner, path *world.Path, jobs []roadside) []roadside {
			p.roadsides(r, path, reserves, func(j roadside) bool {
				qualifies := p.qualifies(r, j.at, j.feature)
				if qualifies {
					jobs = append(jobs, j)
				}
				return qualifies
			})
			return jobs
		})
	}
	matches := kindMatcher(r)
	for _, arms := range p.findJunctions() {
		if i := slices.IndexFunc(arms, func(arm roadside) bool { return matches(arm.feature) && p.qualifies(r, arm.at, arm.feature) }); i >= 0 {
			jobs = append(jobs, arms[i])
		}
	}
	return jobs
}

func heading(path *world.Path, segment int) lang.Facing {
	return land.FacingOf(path.Points[segment+1].Sub(path.Points[segment]))
}

func (p *planner) roadsides(r *lang.Rule, path *world.Path, reserves bool, add func(roadside) bool) {
	last := len(path.Points) - 1
	switch r.Spot {
	case lang.Intervals:
		intervals(path, r.Every, p.die(r), false, add)
		if reserves {
			intervals(path, reserveIntervals, p.die(r).For("at_least"), true, add)
		}
	case lang.Crossings:
		p.crossings(r, path, add)
	case lang.Bends:
		bends(path, add)
	case lang.Ends:
		for _, end := range []roadside{{at: path.Points[0], detail: heading(path, 0)}, {at: path.Points[last], detail: heading(path, last-1)}} {
			end.feature = &path.Feature
			if p.arms(end.at, path.Width) <= 1 {
				add(end)
			}
		}
	}
}

// bends gives the points at which a path turns by 60 degrees or more, so that the cosine is at most a half.
func bends(path *world.Path, add func(roadside) bool) {
	points := slices.Compact(slices.Clone(path.Points))
	for i := 1; i+1 < len(points); i++ {
		in := points[i].Sub(points[i-1])
		out := points[i+1].Sub(points[i])
		if 2*(in.X*out.X+in.Y*out.Y) <= land.Length(in)*land.Length(out) {
			add(roadside{at: points[i], feature: &path.Feature, detail: land.FacingOf(in)})
		}
	}
}

// intervals starts at a random part of one interval, so that a network of short paths gets its fair share.
func intervals(path *world.Path, every lang.Span, d dice.Die, reserve bool, add func(roadside) bool) {
	d = d.At(path.Points[0].X, path.Points[0].Y).At(path.Points[1].X, path.Points[1].Y)
	next := d.Below(every.Roll(d.With(0)))
	for i, from := range path.Points[:len(path.Points)-1] {
		v := path.Points[i+1].Sub(from)
		total := land.Length(v)
		for ; next < total; next += every.Roll(d) {
			at := from.Add(v.Mul(next).Div(total))
			add(roadside{at: at, feature: &path.Feature, reserve: reserve, detail: heading(path, i)})
			d = d.At(at.X, at.Y)
		}
		next -= total
	}
}

func (p *planner) crossings(r *lang.Rule, path *world.Path, add func(roadside) bool) {
	spot := land.Spot{Land: p.land}
	value := lang.None
	since := crossingsApart
	for i := range len(path.Points) - 1 {
		path.Walk(i, func(at image.Point) {
			since++
			if !at.In(p.land.Bounds) {
				return
			}
			spot.Move(at)
			was := value
			value = spot.Value(r.CrossingKey)
			if was != lang.None && value != was && since > crossingsApart {
				add(roadside{at: at, feature: &path.Feature, detail: heading(path, i)})
				since = 0
			}
		})
	}
}

func (p *planner) besidePath(r *lang.Rule, j *roadside, d dice.Die) {
	left := (j.detail + 1) % 4
	right := (j.detail + 3) % 4
	switch r.Side {
	case lang.OnPath:
		p.count(r, p.onPath(r, j, d))
	case lang.BothSides:
		p.count(r, p.onVerge(r, j, d, left))
		p.count(r, p.onVerge(r, j, d, right))
	case lang.LeftSide:
		p.count(r, p.onVerge(r, j, d, left))
	case lang.RightSide:
		p.count(r, p.onVerge(r, j, d, right))
	default:
		if d.For("side").Below(2) == 0 {
			left, right = right, left
		}
		p.count(r, p.onVerge(r, j, d, left, right))
	}
}

func (p *planner) onPath(r *lang.Rule, j *roadside, d dice.Die) land.Reason {
	spot := p.land.SpotAt(j.at, j.feature)
	c := chooseFor(spot, r.Place, d)
	if c.Leaf == nil {
		return c.Reason()
	}
	l, a := p.single(r, spot, c, j.detail^1, onOrigin, d) // ^1 turns it across the path
	a.avoid &^= land.Path
	return p.try(l, a)
}

// slides are how far along the path a prop may move to find room, in the order tried.
var slides = []int{0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6}

func (p *planner) onVerge(r *lang.Rule, j *roadside, d dice.Die, sides ...lang.Facing) land.Reason {
	spot := p.land.SpotAt(j.at, j.feature)
	c := spot.Choose(r.Place, d, lang.AllSorts)
	reason := land.NoRoom
	if c.Leaf == nil {
		return c.Reason()
	}
	for _, slide := range slides {
		for _, away := range sides {
			verge, found := p.verge(r, j.at.Add(land.Steps[j.detail].Mul(slide)), away)
			if !found {
				continue
			}
			l, a := p.single(r, spot, c, opposite(away), onFront, d)
			a.origin = a.origin.Add(verge.Sub(j.at)).Add(land.Steps[away].Mul(r.Offset))
			if p.liesOnPainted(r, l, a.origin) {
				reason = land.OnPath
				continue
			}
			reason = p.try(l, a)
			if reason == land.Placed {
				if l.grouped {
					p.mark(l.core.Add(a.origin), land.Glade)
				}
				return reason
			}
		}
	}
	return reason
}

// verge returns the first tile off the path in a direction. There is none along a side road.
func (p *planner) verge(r *lang.Rule, from image.Point, away lang.Facing) (image.Point, bool) {
	const narrow, widest = 4, 36
	isPath := func(steps int) bool { return p.isRoad(r, from.Add(land.Steps[away].Mul(steps))) }
	if !isPath(0) {
		return from, false
	}
	for i := 1; i <= widest; i++ {
		if isPath(i) {
			continue
		}
		// A far edge is the path's own only if the opposite edge is about as far. Otherwise this went along a side road.
		symmetric := i <= narrow || isPath(3-i) && !isPath(-2-i)
		return from.Add(land.Steps[away].Mul(i)), symmetric
	}
	return from, false
}
