package export

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/catalog"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// source is a sprite as it was delivered.
type source struct {
	id     string
	canvas *image.NRGBA
	anchor image.Point
}

// noise returns a canvas with a box of random pixels, some of them translucent.
func noise(seed int, size image.Point, box image.Rectangle) *image.NRGBA {
	r := rand.New(rand.NewPCG(uint64(seed), 0))
	img := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range box.Dx() * box.Dy() {
		alpha := []uint8{255, 255, 128, 40}[r.IntN(4)]
		img.SetNRGBA(box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx(), color.NRGBA{uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32()), alpha})
	}
	return img
}

// sources has what goes wrong in other packers: a blank, two that share a frame at different offsets, one
// that is not trimmed, and anchors in corners and off the canvas.
var sources = []source{
	{"blank", noise(0, image.Pt(9, 9), image.Rectangle{}), image.Pt(4, 9)},
	{"full", noise(1, image.Pt(40, 40), image.Rect(0, 0, 40, 40)), image.Pt(0, 0)},
	{"left", noise(2, image.Pt(50, 40), image.Rect(1, 2, 21, 32)), image.Pt(25, 40)},
	{"right", noise(2, image.Pt(48, 44), image.Rect(27, 9, 47, 39)), image.Pt(7, 46)},
	{"trees/old oak", noise(3, image.Pt(47, 51), image.Rect(5, 3, 41, 44)), image.Pt(23, 40)},
	{"torch_0", noise(4, image.Pt(30, 30), image.Rect(3, 1, 23, 25)), image.Pt(15, 28)},
	{"torch_1", noise(5, image.Pt(30, 30), image.Rect(6, 4, 26, 29)), image.Pt(15, 28)},
	{"torch_2", noise(6, image.Pt(30, 30), image.Rect(5, 5, 20, 20)), image.Pt(15, 28)},
}

// newCatalog merges the sprites in two rounds on small pages, so that the animation spans pages.
func newCatalog(t *testing.T, sprites []source) *catalog.Catalog {
	store := catalog.Store{Dir: t.TempDir()}
	for _, part := range [][]source{sprites[:len(sprites)-1], sprites[len(sprites)-1:]} {
		dir := t.TempDir()
		settings := "ids: path\nanimations: {torch: {fps: 8}}\nanchors:\n"
		saveSources(t, dir, part)
		for _, s := range part {
			settings += fmt.Sprintf("  %q: [%d, %d]\n", s.id, s.anchor.X, s.anchor.Y)
		}
		writeFile(t, filepath.Join(dir, "batch.yaml"), settings)
		if summary, diags, err := store.Merge(t.Context(), []catalog.Batch{{Path: dir}}, catalog.MergeOptions{Packing: catalog.Packing{MaxSize: 64}}); summary == nil {
			t.Fatal(diags, err)
		}
	}
	c, _, _ := store.Read()
	return c
}

// mergeSources makes a catalog of one batch.
func mergeSources(t *testing.T, settings string, sprites ...source) *catalog.Catalog {
	batch := t.TempDir()
	saveSources(t, batch, sprites)
	writeFile(t, filepath.Join(batch, "batch.yaml"), settings)
	store := catalog.Store{Dir: t.TempDir()}
	if summary, diags, err := store.Merge(t.Context(), []catalog.Batch{{Path: batch}}, catalog.MergeOptions{}); summary == nil {
		t.Fatal(diags, err)
	}
	c, _, _ := store.Read()
	return c
}

func saveSources(t *testing.T, dir string, sprites []source) {
	for _, s := range sprites {
		file := filepath.Join(dir, s.id+".png")
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil || imaging.Save(s.canvas, file) != nil {
			t.Fatal("cannot write", file)
		}
	}
}

func writeFile(t *testing.T, file, text string) {
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

var withNormals = catalog.Spec{Companions: []string{"_normal"}}

func write(t *testing.T, dir string, c *catalog.Catalog, o Options) *Result {
	t.Helper()
	result, diags, err := Folder{Dir: dir}.Write(t.Context(), c, withNormals, o)
	if result == nil || diags != nil {
		t.Fatal(diags, err)
	}
	return result
}

func openPNG(dir, name string) *image.NRGBA {
	return imaging.Clone(must(imaging.Open(filepath.Join(dir, name))))
}
