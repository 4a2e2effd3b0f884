// Package street says which way a building faces, and which buildings stand in a row.
// The bake and the gate both ask it, so they agree on what a terrace is.
package street

import (
	"cmp"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/world"
)

// In tiles.
const (
	// widestGap is the most ground between two neighbours of a row.
	widestGap = 4
	// LongestRow bounds a row, so that an edit at one end of a street does not reach the other.
	LongestRow = 48
)

// steps has the offset to the next tile south, east, north and west.
var steps = [4]image.Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}

// Front returns the facing of the wall with a building's first door: 0 for south, 1 east, 2 north and 3 west.
// A building without a door faces south.
func Front(b *world.Building) int {
	for facing, step := range steps {
		if len(b.Doors) > 0 && b.Doors[0].Sub(step).In(b.Bounds) {
			return facing
		}
	}
	return 0
}

// frontage is a building's front wall: its facing, the line that it stands on, and its two ends along that line.
type frontage struct {
	building         *world.Building
	facing           int
	line, start, end int
}

func frontageOf(b *world.Building) frontage {
	r := b.Bounds
	f := frontage{building: b, facing: Front(b), start: r.Min.X, end: r.Max.X}
	f.line = [4]int{r.Max.Y, r.Max.X, r.Min.Y, r.Min.X}[f.facing]
	if f.facing%2 == 1 {
		f.start = r.Min.Y
		f.end = r.Max.Y
	}
	return f
}

// Rows sorts buildings into rows. The buildings of a row face the same way from one line, and stand close together.
// A building with no such neighbour is a row of one.
func Rows(buildings []*world.Building) (rows [][]*world.Building) {
	fronts := make([]frontage, len(buildings))
	for i, b := range buildings {
		fronts[i] = frontageOf(b)
	}
	slices.SortStableFunc(fronts, func(a, b frontage) int {
		return cmp.Or(a.facing-b.facing, a.line-b.line, a.start-b.start, a.end-b.end)
	})
	var first, last frontage
	for i, f := range fronts {
		inLine := i > 0 && f.facing == last.facing && f.line == last.line
		if !inLine || f.start-last.end > widestGap || f.end-first.start > LongestRow {
			rows = append(rows, nil)
			first = f
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], f.building)
		last = f
	}
	return rows
}
