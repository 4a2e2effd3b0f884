package fill

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/statics"
)

// Count is how many of a rule's tries in one region had one outcome.
type Count struct {
	Tries  int16
	Rule   uint16
	Reason land.Reason
}

// tally counts the tries of one region.
type tally struct {
	byRule []ruleTally
	// used lists the rules that have any.
	used []uint16
}

type ruleTally struct {
	tries [land.Reasons]int16
	used  bool
}

// regionOf returns the place of a tile's region among those that are being filled.
func (f *Filler) regionOf(at image.Point) uint {
	offset := at.Sub(f.area.Min)
	return uint(offset.Y)/statics.RegionSize*f.regionsWide + uint(offset.X)/statics.RegionSize
}

func (t *tally) add(rule int, reason land.Reason, tries int16) {
	r := &t.byRule[rule]
	if !r.used {
		r.used = true
		t.used = append(t.used, uint16(rule))
	}
	r.tries[reason] += tries
}

// recount changes the outcome of a try that was counted as placed.
func (f *Filler) recount(rule int, at image.Point, reason land.Reason) {
	t := &f.tallies[f.regionOf(at)]
	t.add(rule, land.Placed, -1)
	t.add(rule, reason, 1)
}

// drain appends the counts to a list, and leaves the tally empty.
func (t *tally) drain(counts []Count) []Count {
	for _, rule := range t.used {
		for reason, tries := range &t.byRule[rule].tries {
			if tries != 0 {
				counts = append(counts, Count{tries, rule, land.Reason(reason)})
			}
		}
		t.byRule[rule] = ruleTally{}
	}
	t.used = t.used[:0]
	return counts
}
