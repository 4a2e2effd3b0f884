package plan

import (
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/compose"
	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/street"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() { placers[grammar.Compose] = placer{place: (*planner).compose} }

// proposal is what could be composed beside a building or a row of them, as things stood before the rule.
type proposal struct {
	row []*world.Building
	// bounds takes in the whole row.
	bounds image.Rectangle
	groups []compose.Group
	reason land.Reason
}

// composer is a compose.Composer with the means to load a building's surroundings.
type composer struct {
	compose.Composer
	terrain []uint8
}

// compose scores layouts as things stood before the rule, and stands the best that fits.
func (p *planner) compose(ctx context.Context, r *lang.Rule) error {
	anchors := make([]bool, len(p.land.Props))
	r.Anchor.Walk(func(pick *lang.Pick) {
		for i := 0; pick.Prop != nil && i < len(pick.Prop.Turned); i++ {
			anchors[pick.Prop.Turned[i].Index] = true
		}
	})
	var jobs []job[proposal]
	for _, row := range p.rowsFor(r) {
		proposed := proposal{row: row}
		for _, b := range row {
			proposed.bounds = proposed.bounds.Union(b.Bounds)
		}
		jobs = append(jobs, job[proposal]{at: land.Middle(row[0].Bounds), feature: &row[0].Feature, detail: proposed})
	}
	p.findOpenings()
	return run(ctx, p, r, jobs, func(p *planner, j *job[proposal], d dice.Die) {
		proposed := j.detail
		c := &p.composer
		c.Land = p.land
		c.Anchors = anchors
		c.MapsOwn = land.MapsOwn(r)
		p.load(c, proposed.bounds.Inset(-compose.Reach))
		proposed.groups, proposed.reason = c.Compose(r, proposed.row, d)
		p.count(r, p.standBest(r, &proposed, d))
	})
}

// rowsFor returns a rule's buildings. Each is alone unless the rule composes terraces.
func (p *planner) rowsFor(r *lang.Rule) [][]*world.Building {
	buildings := slices.Collect(p.buildings(r))
	if r.Spaces&lang.Terrace != 0 {
		return street.Rows(buildings)
	}
	return slices.Collect(slices.Chunk(buildings, 1))
}

func (p *planner) findOpenings() {
	if p.openings != nil {
		return
	}
	p.openings = map[int][]image.Point{}
	add := func(tiles ...image.Point) {
		for _, at := range tiles {
			if at.In(p.land.Bounds) {
				p.openings[p.land.RegionIndex(at)] = append(p.openings[p.land.RegionIndex(at)], at)
			}
		}
	}
	for _, b := range p.land.Buildings {
		add(b.Doors...)
		add(b.Windows...)
	}
	for _, s := range p.land.KeepClear {
		add(s.At)
	}
}

// load reads the ledger, and so does not see what the task itself has placed.
func (p *planner) load(c *composer, area image.Rectangle) {
	window := land.RoundOut(area, chunkSide)
	size := window.Dx() * window.Dy()
	c.Grid = land.Grid{Rect: window, Tiles: slices.Grow(c.Grid.Tiles[:0], size)[:size]}
	c.terrain = slices.Grow(c.terrain[:0], size)[:size]
	p.readWindow(window, c.Grid.Tiles, c.terrain)
	p.noteRead(window)
	c.Statics = c.Statics[:0]
	c.Openings = c.Openings[:0]
	for region := range land.Points(statics.RegionsOf(area.Intersect(p.land.Bounds))) {
		i := p.land.RegionIndex(region.Mul(statics.RegionSize))
		planned := p.Statics(region.Mul(statics.RegionSize))
		for k := range planned {
			if s := &planned[k]; image.Pt(int(s.X), int(s.Y)).In(area) {
				c.Statics = append(c.Statics, *s)
			}
		}
		for _, at := range p.openings[i] {
			if at.In(area) {
				c.Openings = append(c.Openings, at)
			}
		}
	}
}

// standBest stands the first of the proposed groups that can stand.
func (p *planner) standBest(r *lang.Rule, proposed *proposal, d dice.Die) land.Reason {
	reason := proposed.reason
	if reason != land.Placed {
		p.note(proposed.bounds.Inset(-4), reason)
	}
	for _, g := range proposed.groups {
		reason = p.standPieces(r, g.Pieces, g.Centre, 0, d)
		if reason == land.CellTaken && g.Lined {
			reason = p.standInCutCells(r, proposed.row, &g, d)
		}
		if reason == land.Placed {
			p.holdAround(&g)
			p.Outcomes[r.Index].Imbalance += g.Imbalance
			break
		}
	}
	return reason
}

func (p *planner) standPieces(r *lang.Rule, pieces []compose.Piece, centre image.Point, terrace uint64, d dice.Die) land.Reason {
	const detour = 6
	l := p.layout.reset(nil)
	l.grouped = true
	for i, pc := range pieces {
		l.add(pc.Prop, pc.Tiles.Sub(centre), pc.Facing, frame{}, d)
		l.pieces[i].nudge = pc.Nudge
	}
	return p.try(l, &attempt{rule: r, origin: centre, avoid: keepOff, detour: detour, terrace: terrace})
}

// standInCutCells is for walls that cut through 2x2 cells. A cell holds the blockers of one group,
// so the pieces at each building join the group of that building's body.
func (p *planner) standInCutCells(r *lang.Rule, row []*world.Building, g *compose.Group, d dice.Die) land.Reason {
	standAt := func(b *world.Building) land.Reason {
		own := slices.DeleteFunc(slices.Clone(g.Pieces), func(pc compose.Piece) bool { return pc.Building != b })
		return p.standPieces(r, own, g.Centre, p.terraceOf(b), d)
	}
	withAnchor := g.Pieces[0].Building
	reason := standAt(withAnchor)
	for _, b := range row {
		if reason == land.Placed && b != withAnchor {
			standAt(b)
		}
	}
	return reason
}

// holdAround holds the ground around a group, so that neither the next building's group nor a scattered tree becomes its rival.
func (p *planner) holdAround(g *compose.Group) {
	const breathingRoom = 2
	hold := func(tiles image.Rectangle) { p.mark(tiles, land.Held|land.Glade) }
	if !g.Lined {
		land.Rows(world.Disc{At: g.Centre, Radius: g.Radius + breathingRoom}, hold)
		return
	}
	for _, pc := range g.Pieces {
		hold(pc.Tiles.Inset(-1))
	}
}
