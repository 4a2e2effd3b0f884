package export

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"golang.org/x/image/webp"
)

func openWebP(dir, name string) image.Image {
	file := must(os.Open(filepath.Join(dir, name)))
	defer file.Close()
	return must(webp.Decode(file))
}

func TestWebPKeepsEveryPixelOrAtLeastItsAlpha(t *testing.T) {
	c := mergeSources(t, "", sources[1], sources[2])
	dir := t.TempDir()
	write(t, dir, c, Options{Format: "json", Bleed: true})
	write(t, dir, c, Options{Format: "json", Bleed: true, Name: "whole", Texture: "webp"})
	write(t, dir, c, Options{Format: "json", Bleed: true, Name: "lossy", Texture: "webp", Quality: 60})
	want := openPNG(dir, "atlas-0.png")
	if string(imaging.Clone(openWebP(dir, "whole-0.webp")).Pix) != string(want.Pix) {
		t.Error("lossless WebP differs from the PNG")
	}
	lossy := openWebP(dir, "lossy-0.webp").(*image.NYCbCrA)
	for i := range len(want.Pix) / 4 {
		if got := lossy.A[lossy.AOffset(i%want.Rect.Dx(), i/want.Rect.Dx())]; got != want.Pix[4*i+3] {
			t.Fatalf("the alpha of pixel %d is %d, want %d", i, got, want.Pix[4*i+3])
		}
	}
}

// shades returns a sprite with 200 colours of its own.
func shades(id string, red uint8) source {
	img := image.NewNRGBA(image.Rect(0, 0, 20, 10))
	for i := range 200 {
		img.SetNRGBA(i%20, i/20, color.NRGBA{red, uint8(i), 0, uint8(255 - i)})
	}
	return source{id: id, canvas: img}
}

func TestPNG8IsExactAndNamesWhatHasTooManyColours(t *testing.T) {
	art := []source{shades("dark", 1), sources[1], shades("light", 2)}
	dir := t.TempDir()
	_, diags, err := Folder{Dir: dir}.Write(t.Context(), mergeSources(t, "", art...), withNormals, Options{Format: "json", Texture: "png8"})
	if err != nil || len(diags) != 1 || !strings.HasSuffix(diags[0].Message, "full colour: full") {
		t.Fatal(diags, err)
	}
	for i, s := range []source{art[0], art[2], art[1]} {
		name := filepath.Join(dir, "atlas-"+number(float64(i))+".png")
		page := must(imaging.Open(name))
		if _, indexed := page.(*image.Paletted); indexed != (s.id != "full") {
			t.Errorf("the page of %s is a %T", s.id, page)
		}
		if string(imaging.Clone(page).Pix) != string(s.canvas.Pix) {
			t.Errorf("the pixels of %s differ", s.id)
		}
	}
}
