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
	// data is a pin's own.
	data string
}

// try stands a layout whole, or changes nothing and says why not.
func (p *planner) try(l *layout, a *attempt) land.Reason {
	p.culprit = culprit{}
	if p.hasEnough(a.rule) {
		return land.HasEnough
	}
	reason := p.standAmongPins(l, a)
	p.noteTry(l.whole.Add(a.origin).Union(land.TileAt(a.origin)), reason)
	if reason != land.Placed {
		p.undo(0)
		return reason
	}
	p.commit()
	p.removeByHand(l, a)
	p.emit(l, a)
	return land.Placed
}

// stand claims the ground for a layout: first the group itself, then each optional vignette in it, and last the spare pieces.
// After a refusal, the caller must undo the claims.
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

// The turns in which a unit's pieces are claimed: decks before what stands on them, and walls before what hangs on them.
const (
	deckTurn = iota
	usualTurn
	hangingTurn
	turnCount
)

func turnOf(prop *lang.Prop) int {
	switch {
	case prop.Sort&lang.Planned == 0:
		return usualTurn
	case prop.On == requests.OnDeck:
		return deckTurn
	case prop.On == requests.OnWall:
		return hangingTurn
	}
	return usualTurn
}

// standUnit stands all of a unit's pieces but the spare ones, or none.
func (p *planner) standUnit(l *layout, unit int32, a *attempt) land.Reason {
	mark := len(p.log)
	p.cuts = false
	box, reason := p.claimUnit(l, unit, a)
	if reason == land.Placed && p.cuts && !p.flood.keepsConnected(&p.registry, mark, box.Inset(-1-a.detour)) {
		reason = land.WallsIn
	}
	if reason != land.Placed {
		p.takeBackUnit(l, unit, mark)
	}
	return reason
}

// claimUnit claims the ground for a unit's pieces but the spare ones, and returns the box around those that stand.
// It stops at the first refused piece that the unit cannot do without.
func (p *planner) claimUnit(l *layout, unit int32, a *attempt) (box image.Rectangle, reason land.Reason) {
	for turn := range turnCount {
		for i := range l.pieces {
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
			case p.failsUnit(pc, refusal, a):
				p.blame(l, pc, a)
				return box, refusal
			}
		}
	}
	return box, land.Placed
}

// failsUnit reports whether a refused piece takes its whole unit with it.
func (p *planner) failsUnit(pc *piece, refusal land.Reason, a *attempt) bool {
	if p.isSpareDeck(pc, a) {
		return false
	}
	if pc.need == yielding {
		byOwnGroup := refusal == land.Overlaps || p.ownSide(pc, refusal, a)
		return !byOwnGroup
	}
	return pc.need == essential
}

// blame notes the piece that keeps a whole group from standing, for `bake explain`.
func (p *planner) blame(l *layout, pc *piece, a *attempt) {
	if l.grouped && pc.unit == 0 {
		p.culprit = culprit{pc.prop, a.origin.Add(pc.at)}
	}
}

// takeBackUnit undoes a unit's claims, which start at a mark in the log.
func (p *planner) takeBackUnit(l *layout, unit int32, mark int) {
	p.undo(mark)
	for i := range l.pieces {
		if l.pieces[i].unit == unit {
			p.standing[i] = false
		}
	}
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

// leavesAWay reports whether a walker can still get around a spare piece. It looks close by first.
// A piece that blocks an edge may be part of a fence, so for that it also looks all through the group.
func (p *planner) leavesAWay(l *layout, pc *piece, mark int, a *attempt) bool {
	near := pc.bounds(a.origin).Inset(-1)
	return p.flood.keepsConnected(&p.registry, mark, near) ||
		pc.edges != 0 && p.flood.keepsConnected(&p.registry, mark, l.whole.Add(a.origin).Inset(-2).Union(near))
}

// emit turns the pieces that stand into statics.
func (p *planner) emit(l *layout, a *attempt) {
	group := a.terrace
	essentials := 0
	if l.grouped && group == 0 {
		group = p.newGroup(a)
		essentials = p.countEssentials(l)
	}
	for i := range l.pieces {
		if !p.standing[i] {
			continue
		}
		pc := &l.pieces[i]
		s := p.staticOf(pc, a)
		s.Group = group
		if s.Flags&statics.Deck != 0 && pc.edges != 0 && !p.standsOnOwnDeck(l, pc, a) {
			s.Flags &^= statics.Deck
		}
		if p.isEssential(l, i) {
			s.Essentials = uint16(essentials)
		}
		at := a.origin.Add(pc.at)
		if slices.Contains(p.lifted, i) {
			p.regroupPin(pc.prop, at, s)
			continue
		}
		region := &p.writeAt(at).statics // pins come first, so theirs has all that the region holds
		if a.rule.Verb == lang.Pinned && !l.grouped {
			p.pinned[pinKey{pc.prop, at}] = len(*region)
		}
		if a.rule.Verb == lang.Pinned {
			p.pinnedStatics = append(p.pinnedStatics, pinnedStatic{at, len(*region), pc.prop, a.rule, a.data})
		}
		s.Rule = 0 // the ledger knows it
		*region = append(*region, s)
	}
}

// newGroup returns the id for an attempt's group. Its lowest bit is set, since 0 means no group.
func (p *planner) newGroup(a *attempt) uint64 {
	if a.origin.In(p.land.Bounds) {
		p.writeAt(a.origin) // two groups at one origin must be in one task
	}
	p.task.Origins = append(p.task.Origins, placeOf(a.origin))
	p.groups[a.origin]++
	d := p.die(a.rule).For("group").At(a.origin.X, a.origin.Y)
	return uint64(d.With(p.groups[a.origin])) | 1
}

// isEssential reports whether the audit should expect a piece wherever its group stands.
func (p *planner) isEssential(l *layout, i int) bool {
	pc := &l.pieces[i]
	return p.standing[i] && pc.unit == 0 && pc.need <= yielding && !slices.Contains(p.lifted, i)
}

func (p *planner) countEssentials(l *layout) (count int) {
	for i := range l.pieces {
		if p.isEssential(l, i) {
			count++
		}
	}
	return count
}

func (p *planner) staticOf(pc *piece, a *attempt) statics.Static {
	var s statics.Static
	p.land.Stand(&s, pc.prop, a.rule, a.origin.Add(pc.at))
	s.Facing = uint8(pc.facing)
	s.Edges = pc.edges
	s.OffsetX = int8(pc.nudge.X)
	s.OffsetY = int8(pc.nudge.Y)
	s.Flags |= statics.Spared
	if a.body {
		s.Flags |= statics.Body
	}
	land.Vary(&s, pc.prop, a.rule, p.die(a.rule))
	return s
}
