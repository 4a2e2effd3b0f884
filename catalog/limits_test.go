package catalog

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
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
