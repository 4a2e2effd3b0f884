package export

import (
	"image"
	"image/color"
	"testing"
)

func TestExtrudeRepeatsTheNearestPixel(t *testing.T) {
	whole := image.NewNRGBA(image.Rect(-3, 5, 6, 13))
	for i := range whole.Pix {
		whole.Pix[i] = byte(i)
	}
	img := whole.SubImage(image.Rect(-1, 6, 2, 8)).(*image.NRGBA)
	out := extrude(img, 2)
	if out.Rect != image.Rect(-3, 4, 4, 10) {
		t.Fatal(out.Rect)
	}
	for y := 4; y < 10; y++ {
		for x := -3; x < 4; x++ {
			if want := img.At(min(max(x, -1), 1), min(max(y, 6), 7)); out.At(x, y) != want {
				t.Errorf("%d,%d is %v, want %v", x, y, out.At(x, y), want)
			}
		}
	}
}

func TestBleedReachesEveryPixelFromTheNearerSide(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 200, 9))
	img.SetNRGBA(0, 4, color.NRGBA{200, 0, 0, 1})
	img.SetNRGBA(199, 4, color.NRGBA{0, 0, 200, 255})
	bleed(img)
	for n := range 200 * 9 {
		x := n % 200
		y := n / 200
		want := map[bool]color.NRGBA{true: {R: 200}, false: {B: 200}}[x < 100]
		want.A = map[image.Point]uint8{{0, 4}: 1, {199, 4}: 255}[image.Pt(x, y)]
		if img.NRGBAAt(x, y) != want {
			t.Fatalf("%d,%d is %v, want %v", x, y, img.NRGBAAt(x, y), want)
		}
	}
}
