package plan

import (
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/life"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() { placers[grammar.Ambient] = placer{place: (*planner).ambient} }

// ambient finds homes. It claims no ground, so nothing depends on it.
func (p *planner) ambient(ctx context.Context, r *lang.Rule) error {
	if r.Home == lang.OnGround {
		return p.homesOnGround(ctx, r)
	}
	jobs := p.homeSpots(r)
	for _, leaf := range r.Leaves() {
		if slices.ContainsFunc(jobs, func(j job[struct{}]) bool {
			_, found := p.footing(j.at, leaf.Pick.Prop.Grounds, r.Range)
			return found && p.land.SpotAt(j.at, j.feature).Holds(leaf.Where)
		}) {
			p.offer(r, leaf.Pick.Prop.Turned[:]...)
		}
	}
	return run(ctx, p, r, jobs, func(p *planner, j *job[struct{}], d dice.Die) {
		p.settle(r, p.land.SpotAt(j.at, j.feature), lang.AllSorts, d)
	})
}

// offer notes that props count as placed, although they leave no static.
func (p *planner) offer(r *lang.Rule, props ...*lang.Prop) {
	p.Outcomes[r.Index].Offered = append(p.Outcomes[r.Index].Offered, props...)
}

// homeSpots returns the places of the rule's kind of home that meet its conditions.
func (p *planner) homeSpots(r *lang.Rule) (jobs []job[struct{}]) {
	add := func(at image.Point, f *world.Feature) {
		if p.qualifies(r, at, f) {
			jobs = append(jobs, job[struct{}]{at: at, feature: f})
		}
	}
	switch r.Home {
	case lang.AtDoor:
		for b := range p.buildings(r) {
			if len(b.Doors) > 0 {
				add(b.Doors[0], &b.Feature)
			}
		}
	case lang.InYard:
		for b := range p.buildings(r) {
			add(p.yardOf(r, b), &b.Feature)
		}
	case lang.AtSquare:
		for _, j := range p.squareJobs(r) {
			add(j.at, j.feature)
		}
	case lang.AtMarker:
		for at, f := range p.subjects(r) {
			add(at, f)
		}
	default:
		for _, at := range p.placesOf(r.HomeProp) {
			add(at, nil)
		}
	}
	// Two homes of one rule on one tile would give the same creatures twice.
	slices.SortStableFunc(jobs, func(a, b job[struct{}]) int { return land.ByRows(a.at, b.at) })
	return slices.CompactFunc(jobs, func(a, b job[struct{}]) bool { return a.at == b.at })
}

// yardOf returns a tile outside one of the three walls of a building that are not its front.
func (p *planner) yardOf(r *lang.Rule, b *world.Building) image.Point {
	const yardDepth = 2
	turn := lang.Facing(p.die(r).At(b.Bounds.Min.X, b.Bounds.Min.Y).Between(1, 3))
	wall := frontOf(b) ^ turn
	return land.Middle(land.Side(b.Bounds, wall)).Add(land.Steps[wall].Mul(yardDepth))
}

// placesOf returns the middle of each of the sought props that the plan has placed.
func (p *planner) placesOf(sought lang.Sought) (places []image.Point) {
	for s := range p.staticsOf(func(s *statics.Static, _ *lang.Rule) bool { return sought.Has[s.Prop] }) {
		places = append(places, land.Middle(s.Bounds()))
	}
	return places
}

func (p *planner) homesOnGround(ctx context.Context, r *lang.Rule) error {
	find := func(c *sampler.Cursor, area image.Rectangle) (jobs []job[struct{}]) {
		p.in.Samplers[r.Index].Each(c, area, func() { jobs = append(jobs, job[struct{}]{at: c.Point}) })
		return jobs
	}
	err := runFound(ctx, p, r, find, func(p *planner, j *job[struct{}], d dice.Die) { p.settleOnGround(r, p.land.SpotAt(j.at, nil), d) })
	if err != nil {
		return err
	}
	settle := func(spot *land.Spot, d dice.Die) bool { return p.settleOnGround(r, spot, d) }
	_, _, err = p.findSpots(ctx, spotSearch{want: r.AtLeast - p.placed(r), where: r.Where, grounds: r.Place.Sorts.Grounds(), die: p.die(r), try: settle})
	if err != nil || r.Density.Most() == 0 && r.AtLeast == 0 {
		return err
	}
	return p.offerWhereQualified(ctx, r, func(prop *lang.Prop) []*lang.Prop { return prop.Turned[:] })
}

// offerWhereQualified offers each of a rule's props whose conditions hold on some tile of its ground.
// The function sprites says which twins of a prop are offered with it.
func (p *planner) offerWhereQualified(ctx context.Context, r *lang.Rule, sprites func(*lang.Prop) []*lang.Prop) error {
	qualifies := map[string]bool{}
	p.Outcomes[r.Index].Qualified = false
	for _, leaf := range r.Leaves() {
		prop := leaf.Pick.Prop
		key := string(prop.On) + " " + leaf.Where.String()
		if _, known := qualifies[key]; !known {
			var err error
			_, qualifies[key], err = p.findSpots(ctx, spotSearch{want: 1, where: leaf.Where, grounds: prop.Grounds, try: func(*land.Spot, dice.Die) bool { return true }})
			if err != nil {
				return err
			}
		}
		if qualifies[key] {
			p.offer(r, sprites(prop)...)
			p.Outcomes[r.Index].Qualified = true
		}
	}
	return nil
}

func (p *planner) settleOnGround(r *lang.Rule, spot *land.Spot, d dice.Die) bool {
	return p.settle(r, spot, lang.SortsOn(p.land.GroundOf(spot.Terrain)), d)
}

// settle makes a home on the tile nearest to a spot that bears its first creature.
func (p *planner) settle(r *lang.Rule, spot *land.Spot, sorts lang.Sorts, d dice.Die) bool {
	c := spot.Choose(r.Place, life.MemberDie(d, 0), sorts)
	reason := c.Reason()
	if c.Leaf != nil {
		home := life.Home{Feature: spot.Feature, Ground: c.Leaf.Prop.Grounds, Die: d}
		var found bool
		home.At, found = p.footing(spot.Point, home.Ground, r.Range)
		if found {
			region := p.writeAt(home.At)
			region.Homes = append(region.Homes, home)
			reason = land.Placed
		} else {
			reason = land.WrongGround
		}
	}
	p.count(r, reason)
	p.note(land.TileAt(spot.Point), reason)
	return reason == land.Placed
}

func (p *planner) footing(near image.Point, ground lang.Grounds, reach int) (image.Point, bool) {
	for at := range land.NearestFirst(near, max(reach, 4)) {
		if life.Bears(p.at(at), ground) {
			return at, true
		}
	}
	return near, false
}
