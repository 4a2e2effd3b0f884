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

func (f *Filler) settleBlockers(rules []*rule, area image.Rectangle) {
	const local = lang.Covers | lang.Blockers
	for _, r := range rules {
		r.deferred = r.deferred[:0]
		r.Each(&f.cursor, area, func() {
			at := f.cursor.Point
			p := f.choose(r, local)
			switch {
			case p.prop == nil:
				f.settle(r, at, p.reason)
			case p.prop.Sort&lang.Blockers != 0:
				phase := &f.phases[at.X/phaseSide&1+at.Y/phaseSide&1*2]
				*phase = append(*phase, blocker{r, at, p})
			default:
				f.deferCover(r, at, p, local)
			}
		})
	}
	for i, phase := range f.phases {
		for _, b := range phase {
			f.settleBlocker(b)
		}
		f.phases[i] = phase[:0]
	}
}

// settleBlocker places a blocker. If that does not fit, it tries the rule's next choice that needs less room.
// The tile would have had that same choice if the first prop were not in the set. So adding a prop to a set
// changes only the tiles that get it.
func (f *Filler) settleBlocker(b blocker) {
	r := b.rule
	p := b.pick
	sorts := lang.Covers | lang.Blockers
	for {
		reason := f.block(r, p.prop, b.at)
		if reason == land.Placed {
			f.place(r, p.prop, p.facing, b.at)
			return
		}
		sorts &^= p.prop.NoSmaller
		if r.Place.Sorts&sorts != 0 {
			f.cursor.Move(b.at)
			p = f.choose(r, sorts)
		} else {
			p.prop = nil
		}
		if p.prop == nil {
			f.settle(r, b.at, reason)
			return
		} else if p.prop.Sort&lang.Covers != 0 {
			f.deferCover(r, b.at, p, sorts)
			return
		}
	}
}

// block takes the ground for a blocker, or says why it cannot.
func (f *Filler) block(r *rule, prop *lang.Prop, at image.Point) land.Reason {
	i := f.index(at)
	if reason := f.room(prop, i, r.avoid|land.Path|land.KeptClear|land.Glade); reason != land.Placed {
		return reason
	}
	// The footprint touches at most four 2x2 cells. x&^1 rounds down to the even corner of a cell.
	first := f.index(image.Pt(at.X&^1, at.Y&^1))
	last := f.index(image.Pt((at.X+prop.W-1)&^1, (at.Y+prop.H-1)&^1))
	across := (at.X+prop.W-1)&^1 - at.X&^1
	cells := [4]int{first, first + across, last - across, last}
	if (f.tiles[cells[0]]|f.tiles[cells[1]]|f.tiles[cells[2]]|f.tiles[cells[3]])&land.Cell != 0 {
		return land.CellTaken
	}
	if f.tiles[i]&land.Free != 0 && !f.leavesAWay(i, prop.W, prop.H) {
		return land.WallsIn
	}
	for y := range prop.H {
		for x := range prop.W {
			t := &f.tiles[i+y*f.stride+x]
			*t = *t&^land.Free | land.Blocked
		}
	}
	for _, cell := range cells {
		f.tiles[cell] |= land.Cell
	}
	return land.Placed
}

// leavesAWay reports whether all the free tiles that touch a footprint can reach each other along the ring of
// tiles around it. Then every way that led through the footprint has a way around it.
func (f *Filler) leavesAWay(corner, w, h int) bool {
	// Walking the ring clockwise, each leg has a step along it and a step in to the footprint.
	legs := [4]struct{ along, inward, length int }{{1, f.stride, w + 1}, {f.stride, -1, h + 1}, {-1, -f.stride, w + 1}, {-f.stride, 1, h + 1}}
	// A stretch is a part of the ring that can be walked. Only those that touch the footprint are counted.
	// The ring is closed, so the last stretch continues into the first.
	stretches := 0
	touches := false
	firstTouches := false
	cut := false
	at := corner - f.stride - 1
	for _, leg := range legs {
		for step := range leg.length {
			touches = touches || step > 0 && f.open(at, leg.inward)
			if !f.open(at, leg.along) {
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
func (f *Filler) open(from, step int) bool {
	if step < 0 {
		from += step
		step = -step
	}
	edge := land.EdgeSouth
	if step == 1 {
		edge = land.EdgeEast
	}
	return f.tiles[from]&(land.Free|edge) == land.Free && f.tiles[from+step]&land.Free != 0
}
