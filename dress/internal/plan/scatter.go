package plan

import (
	"context"
	"image"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() { placers[grammar.Scatter] = placer{place: (*planner).scatter} }

// scatter places the spots of at_least, and those of a scatter rule's choices that are too big for a region to settle.
func (p *planner) scatter(ctx context.Context, r *lang.Rule) error {
	if r.AtMost > 0 {
		return p.scatterAtMost(ctx, r)
	}
	if r.Place.Sorts&lang.Planned != 0 {
		tiles := p.in.Samplers[r.Index]
		find := func(c *sampler.Cursor, area image.Rectangle) (jobs []job[land.Choice]) {
			tiles.Each(c, area, func() {
				if choice := chooseFor(&c.Spot, r.Place, tiles.Die.At(c.X, c.Y)); choice.Leaf != nil && choice.Leaf.Sorts&lang.Planned != 0 {
					jobs = append(jobs, job[land.Choice]{at: c.Point, detail: choice})
				}
			})
			return jobs
		}
		err := runFound(ctx, p, r, find, func(p *planner, j *job[land.Choice], d dice.Die) {
			p.scatterOne(r, p.land.SpotAt(j.at, nil), j.detail, d)
		})
		if err != nil {
			return err
		}
	}
	if r.AtLeast == 0 {
		return nil
	}
	return p.scatterAtLeast(ctx, r, nil)
}

func (p *planner) scatterOne(r *lang.Rule, spot *land.Spot, c land.Choice, d dice.Die) bool {
	reason := c.Reason()
	if c.Leaf != nil {
		f := frame{jitter: true}
		if c.Leaf.Vignette != nil {
			f.turn = p.turns(r, spot.Point, d)[0]
		}
		l := p.layout.reset(spot)
		l.put(c, image.Point{}, byCorner, lang.Natural, f, d)
		reason = p.try(l, &attempt{rule: r, origin: spot.Point, avoid: land.Avoided(r) | land.Held})
		if reason == land.Placed {
			p.hold(r, l, spot.Point)
		}
	}
	p.count(r, reason)
	return reason == land.Placed
}

// scatterAtLeast finds the spots that at_least still needs. The quota is nil for a rule with no at_most.
func (p *planner) scatterAtLeast(ctx context.Context, r *lang.Rule, q *quota) error {
	outcome := &p.Outcomes[r.Index]
	for _, target := range r.Targets() {
		want := r.AtLeast
		if !r.Each {
			want -= p.placed(r)
		} else if q != nil {
			want -= q.counts[target.Name]
		}
		found, qualified, err := p.findSpots(ctx, spotSearch{
			want: want, where: target.Where, grounds: target.Pick.Sorts.Grounds(), die: p.die(r).For(target.Name),
			try: func(spot *land.Spot, d dice.Die) bool {
				if q != nil && q.isCrowded(spot.Point) {
					return false
				}
				choice := chooseFor(spot, target.Pick, d)
				placed := p.scatterOne(r, spot, choice, d)
				if placed && q != nil {
					q.add(spot.Point, choice)
				}
				return placed
			},
		})
		if err != nil {
			return err
		}
		outcome.Qualified = outcome.Qualified || qualified
		if r.Each && qualified && found < want {
			outcome.Short = append(outcome.Short, target.Name)
		}
	}
	return nil
}
