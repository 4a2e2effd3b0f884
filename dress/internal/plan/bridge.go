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

// ford is a stretch of path over water.
type ford struct {
	water []image.Point
	// runs is South for a ford that runs along x, like the twin that it takes, and East for one along y.
	runs lang.Facing
}

func (p *planner) bridges(ctx context.Context, r *lang.Rule) error {
	var jobs []job[ford]
	matches := kindMatcher(r)
	for i := range p.land.Paths {
		path := &p.land.Paths[i]
		if !matches(&path.Feature) {
			continue
		}
		for _, line := range p.wetStretches(path) {
			if f := p.fordOf(path, line); len(line) <= r.LongestSpan && p.qualifies(r, f.water[len(f.water)/2], &path.Feature) {
				jobs = append(jobs, job[ford]{at: f.water[len(f.water)/2], feature: &path.Feature, detail: f})
			}
		}
	}
	return run(ctx, p, r, jobs, func(j *job[ford], d dice.Die) { p.count(r, p.bridge(r, j, d)) })
}

func (p *planner) isWater(at image.Point) bool {
	return at.In(p.land.Bounds) && p.land.GroundOf(p.land.Terrain.At(at.X, at.Y)) == lang.Water
}

// wetStretches returns the runs of a path's middle line that lie in water.
func (p *planner) wetStretches(path *world.Path) (stretches [][]image.Point) {
	wet := false
	for segment := range len(path.Points) - 1 {
		path.Walk(segment, func(at image.Point) {
			was := wet
			wet = p.isWater(at)
			if wet && !was {
				stretches = append(stretches, nil)
			}
			if wet {
				stretches[len(stretches)-1] = append(stretches[len(stretches)-1], at)
			}
		})
	}
	return stretches
}

// fordOf takes in the path's whole width, which a slanting bank leaves wet for longer than its middle.
func (p *planner) fordOf(path *world.Path, line []image.Point) (f ford) {
	var box image.Rectangle
	for _, centre := range line {
		box = box.Union(land.TileAt(centre))
		for at := range land.Points(path.Brush(centre).Inset(-path.Width / 2)) {
			if p.isWater(at) && p.at(at)&land.Path != 0 {
				f.water = append(f.water, at)
			}
		}
	}
	slices.SortFunc(f.water, land.ByRows)
	f.water = slices.Compact(f.water)
	beyond := land.Steps[lang.South].Mul(path.Width + 1)
	if box.Dy() > box.Dx() || box.Dy() == box.Dx() && p.at(box.Min.Add(beyond))&p.at(box.Min.Sub(beyond))&land.Path != 0 {
		f.runs = lang.East
	}
	return f
}

func (p *planner) bridge(r *lang.Rule, j *job[ford], d dice.Die) land.Reason {
	const pierEvery = 3
	l := p.layout.reset(p.land.SpotAt(j.at, j.feature))
	l.grouped = true
	overWater := chooseFor(l.spot, r.Place, d)
	deck := chooser{kept: &overWater}
	parapet := l.oneOf(r.Parapet, d)
	pier := l.oneOf(r.Pier, d)
	if deck.kept.Leaf == nil {
		return deck.kept.Reason()
	}
	for _, at := range j.detail.water {
		d := d.At(at.X, at.Y)
		offset := at.Sub(j.at)
		if p.at(at)&land.Taken != 0 {
			continue // where two paths share a ford
		}
		l.put(deck.choose(d), offset, byCorner, j.detail.runs, frame{need: bulk}, d)
		for facing, step := range land.Steps {
			if p.at(at.Add(step))&(land.Water|land.Path) != land.Water {
				continue
			}
			l.put(parapet.choose(d), offset, byCorner, lang.Facing(facing), frame{need: bulk}, d)
			if along := turned(offset, j.detail.runs).X; lang.Facing(facing)&1 == j.detail.runs && along%pierEvery == 0 {
				l.put(pier.choose(d), offset.Add(step), byCorner, j.detail.runs, frame{need: spare}, d)
			}
		}
	}
	if len(l.pieces) == 0 {
		return land.Occupied
	}
	return p.try(l, &attempt{rule: r, origin: j.at, avoid: land.Building})
}
