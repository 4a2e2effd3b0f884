package atlaspack

import (
	"image"
	"image/png"
	"io"
	"runtime"
	"testing"

	"github.com/propmaster/propmaster/internal/versus"
)

func renderedPage() *image.NRGBA { return painted(image.Pt(1024, 256), true) }

// The library works on one core, so we get one too.
func BenchmarkFastPathWriter(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	img := renderedPage()
	pages := []Page{{Size: img.Rect.Size(), Stamps: []Stamp{{Image: img}}}}
	ours := func() {
		if _, err := EncodePNG(b.Context(), pages, nil); err != nil {
			b.Fatal(err)
		}
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	library := func() {
		if err := encoder.Encode(io.Discard, img); err != nil {
			b.Fatal(err)
		}
	}
	versus.Run(b, ours, library)
}

// No library offers this step alone, so the other side is a loop over bytes.
func BenchmarkFastPathFilter(b *testing.B) {
	const stride = 1 + 4*1024
	rows := renderedPage().Pix[:255*stride]
	byBytes := func() {
		for rest := rows; len(rest) > 0; rest = rest[stride:] {
			row := rest[1:stride]
			for i := len(row) - 1; i >= 4; i-- {
				row[i] -= row[i-4]
			}
		}
	}
	versus.Run(b, func() { subtractLeft(rows, stride) }, byBytes)
}
