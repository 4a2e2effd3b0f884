package atlaspack

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"image"
	"image/png"
	"math/rand/v2"
	"runtime"
	"testing"
)

// painted returns flat blocks, or the noisy gradient of rendered art: each is best under another filter.
func painted(size image.Point, rendered bool) *image.NRGBA {
	r := rand.New(rand.NewPCG(1, 2))
	img := image.NewNRGBA(image.Rectangle{Max: size}.Add(image.Pt(-3, 5)))
	for i := range img.Pix {
		img.Pix[i] = byte(i/400*37 + i%4)
		if rendered {
			img.Pix[i] = byte(i/4*(1+i%4) + r.IntN(3))
		}
	}
	return img
}

func TestPNGsHoldEveryPixel(t *testing.T) {
	pages := []Page{{Size: image.Pt(1, 1)}}
	for _, rendered := range []bool{false, true} {
		for _, size := range []image.Point{{1, 1}, {2, 3}, {5, 2}, {701, 500}} {
			pages = append(pages, Page{size.Add(image.Pt(2, 1)), []Stamp{{painted(size, rendered), image.Pt(2, 1)}}, uint16(size.X * 53)})
		}
	}
	noise := painted(image.Pt(40, 30), false)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	pages = append(pages, Page{image.Pt(42, 31), []Stamp{{noise, image.Pt(2, 1)}}, 7})
	files, err := EncodePNG(t.Context(), pages, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	onOneCore, _ := EncodePNG(t.Context(), pages, nil)
	for i, page := range pages {
		img, err := png.Decode(bytes.NewReader(files[i]))
		if err != nil || img.Bounds().Size() != page.Size || !bytes.Equal(files[i], onOneCore[i]) {
			t.Fatalf("page %d does not decode to its size, or depends on the cores: %v", i, err)
		}
		for _, s := range page.Stamps {
			for n := range len(s.Image.Pix) / 4 {
				at := image.Pt(n%s.Image.Rect.Dx(), n/s.Image.Rect.Dx())
				got := img.At(at.X+2, at.Y+1)
				want := s.Image.At(at.X-3, at.Y+5)
				if got != want {
					t.Fatalf("page %d at %v is %v, want %v", i, at, got, want)
				}
			}
		}
	}
}

func TestStampOffThePageIsAnError(t *testing.T) {
	if _, err := EncodePNG(t.Context(), []Page{{Size: image.Pt(4, 4), Stamps: []Stamp{{painted(image.Pt(4, 4), false), image.Pt(1, 0)}}}}, nil); err == nil {
		t.Error("no error")
	}
}

func TestJoinedChecksums(t *testing.T) {
	for _, data := range [][]byte{bytes.Repeat([]byte{255}, 1<<20), painted(image.Pt(300, 301), true).Pix} {
		for _, cut := range []int{0, 1, 127, 128, 70001} {
			if got := binary.BigEndian.Uint32(adlerOf(data[:cut]).then(adlerOf(data[cut:])).end()[2:]); got != adler32.Checksum(data) {
				t.Errorf("cut at %d: %x, want %x", cut, got, adler32.Checksum(data))
			}
		}
	}
}
