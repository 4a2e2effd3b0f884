package plan

import (
	"context"
	"image"
	"iter"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() { placers[grammar.At] = placer{place: (*planner).sites} }

// farthestMove is how far a marker on rock or water moves to find open ground.
const farthestMove = 30

// sites is the verb `at`.
func (p *planner) sites(ctx context.Context, r *lang.Rule) error {
	jobs := p.siteJobs(r)
	err := run(ctx, p, r, jobs, func(p *planner, j *job[image.Point], d dice.Die) {
		p.countSite(r, j.detail, p.site(r, j.at, j.feature, d))
	})
	if err != nil || len(jobs) == 0 || p.placed(r) >= r.AtLeast {
		return err
	}
	// There are too few markers, so more places like the first are made up.
	_, _, err = p.findSpots(ctx, spotSearch{
		want: r.AtLeast - p.placed(r), where: r.Where, feature: jobs[0].feature, grounds: lang.Land, die: p.die(r),
		try: func(spot *land.Spot, d dice.Die) bool {
			reason := p.fitSite(r, spot, 0, d)
			p.count(r, reason)
			return reason == land.Placed
		},
	})
	return err
}

// siteJobs returns a job for each of a rule's markers or settlements that has ground. Its detail is the marker's own tile.
func (p *planner) siteJobs(r *lang.Rule) (jobs []job[image.Point]) {
	type candidate struct {
		job[image.Point]
		hasGround bool
	}
	for at, f := range p.subjects(r) {
		jobs = append(jobs, job[image.Point]{at: at, feature: f, detail: at})
	}
	candidates := collect(p, jobs, func(p *planner, j job[image.Point], found []candidate) []candidate {
		c := candidate{j, true}
		var qualifies bool
		if r.Distance.Hi > 0 {
			_, qualifies = first(p.outskirts(r, j.at, j.feature))
		} else {
			c.at, c.hasGround = p.openGround(r, j.at)
			qualifies = p.qualifies(r, c.at, j.feature)
		}
		if qualifies {
			return append(found, c)
		}
		return found
	})
	jobs = jobs[:0]
	for _, c := range candidates {
		if c.hasGround {
			jobs = append(jobs, c.job)
		} else {
			p.countSite(r, c.at, land.NoOpenGround)
		}
	}
	return jobs
}

func (p *planner) countSite(r *lang.Rule, marker image.Point, reason land.Reason) {
	p.count(r, reason)
	fate := nearestSite{marker: marker, reason: reason}
	if reason == land.Placed {
		site := p.task.Sites[len(p.task.Sites)-1].Site
		fate.site = image.Pt(site.X, site.Y)
	}
	p.noteSite(fate)
}

func first[T any](seq iter.Seq[T]) (value T, found bool) {
	for value = range seq {
		return value, true
	}
	return value, false
}

func (p *planner) subjects(r *lang.Rule) iter.Seq2[image.Point, *world.Feature] {
	return func(yield func(image.Point, *world.Feature) bool) {
		matches := kindMatcher(r)
		for i := range p.land.Markers {
			if m := &p.land.Markers[i]; r.Subject.List == lang.Markers && matches(&m.Feature) && !yield(m.At, &m.Feature) {
				return
			}
		}
		for i := range p.land.Settlements {
			if s := &p.land.Settlements[i]; r.Subject.List == lang.Settlements && matches(&s.Feature) && !yield(s.At, &s.Feature) {
				return
			}
		}
	}
}

func (p *planner) openGround(r *lang.Rule, near image.Point) (image.Point, bool) {
	openSolid := r.AsksForSolid()
	for at := range land.NearestFirst(near, farthestMove) {
		if t := p.at(at); t&(land.Ground|land.Building) == land.Ground && (t&land.Solid == 0 || openSolid && t&land.Collision != 0) {
			return at, true
		}
	}
	return near, false
}

// outskirts yields spots at the rule's distance from a settlement's centre that meet its conditions.
func (p *planner) outskirts(r *lang.Rule, centre image.Point, f *world.Feature) iter.Seq[*land.Spot] {
	const samples = 600
	return func(yield func(*land.Spot) bool) {
		die := p.die(r).For("outskirts").At(centre.X, centre.Y)
		for i := range uint64(samples) {
			at := centre.Add(land.OnCircle(die.With(2*i).Below(360), r.Distance.Roll(die.With(2*i+1))))
			if p.qualifies(r, at, f) && !yield(p.land.SpotAt(at, f)) {
				return
			}
		}
	}
}

func (p *planner) site(r *lang.Rule, at image.Point, f *world.Feature, d dice.Die) (reason land.Reason) {
	if r.Distance.Hi == 0 {
		return p.fitSite(r, p.land.SpotAt(at, f), r.Reach, d)
	}
	for spot := range p.outskirts(r, at, f) {
		reason = p.fitSite(r, spot, 0, d)
		if reason == land.Placed || reason == land.LeftEmpty {
			break
		}
	}
	return reason
}

// fitSite stands a site at the nearest place that it fits. Failing that, it gives the commonest reason.
func (p *planner) fitSite(r *lang.Rule, spot *land.Spot, reach int, d dice.Die) land.Reason {
	c := spot.Choose(r.Place, d, lang.AllSorts)
	if c.Leaf == nil {
		return c.Reason()
	}
	var layouts [4]*layout
	var refusals land.Tally
	commonest := land.OffMap
	for origin := range land.NearestFirst(spot.Point, reach) {
		if !origin.In(p.land.Bounds) {
			continue
		}
		for _, turn := range p.turns(r, origin, d) {
			if layouts[turn] == nil {
				layouts[turn] = p.siteLayouts[turn].reset(spot).site(r, c, turn, d)
			}
			reason := p.try(layouts[turn], &attempt{rule: r, origin: origin, avoid: keepOff})
			if reason == land.Placed {
				p.addSite(r, spot.Feature, layouts[turn], origin)
				if r.Approach.Winds() {
					p.leadToPath(r, layouts[turn], origin, turn, d)
				}
				return reason
			}
			refusals[reason]++
			if refusals[reason] > refusals[commonest] {
				commonest = reason
			}
		}
	}
	return commonest
}

func (l *layout) site(r *lang.Rule, c land.Choice, turn lang.Facing, d dice.Die) *layout {
	l.put(c, image.Point{}, byCentre, lang.Natural, frame{turn: turn}, d)
	if r.Approach.Length > 0 {
		l.approach(r, turn, d)
	}
	return l
}

var facedTiles = [...]land.Tile{lang.ToRock: land.Rock, lang.ToWater: land.Water, lang.ToPath: land.Path}

// allTurns goes round almost twice, so that any run of up to four turns is a slice of it.
var allTurns = [...]lang.Facing{lang.South, lang.East, lang.North, lang.West, lang.South, lang.East, lang.North}

// turns returns the ways in which a site may be turned at an origin, best first.
func (p *planner) turns(r *lang.Rule, origin image.Point, d dice.Die) []lang.Facing {
	switch r.Face {
	case lang.AsDrawn:
		return allTurns[:1]
	case lang.AnyWay:
		return allTurns[d.For("turn").Below(4):][:4]
	case lang.ToRock, lang.ToWater, lang.ToPath:
		if facing, found := p.towards(origin, facedTiles[r.Face]); found && r.BackTo {
			return allTurns[opposite(facing):][:1]
		} else if found {
			return allTurns[facing:][:1]
		}
	}
	if d.For("turn").Below(2) == 0 {
		return allTurns[:2]
	}
	return []lang.Facing{lang.East, lang.South}
}

// towards returns the direction in which something lies nearest and thickest.
func (p *planner) towards(from image.Point, what land.Tile) (best lang.Facing, found bool) {
	bestScore := 0
	for facing, step := range land.Steps {
		score := 0
		for i := 1; i <= farthestMove; i++ {
			if p.at(from.Add(step.Mul(i)))&what != 0 {
				// Each tile counts for more than all the farther ones together.
				score += 1 << (farthestMove - i)
			}
		}
		if score > bestScore {
			best = lang.Facing(facing)
			bestScore = score
		}
	}
	return best, bestScore > 0
}

func (p *planner) addSite(r *lang.Rule, f *world.Feature, l *layout, origin image.Point) {
	p.hold(r, l, origin)
	radius := max(r.Glade, -l.whole.Min.X, -l.whole.Min.Y, l.whole.Max.X-1, l.whole.Max.Y-1)
	site := statics.Site{Rule: r.Name, Kind: f.Kind, X: origin.X, Y: origin.Y, Radius: radius}
	p.recordSite(site)
}

// hold keeps other groups out of a group's ground, and trees out of its glade.
func (p *planner) hold(r *lang.Rule, l *layout, origin image.Point) {
	if l.grouped {
		p.mark(l.core.Add(origin), land.Held|land.Glade)
	}
	flags := land.Glade
	if r.Trample {
		flags |= land.Trampled
	}
	for step := 0; step < r.Sightline; step += max(r.Glade/2, 1) {
		p.clearAround(origin, world.Disc{At: origin.Add(image.Pt(1, 1).Mul((r.Sightline - step) * 7 / 10)), Radius: r.Glade}, land.Glade)
	}
	p.clearAround(origin, world.Disc{At: origin, Radius: r.Glade}, flags)
	p.clearAround(origin, world.Disc{At: origin, Radius: r.Bare}, land.Swept)
}

// clearAround marks the tiles of a disc that have a site's own ground, and so leaves the rock behind a mine as it is.
func (p *planner) clearAround(site image.Point, disc world.Disc, flags land.Tile) {
	ground := p.at(site).Grounds() | lang.Land
	for at := range land.Points(disc.Bounds()) {
		if disc.Radius > 0 && disc.Contains(at) && p.at(at).Grounds()&ground != 0 {
			*p.tile(at) |= flags
		}
	}
}
