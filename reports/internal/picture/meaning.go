package picture

import (
	"image"
	"image/color"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/mapping"
)

// The colours of the marks on a live map's cells. The viewer's legend has the same.
var (
	unnamedColour = color.NRGBA{255, 0, 200, 255}
	takenMark     = color.NRGBA{20, 20, 20, 255}
	collisionMark = color.NRGBA{255, 150, 40, 255}
)

// MeaningColour returns the colour in which MarkMeaning shows a terrain. Tiles that have none stand out.
func MeaningColour(terrain world.Class) color.NRGBA {
	if terrain.Name == mapping.Unnamed {
		return unnamedColour
	}
	return terrain.Color
}

// MarkMeaning shows what each cell of a live map was taken for: its terrain's colour, and a dot if it is taken or has collision.
func (t *Tiler) MarkMeaning(img *image.RGBA, shot Shot) {
	const strength, smallestDotted = 0.75, 36
	w := t.scene.World
	if w.Live() == nil {
		return
	}
	t.Wash(img, shot, strength, func(tile image.Point) (color.NRGBA, bool) {
		return MeaningColour(w.Terrain.Legend[w.Terrain.At(tile.X, tile.Y)]), true
	})
	if t.TileArea(shot.Zoom) < smallestDotted {
		return
	}
	reading := mapping.Of(w.Live())
	c := t.scene.camera(shot.Zoom)
	radius := max(int(c.h/8), 1)
	tiles := c.tiles(shot.Frame).Intersect(w.Bounds)
	for i := range tiles.Dx() * tiles.Dy() {
		tile := tiles.Min.Add(image.Pt(i%tiles.Dx(), i/tiles.Dx()))
		dot := image.Rect(-radius, -radius, radius, radius).Add(c.pixel(float64(tile.X)+0.5, float64(tile.Y)+0.5)).Sub(shot.Frame.Min)
		if marks := reading.Marks[tile.Y*reading.Size.X+tile.X]; marks&mapping.Taken != 0 {
			blot(img, dot, takenMark)
		} else if marks&mapping.Solid != 0 {
			blot(img, dot, collisionMark)
		}
	}
}
