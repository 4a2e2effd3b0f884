package fill

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
)

type deferredCover struct {
	at   image.Point
	pick pick
	// sorts is what is left to fall back on.
	sorts lang.Sorts
}

func (f *Filler) deferCover(r *rule, at image.Point, p pick, sorts lang.Sorts) {
	if at.In(f.coverArea(r)) {
		r.deferred = append(r.deferred, deferredCover{at, p, sorts & lang.Covers})
	}
}

// coverArea returns the tiles on which a rule's props that do not block must be worked out.
func (f *Filler) coverArea(r *rule) image.Rectangle {
	if r.coverMargin == 0 {
		return f.area
	}
	return f.exact.Inset(-r.coverMargin)
}

// cover places the props that do not block, rule by rule. Each takes the tile of its lowest corner and no more,
// so none depends on another's in the next quadrant.
func (f *Filler) cover(rules []*rule) {
	for _, r := range rules {
		if r.Place.Sorts&lang.Blockers != 0 {
			for _, d := range r.deferred {
				f.coverTile(r, d)
			}
			continue
		}
		r.Each(&f.cursor, f.coverArea(r), func() {
			at := f.cursor.Point
			if clash := f.tiles[f.index(at)] & (r.avoid&^land.Collision | land.OwnTaken); clash != 0 {
				f.settle(r, at, refusal(clash))
			} else {
				f.coverTile(r, deferredCover{at, f.choose(r, lang.Covers), lang.Covers})
			}
		})
	}
}

// refusal gives the reason for a clash. Here OwnTaken marks the props that the filler has scattered itself.
func refusal(clash land.Tile) land.Reason {
	if clash == land.OwnTaken {
		return land.Occupied
	}
	return land.Refusal(clash &^ land.OwnTaken)
}

func (f *Filler) coverTile(r *rule, d deferredCover) {
	i := f.index(d.at)
	reason := d.pick.reason
	if f.tiles[i]&land.OwnTaken != 0 {
		f.settle(r, d.at, land.Occupied)
		return
	}
	// A glade takes no tall prop. Sorts say nothing of height, so the rule chooses again among its low props.
	if f.tiles[i]&land.Glade != 0 && d.pick.prop != nil && d.pick.prop.Tall {
		f.cursor.Fits = isLow
		reason = land.InGlade
		f.cursor.Move(d.at)
		d.pick = f.choose(r, d.sorts)
	}
	for d.pick.prop != nil {
		reason = f.room(d.pick.prop, i, r.avoid)
		if reason == land.Placed {
			f.tiles[i] |= land.OwnTaken
			f.place(r, d.pick.prop, d.pick.facing, d.at)
			f.cursor.Fits = nil
			return
		}
		d.sorts &^= d.pick.prop.NoSmaller
		f.cursor.Move(d.at)
		d.pick = f.choose(r, d.sorts)
	}
	f.cursor.Fits = nil
	f.settle(r, d.at, reason)
}

func isLow(p *lang.Prop) bool { return !p.Tall }
