package picture

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/propmaster/propmaster/dress/detail"
	"github.com/propmaster/propmaster/dress/statics"
)

// detailIn yields the detail on some tiles, each object as a static of its ecotype's rule. It thins detail that is
// too dense to tell apart at the zoom.
func (s *Scene) detailIn(tiles image.Rectangle, zoom float64) iter.Seq2[statics.Static, error] {
	const fewestPixels = 16 // to an object
	rules := make([]uint16, len(s.Bake.Ecotypes))
	densest := 0.0
	for i, e := range s.Bake.Ecotypes {
		rules[i] = uint16(slices.IndexFunc(s.Bake.Rules, func(r statics.Rule) bool { return r.Name == e.Name }))
		densest = max(densest, e.Density)
	}
	if densest == 0 {
		return func(func(statics.Static, error) bool) {}
	}
	c := s.camera(zoom)
	read := func(p Part) iter.Seq2[statics.Static, error] {
		return func(yield func(statics.Static, error) bool) {
			for o, err := range detail.New(p.Bake).In(tiles.Intersect(p.Tiles), c.w*c.h/fewestPixels/densest) {
				x := math.Floor(o.X)
				y := math.Floor(o.Y)
				st := statics.Static{X: int32(x), Y: int32(y), W: 1, H: 1, Prop: o.Prop, Rule: rules[o.Ecotype], OffsetX: int8(16*(o.X-x)) - 8, OffsetY: int8(16*(o.Y-y)) - 8}
				if !yield(st, err) {
					return
				}
			}
		}
	}
	// Detail looks at the ground around it, and at blockers that reach in from the next region.
	return gather(s, s.parts(tiles, statics.RegionSize), read, func(st statics.Static) int { return int(st.Rule) })
}

// detailReaching returns the tiles whose detail can reach into a frame.
func (s *Scene) detailReaching(frame image.Rectangle, zoom float64) image.Rectangle {
	var reach image.Rectangle
	answers := s.answers()
	for _, e := range s.Bake.Ecotypes {
		for _, w := range e.Props {
			reach = reach.Union(stackBounds(answers[s.Order.Find(s.Bake.Props[w.Prop].ID)]))
		}
	}
	return s.within(reach, frame, zoom)
}

// detailFigures is figures, for detail. Each has the light of its place.
func (s *Scene) detailFigures(tiles image.Rectangle, zoom float64, wanted func(*figure) bool) ([]figure, error) {
	return s.figuresFrom(s.lit(s.detailIn(tiles, zoom), tiles), zoom, wanted)
}
