package detail

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
)

// View is what a camera wants.
type View struct {
	// X, Y and Radius are in tiles.
	X, Y, Radius float64
	// Density is from 0 to 1. A lower one gives a subset of a higher one's objects.
	Density float64
	// Budget is the most objects to give, or 0 for no limit. Those of the lowest ranks are kept, so the view thins evenly.
	Budget int
}

// distance returns how far the nearest point of a block is from the camera.
func (v View) distance(block image.Point) float64 {
	along := func(at float64, block int) float64 {
		return max(float64(block*BlockSize)-at, at-float64((block+1)*BlockSize), 0)
	}
	return math.Hypot(along(v.X, block.X), along(v.Y, block.Y))
}

// AppendView appends the objects in a view. The field keeps the view's blocks, and those just outside it, for the next call.
func (f *Field) AppendView(list []Object, v View) ([]Object, error) {
	maps.DeleteFunc(f.inView, func(block image.Point, _ []Object) bool { return v.distance(block) > v.Radius+BlockSize })
	first := len(list)
	grown := f.made
	reach := v.Radius + BlockSize/2
	next := image.Pt(-1, -1)
	for block := range blocksOf(image.Rect(int(v.X-reach), int(v.Y-reach), int(v.X+reach)+1, int(v.Y+reach)+1).Intersect(f.bake.Bounds())) {
		if away := v.distance(block); away > v.Radius {
			if _, kept := f.inView[block]; !kept && away < reach && (next.X < 0 || away < v.distance(next)) {
				next = block
			}
			continue
		}
		objects, err := f.keptBlock(block)
		if err != nil {
			return list[:first], err
		}
		list = v.appendSeen(list, objects)
	}
	if v.Budget > 0 && len(list)-first > v.Budget {
		slices.SortStableFunc(list[first:], func(a, b Object) int { return cmp.Compare(a.Rank, b.Rank) })
		list = list[:first+v.Budget]
	}
	// A call that had no block to grow works ahead on the nearest one outside the view, so that no later call has many to grow.
	if f.made == grown && next.X >= 0 {
		_, _ = f.keptBlock(next) // if it cannot be read, the call that needs it says so
	}
	return list, nil
}

// appendSeen appends those of a block's objects that are within the view's radius and density. They come lowest rank first.
func (v View) appendSeen(list, objects []Object) []Object {
	for i := 0; i < len(objects) && objects[i].Rank < v.Density; i++ {
		dx := objects[i].X - v.X
		dy := objects[i].Y - v.Y
		if dx*dx+dy*dy <= v.Radius*v.Radius {
			list = append(list, objects[i])
		}
	}
	return list
}

func (f *Field) keptBlock(block image.Point) ([]Object, error) {
	if objects, kept := f.inView[block]; kept {
		f.reused++
		return objects, nil
	}
	objects, err := f.Block(block.X, block.Y)
	if err == nil {
		f.inView[block] = objects
		f.made++
	}
	return objects, err
}

// Blocks returns how many blocks all views so far have reused, and how many were grown for them.
func (f *Field) Blocks() (reused, grown int) { return f.reused, f.made }

// Sway returns how far the wind bends things at a place and a time in milliseconds, from -1 to 1: gusts that roll
// across the ground, with a flutter on top. Scale it by the ecotype's Sway.
func Sway(x, y float64, clock int64) float64 {
	const loop = 60_000 // both waves repeat within it, so a long-running clock loses no precision
	turns := 2 * math.Pi * float64(clock%loop) / loop
	return 0.7*math.Sin(15*turns-0.35*x-0.2*y) + 0.3*math.Sin(53*turns+1.7*x-2.3*y)
}
