package stash

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

// roundTrip puts more than fits in memory, both noise and flat bytes, and returns how many bytes stayed there.
func roundTrip(t *testing.T) (held int) {
	var s Stash
	noise := rand.NewChaCha8([32]byte{})
	var want [][]byte
	var items []*Item
	for i, size := range []int{0, 5, inMemory - 5, 100, leastToCompress, leastToCompress, 1 << 20} {
		data := bytes.Repeat([]byte{byte(i)}, size)
		if i%2 == 0 {
			_, _ = noise.Read(data)
		}
		want = append(want, slices.Clone(data))
		items = append(items, s.Put(data))
		clear(data)
	}
	for i, item := range items {
		held += len(item.data)
		for _, buffer := range [][]byte{nil, make([]byte, item.Len())} {
			if got, err := item.Get(buffer); err != nil || !bytes.Equal(got, want[i]) {
				t.Errorf("item %d came back otherwise: %v", i, err)
			}
		}
	}
	return held
}

func setTemp(t *testing.T, dir string) {
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
}

func TestBytesComeBackAndFewStayInMemory(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the file keeps its name there until it is closed")
	}
	dir := t.TempDir()
	setTemp(t, dir)
	if held := roundTrip(t); held > inMemory {
		t.Errorf("%d bytes stayed in memory", held)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("the file has a name: %v", left)
	}
}

func TestWithNoTemporaryFolderAllStaysInMemory(t *testing.T) {
	setTemp(t, filepath.Join(t.TempDir(), "missing"))
	if held := roundTrip(t); held <= inMemory {
		t.Errorf("only %d bytes stayed in memory", held)
	}
}
