package sprites

import (
	"image"
	"image/draw"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/reports/internal/tracker"
)

// pixelsOf returns the visible pixels of an item's first sprite. For a model it is a strip of its facings.
func pixelsOf(c *catalog.Catalog, item *tracker.Item) (*image.NRGBA, error) {
	if item.Facings == nil {
		return c.Pixels(item.Sprites[0])
	}
	const gap = 4
	var pictures []*image.NRGBA
	var places []image.Rectangle
	var whole image.Rectangle
	for _, facing := range item.Facings {
		if len(facing.Sprites) == 0 {
			continue
		}
		sprite := facing.Sprites[0]
		pixels, err := c.Pixels(sprite)
		if err != nil {
			return nil, err
		}
		// The facings stand with their anchors on one line.
		corner := image.Pt(whole.Max.X+gap, sprite.Offset.Y-int(sprite.Anchor.Y))
		place := image.Rectangle{Max: pixels.Rect.Size()}.Add(corner)
		pictures = append(pictures, pixels)
		places = append(places, place)
		whole = whole.Union(place)
	}
	strip := image.NewNRGBA(image.Rectangle{Max: whole.Size()})
	for i, pixels := range pictures {
		draw.Draw(strip, places[i].Sub(whole.Min), pixels, pixels.Rect.Min, draw.Src)
	}
	return strip, nil
}
