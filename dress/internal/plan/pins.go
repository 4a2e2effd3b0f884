package plan

import (
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/diag"
)

// pins stands what was put by hand. Lone pins are one group, so that they may share a 2x2 cell.
// A pin that would break a guarantee is an error: leaving it out would lose an edit.
func (p *planner) pins(_ context.Context, r *lang.Rule) error {
	var diags diag.List
	group := uint64(p.die(r)) | 1
	// A pin may need a deck or a wall that is listed after it.
	waiting, stood := slices.Clone(r.Pins), true
	for stood && len(waiting) > 0 {
		diags, stood = nil, false
		waiting = slices.DeleteFunc(waiting, func(pin lang.Pin) bool {
			reason := p.pin(r, pin, group)
			if reason != land.Placed {
				diags.Errorf(pin.Pos, "the pinned %s cannot stand at %d,%d: %s", pin.Prop, pin.At.X, pin.At.Y, reason).Hintf("move it, or unpin it")
			}
			stood = stood || reason == land.Placed
			return reason == land.Placed
		})
	}
	return diags.Err()
}

func (p *planner) pin(r *lang.Rule, pin lang.Pin, group uint64) land.Reason {
	if !pin.At.In(p.land.Bounds) {
		return land.OffMap
	}
	spot, d := p.land.SpotAt(pin.At, nil), p.die(r).At(pin.At.X, pin.At.Y)
	c := spot.Choose(pin.Pick, d, lang.AllSorts)
	if c.Leaf == nil {
		return land.Placed // it is cut from the order
	}
	l, a := p.layout.reset(spot), &attempt{rule: r, origin: pin.At, avoid: land.Building, detour: pinDetour}
	if l.put(c, image.Point{}, byCorner, lang.Natural, frame{}, d); !l.grouped {
		l.pieces[0].nudge, a.terrace = pin.Offset, group
		if pin.Centred {
			a.origin, l.pieces[0].nudge = cornerOf(pin.At.Mul(16).Add(pin.Offset), l.whole.Size())
		}
	}
	reason := p.try(l, a)
	if reason == land.Placed {
		p.count(r, reason)
		p.share(l.whole.Add(a.origin), a.terrace)
		p.mark(l.whole.Add(a.origin), land.Pinned)
	}
	return reason
}

// cornerOf returns the lowest corner and the offset that stand a footprint where one tile at a place, in sixteenths, would stand.
func cornerOf(place, size image.Point) (corner, offset image.Point) {
	place = place.Sub(size.Sub(image.Pt(1, 1)).Mul(8))
	corner = image.Pt((place.X+8)>>4, (place.Y+8)>>4)
	return corner, place.Sub(corner.Mul(16))
}

// pinDetour is how far a walker can be sent around a row of pins.
const pinDetour = 32
