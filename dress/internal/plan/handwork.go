package plan

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/requests"
)

// pinKey is a lone pin's prop and lowest corner.
type pinKey struct {
	prop *lang.Prop
	at   image.Point
}

// standAmongPins is stand for a world with pins. Where a pin has the same prop and place as a piece of the layout,
// it lifts the pin, which then counts as that piece. So pinning a piece where it is neither moves its group nor doubles it.
func (p *planner) standAmongPins(l *layout, a *attempt) land.Reason {
	p.lifted = p.lifted[:0]
	for i := 0; len(p.pinned) > 0 && a.rule.Verb != lang.Pinned && i < len(l.pieces); i++ {
		if p.isLonePin(l.pieces[i].prop, a.origin.Add(l.pieces[i].at)) {
			p.lifted = append(p.lifted, i)
		}
	}
	for {
		for _, i := range p.lifted {
			p.release(&l.pieces[i], l.pieces[i].bounds(a.origin))
		}
		reason := p.stand(l, a)
		lifted := len(p.lifted)
		if reason != land.Placed {
			return reason
		}
		// A pin whose piece is left out must have its own ground back.
		p.lifted = slices.DeleteFunc(p.lifted, func(i int) bool { return !p.standing[i] })
		if len(p.lifted) == lifted {
			return reason
		}
		p.undo(0)
	}
}

// release gives up the sides, tiles and cells that a pin has claimed, so that a group can claim them again.
func (p *planner) release(pc *piece, tiles image.Rectangle) {
	for facing := range lang.Facing(4) {
		for at := range land.Points(land.Side(tiles, facing)) {
			if owner, flag := land.SideOwner(at, facing); pc.edges>>facing&1 != 0 && owner.In(p.land.Bounds) {
				p.change(owner, 0, flag)
			}
		}
	}
	for at := range land.Points(tiles) {
		p.releaseTile(at, pc.prop.Blocks)
	}
	for at := range land.Points(tiles) {
		if cell := land.CellOf(at); !p.hasBlocker(land.RectAt(cell, 2, 2)) {
			p.change(cell, 0, land.Cell)
		}
	}
}

func (p *planner) releaseTile(at image.Point, blocks requests.Blocks) {
	t := p.at(at)
	walkable := t&(land.Ground|land.Deck) != 0 && t&land.Building == 0
	switch {
	case blocks == requests.BlocksNo:
		p.change(at, 0, land.Taken)
	case blocks == requests.BlocksYes && walkable:
		p.change(at, land.Free, land.Blocked)
	case blocks == requests.BlocksYes:
		p.change(at, 0, land.Blocked)
	}
}

func (p *planner) hasBlocker(tiles image.Rectangle) bool {
	for at := range land.Points(tiles) {
		if p.at(at)&land.Blocked != 0 {
			return true
		}
	}
	return false
}

// regroupPin makes a lifted pin one of the group that would have placed a static there.
func (p *planner) regroupPin(prop *lang.Prop, at image.Point, instead statics.Static) {
	if p.isLonePin(prop, at) {
		instead.Rule = 0
		d := p.writeAt(at)
		d.Regroups = append(d.Regroups, regroup{at, prop.Index, instead})
	}
}

func (r *regroup) apply(pin *statics.Static) {
	pin.Group = r.Instead.Group
	pin.Edges = r.Instead.Edges
	pin.Facing = r.Instead.Facing
	pin.Flags = r.Instead.Flags
}

// isLonePin reports whether a prop is pinned on a tile, and no group has taken it yet.
func (p *planner) isLonePin(prop *lang.Prop, at image.Point) bool {
	if _, pinned := p.pinned[pinKey{prop, at}]; !pinned {
		return false
	}
	for e := range p.effectsAt(at) {
		if slices.ContainsFunc(e.Regroups, func(r regroup) bool { return r.At == at && r.Prop == prop.Index }) {
			return false
		}
	}
	return true
}

// movedByHand reports whether a user dragged a refused piece a little aside: it is removed by hand, and a pin is in its way.
// Its group must then stay where it is, or the piece would come back somewhere else.
func (p *planner) movedByHand(pc *piece, a *attempt) bool {
	tiles := pc.bounds(a.origin)
	if a.rule.Verb != lang.Pinned && p.isRemoved(pc.prop, tiles) {
		for at := range land.Points(land.RoundOut(tiles, 2)) {
			if p.at(at)&land.Pinned != 0 {
				return true
			}
		}
	}
	return false
}

// removeByHand takes pieces away once they have their ground, so that nothing else moves or comes in their place.
func (p *planner) removeByHand(l *layout, a *attempt) {
	if a.rule.Verb == lang.Pinned || !p.land.HasRemovals(l.whole.Add(a.origin).Inset(-1)) {
		return
	}
	removed := 0
	if p.excused {
		removed = 1
	}
	for i, pc := range l.pieces {
		if tiles := pc.bounds(a.origin); p.standing[i] && !slices.Contains(p.lifted, i) && p.isRemoved(pc.prop, tiles) {
			p.standing[i] = false
			removed = 1
			p.note(tiles, land.RemovedByHand)
		}
	}
	p.Outcomes[a.rule.Index].Removed += removed
}
