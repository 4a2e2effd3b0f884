package bakefile

import (
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
)

// lookTable numbers the different looks of one region, from 1.
type lookTable struct {
	looks  []statics.Look
	index  map[statics.Look]int
	column []byte
}

// appendTo writes the table and the column of looks. Some static of the list must have one.
func (t *lookTable) appendTo(b []byte, list []statics.Static) []byte {
	const flipped, tinted = 1, 2
	t.number(list)
	b = appendNumber(b, len(t.looks))
	for _, look := range t.looks {
		var flags byte
		if look.Flip {
			flags |= flipped
		}
		if look.Tint.A != 0 {
			flags |= tinted
		}
		b = appendNumber(append(b, flags), int(look.Scale))
		b = append(b, look.Tint.R, look.Tint.G, look.Tint.B)
	}
	return append(b, t.column...)
}

func (t *lookTable) number(list []statics.Static) {
	if t.index == nil {
		t.index = map[statics.Look]int{}
	}
	clear(t.index)
	t.looks = t.looks[:0]
	t.column = t.column[:0]
	for i := range list {
		t.column = appendNumber(t.column, t.numberOf(list[i].Look))
	}
}

func (t *lookTable) numberOf(look statics.Look) int {
	if look == (statics.Look{}) {
		return 0
	}
	n := t.index[look]
	if n == 0 {
		t.looks = append(t.looks, look)
		n = len(t.looks)
		t.index[look] = n
	}
	return n
}

// headerFor gives a bake the oldest version that can hold it. So a game that was built with the first release
// can read every bake whose rules do not use `vary`.
func headerFor(m *statics.Manifest) string {
	if slices.ContainsFunc(m.Rules, func(r statics.Rule) bool { return r.Varies }) {
		return "PROPBAKE\x02\x00\x00\x00"
	}
	return "PROPBAKE\x01\x00\x00\x00"
}
