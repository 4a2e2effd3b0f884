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

func (s *Sheet) deferCover(r *rule, at image.Point, p pick, sorts lang.Sorts) {
	if at.In(s.area) {
		r.deferred = append(r.deferred, deferredCover{at, p, sorts & lang.Covers})
	}
}

// cover places the props that do not block, rule by rule. Each takes the tile of its lowest corner and no more,
// so none depends on another's in the next sheet.
func (s *Sheet) cover(rules []*rule) {
	for _, r := range rules {
		if r.Place.Sorts&lang.Blockers != 0 {
			for _, d := range r.deferred {
				s.coverTile(r, d)
			}
			continue
		}
		r.Each(&s.cursor, s.area, func() {
			at := s.cursor.Point
			if clash := s.tiles[s.index(at)] & (r.avoid | land.OwnTaken); clash != 0 {
				s.settle(r, at, refusal(clash))
			} else {
				s.coverTile(r, deferredCover{at, s.choose(r, lang.Covers), lang.Covers})
			}
		})
	}
}

// refusal words a clash. In a sheet, OwnTaken marks the props that it has scattered itself.
func refusal(clash land.Tile) land.Reason {
	if clash == land.OwnTaken {
		return land.Occupied
	}
	return land.Refusal(clash &^ land.OwnTaken)
}

func (s *Sheet) coverTile(r *rule, d deferredCover) {
	i := s.index(d.at)
	reason := d.pick.reason
	if s.tiles[i]&land.OwnTaken != 0 {
		s.settle(r, d.at, land.Occupied)
		return
	}
	// What the plan keeps low is ruled out one prop at a time, since height is not a sort.
	if s.tiles[i]&land.Glade != 0 && d.pick.prop != nil && d.pick.prop.Tall {
		s.cursor.Fits = isLow
		reason = land.InGlade
		s.cursor.Move(d.at)
		d.pick = s.choose(r, d.sorts)
	}
	for d.pick.prop != nil {
		reason = s.room(d.pick.prop, i, r.avoid)
		if reason == land.Placed {
			s.tiles[i] |= land.OwnTaken
			s.place(r, d.pick.prop, d.pick.facing, d.at)
			s.cursor.Fits = nil
			return
		}
		d.sorts &^= d.pick.prop.NoSmaller
		s.cursor.Move(d.at)
		d.pick = s.choose(r, d.sorts)
	}
	s.cursor.Fits = nil
	s.settle(r, d.at, reason)
}

func isLow(p *lang.Prop) bool { return !p.Tall }
