package picture

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
)

// base returns the ground that a figure rises from, in sixteenths of a tile. A wall's is a line along its side.
func (f *figure) base() image.Rectangle {
	const inset = 6
	r := image.Rectangle{f.Bounds().Min.Mul(16), f.Bounds().Max.Mul(16)}
	if f.Edges == 0 {
		return r.Inset(inset).Add(image.Pt(int(f.OffsetX), int(f.OffsetY)))
	}
	if f.Edges&1 != 0 {
		r.Min.Y = r.Max.Y - 1
	} else if f.Edges&4 != 0 {
		r.Max.Y = r.Min.Y + 1
	}
	if f.Edges&2 != 0 {
		r.Min.X = r.Max.X - 1
	} else if f.Edges&8 != 0 {
		r.Max.X = r.Min.X + 1
	}
	return r
}

func (f *figure) lies() bool { return f.Flags&(statics.Flat|statics.Deck) != 0 && f.Edges == 0 }

func (f *figure) depth(isometric bool) int {
	b := f.base()
	if isometric {
		return b.Min.X + b.Max.X + b.Min.Y + b.Max.Y
	}
	return b.Max.Y
}

// inDrawingOrder sorts figures from back to front, after all that lies on the ground.
func inDrawingOrder(figures []figure, isometric bool) []*figure {
	var lying, standing []*figure
	for i := range figures {
		if f := &figures[i]; f.lies() {
			lying = append(lying, f)
		} else {
			standing = append(standing, f)
		}
	}
	for _, list := range [][]*figure{lying, standing} {
		slices.SortStableFunc(list, func(a, b *figure) int { return a.depth(isometric) - b.depth(isometric) })
	}
	if isometric {
		standing = aroundLongThings(standing)
	}
	return append(lying, standing...)
}

// aroundLongThings fixes an order by depth, with a topological sort. No single depth is right for a long house: some
// things stand in front of its far end, and others behind its near end. So each figure is drawn only after the
// figures that it overlaps and stands in front of.
func aroundLongThings(byDepth []*figure) []*figure {
	cells := map[image.Point][]int{}
	for i, f := range byDepth {
		eachSquare(f.pixels, func(cell image.Point) { cells[cell] = append(cells[cell], i) })
	}
	ordered := make([]*figure, 0, len(byDepth))
	met := make([]bool, len(byDepth))
	var visit func(i int)
	visit = func(i int) {
		met[i] = true
		f := byDepth[i]
		eachSquare(f.pixels, func(cell image.Point) {
			for _, k := range cells[cell] {
				if !met[k] && byDepth[k].pixels.Overlaps(f.pixels) && behind(byDepth[k], f, k < i) {
					visit(k)
				}
			}
		})
		ordered = append(ordered, f)
	}
	for i := range byDepth {
		if !met[i] {
			visit(i)
		}
	}
	return ordered
}

func behind(a, b *figure, byDepth bool) bool {
	if max(a.W, a.H, b.W, b.H) == 1 {
		return byDepth
	}
	p := a.base()
	q := b.base()
	return (p.Max.X <= q.Min.X || p.Max.Y <= q.Min.Y) && q.Max.X > p.Min.X && q.Max.Y > p.Min.Y
}
