package catalog

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	stdpng "image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// rebuild puts a sprite on its canvas from the listing and a page that image/png has decoded, as an engine would.
func rebuild(page image.Image, s *Sprite) *image.NRGBA {
	canvas := image.NewNRGBA(image.Rect(0, 0, s.Source.W, s.Source.H))
	from := png.NRGBA(page)
	for y := range s.Frame.H {
		copy(canvas.Pix[canvas.PixOffset(s.Offset.X, s.Offset.Y+y):], from.Pix[from.PixOffset(s.Frame.X, s.Frame.Y+y):][:4*s.Frame.W])
	}
	return canvas
}

func decodeFile(file string) image.Image {
	return must(stdpng.Decode(bytes.NewReader(must(os.ReadFile(file)))))
}

func decodePages(dir string, c *Catalog) (pages []image.Image) {
	for _, p := range c.Pages {
		pages = append(pages, decodeFile(filepath.Join(dir, p.File)))
	}
	return pages
}

func TestKenneyComesBackPixelForPixel(t *testing.T) {
	if os.Getenv("PROPMASTER_CORPUS") == "" {
		t.Skip("set PROPMASTER_CORPUS to test with real sprites")
	}
	root := filepath.Join(os.Getenv("PROPMASTER_CORPUS"), "sprites", "kenney")
	store := Store{Dir: t.TempDir()}
	summary := mustMerge(t, store, []Batch{{Path: root}}, MergeOptions{IDs: PathIDs})
	c, _, _ := store.Read()
	size := 0
	for _, p := range c.Pages {
		size += len(must(os.ReadFile(filepath.Join(store.Dir, p.File))))
	}
	if len(c.Sprites) != 2408 || summary.Occupancy < 0.96 || size > 14e6 {
		t.Errorf("%d sprites, %.2f%% full, in %d bytes; want 2408, 96%% and 14 MB", len(c.Sprites), 100*summary.Occupancy, size)
	}
	pages := decodePages(store.Dir, c)
	for part := range slices.Chunk(c.Sprites, 602) {
		t.Run(part[0].ID, func(t *testing.T) {
			t.Parallel()
			for _, s := range part {
				sameVisible(t, s.ID, rebuild(pages[s.Page], s), decodeFile(filepath.Join(root, s.ID+".png")))
			}
		})
	}
}

// anySprite draws few shapes at many offsets, so that frames are often shared. Some are blank, some faint,
// and all have colour under their transparent pixels.
var anySprite = rapid.Custom(func(t *rapid.T) *image.NRGBA {
	size := image.Pt(rapid.SampledFrom([]int{0, 1, 7, 32}).Draw(t, "w"), rapid.SampledFrom([]int{1, 5, 32}).Draw(t, "h"))
	at := image.Pt(rapid.IntRange(0, 9).Draw(t, "x"), rapid.IntRange(0, 9).Draw(t, "y"))
	alpha := rapid.SampledFrom([]byte{1, 77, 255}).Draw(t, "alpha")
	img := image.NewNRGBA(image.Rectangle{Max: at.Add(size).Add(image.Pt(1, rapid.IntRange(0, 40).Draw(t, "margin")))})
	for i := range len(img.Pix) / 4 {
		p := image.Pt(i%img.Rect.Dx(), i/img.Rect.Dx()).Sub(at)
		copy(img.Pix[4*i:], []byte{byte(p.X * 7), byte(p.Y * 5), 201})
		if p.In(image.Rectangle{Max: size}) {
			img.Pix[4*i+3] = alpha
		}
	}
	return img
})

func TestMergesKeepPixelsGapsAndPlaces(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir := must(os.MkdirTemp(root, ""))
		store := Store{Dir: filepath.Join(dir, "catalog"), disk: watchedDisk(unwatched)}
		want := map[string]*image.NRGBA{}
		o := MergeOptions{Replace: true, Packing: Packing{rapid.IntRange(32, 80).Draw(t, "max size"), new(rapid.IntRange(0, 4).Draw(t, "padding"))}}
		for round := range rapid.IntRange(1, 3).Draw(t, "rounds") {
			batch := rapid.MapOfN(rapid.StringMatching("[a-l]"), anySprite, 1, 8).Draw(t, "batch")
			for id, img := range batch {
				writePNG(t, filepath.Join(dir, fmt.Sprint(round), id+".png"), img)
			}
			maps.Copy(want, batch)
			before, _, _ := store.Read()
			mustMerge(t, store, []Batch{{Path: filepath.Join(dir, fmt.Sprint(round))}}, o)
			after, _, _ := store.Read()
			for _, s := range before.Sprites {
				if now := after.Find(s.ID); now.Hash == s.Hash && (now.Frame != s.Frame || after.Pages[now.Page] != before.Pages[s.Page]) {
					t.Fatalf("%s moved", s.ID)
				}
			}
		}
		if rapid.Bool().Draw(t, "repack") {
			if result, diags, err := store.Repack(t.Context(), o.Packing, false); result == nil {
				t.Fatal(diags, err)
			}
		}
		checkPages(t, store, want, o.Packing)
	})
}

func checkPages(t failer, store Store, want map[string]*image.NRGBA, packing Packing) {
	c, _, _ := store.Read()
	if len(c.Sprites) != len(want) {
		t.Fatalf("%d sprites, want %d", len(c.Sprites), len(want))
	}
	pages := decodePages(store.Dir, c)
	for i, s := range c.Sprites {
		if page := pages[s.Page].Bounds(); !s.Frame.Rectangle().In(page) || max(page.Dx(), page.Dy()) > packing.MaxSize {
			t.Fatalf("%s is at %v on a page of %v", s.ID, s.Frame, page)
		}
		sameVisible(t, s.ID, rebuild(pages[s.Page], s), want[s.ID])
		for _, other := range c.Sprites[:i] {
			if other.Page == s.Page && other.Frame != s.Frame && other.Frame.Rectangle().Inset(-*packing.Padding).Overlaps(s.Frame.Rectangle()) {
				t.Fatalf("%s and %s are nearer than the gap", s.ID, other.ID)
			}
		}
	}
}

func TestLayoutDoesNotDependOnFolderOrPlace(t *testing.T) {
	var records []string
	for _, order := range [][2]int{{0, 1}, {1, 0}} {
		store := Store{Dir: t.TempDir()}
		batches := slices.Concat(newBatch(t, "one", started), newBatch(t, "two", seeds{"d": 4, "A2": 1}))
		mustMerge(t, store, []Batch{batches[order[0]], batches[order[1]]}, MergeOptions{})
		c, _, _ := store.Read()
		records = append(records, c.Records()...)
		if c.Find("a").Frame != c.Find("a2").Frame {
			t.Error("the same pixels were packed twice")
		}
	}
	if records[0] != records[1] {
		t.Error("the same batches gave", records)
	}
}

// TestHashIsStable pins the hash: verdicts and blockout lists hold it for good.
func TestHashIsStable(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 3, 2))
	copy(img.Pix, []byte{9, 9, 9, 0, 1, 2, 3, 4})
	if got := Hash(img); got != "7875c306cbf924442210c622b1ea6afe" {
		t.Error(got)
	}
}

func TestCheckFindsOverlaps(t *testing.T) {
	store := Store{Dir: t.TempDir()}
	mustMerge(t, store, newBatch(t, "art", started), MergeOptions{})
	c, _, _ := store.Read()
	r := c.state.Records[0]
	oldRecord := store.path("merges", r.Name)
	oldPage := store.path(r.PageFile(0))
	r.Sprites[0].Frame[0] = 0
	r.Sprites[0].Frame[1] = 0
	r.Sprites[1].Frame[0] = 1
	r.Sprites[1].Frame[1] = 0
	data := r.Seal("art")
	writeFile(t, store.path("merges", r.Name), data)
	if os.Remove(oldRecord) != nil || os.Rename(oldPage, store.path(r.PageFile(0))) != nil {
		t.Fatal("cannot put the damaged record in place")
	}
	c, _, _ = store.Read()
	if diags := must(c.Check(t.Context())); !strings.Contains(diags.Error(), `"a" and "b" overlap`) {
		t.Error(diags)
	}
}

func FuzzBatchSettings(f *testing.F) {
	f.Add("prefix: x_\nanchor: [50%, 3px]\nanchors: {'a*': centre, b: {x: 1, y: 2}}\nanimations: {a: {grid: [2, 3], frames: 5, fps: 3, loop: no}}")
	f.Add("animations: {'*': {size: [4, 24]}}\nblockouts: {a_0: abc}")
	f.Add("scale: 2\nborders: {a: [1, 2, 3, 4]}\nanimations: {b: {sprites: [a, a], durations: [5, 9]}}")
	empty, _, _ := Store{Dir: f.TempDir()}.Read()
	f.Fuzz(func(t *testing.T, text string) {
		r := &batchReader{source: &source{}, known: empty, shelf: &shelf{}}
		if root := yaml.Parse("batch.yaml", []byte(text), new(diag.List)); root != nil {
			root.Decode(&r.BatchSettings)
		}
		r.indexSettings()
		r.add("a", true, newArt(png.Trim(picture(1))), diag.Pos{})
		if err := r.describe(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, d := range r.deliveries {
			if _, err := json.Marshal(d.Sprite); err != nil || !d.art.Rect.In(image.Rectangle{Max: d.art.Canvas}) {
				t.Fatalf("%+v cannot be stored: %v", d.Sprite, err)
			}
		}
	})
}
