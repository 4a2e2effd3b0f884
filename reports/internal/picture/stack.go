package picture

import (
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/propmaster/propmaster/catalog"
)

// raised returns where one slice of a stack lies, with the anchor at 0,0.
func raised(slices []*catalog.Sprite, i int) image.Rectangle {
	return slices[i].Standing().Sub(image.Pt(0, int(math.Round(float64(i)*slices[0].Stack()))))
}

// shownFrames returns the frames of a prop that a picture shows: the first, or all the slices of a stack.
func shownFrames(frames []*catalog.Sprite) []*catalog.Sprite {
	if frames[0].Stack() == 0 {
		return frames[:1]
	}
	return frames
}

func stackBounds(slices []*catalog.Sprite) (bounds image.Rectangle) {
	for i := range slices {
		bounds = bounds.Union(raised(slices, i))
	}
	return bounds
}

// stacked draws slices one above another, with the anchor at 0,0. One slice alone keeps its own pixels.
func stacked(c *catalog.Catalog, slices []*catalog.Sprite) (*image.NRGBA, error) {
	var whole *image.NRGBA
	for i, slice := range slices {
		pixels, err := c.Pixels(slice)
		if err != nil {
			return nil, err
		}
		if len(slices) == 1 {
			return &image.NRGBA{Pix: pixels.Pix, Stride: pixels.Stride, Rect: slice.Standing()}, nil
		}
		if whole == nil {
			whole = image.NewNRGBA(stackBounds(slices))
		}
		draw.Draw(whole, raised(slices, i), pixels, pixels.Rect.Min, draw.Over)
	}
	return whole, nil
}

// stackKey differs whenever the picture of some slices does.
func stackKey(slices []*catalog.Sprite) string {
	key := slices[0].Hash
	for i := 1; i < len(slices); i++ {
		key += fmt.Sprint(slices[i].Hash, raised(slices, i))
	}
	return key
}

// spriteReach returns what any prop's picture can cover around its anchor.
func (s *Scene) spriteReach() (reach image.Rectangle) {
	hasStacks := false
	for _, sprite := range s.Catalog.Sprites {
		reach = reach.Union(sprite.Standing())
		hasStacks = hasStacks || sprite.Stack() > 0
	}
	if !hasStacks {
		return reach
	}
	for _, frames := range s.answers() {
		reach = reach.Union(stackBounds(shownFrames(frames)))
	}
	return reach
}
