package picture

import (
	"image"
	"iter"

	"github.com/propmaster/propmaster/dress/statics"
)

// source is a world that is baked in squares, as they are looked at.
type source struct {
	bake func(tiles image.Rectangle) (*statics.Bake, error)
	side int
	skip func(square image.Rectangle) bool
}

// Part is a bake, and the tiles that are to be read from it.
type Part struct {
	*statics.Bake
	Tiles image.Rectangle
}

// parts yields the bakes that cover some tiles. Each also holds a margin of tiles around its own. It stops after an error.
func (s *Scene) parts(tiles image.Rectangle, margin int) iter.Seq2[Part, error] {
	return func(yield func(Part, error) bool) {
		if s.source == nil {
			yield(Part{s.Bake, s.Bake.Bounds()}, nil)
			return
		}
		tiles := tiles.Intersect(s.World.Bounds)
		side := s.source.side
		for y := tiles.Min.Y / side * side; y < tiles.Max.Y && s.source.bake != nil; y += side {
			for x := tiles.Min.X / side * side; x < tiles.Max.X; x += side {
				square := image.Rect(x, y, x+side, y+side).Intersect(s.World.Bounds)
				if s.source.skip != nil && s.source.skip(square) {
					continue
				}
				bake, err := s.source.bake(square.Inset(-margin).Intersect(s.World.Bounds))
				if !yield(Part{bake, square}, err) || err != nil {
					return
				}
			}
		}
	}
}

// gather yields what is read from each of some parts, without what hidden rules made. It stops after an error.
func gather[T any](s *Scene, parts iter.Seq2[Part, error], read func(Part) iter.Seq2[T, error], ruleOf func(T) int) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for part, err := range parts {
			if err != nil {
				yield(*new(T), err)
				return
			}
			for item, err := range read(part) {
				if err == nil && s.hidden != nil && s.hidden[ruleOf(item)] {
					continue
				} else if !yield(item, err) || err != nil {
					return
				}
			}
		}
	}
}

// in yields the statics on some tiles.
func (s *Scene) in(tiles image.Rectangle) iter.Seq2[statics.Static, error] {
	const longestFootprint = statics.RegionSize - 1
	around := image.Rectangle{tiles.Min.Sub(image.Pt(longestFootprint, longestFootprint)), tiles.Max}
	return gather(s, s.parts(around, 0), func(p Part) iter.Seq2[statics.Static, error] { return p.In(tiles) },
		func(st statics.Static) int { return int(st.Rule) })
}

// creaturesIn yields the creatures whose routes come onto some tiles.
func (s *Scene) creaturesIn(tiles image.Rectangle) iter.Seq2[statics.Creature, error] {
	const farthestFromHome = 48
	return gather(s, s.parts(tiles.Inset(-farthestFromHome), 0), func(p Part) iter.Seq2[statics.Creature, error] { return p.CreaturesIn(tiles) },
		func(c statics.Creature) int { return int(c.Rule) })
}
