package plan

import (
	"context"
	"image"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/road"
	"github.com/propmaster/propmaster/dress/internal/sampler"
)

// alongPainted is the verb `along` for a road that is painted as terrain.
func (p *planner) alongPainted(ctx context.Context, r *lang.Rule) error {
	w := &workload[lang.Facing]{
		rule:     r,
		byRegion: map[int][]roadside{},
		find:     func(_ *sampler.Cursor, area image.Rectangle) []roadside { return p.paintedRoadsides(r, area) },
		do:       func(p *planner, j *roadside, d dice.Die) { p.besidePath(r, j, d) },
	}
	if r.AtLeast > 0 { // it may need its reserves, wherever they are
		if err := w.searchAll(ctx, p); err != nil {
			return err
		}
	}
	return w.run(ctx, p)
}

func (p *planner) paintedRoadsides(r *lang.Rule, area image.Rectangle) (jobs []roadside) {
	if !p.land.May(r.Painted, area) {
		return nil
	}
	tiles := road.Read(p.land, area, r.Painted.Allowed)
	for at := range land.Points(area) {
		if !tiles.Has(at) {
			continue
		}
		if j, found := p.paintedRoadside(r, tiles, at); found && p.qualifies(r, at, nil) {
			jobs = append(jobs, j)
		}
	}
	return jobs
}

func (p *planner) paintedRoadside(r *lang.Rule, tiles *road.Tiles, at image.Point) (j roadside, found bool) {
	j.at = at
	if r.Spot != lang.Intervals && r.Spot != lang.Crossings {
		j.detail, found = tiles.Is(r.Spot, at)
		return j, found
	}
	j.detail, found = tiles.Middle(at)
	if !found {
		return j, false
	}
	step := land.Steps[j.detail]
	if r.Spot == lang.Crossings {
		return j, p.isFirstCrossing(r, tiles, at, step)
	}
	along := at.X*step.X + at.Y*step.Y
	die := p.die(r).For("intervals").With(uint64(j.detail))
	j.reserve = !isInterval(along, r.Every, die)
	return j, !j.reserve || r.AtLeast > 0 && isInterval(along, reserveIntervals, die.For("at_least"))
}

// isInterval reports whether a column or a row has spots. They lie on a lattice, each moved on by a roll of its own,
// so the gaps keep to the range and no spot depends on where the road begins.
func isInterval(along int, every lang.Span, d dice.Die) bool {
	mean := (every.Lo + every.Hi) / 2
	along += d.Below(mean)
	return along%mean == d.With(uint64(along/mean)).Between(0, mean-every.Lo)
}

// isFirstCrossing reports whether the rule's layer changes at a tile, and nowhere on the road just before it.
func (p *planner) isFirstCrossing(r *lang.Rule, tiles *road.Tiles, at, step image.Point) bool {
	valueAt := func(at image.Point) uint8 { return r.CrossingKey.Layer.At(at.X, at.Y) }
	if r.CrossingKey.Layer == nil || !tiles.Has(at.Sub(step)) || valueAt(at.Sub(step)) == valueAt(at) {
		return false
	}
	for back := 2; back <= crossingsApart && tiles.Has(at.Sub(step.Mul(back))); back++ {
		if valueAt(at.Sub(step.Mul(back))) != valueAt(at.Sub(step)) {
			return false
		}
	}
	return true
}

// isRoad reports whether a tile is on the paths or the painted road that a rule goes along.
func (p *planner) isRoad(r *lang.Rule, at image.Point) bool {
	if r.Painted == nil {
		return p.at(at)&land.Path != 0
	}
	return p.at(at) != 0 && r.Painted.Allowed[p.land.Terrain.At(at.X, at.Y)]
}

// liesOnPainted reports whether a layout would have a piece on a rule's painted road, which no flag of a tile keeps free.
func (p *planner) liesOnPainted(r *lang.Rule, l *layout, origin image.Point) bool {
	for i := 0; r.Painted != nil && i < len(l.pieces); i++ {
		for at := range land.Points(l.pieces[i].bounds(origin)) {
			if l.pieces[i].edges == 0 && p.isRoad(r, at) {
				return true
			}
		}
	}
	return false
}
