package picture

import (
	"image"
	"os"
	"slices"
	"testing"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
)

func TestGroundPaintedInPartsHasNoSeams(t *testing.T) {
	w, diags := world.Load(os.DirFS("../../../internal/sample/starter/assets/worlds"), "main/world.yaml")
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	for _, c := range []camera{{32, 16, true}, {16, 16, false}, {8, 4, true}} {
		paint := func(frame image.Rectangle) *image.RGBA {
			img := image.NewRGBA(frame)
			paintGround(img, w, c.tiles(frame).Intersect(w.Bounds), c)
			return img
		}
		// The hamlet, its road, the river and the fields.
		whole := paint(c.bounds(image.Rect(28, 16, 56, 44)))
		const side = 45
		for y := whole.Rect.Min.Y; y < whole.Rect.Max.Y; y += side {
			for x := whole.Rect.Min.X; x < whole.Rect.Max.X; x += side {
				part := paint(image.Rect(x, y, x+side, y+side).Intersect(whole.Rect))
				for row := y; row < part.Rect.Max.Y; row++ {
					if !slices.Equal(part.Pix[part.PixOffset(x, row):][:part.Stride], whole.Pix[whole.PixOffset(x, row):][:part.Stride]) {
						t.Fatalf("with %+v, the part at %v differs from the whole", c, part.Rect)
					}
				}
			}
		}
	}
}

func TestALongHouseHidesOnlyWhatIsBehindIt(t *testing.T) {
	screen := image.Rect(0, 0, 100, 100)
	// By depth alone, the barrel would come before the house and the tree after it.
	figures := []figure{
		{Static: statics.Static{X: 10, Y: 12, W: 1, H: 1}, pixels: screen},
		{Static: statics.Static{X: 10, Y: 10, W: 10, H: 2}, pixels: screen},
		{Static: statics.Static{X: 19, Y: 9, W: 1, H: 1}, pixels: screen},
		{Static: statics.Static{X: 20, Y: 20, W: 1, H: 1, Flags: statics.Flat}, pixels: screen},
	}
	barrel := &figures[0]
	house := &figures[1]
	tree := &figures[2]
	rug := &figures[3]
	order := inDrawingOrder(figures, true)
	for _, pair := range [][2]*figure{{rug, tree}, {tree, house}, {house, barrel}} {
		if slices.Index(order, pair[0]) > slices.Index(order, pair[1]) {
			t.Errorf("what stands at %v is drawn over what stands at %v", pair[0].Bounds(), pair[1].Bounds())
		}
	}
}
