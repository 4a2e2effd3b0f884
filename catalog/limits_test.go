package catalog

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
)

func TestAZipIsJudgedByWhatItClaims(t *testing.T) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range []string{"a.png", "b.png"} {
		must(w.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: 8<<30 + 1}))
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "art.zip")
	writeFile(t, file, b.Bytes())
	_, _, err := Store{Dir: t.TempDir()}.Merge(t.Context(), []Batch{{Path: file}}, MergeOptions{})
	if err == nil || !strings.Contains(err.Error(), "limit of 16 GiB") {
		t.Error(err)
	}
}

func TestAHugeFileIsReadOnlyAsFarAsItCouldBeUsed(t *testing.T) {
	dir := t.TempDir()
	writePNG(t, filepath.Join(dir, "trailing.png"), picture(1))
	for _, name := range []string{"trailing.png", "junk.png", "batch.yaml"} {
		f := must(os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE, 0o666))
		if err := errors.Join(f.Truncate(2*maxOtherBytes), f.Close()); err != nil {
			t.Fatal(err)
		}
	}
	src, _ := Batch{Path: dir}.open()
	var buf bytes.Buffer
	for name, want := range map[string]string{"trailing.png": "<nil>", "junk.png": "not a PNG", "batch.yaml": "limit of 64 MiB"} {
		if err := src.read(name, &buf); !strings.Contains(fmt.Sprint(err), want) || buf.Len() > maxOtherBytes+1<<20 {
			t.Errorf("%s: read %d bytes, with the error %v; want %s", name, buf.Len(), err, want)
		}
	}
}

// More pixels than a stash keeps in memory go through a merge, a repack and a merge of the whole catalog.
func TestPixelsOutliveTheirTimeOnDisk(t *testing.T) {
	batch := filepath.Join(t.TempDir(), "art")
	want := map[string]string{}
	for i := range 5 {
		img := imaging.New(900, 900, color.NRGBA{uint8(i), 0, 0, 255})
		img = imaging.Paste(img, picture(i), image.Pt(100*i, 7))
		id := fmt.Sprint("wall_", i)
		writePNG(t, filepath.Join(batch, id+".png"), img)
		want[id] = Hash(img)
	}
	first := Store{Dir: t.TempDir()}
	second := Store{Dir: t.TempDir()}
	mustMerge(t, first, []Batch{{Path: batch}}, MergeOptions{})
	if result, diags, err := first.Repack(t.Context(), Packing{MaxSize: 1000}, false); result == nil || len(result.After) != 5 {
		t.Fatal(result, diags, err)
	}
	mustMerge(t, second, []Batch{{Path: first.Dir}}, MergeOptions{})
	if got := contents(t, second.Dir); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPageOfFewColoursIsStoredIndexed(t *testing.T) {
	batch := t.TempDir()
	writePNG(t, filepath.Join(batch, "flat.png"), imaging.New(9, 9, color.NRGBA{1, 2, 3, 200}))
	store := Store{Dir: t.TempDir()}
	page := mustMerge(t, store, []Batch{{Path: batch}}, MergeOptions{}).Pages[0]
	if _, indexed := decodeFile(filepath.Join(store.Dir, page.File)).(*image.Paletted); !indexed || len(contents(t, store.Dir)) != 1 {
		t.Error("the page is not indexed")
	}
}
