package land

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() {
	tests[grammar.NearSettlement.Index] = &test{holds: nearSettlement, may: mayBeNearSettlement}
}

func nearSettlement(l *Land, c *lang.Cond, at image.Point) bool {
	around := world.Disc{At: at, Radius: c.Within}.Bounds()
	return l.anyRegion(around, func(r *region, _ image.Point) bool {
		return slices.ContainsFunc(r.settlements, func(town *world.Settlement) bool {
			reach := world.Disc{At: town.At, Radius: town.Radius + c.Within}
			return reach.Contains(at) && c.Allowed[c.Key.Index(town.Kind)]
		})
	})
}

func mayBeNearSettlement(l *Land, c *lang.Cond, tiles image.Rectangle) bool {
	return l.hasSettlement(tiles.Inset(-c.Within))
}
