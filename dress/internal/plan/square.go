package plan

import (
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
)

func (p *planner) squareJobs(r *lang.Rule) (jobs []job[world.Disc]) {
	for i := range p.land.Settlements {
		s := &p.land.Settlements[i]
		for _, square := range s.Squares {
			if r.Subject.Matches(&s.Feature) && p.qualifies(r, square.At, &s.Feature) {
				jobs = append(jobs, job[world.Disc]{at: square.At, feature: &s.Feature, detail: square})
			}
		}
	}
	return jobs
}

func (p *planner) squares(ctx context.Context, r *lang.Rule) error {
	return run(ctx, p, r, p.squareJobs(r), func(p *planner, j *job[world.Disc], d dice.Die) {
		spot := p.land.SpotAt(j.at, j.feature)
		if r.Rows == 0 {
			var stances []stance
			for at := range land.NearestFirst(j.at, j.detail.Radius) {
				stances = append(stances, stance{at, lang.Facing(d.For("turn").Below(2)), onOrigin})
			}
			p.takeStances(r, spot, stances, countOr(r, 1, d), 0, d)
			return
		}
		stances := arcs(r, j.detail, d)
		for i, s := range stances[:min(countOr(r, len(stances), d), len(stances))] {
			p.takeStances(r, spot, withLeeway(s), 1, 0, d.With(uint64(i)))
		}
	})
}

// withLeeway adds the tiles to either side of a stance, for a stall whose 2x2 cell is taken by its neighbour.
func withLeeway(s stance) []stance {
	step := land.Sideways(s.facing)
	return []stance{s, {s.at.Add(step), s.facing, s.align}, {s.at.Sub(step), s.facing, s.align}}
}

// arcs lists the stances of a square's rows from the outside in, each row from its middle outward.
func arcs(r *lang.Rule, square world.Disc, d dice.Die) (stances []stance) {
	const (
		awayFromCamera = 225
		rowGap         = 4
		smallestRadius = 2
	)
	for row := range r.Rows {
		radius := square.Radius - 1 - row*rowGap
		if radius < smallestRadius {
			break
		}
		const tenThousandthsOfARadianPerDegree = 175
		count := max(r.Arc*radius*tenThousandthsOfARadianPerDegree/10_000/r.Every.Roll(d.With(uint64(row))), 1)
		order := make([]int, count)
		for i := range order {
			order[i] = 2*i + 1 - count
		}
		slices.SortStableFunc(order, func(a, b int) int { return a*a - b*b })
		for _, half := range order {
			offset := land.OnCircle(awayFromCamera+r.Arc*half/(2*count), radius)
			stances = append(stances, stance{square.At.Add(offset), land.FacingOf(image.Point{}.Sub(offset)), onOrigin})
		}
	}
	return stances
}
