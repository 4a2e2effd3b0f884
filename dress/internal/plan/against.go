package plan

import (
	"cmp"
	"context"
	"image"
	"iter"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/street"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

func init() { placers[grammar.Against] = placer{place: (*planner).against} }

// stance is a tile for a prop to stand on, and how.
type stance struct {
	at     image.Point
	facing lang.Facing
	align  alignment
}

func (p *planner) against(ctx context.Context, r *lang.Rule) error {
	switch r.Subject.List {
	case lang.Squares:
		return p.squares(ctx, r)
	case lang.KeptClear:
		return p.behindSpots(ctx, r)
	}
	var jobs []job[*world.Building]
	for b := range p.buildings(r) {
		jobs = append(jobs, job[*world.Building]{at: land.Middle(b.Bounds), feature: &b.Feature, detail: b})
	}
	return run(ctx, p, r, jobs, func(p *planner, j *job[*world.Building], d dice.Die) {
		b := j.detail
		if r.Walls == lang.Body {
			p.count(r, p.body(r, b, d))
			return
		}
		stances := p.around(r.Walls, b, d)
		want := 1
		if r.Walls == lang.Window {
			want = len(stances)
		}
		p.takeStances(r, p.land.SpotAt(j.at, j.feature), stances, countOr(r, want, d), p.terraceOf(b), d)
	})
}

// buildings yields those that a rule dresses. A creature's conditions are for its home, and not for the building's middle.
func (p *planner) buildings(r *lang.Rule) iter.Seq[*world.Building] {
	matches := kindMatcher(r)
	var list []*world.Building
	for i := range p.land.Buildings {
		if b := &p.land.Buildings[i]; matches(&b.Feature) {
			list = append(list, b)
		}
	}
	if r.Verb == grammar.Ambient || r.Where == nil {
		return slices.Values(list)
	}
	return slices.Values(collect(p, list, func(p *planner, b *world.Building, found []*world.Building) []*world.Building {
		if p.qualifies(r, land.Middle(b.Bounds), &b.Feature) {
			return append(found, b)
		}
		return found
	}))
}

// takeStances stands the rule's pick on the first of the stances that have room, until it has as many as it wants.
func (p *planner) takeStances(r *lang.Rule, spot *land.Spot, stances []stance, want int, terrace uint64, d dice.Die) {
	for i := range uint64(want) {
		d := d.With(i)
		reason := land.NoRoom
		c := spot.Choose(r.Place, d, lang.AllSorts)
		if c.Leaf == nil {
			reason = c.Reason()
		}
		for k := 0; c.Leaf != nil && k < len(stances); k++ {
			reason = p.takeStance(r, spot, c, stances[k], terrace, d)
			if reason == land.Placed {
				stances = slices.Delete(stances, k, k+1)
				break
			}
		}
		p.count(r, reason)
	}
}

func (p *planner) takeStance(r *lang.Rule, spot *land.Spot, c land.Choice, s stance, terrace uint64, d dice.Die) land.Reason {
	l, a := p.single(r, spot, c, s.facing, s.align, d)
	a.origin = a.origin.Add(s.at.Sub(spot.Point))
	if s.align == onBack && !l.grouped && len(l.pieces) == 1 && l.pieces[0].edges == 0 {
		const toWall, alongWall = 3, 2 // sixteenths of a tile
		pc := &l.pieces[0]
		if pc.prop.On != requests.OnWall {
			pc.nudge = land.Sideways(s.facing).Mul(d.For("jitter").Between(-alongWall, alongWall)).Sub(land.Steps[s.facing].Mul(toWall))
		}
	}
	reason := p.try(l, a)
	if reason == land.CellTaken && terrace != 0 {
		a.terrace = terrace
		reason = p.try(l, a)
	}
	return reason
}

func frontOf(b *world.Building) lang.Facing { return lang.Facing(street.Front(b)) }

// around lists the stances of some kinds around a building: those by the door nearest first, then the others shuffled.
func (p *planner) around(walls lang.Walls, b *world.Building, d dice.Die) (stances []stance) {
	front := frontOf(b)
	for facing := range lang.Facing(4) {
		// The exclusive or is 0 for the front wall itself, 2 for the opposite one, and odd for the other two.
		kind := []lang.Walls{lang.Front, lang.Side, lang.Back, lang.Side}[facing^front]
		outside := land.Side(b.Bounds, facing).Add(land.Steps[facing])
		for at := range land.Points(outside) {
			if walls&kind != 0 && !slices.Contains(b.Doors, at) || walls&lang.Window != 0 && slices.Contains(b.Windows, at) {
				stances = append(stances, stance{at, facing, onBack})
			}
			if walls&lang.Street != 0 && !slices.Contains(b.Doors, at) {
				stances = p.appendStreetSide(stances, at, facing)
			}
		}
		if walls&lang.Between != 0 {
			stances = p.appendGap(stances, land.Middle(outside), facing)
		}
	}
	slices.SortStableFunc(stances, func(a, b stance) int { return cmp.Compare(d.At(a.at.X, a.at.Y), d.At(b.at.X, b.at.Y)) })
	if walls&lang.Door == 0 || len(b.Doors) == 0 {
		return stances
	}
	var byDoor []stance
	hand := land.Sideways(front).Mul(2*d.For("hand").Below(2) - 1)
	for _, away := range []int{1, -1, 2, -2, 3, -3} {
		byDoor = append(byDoor, stance{b.Doors[0].Add(hand.Mul(away)), front, onBack})
	}
	return append(byDoor, stances...)
}

// ray returns how many steps from a tile the first path or building is, and which.
func (p *planner) ray(from image.Point, facing lang.Facing, stops land.Tile, reach int) (steps int, hit land.Tile) {
	for steps = range reach + 1 {
		hit = p.at(from.Add(land.Steps[facing].Mul(steps))) & stops
		if hit != 0 {
			break
		}
	}
	return steps, hit
}

func (p *planner) appendStreetSide(stances []stance, from image.Point, facing lang.Facing) []stance {
	const farthest = 8
	if steps, hit := p.ray(from, facing, land.Path|land.Building, farthest); hit == land.Path && steps > 0 {
		return append(stances, stance{from.Add(land.Steps[facing].Mul(steps - 1)), facing, onFront})
	}
	return stances
}

func (p *planner) appendGap(stances []stance, from image.Point, facing lang.Facing) []stance {
	const widest = 6
	if steps, hit := p.ray(from, facing, land.Building, widest); hit != 0 && steps > 0 {
		gap := land.TileAt(from).Union(land.TileAt(from.Add(land.Steps[facing].Mul(steps - 1))))
		return append(stances, stance{land.Middle(gap), facing&1 ^ 1, onOrigin})
	}
	return stances
}

func (p *planner) behindSpots(ctx context.Context, r *lang.Rule) error {
	var jobs []job[lang.Facing]
	for i := range p.land.KeepClear {
		if s := &p.land.KeepClear[i]; r.Subject.Matches(&s.Feature) && p.qualifies(r, s.At, &s.Feature) {
			jobs = append(jobs, job[lang.Facing]{at: s.At, feature: &s.Feature, detail: lang.Facing(s.Facing)})
		}
	}
	return run(ctx, p, r, jobs, func(p *planner, j *job[lang.Facing], d dice.Die) {
		var stances []stance
		for _, aside := range []int{0, 1, -1, 2, -2} {
			for behind := 1; behind <= 3; behind++ {
				stances = append(stances, stance{j.at.Sub(land.Steps[j.detail].Mul(behind)).Add(land.Sideways(j.detail).Mul(aside)), j.detail, onFront})
			}
		}
		p.takeStances(r, p.land.SpotAt(j.at, j.feature), stances, countOr(r, 1, d), 0, d)
	})
}

func countOr(r *lang.Rule, usual int, d dice.Die) int {
	if r.Counted {
		return r.Count.Roll(d.For("count"))
	}
	return usual
}
