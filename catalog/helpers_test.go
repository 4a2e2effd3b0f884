package catalog

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/disintegration/imaging"
)

// failer is what a test and a property test have in common.
type failer interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// picture is noise with a transparent border, different for each seed.
func picture(seed int) *image.NRGBA {
	r := rand.New(rand.NewPCG(uint64(seed), 0))
	img := image.NewNRGBA(image.Rect(0, 0, 24, 24))
	box := image.Rect(r.IntN(5), r.IntN(5), 18+r.IntN(6), 18+r.IntN(6))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			copy(img.Pix[img.PixOffset(x, y):], []byte{byte(r.Uint32()), byte(r.Uint32()), byte(r.Uint32()), byte(1 + r.IntN(255))})
		}
	}
	return img
}

func writePNG(t failer, file string, img image.Image) {
	t.Helper()
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		t.Fatal(err)
	}
	writeFile(t, file, b.Bytes())
}

func writeFile(t failer, file string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

// seeds gives each id the seed of its picture.
type seeds map[string]int

func newBatch(t testing.TB, name string, sprites seeds) []Batch {
	dir := filepath.Join(t.TempDir(), name)
	for id, seed := range sprites {
		writePNG(t, filepath.Join(dir, id+".png"), picture(seed))
	}
	return []Batch{{Path: dir}}
}

// smallPages holds one or two of the pictures, so that a few sprites make many pages.
var smallPages = MergeOptions{Packing: Packing{MaxSize: 40}}

func mustMerge(t failer, s Store, batches []Batch, o MergeOptions) *Summary {
	t.Helper()
	summary, diags, err := s.Merge(context.Background(), batches, o)
	if summary == nil {
		t.Fatalf("the merge failed: %v %v", diags, err)
	}
	return summary
}

// contents returns each id's hash, having checked every page against it.
func contents(t failer, dir string) map[string]string {
	t.Helper()
	c, diags, err := Store{Dir: dir}.Read()
	if err != nil {
		t.Fatal(err)
	}
	diags = append(diags, must(c.Check(context.Background()))...)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	hashes := map[string]string{}
	for _, s := range c.Sprites {
		hashes[s.ID] = s.Hash
	}
	return hashes
}

func (s seeds) hashes() map[string]string {
	hashes := map[string]string{}
	for id, seed := range s {
		hashes[id] = Hash(picture(seed))
	}
	return hashes
}

// holds requires the catalog to be whole, and one of the given states.
func holds(t failer, dir string, states ...seeds) {
	t.Helper()
	got := contents(t, dir)
	if !slices.ContainsFunc(states, func(s seeds) bool { return maps.Equal(got, s.hashes()) }) {
		t.Fatalf("the catalog holds %v, which is none of %v", got, states)
	}
}

// sameVisible requires every pixel with any alpha to be equal, and all others to be clear.
func sameVisible(t failer, id string, got *image.NRGBA, want image.Image) {
	t.Helper()
	if got.Rect != want.Bounds() {
		t.Fatalf("%s has a canvas of %v, want %v", id, got.Rect, want.Bounds())
	}
	pix := imaging.Clone(want).Pix
	for i := 0; i < len(pix); i += 4 {
		if pix[i+3] == 0 {
			clear(pix[i : i+4])
		}
	}
	if !bytes.Equal(got.Pix, pix) {
		t.Fatalf("%s has other pixels than its file", id)
	}
}
