package audit

import (
	"fmt"
	"image"
)

// joined is the parts of all the squares, joined across their borders.
type joined struct {
	forest forest
	// first has the number of each square's first part. Part 0 is whatever lies beyond a partial bake.
	first []int32
}

func (j *joined) root(index int, part int32) int32 { return j.forest.root(j.first[index] + part) }

// joinSquares joins the parts of each square to those of its north and west neighbours. The areas come row by row.
func joinSquares(areas []image.Rectangle, of func(index int) *labelling) *joined {
	j := &joined{forest: forest{0}}
	wide := 0
	for i, area := range areas {
		j.first = append(j.first, int32(len(j.forest)))
		for range of(i).Parts {
			j.forest = append(j.forest, int32(len(j.forest)))
		}
		if area.Min.Y == areas[0].Min.Y {
			wide++
		} else {
			j.joinSides(i, of(i).Sides[north], i-wide, of(i - wide).Sides[south])
		}
		if area.Min.X != areas[0].Min.X {
			j.joinSides(i, of(i).Sides[west], i-1, of(i - 1).Sides[east])
		}
	}
	return j
}

// joinSides joins the parts that two squares have on the row or column of tiles that they share.
func (j *joined) joinSides(a int, sideOfA []run, b int, sideOfB []run) {
	eachOverlap(sideOfA, sideOfB, func(ofA, ofB run, _, _ int32) { j.forest.join(j.first[a]+ofA.part, j.first[b]+ofB.part) })
}

// walledIn checks that each part of the free ground is still one part. Where it is not, all but its largest piece are walled in.
func (a *auditor) walledIn(areas []image.Rectangle, found []findings) (violations []Violation) {
	before := joinSquares(areas, func(i int) *labelling { return &found[i].Before })
	after := joinSquares(areas, func(i int) *labelling { return &found[i].After })
	a.joinBeyond(areas, found, after)
	pieces := map[[2]int32]*overlap{}
	largest := map[int32]*overlap{}
	var ordered []*overlap
	for i := range found {
		for _, o := range found[i].Overlaps {
			key := [2]int32{before.root(i, o.before), after.root(i, o.after)}
			if pieces[key] == nil {
				pieces[key] = &overlap{before: key[0], after: key[1], at: o.at}
				ordered = append(ordered, pieces[key])
			}
			pieces[key].tiles += o.tiles
		}
	}
	for _, piece := range ordered {
		if l := largest[piece.before]; l == nil || piece.after == 0 || l.after != 0 && piece.tiles > l.tiles {
			largest[piece.before] = piece
		}
	}
	for _, piece := range ordered {
		if piece != largest[piece.before] {
			violations = append(violations, Violation{3, piece.at.X, piece.at.Y, fmt.Sprintf("free ground is walled in here, about %d tiles of it", piece.tiles)})
		}
	}
	return violations
}

// joinBeyond assumes that the parts which reach the edge of a partial bake are connected outside it.
func (a *auditor) joinBeyond(areas []image.Rectangle, found []findings, after *joined) {
	for i, area := range areas {
		for facing, step := range steps {
			if next := area.Add(step); next.In(a.bake.Bounds()) || !next.In(a.world.Bounds) {
				continue
			}
			for _, r := range found[i].After.Sides[facing] {
				after.forest.join(0, after.first[i]+r.part)
			}
		}
	}
}
