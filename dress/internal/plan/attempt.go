package plan

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/requests"
)

// keepOff is what planned props avoid unless their verb says otherwise.
const keepOff = land.Building | land.Path | land.Held | land.Bare

// attempt is one try at standing a layout somewhere.
type attempt struct {
	rule   *lang.Rule
	origin image.Point
	avoid  land.Tile
	// detour widens the window in which a way around must exist.
	detour int
	// body is set for a building's own sprite. terrace is the group of a body whose cells the pieces may share.
	body    bool
	terrace uint64
}

// try stands a layout whole, or changes nothing and says why not.
func (p *planner) try(l *layout, a *attempt) land.Reason {
	p.culprit = culprit{}
	reason := p.standAmongPins(l, a)
	if p.watch != nil && p.watch.At.In(l.whole.Add(a.origin).Union(land.TileAt(a.origin))) {
		p.watch.note(a.rule, reason, p.culprit)
	}
	if reason != land.Placed {
		p.undo(0)
		return reason
	}
	p.commit()
	p.removeByHand(l, a)
	p.emit(l, a)
	return land.Placed
}

func (p *planner) stand(l *layout, a *attempt) land.Reason {
	if l.effort > maxPieces {
		return land.NoRoom
	}
	p.standing = append(p.standing[:0], make([]bool, len(l.pieces))...)
	p.excused = false
	for _, way := range l.ways {
		way = way.Add(a.origin)
		if way.In(p.land.Bounds) {
			p.change(way, land.OwnWay, 0)
		}
	}
	reason := p.standUnit(l, 0, a)
	if reason != land.Placed {
		return reason
	}
	p.units = append(p.units[:0], true)
	for i, parent := range l.parents {
		p.units = append(p.units, p.units[parent] && p.standUnit(l, int32(i+1), a) == land.Placed)
	}
	reason = land.NoChoice
	if last := p.standSpares(l, a); last != land.Placed {
		reason = last
	}
	if p.excused || slices.Contains(p.standing, true) {
		return land.Placed
	}
	return reason
}

// Decks go down before what stands on them, and walls before what hangs on them.
func turnOf(prop *lang.Prop) int {
	switch {
	case prop.Sort&lang.Planned == 0:
	case prop.On == requests.OnDeck:
		return 0
	case prop.On == requests.OnWall:
		return 2
	}
	return 1
}

// standUnit stands all of a unit's pieces but the spare ones, or none.
func (p *planner) standUnit(l *layout, unit int32, a *attempt) land.Reason {
	mark := len(p.log)
	reason := land.Placed
	var box image.Rectangle
	p.cuts = false
	for turn := 0; turn < 3 && reason == land.Placed; turn++ {
		for i := 0; i < len(l.pieces) && reason == land.Placed; i++ {
			pc := &l.pieces[i]
			if pc.unit != unit || pc.need >= spare || turnOf(pc.prop) != turn {
				continue
			}
			switch refusal := p.claim(pc, a); {
			case refusal == land.Placed:
				p.standing[i] = true
				box = box.Union(pc.bounds(a.origin))
			case p.movedByHand(pc, a):
				p.excused = true
			case pc.need == essential, pc.need == yielding && refusal != land.Overlaps && !p.ownSide(pc, refusal, a):
				reason = refusal
				if l.grouped && unit == 0 {
					p.culprit = culprit{pc.prop, a.origin.Add(pc.at)}
				}
			}
		}
	}
	if reason == land.Placed && p.cuts && !p.flood.keepsConnected(&p.registry, mark, box.Inset(-1-a.detour)) {
		reason = land.WallsIn
	}
	if reason != land.Placed {
		p.undo(mark)
		for i := range l.pieces {
			p.standing[i] = p.standing[i] && l.pieces[i].unit != unit
		}
	}
	return reason
}

// ownSide reports whether an edge blocker was refused a side that its own group has taken.
func (p *planner) ownSide(pc *piece, refusal land.Reason, a *attempt) bool {
	if refusal != land.SideTaken {
		return false
	}
	around := pc.bounds(a.origin).Inset(-1)
	for _, c := range p.log {
		if c.at.In(around) && (*c.tile^c.was)&(land.EdgeSouth|land.EdgeEast) != 0 {
			return true
		}
	}
	return false
}

// standSpares stands what it can, and returns the last refusal.
func (p *planner) standSpares(l *layout, a *attempt) (last land.Reason) {
	done := false
	for i := range l.pieces {
		pc := &l.pieces[i]
		if pc.need < spare || !p.units[pc.unit] || pc.need == retry && done {
			continue
		}
		mark := len(p.log)
		p.cuts = false
		reason := p.claim(pc, a)
		if reason == land.Placed && p.cuts && !p.leavesAWay(l, pc, mark, a) {
			reason = land.WallsIn
			p.undo(mark)
		}
		done = reason == land.Placed
		if !done {
			last = reason
		}
		p.standing[i] = done
	}
	return last
}

// leavesAWay looks for a way around a spare piece close by and, for one that closes a fence, all through its group.
func (p *planner) leavesAWay(l *layout, pc *piece, mark int, a *attempt) bool {
	near := pc.bounds(a.origin).Inset(-1)
	return p.flood.keepsConnected(&p.registry, mark, near) ||
		pc.edges != 0 && p.flood.keepsConnected(&p.registry, mark, l.whole.Add(a.origin).Inset(-2).Union(near))
}

// emit turns the pieces that stand into statics.
func (p *planner) emit(l *layout, a *attempt) {
	group := a.terrace
	essentials := 0
	isEssential := func(i int) bool {
		return p.standing[i] && l.pieces[i].unit == 0 && l.pieces[i].need <= yielding && !slices.Contains(p.lifted, i)
	}
	if l.grouped && group == 0 {
		p.groups[a.origin]++
		group = uint64(p.die(a.rule).For("group").At(a.origin.X, a.origin.Y).With(p.groups[a.origin])) | 1
		for i := range l.pieces {
			if isEssential(i) {
				essentials++
			}
		}
	}
	for i := range l.pieces {
		pc := &l.pieces[i]
		if !p.standing[i] {
			continue
		}
		at := a.origin.Add(pc.at)
		s := p.land.Static(pc.prop, a.rule, at)
		s.Group = group
		s.Facing = uint8(pc.facing)
		s.Edges = pc.edges
		s.OffsetX = int8(pc.nudge.X)
		s.OffsetY = int8(pc.nudge.Y)
		s.Flags |= statics.Spared
		if pc.across {
			s.Flags &^= statics.Deck
		}
		if a.body {
			s.Flags |= statics.Body
		}
		if isEssential(i) {
			s.Essentials = uint16(essentials)
		}
		region := &p.statics[p.land.RegionIndex(at)]
		if slices.Contains(p.lifted, i) {
			p.regroupPin(pc.prop, at, s)
			continue
		}
		if a.rule.Verb == lang.Pinned && !l.grouped {
			p.pinned[pinKey{pc.prop, at}] = len(*region)
		}
		*region = append(*region, s)
	}
}
