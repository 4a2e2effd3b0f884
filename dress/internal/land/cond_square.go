package land

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() { tests[grammar.Square.Index] = &test{holds: onSquare, may: mayBeOnSquare} }

func isSquare(p *plane) bool { return p.tile == Square }

func onSquare(l *Land, _ *lang.Cond, at image.Point) bool { return l.covers(at, isSquare) }

func mayBeOnSquare(l *Land, _ *lang.Cond, tiles image.Rectangle) bool {
	return l.coversAny(tiles, isSquare)
}
