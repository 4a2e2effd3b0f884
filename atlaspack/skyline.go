package atlaspack

import (
	"image"
	"slices"
)

// ledge is a level stretch of the skyline: all below it is taken or given up.
type ledge struct{ x, y, w int }

// filling is one page's worth of placed rectangles.
type filling struct {
	placed []placed
	extent image.Point
	area   int
}

// placed is one rectangle, by its index in the input, at its top left corner.
type placed struct {
	item     int
	at, size image.Point
}

// fill takes rectangles from the stock until none fits a page of this size. It always works on the lowest
// ledge, and chooses the rectangle that suits that ledge best.
func fill(s *stock, page image.Point, t taste) (result filling) {
	sky := []ledge{{0, 0, page.X}}
	for len(s.kinds) > 0 {
		i := lowest(sky)
		l := sky[i]
		g := gapAt(sky, i, page.Y)
		k := s.best(g, t)
		if k < 0 && len(sky) == 1 {
			break
		} else if k < 0 {
			sky[i].y += min(g.left, g.right)
			sky = level(sky, i)
			continue
		}
		at := image.Pt(l.x, l.y)
		size := s.kinds[k].size
		// Against the wall whose height it matches, or else the higher one, it leaves the fewest steps.
		if rest := l.w - size.X; rest > 0 && size.Y != g.left && (size.Y == g.right || g.right > g.left) {
			at.X += rest
			sky[i].w = rest
			i++
			sky = slices.Insert(sky, i, ledge{})
		} else if rest > 0 {
			sky = slices.Insert(sky, i+1, ledge{l.x + size.X, l.y, rest})
		}
		sky[i] = ledge{at.X, l.y + size.Y, size.X}
		sky = level(sky, i)
		end := at.Add(size)
		result.placed = append(result.placed, placed{s.take(k), at, size})
		result.area += size.X * size.Y
		result.extent = image.Pt(max(result.extent.X, end.X), max(result.extent.Y, end.Y))
	}
	return result
}

func lowest(sky []ledge) (best int) {
	for i, l := range sky {
		if l.y < sky[best].y {
			best = i
		}
	}
	return best
}

// level joins a ledge to neighbours of the same height.
func level(sky []ledge, i int) []ledge {
	for j := min(i+1, len(sky)-1); j >= max(i, 1); j-- {
		if sky[j].y == sky[j-1].y {
			sky[j-1].w += sky[j].w
			sky = slices.Delete(sky, j, j+1)
		}
	}
	return sky
}

// gap is the room above a ledge, and the heights of the walls on either side.
type gap struct{ w, h, left, right int }

func gapAt(sky []ledge, i, pageHeight int) gap {
	room := pageHeight - sky[i].y
	g := gap{sky[i].w, room, room, room}
	if i > 0 {
		g.left = sky[i-1].y - sky[i].y
	}
	if i+1 < len(sky) {
		g.right = sky[i+1].y - sky[i].y
	}
	return g
}
