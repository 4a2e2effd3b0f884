package worldgen

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/propmaster/propmaster/internal/parallel"
)

// grid holds a value for each square of some number of tiles.
type grid[T any] struct {
	w, h, tiles int
	v           []T
}

func newGrid[T any](size image.Point, tiles int) grid[T] {
	w := (size.X + tiles - 1) / tiles
	h := (size.Y + tiles - 1) / tiles
	return grid[T]{w, h, tiles, make([]T, w*h)}
}

// centre returns the tile in the middle of a square.
func (g grid[T]) centre(i int) image.Point {
	return image.Pt(i%g.w*g.tiles+g.tiles/2, i/g.w*g.tiles+g.tiles/2)
}

// index returns the square that holds a tile, or the nearest.
func (g grid[T]) index(tile image.Point) int {
	return min(max(tile.Y/g.tiles, 0), g.h-1)*g.w + min(max(tile.X/g.tiles, 0), g.w-1)
}

func (g grid[T]) at(tile image.Point) T { return g.v[g.index(tile)] }

// beside returns the next square in a direction, or -1 at the edge.
func (g grid[T]) beside(i int, d image.Point) int {
	x := i%g.w + d.X
	y := i/g.w + d.Y
	if x < 0 || y < 0 || x >= g.w || y >= g.h {
		return -1
	}
	return y*g.w + x
}

// neighbours yields the squares in the first n directions.
func (g grid[T]) neighbours(i, n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, d := range directions[:n] {
			if j := g.beside(i, d); j >= 0 && !yield(j) {
				return
			}
		}
	}
}

// points yields a rectangle's points, row by row.
func points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// squares returns the squares of the given side that a rectangle of tiles touches.
func squares(r image.Rectangle, tiles int) image.Rectangle {
	return image.Rectangle{r.Min.Div(tiles), r.Max.Add(image.Pt(tiles-1, tiles-1)).Div(tiles)}
}

// within yields the squares that a rectangle of tiles touches.
func (g grid[T]) within(r image.Rectangle) iter.Seq[int] {
	return func(yield func(int) bool) {
		for p := range points(squares(r, g.tiles).Intersect(image.Rect(0, 0, g.w, g.h))) {
			if !yield(p.Y*g.w + p.X) {
				return
			}
		}
	}
}

// field is a number that varies over the map.
type field struct{ grid[float64] }

// newField works out a value for each cell, from its index and its centre.
func (g *generator) newField(value func(i int, x, y float64) float64) field {
	f := field{newGrid[float64](g.size, cellTiles)}
	parallel.Each(f.h, func(row int) {
		for i := row * f.w; i < (row+1)*f.w; i++ {
			p := f.centre(i)
			f.v[i] = value(i, float64(p.X), float64(p.Y))
		}
	})
	return f
}

// blend is a place between the centres of four cells. One serves for every field.
type blend struct {
	i      int
	fx, fy float64
}

func (f field) blendAt(x, y float64) blend {
	x = min(max(x/cellTiles-0.5, 0), float64(f.w)-1.001)
	y = min(max(y/cellTiles-0.5, 0), float64(f.h)-1.001)
	return blend{int(y)*f.w + int(x), x - float64(int(x)), y - float64(int(y))}
}

func (f *field) read(b blend) float64 {
	top := f.v[b.i : b.i+2]
	bottom := f.v[b.i+f.w : b.i+f.w+2]
	upper := top[0] + (top[1]-top[0])*b.fx
	lower := bottom[0] + (bottom[1]-bottom[0])*b.fx
	return upper + (lower-upper)*b.fy
}

// blurred averages each cell with its neighbours, several times over.
func (f field) blurred(times int) field {
	for range times {
		from := f.v
		f.v = make([]float64, len(from))
		for i := range from {
			sum := from[i]
			n := 1.0
			for j := range f.neighbours(i, 8) {
				sum += from[j]
				n++
			}
			f.v[i] = sum / n
		}
	}
	return f
}

// sorted returns the values of the cells that count, in order. It is never empty.
func (f field) sorted(counts func(i int) bool) []float64 {
	var values []float64
	for i, v := range f.v {
		if counts(i) {
			values = append(values, v)
		}
	}
	if values == nil {
		return []float64{math.MaxFloat32}
	}
	slices.Sort(values)
	return values
}

// top returns the level above which a share of the cells that count lies. Cutting by share, and not at
// a fixed level, is what gives every seed some of everything.
func (f field) top(share float64, counts func(i int) bool) float64 {
	values := f.sorted(counts)
	return values[int(float64(len(values)-1)*(1-share))]
}

// ranked replaces each value with the share of the cells that count which lie below it.
func (f field) ranked(counts func(i int) bool) field {
	values := f.sorted(counts)
	for i, v := range f.v {
		below, _ := slices.BinarySearch(values, v)
		f.v[i] = float64(below) / float64(len(values))
	}
	return f
}

// far is further than anything on a map.
const far = 1e6

// inside returns how many tiles each cell lies inside the area that is above a level; outside, it is negative.
func (f field) inside(level float64) field {
	d := f
	d.v = make([]float64, len(f.v))
	for i, v := range f.v {
		d.v[i] = far
		for j := range f.neighbours(i, 4) {
			if v > level != (f.v[j] > level) {
				d.v[i] = min(d.v[i], cellTiles*(v-level)/(v-f.v[j]))
			}
		}
	}
	spread(d.grid)
	for i, v := range f.v {
		if v <= level {
			d.v[i] = -d.v[i]
		}
	}
	return d
}

// spread turns a grid of distances that are known in places into the distance everywhere, by a sweep each way.
func spread[T float32 | float64](g grid[T]) {
	side := T(g.tiles)
	diagonal := T(g.tiles) * math.Sqrt2
	for range 2 {
		for y := range g.h {
			row := g.v[y*g.w:][:g.w]
			above := g.v[max(y-1, 0)*g.w:][:g.w]
			for x := range row {
				left := max(x-1, 0)
				right := min(x+1, g.w-1)
				row[x] = min(row[x], row[left]+side, above[x]+side, above[left]+diagonal, above[right]+diagonal)
			}
		}
		slices.Reverse(g.v)
	}
}

// ramp climbs smoothly from 0 at lo to 1 at hi.
func ramp(v, lo, hi float64) float64 {
	t := min(max((v-lo)/(hi-lo), 0), 1)
	return t * t * (3 - 2*t)
}

// queue gives back the lowest key first.
type queue []queued

type queued struct {
	key float64
	i   int
}

func (q *queue) push(i int, key float64) {
	*q = append(*q, queued{key, i})
	h := *q
	for at := len(h) - 1; at > 0 && h[at].key < h[(at-1)/2].key; at = (at - 1) / 2 {
		h[at], h[(at-1)/2] = h[(at-1)/2], h[at]
	}
}

func (q *queue) pop() int {
	h := *q
	first := h[0].i
	h[0] = h[len(h)-1]
	h = h[:len(h)-1]
	for at, child := 0, 1; child < len(h); at, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].key < h[child].key {
			child++
		}
		if h[at].key <= h[child].key {
			break
		}
		h[at], h[child] = h[child], h[at]
	}
	*q = h
	return first
}
