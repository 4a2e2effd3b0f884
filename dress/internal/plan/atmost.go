package plan

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/internal/grammar"
)

// rankOf orders the spots of a rule with at_most. A spot's rank depends on no other spot, so an edit swaps few of those that are used.
func rankOf(d dice.Die) dice.Die { return d.For("at_most") }

// hasEnough reports whether a rule has all the spots that at_most allows. With `each`, the scatter counts them itself.
func (p *planner) hasEnough(r *lang.Rule) bool {
	return r.AtMost > 0 && !r.Each && p.placed(r) >= r.AtMost
}

// turnAway records a spot that at_most leaves unused.
func (p *planner) turnAway(r *lang.Rule, at image.Point) {
	p.count(r, land.HasEnough)
	p.note(land.TileAt(at), land.HasEnough)
}

// doByRank does the jobs of a rule with at_most in the order of their ranks, so that those used do not all lie in one corner.
func (w *workload[T]) doByRank(ctx context.Context, p *planner) error {
	r := w.rule
	die := p.die(r)
	dieOf := func(j *job[T]) dice.Die { return die.At(j.at.X, j.at.Y) }
	var jobs []*job[T]
	for _, region := range w.regions() {
		for i := range w.byRegion[region] {
			if j := &w.byRegion[region][i]; !j.reserve {
				jobs = append(jobs, j)
			}
		}
	}
	slices.SortStableFunc(jobs, func(a, b *job[T]) int { return cmp.Compare(rankOf(dieOf(a)), rankOf(dieOf(b))) })
	for _, j := range jobs {
		hits := dieOf(j).Hits(r.Chance)
		p.job = j.at
		p.noteJob(!hits)
		switch {
		case !hits:
		case p.hasEnough(r):
			p.turnAway(r, j.at)
		case ctx.Err() != nil:
			return ctx.Err()
		default:
			if r.Verb == grammar.Compose {
				p.endSerialStep(r) // it reads the ledger, which must have the groups so far
			}
			w.do(p, j, dieOf(j))
		}
	}
	return nil
}

// quota is what a scatter rule with at_most has placed.
type quota struct {
	rule  *lang.Rule
	spots []image.Point
	// counts is by the name of a lang.Target.
	counts map[string]int
}

// targetOf returns the name that a choice is counted under.
func (q *quota) targetOf(c land.Choice) string {
	switch {
	case !q.rule.Each || c.Leaf == nil:
		return ""
	case c.Leaf.Prop != nil:
		return c.Leaf.Prop.ID
	}
	return "$" + c.Leaf.Vignette.Name
}

// isCrowded reports whether a tile is within the rule's spacing of one of its spots.
func (q *quota) isCrowded(at image.Point) bool {
	spacing := q.rule.Spacing
	return spacing > 1 && slices.ContainsFunc(q.spots, func(spot image.Point) bool { return land.LengthSquared(spot.Sub(at)) < spacing*spacing })
}

func (q *quota) add(at image.Point, c land.Choice) {
	q.spots = append(q.spots, at)
	q.counts[q.targetOf(c)]++
}

// scatterAtMost places all of a scatter rule that has at_most, lone props too.
func (p *planner) scatterAtMost(ctx context.Context, r *lang.Rule) error {
	q := &quota{rule: r, counts: map[string]int{}}
	find := func(c *sampler.Cursor, area image.Rectangle) []job[land.Choice] { return p.bestRanked(q, c, area) }
	err := runFound(ctx, p, r, find, func(p *planner, j *job[land.Choice], d dice.Die) {
		if q.counts[q.targetOf(j.detail)] == r.AtMost {
			p.turnAway(r, j.at)
		} else if p.scatterOne(r, p.land.SpotAt(j.at, nil), j.detail, d) {
			q.add(j.at, j.detail)
		}
	})
	if err != nil || r.AtLeast == 0 {
		return err
	}
	return p.scatterAtLeast(ctx, r, q)
}

// bestRanked returns the rule's tiles in a sector that rank first, for each target. It keeps enough of them for most to fail,
// but not all, since a dense rule has millions.
func (p *planner) bestRanked(q *quota, c *sampler.Cursor, area image.Rectangle) (jobs []job[land.Choice]) {
	r := q.rule
	tiles := p.in.Samplers[r.Index]
	enough := 1024 + 4*r.AtMost
	rank := func(at image.Point) dice.Die { return rankOf(tiles.Die.At(at.X, at.Y)) }
	// bars has the rank that a target's tiles must beat, once it has enough.
	bars := map[string]dice.Die{}
	trim := func() {
		slices.SortFunc(jobs, func(a, b job[land.Choice]) int { return cmp.Compare(rank(a.at), rank(b.at)) })
		counts := map[string]int{}
		jobs = slices.DeleteFunc(jobs, func(j job[land.Choice]) bool {
			target := q.targetOf(j.detail)
			counts[target]++
			if counts[target] == enough {
				bars[target] = rank(j.at)
			}
			return counts[target] > enough
		})
	}
	trimAt := 2 * enough
	tiles.Each(c, area, func() {
		choice := chooseFor(&c.Spot, r.Place, tiles.Die.At(c.X, c.Y))
		if bar, full := bars[q.targetOf(choice)]; choice.Leaf == nil || full && rank(c.Point) > bar {
			return
		}
		jobs = append(jobs, job[land.Choice]{at: c.Point, detail: choice})
		if len(jobs) == trimAt {
			trim()
			trimAt = 2 * len(jobs)
		}
	})
	trim()
	return jobs
}
