package fill

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
)

// blocker is a blocker that waits for its phase.
type blocker struct {
	rule *rule
	at   image.Point
	pick pick
}

func (s *Sheet) settleBlockers(rules []*rule) {
	const local = lang.Covers | lang.Blockers
	for _, r := range rules {
		r.deferred = r.deferred[:0]
		if r.Place.Sorts&lang.Blockers == 0 {
			continue
		}
		r.Each(&s.cursor, s.exact.Inset(-halo), func() {
			at := s.cursor.Point
			p := s.choose(r, local)
			switch {
			case p.prop == nil:
				s.settle(r, at, p.reason)
			case p.prop.Sort&lang.Blockers != 0:
				phase := &s.phases[at.X/phaseSide&1+at.Y/phaseSide&1*2]
				*phase = append(*phase, blocker{r, at, p})
			default:
				s.deferCover(r, at, p, local)
			}
		})
	}
	for i, phase := range s.phases {
		for _, b := range phase {
			s.settleBlocker(b)
		}
		s.phases[i] = phase[:0]
	}
}

// settleBlocker falls back on the rule's next choice that needs less room. That is the prop that the tile would
// have had without the first in the set, so adding a prop to a set changes only the tiles that get it.
func (s *Sheet) settleBlocker(b blocker) {
	r := b.rule
	p := b.pick
	sorts := lang.Covers | lang.Blockers
	for {
		reason := s.block(r, p.prop, b.at)
		if reason == land.Placed {
			s.place(r, p.prop, p.facing, b.at)
			return
		}
		sorts &^= p.prop.NoSmaller
		if r.Place.Sorts&sorts != 0 {
			s.cursor.Move(b.at)
			p = s.choose(r, sorts)
		} else {
			p.prop = nil
		}
		if p.prop == nil {
			s.settle(r, b.at, reason)
			return
		} else if p.prop.Sort&lang.Covers != 0 {
			s.deferCover(r, b.at, p, sorts)
			return
		}
	}
}

// block takes the ground for a blocker, or says why it cannot.
func (s *Sheet) block(r *rule, prop *lang.Prop, at image.Point) land.Reason {
	i := s.index(at)
	if reason := s.room(prop, i, r.avoid|land.Path|land.KeptClear|land.Glade); reason != land.Placed {
		return reason
	}
	first := s.index(image.Pt(at.X&^1, at.Y&^1))
	last := s.index(image.Pt((at.X+prop.W-1)&^1, (at.Y+prop.H-1)&^1))
	across := (at.X+prop.W-1)&^1 - at.X&^1
	cells := [4]int{first, first + across, last - across, last}
	if (s.tiles[cells[0]]|s.tiles[cells[1]]|s.tiles[cells[2]]|s.tiles[cells[3]])&land.Cell != 0 {
		return land.CellTaken
	}
	if s.tiles[i]&land.Free != 0 && !s.leavesAWay(i, prop.W, prop.H) {
		return land.WallsIn
	}
	for y := range prop.H {
		for x := range prop.W {
			t := &s.tiles[i+y*s.stride+x]
			*t = *t&^land.Free | land.Blocked
		}
	}
	for _, cell := range cells {
		s.tiles[cell] |= land.Cell
	}
	return land.Placed
}

// leavesAWay reports whether all the free tiles that touch a footprint can reach each other along the ring of
// tiles around it. Then every way that led through the footprint has a way around it.
func (s *Sheet) leavesAWay(corner, w, h int) bool {
	// Walking the ring clockwise, each leg has a step along it and a step in to the footprint.
	legs := [4]struct{ along, inward, length int }{{1, s.stride, w + 1}, {s.stride, -1, h + 1}, {-1, -s.stride, w + 1}, {-s.stride, 1, h + 1}}
	// A stretch is a run of the ring that can be walked. The first and the last are one, unless the ring is never cut.
	stretches := 0
	touches := false
	firstTouches := false
	cut := false
	at := corner - s.stride - 1
	for _, leg := range legs {
		for step := range leg.length {
			touches = touches || step > 0 && s.open(at, leg.inward)
			if !s.open(at, leg.along) {
				if !cut {
					firstTouches = touches
				} else if touches {
					stretches++
				}
				cut = true
				touches = false
			}
			at += leg.along
		}
	}
	if touches || firstTouches {
		stretches++
	}
	return stretches <= 1
}

// open reports whether a walker can take one step from a tile.
func (s *Sheet) open(from, step int) bool {
	if step < 0 {
		from = from + step
		step = -step
	}
	edge := land.EdgeSouth
	if step == 1 {
		edge = land.EdgeEast
	}
	return s.tiles[from]&(land.Free|edge) == land.Free && s.tiles[from+step]&land.Free != 0
}
