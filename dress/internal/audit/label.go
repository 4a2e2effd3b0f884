package audit

import (
	"image"
	"math/bits"
)

// labelling numbers the connected parts of a square's free ground (connected-component labelling, by runs).
// Each square is labelled one tile into its east and south neighbours. Those shared tiles later join the squares' parts.
type labelling struct {
	Parts int
	// Sides has the runs along the south, east, north and west sides, counted from the square's corner.
	Sides [4][]run
}

// overlap is ground that is in one part before the bake and in one after it.
type overlap struct {
	before, after int32
	tiles         int
	at            image.Point
}

// run is free tiles in a row, from start up to end.
type run struct{ start, end, part int32 }

// forest is a union-find (disjoint sets): each entry is the index of its parent, and a root is its own parent.
// The lowest index of a set is its root. Each look-up shortens the way by path halving.
type forest []int32

func (f forest) root(i int32) int32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

func (f forest) join(a, b int32) {
	a = f.root(a)
	b = f.root(b)
	f[max(a, b)] = min(a, b)
}

type labeller struct {
	runs []run
	// rows has where each row's runs start, and then where the last one's end.
	rows   []int
	forest forest
	// first and end are the range of the words that are labelled in each row.
	first, end int
}

func (l *labeller) row(i int) []run { return l.runs[l.rows[i]:l.rows[i+1]] }

// label labels a square's free ground as it was before the bake and as it is after it.
func (s *scanner) label(square image.Rectangle, f *findings) {
	area := image.Rectangle{square.Min, square.Max.Add(image.Pt(1, 1))}.Intersect(s.bake.Bounds().Sub(s.origin))
	var columns, none, was, is planeRow
	first := area.Min.X / tilesPerWord
	end := (area.Max.X-1)/tilesPerWord + 1
	for x := area.Min.X; x < area.Max.X; x++ {
		columns[x/tilesPerWord] |= 1 << (x % tilesPerWord)
	}
	before := &s.labeller[0]
	after := &s.labeller[1]
	before.reset(first, end)
	after.reset(first, end)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i := first; i < end; i++ {
			was[i] = s.land[y][i] &^ (s.building[y][i] | s.solid[y][i]) & columns[i]
			is[i] = (was[i] | s.deck[y][i]&columns[i]) &^ s.blocked[y][i]
		}
		before.addRow(&was, &none, &none)
		after.addRow(&is, &s.edges[east][y], &s.edges[south][y-1])
	}
	f.Before = before.finish(area)
	f.After = after.finish(area)
	s.noteOverlaps(area, before, after, f)
}

// noteOverlaps counts the tiles that each part before the bake shares with each part after it.
func (s *scanner) noteOverlaps(area image.Rectangle, before, after *labeller, f *findings) {
	seen := map[[2]int32]int{}
	last := [2]int32{-1, -1}
	index := 0
	for y := range area.Dy() {
		eachOverlap(before.row(y), after.row(y), func(a, b run, start, end int32) {
			if key := [2]int32{a.part, b.part}; key != last {
				var known bool
				index, known = seen[key]
				if !known {
					index = len(f.Overlaps)
					seen[key] = len(f.Overlaps)
					f.Overlaps = append(f.Overlaps, overlap{before: a.part, after: b.part, at: s.origin.Add(image.Pt(int(start), area.Min.Y+y))})
				}
				last = key
			}
			f.Overlaps[index].tiles += int(end - start)
		})
	}
}

func (l *labeller) reset(first, end int) {
	l.first = first
	l.end = end
	l.runs = l.runs[:0]
	l.rows = append(l.rows[:0], 0)
	l.forest = l.forest[:0]
}

// addRow cuts a row's free tiles into runs, which end at blocked tiles and at blocked east sides.
// It joins each run to those in the row above, except across the blocked south sides of that row.
//
// It handles 64 tiles at once. A tile starts a run unless the tile before leads on to it, and ends one unless it leads
// on to a free tile. x &= x-1 clears the lowest set bit, so each inner loop visits only the bits that are set.
func (l *labeller) addRow(free, eastSides, above *planeRow) {
	var carry uint64
	next := len(l.runs)
	for i := l.first; i < l.end; i++ {
		word := free[i]
		leadsOn := word &^ eastSides[i]
		continued := leadsOn<<1 | carry
		for starts := word &^ continued; starts != 0; starts &= starts - 1 {
			part := int32(len(l.runs))
			l.runs = append(l.runs, run{start: int32(i*tilesPerWord + bits.TrailingZeros64(starts)), part: part})
			l.forest = append(l.forest, part)
		}
		followed := word >> 1
		if i+1 < len(free) {
			followed |= free[i+1] << 63
		}
		for ends := word &^ (leadsOn & followed); ends != 0; ends &= ends - 1 {
			l.runs[next].end = int32(i*tilesPerWord + bits.TrailingZeros64(ends) + 1)
			next++
		}
		carry = leadsOn >> 63
	}
	l.rows = append(l.rows, len(l.runs))
	if y := len(l.rows) - 2; y > 0 {
		eachOverlap(l.row(y-1), l.row(y), func(a, b run, start, end int32) {
			for x := start; x < end; x++ {
				if !above.has(int(x)) {
					l.forest.join(a.part, b.part)
					return
				}
			}
		})
	}
}

// eachOverlap visits the pairs of runs that share columns, by merging two sorted rows.
func eachOverlap(first, second []run, visit func(a, b run, start, end int32)) {
	for len(first) > 0 && len(second) > 0 {
		a := first[0]
		b := second[0]
		start := max(a.start, b.start)
		end := min(a.end, b.end)
		if start < end {
			visit(a, b, start, end)
		}
		if a.end < b.end {
			first = first[1:]
		} else {
			second = second[1:]
		}
	}
}

// finish numbers the parts from 0. A root is the first run of its part, so it is numbered before the others.
func (l *labeller) finish(area image.Rectangle) (result labelling) {
	for i := range l.runs {
		if root := l.forest.root(int32(i)); root == int32(i) {
			l.runs[i].part = int32(result.Parts)
			result.Parts++
		} else {
			l.runs[i].part = l.runs[root].part
		}
	}
	for y := range area.Dy() {
		row := l.row(y)
		if len(row) > 0 && int(row[0].start) == area.Min.X {
			result.Sides[west] = extended(result.Sides[west], int32(y), row[0].part)
		}
		if len(row) > 0 && int(row[len(row)-1].end) == area.Max.X {
			result.Sides[east] = extended(result.Sides[east], int32(y), row[len(row)-1].part)
		}
	}
	result.Sides[south] = shifted(l.row(area.Dy()-1), int32(area.Min.X))
	result.Sides[north] = shifted(l.row(0), int32(area.Min.X))
	return result
}

// extended adds one tile of a part to the runs of a side.
func extended(side []run, at, part int32) []run {
	if last := len(side) - 1; last >= 0 && side[last].end == at && side[last].part == part {
		side[last].end++
		return side
	}
	return append(side, run{at, at + 1, part})
}

// shifted copies a row's runs, and counts them from a corner.
func shifted(row []run, corner int32) []run {
	side := make([]run, len(row))
	for i, r := range row {
		side[i] = run{r.start - corner, r.end - corner, r.part}
	}
	return side
}
