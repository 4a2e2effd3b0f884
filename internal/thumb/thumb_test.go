package thumb

import (
	"image"
	"testing"
)

func TestFit(t *testing.T) {
	box := image.Pt(72, 56)
	for _, c := range []struct {
		size       image.Point
		mostGrowth int
		want       image.Point
	}{
		{image.Pt(720, 100), 3, image.Pt(72, 10)},
		{image.Pt(50, 103), 3, image.Pt(27, 56)},
		{image.Pt(1000, 1), 3, image.Pt(72, 1)},
		{image.Pt(30, 20), 3, image.Pt(60, 40)},
		{image.Pt(4, 4), 3, image.Pt(12, 12)},
		{image.Pt(4, 4), AnyGrowth, image.Pt(56, 56)},
	} {
		pixels := image.NewNRGBA(image.Rectangle{Max: c.size}.Add(image.Pt(-5, 9)))
		if got := Fit(pixels, box, c.mostGrowth).Rect; got != (image.Rectangle{Max: c.want}) {
			t.Errorf("%v is fitted as %v, want %v", c.size, got, c.want)
		}
	}
}
