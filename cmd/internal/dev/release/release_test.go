package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// first describes an archive's first entry.
func first(name string, data []byte) string {
	if strings.HasSuffix(name, ".zip") {
		f := must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File[0]
		return fmt.Sprintf("%s %o %s", f.Name, f.Mode(), must(io.ReadAll(must(f.Open()))))
	}
	r := tar.NewReader(must(gzip.NewReader(bytes.NewReader(data))))
	header := must(r.Next())
	return fmt.Sprintf("%s %o %s", header.Name, header.Mode, must(io.ReadAll(r)))
}

func TestEachTargetGetsAnArchiveAndAChecksum(t *testing.T) {
	contents := func(t target) ([]file, error) { return []file{{"propmaster", 0o755, []byte(t.os + t.arch)}}, nil }
	var sums [2]string
	r := release{version: "v1.2.0", time: time.Unix(1e9, 0)}
	for i := range sums {
		r.out = t.TempDir()
		must(0, r.write(contents))
		sums[i] = string(must(os.ReadFile(filepath.Join(r.out, "SHA256SUMS"))))
	}
	if sums[0] != sums[1] {
		t.Errorf("two runs gave\n%s\n%s", sums[0], sums[1])
	}
	for system, extension := range map[string]string{"linux": ".tar.gz", "darwin": ".tar.gz", "windows": ".zip"} {
		for _, arch := range []string{"amd64", "arm64"} {
			folder := "propmaster_v1.2.0_" + system + "_" + arch
			data := must(os.ReadFile(filepath.Join(r.out, folder+extension)))
			got := first(extension, data)
			want := folder + "/propmaster 755 " + system + arch
			if got != want {
				t.Errorf("the archive starts with %q, want %q", got, want)
			}
			if line := fmt.Sprintf("%x  %s\n", sha256.Sum256(data), folder+extension); !strings.Contains(sums[0], line) {
				t.Errorf("the checksums lack %s", line)
			}
		}
	}
}

func TestOneFailedTargetLeavesNoArchive(t *testing.T) {
	r := release{version: "v1.2.0", out: t.TempDir()}
	err := r.write(func(t target) ([]file, error) {
		if t.os == "windows" {
			return nil, errors.New("undefined: syscall.Flock")
		}
		return nil, nil
	})
	if left := must(os.ReadDir(r.out)); err == nil || !strings.HasPrefix(err.Error(), "windows/amd64: ") || len(left) > 0 {
		t.Errorf("it gives %v, and leaves %v", err, left)
	}
}
