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
	r, img := rand.New(rand.NewPCG(1, 2)), image.NewNRGBA(image.Rectangle{Max: size}.Add(image.Pt(-3, 5)))
	for i := range img.Pix {
		if img.Pix[i] = byte(i/400*37 + i%4); rendered {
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
				if got, want := img.At(at.X+2, at.Y+1), s.Image.At(at.X-3, at.Y+5); got != want {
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

func TestExtrudeRepeatsTheNearestPixel(t *testing.T) {
	img := painted(image.Pt(9, 8), true).SubImage(image.Rect(-1, 6, 2, 8)).(*image.NRGBA)
	out := Extrude(img, 2)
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
	Bleed(img)
	for n := range 200 * 9 {
		x, y := n%200, n/200
		want := map[bool]color.NRGBA{true: {R: 200}, false: {B: 200}}[x < 100]
		if want.A = map[image.Point]uint8{{0, 4}: 1, {199, 4}: 255}[image.Pt(x, y)]; img.NRGBAAt(x, y) != want {
			t.Fatalf("%d,%d is %v, want %v", x, y, img.NRGBAAt(x, y), want)
		}
	}
}
