package plan

import (
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

func init() { placers[lang.Pinned] = placer{place: (*planner).pins} }

// pins stands what was put by hand. Lone pins are one group, so that they may share a 2x2 cell.
// A pin that would break a guarantee is an error: leaving it out would lose an edit.
func (p *planner) pins(_ context.Context, r *lang.Rule) error {
	p.flood.decksMayBeCutOff = true
	defer func() { p.flood.decksMayBeCutOff = false }()
	var diags diag.List
	group := uint64(p.die(r)) | 1
	// A pin may need a wall that is listed after it, or close a gap that a later one fills.
	waiting := slices.Clone(r.Pins)
	stood := true
	slices.SortStableFunc(waiting, func(a, b lang.Pin) int { return turnOfPin(a) - turnOfPin(b) })
	for stood && len(waiting) > 0 {
		diags = nil
		stood = false
		waiting = slices.DeleteFunc(waiting, func(pin lang.Pin) bool {
			reason := p.pin(r, pin, group)
			if reason != land.Placed {
				why := p.land.Why(reason, p.layout.whole.Add(pin.At).Union(land.TileAt(pin.At)))
				diags.Errorf(pin.Pos, "the pinned %s cannot stand at %d,%d: %s", pin.Prop, pin.At.X, pin.At.Y, why).Hintf("move it, or unpin it")
			}
			stood = stood || reason == land.Placed
			return reason == land.Placed
		})
	}
	return diags.Err()
}

// turnOfPin puts decks first, then blockers, and then the rest. So no blocker is put on top of a pin that does not block.
func turnOfPin(pin lang.Pin) int {
	switch prop := pin.Pick.Prop; {
	case prop != nil && isDeck(prop):
		return 0
	case prop != nil && prop.Blocks == requests.BlocksYes:
		return 1
	}
	return 2
}

func (p *planner) pin(r *lang.Rule, pin lang.Pin, group uint64) land.Reason {
	if !pin.At.In(p.land.Bounds) {
		return land.OffMap
	}
	spot := p.land.SpotAt(pin.At, nil)
	d := p.die(r).At(pin.At.X, pin.At.Y)
	c := spot.Choose(pin.Pick, d, lang.AllSorts)
	if c.Leaf == nil {
		return land.Placed // it is cut from the order
	}
	l := p.layout.reset(spot)
	a := &attempt{rule: r, origin: pin.At, avoid: land.Building, detour: pinDetour, data: pin.Data}
	l.put(c, image.Point{}, byCorner, lang.Natural, frame{}, d)
	if !l.grouped {
		a.terrace = group
		p.fitLonePin(pin, &l.pieces[0], a)
	}
	reason := p.try(l, a)
	if reason == land.Placed {
		p.count(r, reason)
		p.share(l.whole.Add(a.origin), a.terrace)
		p.mark(l.whole.Add(a.origin), land.Pinned)
	}
	return reason
}

// fitLonePin works out from a pin's surroundings what a rule would have known.
func (p *planner) fitLonePin(pin lang.Pin, pc *piece, a *attempt) {
	pc.nudge = pin.Offset
	if pin.Centred {
		a.origin, pc.nudge = cornerOf(pin.At.Mul(16).Add(pin.Offset), image.Pt(pc.prop.W, pc.prop.H))
	}
	a.body = pc.prop.Blocks == requests.BlocksYes && p.allHave(pc.bounds(a.origin), land.Building)
	if a.body {
		a.avoid = 0
	}
}

// cornerOf centres a footprint on the spot where a single tile would be centred. The place is that tile's corner, in
// sixteenths of a tile. It returns the footprint's lowest corner, and the sprite's offset from there in sixteenths.
func cornerOf(place, size image.Point) (corner, offset image.Point) {
	place = place.Sub(size.Sub(image.Pt(1, 1)).Mul(8))
	corner = image.Pt((place.X+8)>>4, (place.Y+8)>>4)
	return corner, place.Sub(corner.Mul(16))
}

// pinDetour is how far a walker can be sent around a row of pins.
const pinDetour = 32
