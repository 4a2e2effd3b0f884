package raster

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/propmaster/propmaster/internal/format/png"
)

// The files were drawn with Pillow. Each animation has a box of 6x8 that is red, green and blue in turn, and moves 4 px a frame.
func decodeFile(t *testing.T, name string) (info Info, frames []png.Cutout) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err == nil {
		info, err = Decode(name, data, func(c png.Cutout) { frames = append(frames, kept(c)) })
	}
	if err != nil {
		t.Fatal(name, err)
	}
	return info, frames
}

func kept(c png.Cutout) png.Cutout {
	c.NRGBA = &image.NRGBA{Pix: slices.Clone(c.Pix), Stride: c.Stride, Rect: c.Rect}
	return c
}

func TestAnimationsComeAsWholeFrames(t *testing.T) {
	for _, want := range []struct {
		name  string
		plays int
		alpha uint8
	}{{"once.gif", 1, 255}, {"loop.png", 0, 128}, {"poster.png", 1, 128}, {"loop.webp", 0, 128}} {
		info, frames := decodeFile(t, want.name)
		if !slices.Equal(info.Millis, []float64{200, 50, 120}) || info.Plays != want.plays || len(frames) != 3 {
			t.Fatalf("%s has %d frames, and %+v", want.name, len(frames), info)
		}
		for i, c := range []color.NRGBA{{255, 0, 0, want.alpha}, {0, 255, 0, want.alpha}, {0, 0, 255, want.alpha}} {
			f := frames[i]
			if f.Rect != image.Rect(4*i, 2, 4*i+6, 10) || f.Canvas != image.Pt(16, 16) || f.NRGBAAt(4*i, 2) != c {
				t.Errorf("%s: frame %d is %v at %v of %v", want.name, i, f.NRGBAAt(4*i, 2), f.Rect, f.Canvas)
			}
		}
	}
}

func TestLossyWebPKeepsItsColours(t *testing.T) {
	_, frames := decodeFile(t, "lossy.webp")
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	if c := frames[0].NRGBAAt(8, 8); !near(c.R, 200) || !near(c.G, 30) || !near(c.B, 30) || c.A != 128 {
		t.Errorf("got %v, want about 200, 30, 30, 128", c)
	}
}

func TestAProfileIsReported(t *testing.T) {
	for name, want := range map[string]bool{"profile.png": true, "loop.png": false} {
		if info, _ := decodeFile(t, name); info.Profile != want {
			t.Errorf("%s: Profile is %t", name, info.Profile)
		}
	}
}

func TestEveryTruncationIsRefusedAndNoDamageCrashes(t *testing.T) {
	for _, name := range []string{"once.gif", "loop.png", "loop.webp", "lossy.webp"} {
		data, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		for n := range data {
			if _, err := Decode(name, data[:n], func(png.Cutout) {}); err == nil {
				t.Errorf("%s, cut at %d, was read", name, n)
			}
			flipped := slices.Clone(data)
			flipped[n] ^= 0x01
			frames := 0
			if _, err := Decode(name, flipped, func(png.Cutout) { frames++ }); err == nil && frames == 0 {
				t.Errorf("%s, with byte %d flipped, has no frame and no error", name, n)
			}
		}
	}
}
