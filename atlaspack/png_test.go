package atlaspack

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"image"
	"image/color"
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
			pages = append(pages, Page{size.Add(image.Pt(2, 1)), []Stamp{{painted(size, rendered), image.Pt(2, 1)}}, uint16(size.X * 53), size.X != 2})
		}
	}
	noise := painted(image.Pt(40, 30), false)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	pages = append(pages, Page{image.Pt(42, 31), []Stamp{{noise, image.Pt(2, 1)}}, 7, true})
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
				got := color.NRGBAModel.Convert(img.At(at.X+2, at.Y+1))
				want := s.Image.At(at.X-3, at.Y+5)
				if got != want {
					t.Fatalf("page %d at %v is %v, want %v", i, at, got, want)
				}
			}
		}
	}
}

func TestOnlyAPageOf256ColoursOrFewerIsIndexed(t *testing.T) {
	for _, c := range []struct {
		colours, margin int
		salt            uint16
		indexed         bool
	}{{1, 0, 0, true}, {256, 0, 0, true}, {255, 1, 9, true}, {256, 1, 0, false}, {257, 0, 0, false}} {
		img := image.NewNRGBA(image.Rect(0, 0, c.colours, 1))
		for x := range c.colours {
			img.SetNRGBA(x, 0, color.NRGBA{uint8(x), uint8(x >> 8), 7, uint8(255 - x%3*100)})
		}
		page := Page{Size: image.Pt(c.colours+c.margin, 1), Stamps: []Stamp{{Image: img}}, Salt: c.salt, Indexed: true}
		files, _ := EncodePNG(t.Context(), []Page{page}, nil)
		decoded, err := png.Decode(bytes.NewReader(files[0]))
		if _, indexed := decoded.(*image.Paletted); err != nil || indexed != c.indexed {
			t.Fatalf("%+v gives a %T: %v", c, decoded, err)
		}
		for x := range page.Size.X {
			if got := color.NRGBAModel.Convert(decoded.At(x, 0)); got != img.At(x, 0) {
				t.Fatalf("%+v: pixel %d is %v, want %v", c, x, got, img.At(x, 0))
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
