package atlaspack

import (
	"image"
	"math"
)

// tastes are the weights that the packer tries. They were tuned on real sets of sprites. Full pages try only the first two.
var tastes = []taste{{105, 16, 8, 64}, {30, 60, 0, 64}, {100, 0, 0, 200}, {0, 40, 60, 64}, {100, 10, 0, 16}}

// fillPages fills whole pages in turn, and searches hardest for the last, whose size is free.
func fillPages(sizes []image.Point, side int) (pages []filling) {
	for s := newStock(sizes, side); len(s.kinds) > 0; {
		var best filling
		before := s
		for _, t := range tastes[:2] {
			rest := before.clone()
			if tried := fill(rest, image.Pt(side, side), t); tried.area > best.area {
				best = tried
				s = rest
			}
		}
		if len(s.kinds) == 0 {
			best = shrink(before, best, side)
		}
		pages = append(pages, best)
	}
	return pages
}

// shrink looks for a smaller page that holds the whole stock. Each try must beat the best so far.
func shrink(s *stock, best filling, side int) filling {
	// The effort is in rectangles looked at, so that the result does not depend on the machine's speed.
	const effort, mostTries = 10_000_000, 400
	if len(best.placed) == 1 {
		return best
	}
	var least image.Point
	for _, p := range best.placed {
		least = image.Pt(max(least.X, p.size.X), max(least.Y, p.size.Y))
	}
	// Long strips pack a little tighter, but are a nuisance to look at and to round up to powers of two.
	square := int(math.Sqrt(float64(best.area)))
	narrowest := min(max(least.X, best.area/side, square*2/3), side)
	widest := min(max(narrowest, square*2, least.X*3/2), side)
	cost := func(s filling) int {
		area := s.extent.X * s.extent.Y
		if max(s.extent.X, s.extent.Y) > 4*max(min(s.extent.X, s.extent.Y), least.X/4, least.Y/4) {
			return area + area/8
		}
		return area
	}
	tries := min(max(effort/(len(best.placed)*(len(s.kinds)+2*horizon)), 3), mostTries, 10*len(best.placed))
	for i := range tries {
		// Steps of the golden ratio cover the range evenly, however few they are.
		w := narrowest + (i*40503&0xffff)*(widest-narrowest+1)>>16
		h := min((cost(best)-1)/w, side)
		if h < least.Y || w*h < best.area {
			continue
		}
		rest := s.clone()
		if tried := fill(rest, image.Pt(w, h), tastes[i%len(tastes)]); len(rest.kinds) == 0 && cost(tried) < cost(best) {
			best = tried
		}
	}
	return best
}
