package atlaspack

import (
	"cmp"
	"image"
	"slices"
)

type placed struct {
	item int
	at   image.Point
}

type sheet struct {
	placed []placed
	extent image.Point
}

// fillPages lays the rectangles on shelves, tallest first.
func fillPages(sizes []image.Point, side int) []sheet {
	order := make([]int, len(sizes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b].Y, sizes[a].Y) })
	var sheets []sheet
	var at image.Point
	for _, i := range order {
		if at.X+sizes[i].X > side {
			at = image.Pt(0, sheets[len(sheets)-1].extent.Y)
		}
		if len(sheets) == 0 || at.Y+sizes[i].Y > side {
			sheets, at = append(sheets, sheet{}), image.Point{}
		}
		s := &sheets[len(sheets)-1]
		s.placed = append(s.placed, placed{i, at})
		at.X += sizes[i].X
		s.extent = image.Pt(max(s.extent.X, at.X), max(s.extent.Y, at.Y+sizes[i].Y))
	}
	return sheets
}
