package land

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/grammar"
)

// test is how a condition with code of its own is tested. The condition's file sets its place in tests.
//
// The other conditions compare a value of the spot (see [Spot.Value]), or look for terrain or features near it.
type test struct {
	// holds reports whether the condition holds on a tile.
	holds func(l *Land, c *lang.Cond, at image.Point) bool
	// may is [Land.May] for the condition. It must never say no if holds is true of one of the tiles.
	may func(l *Land, c *lang.Cond, tiles image.Rectangle) bool
}

// tests is by the index of the declared condition. It is a slice, since a map is too slow to ask on every tile.
var tests = make([]*test, len(grammar.Conditions()))

// ownTest returns a condition's own test, or nil.
func ownTest(c *lang.Cond) *test {
	if c.Declared == nil {
		return nil
	}
	return tests[c.Declared.Index]
}
