package land

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() {
	tests[grammar.World.Index] = &test{
		holds: func(_ *Land, c *lang.Cond, _ image.Point) bool { return c.Allowed[0] },
		may:   func(_ *Land, c *lang.Cond, _ image.Rectangle) bool { return c.Allowed[0] },
	}
}
