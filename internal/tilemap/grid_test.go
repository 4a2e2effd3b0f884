package tilemap

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/propmaster/propmaster/internal/seeded"
)

func TestStaggeredCellsAreTiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := Grid{Staggered, image.Pt(64, 32), rapid.Bool().Draw(t, "x"), rapid.Bool().Draw(t, "even")}
		cell := image.Pt(rapid.IntRange(-50, 50).Draw(t, "column"), rapid.IntRange(-50, 50).Draw(t, "row"))
		middle := Vec{float64(cell.X*64 + 32), float64(cell.Y*16 + 16)}
		if g.StaggerX {
			middle = (Vec{float64(cell.X*32 + 32), float64(cell.Y*32 + 16)})
			if cell.X&1 == 1 != g.StaggerEven {
				middle.Y += 16
			}
		} else if cell.Y&1 == 1 != g.StaggerEven {
			middle.X += 32
		}
		if tile := g.TileOf(cell); g.CellOf(tile) != cell || g.Screen(Centre(tile)) != middle || g.Ground(middle) != Centre(tile) {
			t.Fatalf("the cell %v is the tile %v, at %v and not %v", cell, tile, g.Screen(Centre(tile)), middle)
		}
	})
}
