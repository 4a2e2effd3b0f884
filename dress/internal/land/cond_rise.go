package land

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() { tests[grammar.Rise.Index] = &test{holds: onRise, may: mayBeOnRise} }

// onRise compares a tile with the mean of four tiles, one in each direction.
func onRise(l *Land, _ *lang.Cond, at image.Point) bool {
	const away = 24
	if l.elevation == nil {
		return false
	}
	around := 0
	for _, step := range Steps {
		around += l.elevation.Number(at.X+step.X*away, at.Y+step.Y*away)
	}
	return len(Steps)*l.elevation.Number(at.X, at.Y) > around
}

func mayBeOnRise(l *Land, _ *lang.Cond, _ image.Rectangle) bool { return l.elevation != nil }
