package atlaspack

import (
	"cmp"
	"image"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// mostKinds bounds how many sizes each choice looks at, which keeps the whole linear.
const mostKinds = 1024

// kind is the rectangles of one size. They are taken in the order given, which keeps an animation's frames
// side by side, where they compress well.
type kind struct {
	size  image.Point
	items []int
}

// stock is the rectangles that are still to be placed: the kinds on offer, and those waiting for their turn.
type stock struct {
	kinds, waiting  []kind
	widths, heights lengths
}

func newStock(sizes []image.Point, side int) *stock {
	index := map[image.Point]int{}
	var kinds []kind
	for item, size := range sizes {
		if _, ok := index[size]; !ok {
			index[size] = len(kinds)
			kinds = append(kinds, kind{size: size})
		}
		kinds[index[size]].items = append(kinds[index[size]].items, item)
	}
	slices.SortFunc(kinds, func(a, b kind) int { return cmp.Or(b.size.Y-a.size.Y, b.size.X-a.size.X) })
	s := &stock{widths: newLengths(side), heights: newLengths(side)}
	// The tallest come first, with some of the shortest among them to fill the gaps.
	for len(kinds) > 0 {
		if last := len(kinds) - 1; len(s.waiting)%4 == 3 {
			s.waiting = append(s.waiting, kinds[last])
			kinds = kinds[:last]
		} else {
			s.waiting = append(s.waiting, kinds[0])
			kinds = kinds[1:]
		}
	}
	s.refill()
	return s
}

func (s *stock) clone() *stock {
	c := *s
	c.kinds = slices.Clone(s.kinds)
	c.widths.count = slices.Clone(s.widths.count)
	c.heights.count = slices.Clone(s.heights.count)
	return &c
}

func (s *stock) refill() {
	for ; len(s.kinds) < mostKinds && len(s.waiting) > 0; s.waiting = s.waiting[1:] {
		s.kinds = append(s.kinds, s.waiting[0])
		s.widths.add(s.waiting[0].size.X, 1)
		s.heights.add(s.waiting[0].size.Y, 1)
	}
}

// take removes a rectangle of one of the kinds on offer, and returns its index in the input.
func (s *stock) take(i int) int {
	k := &s.kinds[i]
	item := k.items[0]
	k.items = k.items[1:]
	if len(k.items) == 0 {
		s.widths.add(k.size.X, -1)
		s.heights.add(k.size.Y, -1)
		s.kinds = slices.Delete(s.kinds, i, i+1)
		s.refill()
	}
	return item
}

// taste is how much a rectangle's height, area and width recommend it, and how much a snug fit does.
type taste struct{ tall, large, wide, snug int64 }

// The weights of a fit, found by search on real sets of sprites.
const (
	wastedAcross, wastedDown   = 64, 13 // for each pixel that no row of other rectangles could fill
	fillsAcross, fillsDown     = 47, 30 // for leaving no gap
	awkwardAcross, awkwardDown = 20, 27 // for leaving a small gap that no one rectangle fills
	levelWithWall              = 52
)

// best returns the kind that suits a gap best, or -1 if none fits. Each term is an area, weighted.
func (s *stock) best(g gap, t taste) int {
	s.widths.update()
	s.heights.update()
	best := -1
	top := int64(math.MinInt64)
	for i := range s.kinds {
		size := s.kinds[i].size
		if size.X > g.w || size.Y > g.h {
			continue
		}
		w := int64(size.X)
		h := int64(size.Y)
		restX := g.w - size.X
		restY := g.h - size.Y
		fit := -wastedAcross*s.widths.waste(restX)*h - wastedDown*s.heights.waste(restY)*w
		if restX == 0 {
			fit += fillsAcross * h
		} else if restX < size.X && s.widths.count[restX] == 0 {
			fit -= awkwardAcross * h
		}
		switch {
		case restY == 0:
			fit += fillsDown * w
		case size.Y == g.left || size.Y == g.right:
			fit += levelWithWall * (w + h)
		case restY < size.Y && s.heights.count[restY] == 0:
			fit -= awkwardDown * w
		}
		if score := (t.tall*h+t.large*w)*h + t.wide*w*w + t.snug*fit; score > top {
			best = i
			top = score
		}
	}
	return best
}

// horizon is the longest stretch for which it matters what a row of rectangles can add up to.
const horizon = 512

// lengths knows the widths, or the heights, that are on offer, and what rows of them can add up to.
type lengths struct {
	count []int32
	// leftOver gives, for each stretch, the least that a row leaves unfilled.
	leftOver [horizon]int16
	// basic marks the lengths that are no sum of others: only those decide leftOver.
	basic [horizon]bool
	fresh bool
}

func newLengths(side int) lengths { return lengths{count: make([]int32, max(side+1, horizon))} }

func (l *lengths) add(length int, n int32) {
	l.count[length] += n
	if length < horizon && (l.count[length] == 0 && l.basic[length] || l.leftOver[length] != 0) {
		l.fresh = false
	}
}

func (l *lengths) waste(stretch int) int64 {
	if uint(stretch) < horizon {
		return int64(l.leftOver[stretch])
	}
	return 0
}

func (l *lengths) update() {
	if l.fresh {
		return
	}
	var reached, shifted big.Int
	reached.SetInt64(1)
	for length := 1; length < horizon; length++ {
		l.basic[length] = l.count[length] > 0 && reached.Bit(length) == 0
		for step := length; l.basic[length] && step < horizon; step *= 2 {
			reached.Or(&reached, shifted.Lsh(&reached, uint(step)))
			reached.SetBits(reached.Bits()[:min(len(reached.Bits()), horizon/bits.UintSize)])
		}
		l.leftOver[length] = (l.leftOver[length-1] + 1) * int16(1-reached.Bit(length))
	}
	l.fresh = true
}
