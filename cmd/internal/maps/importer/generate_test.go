package importer

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/propmaster/propmaster/cmd/internal/maps/worldgen"
	"github.com/propmaster/propmaster/internal/safefile"
)

// fillingDisk is full after some files.
type fillingDisk struct {
	safefile.OS
	room *int
}

func (d fillingDisk) Create(path string, mode fs.FileMode) (safefile.File, error) {
	*d.room--
	if *d.room < 0 {
		return nil, errors.New("no space left")
	}
	return d.OS.Create(path, mode)
}

func TestAFullDiskLeavesNoHalfWorld(t *testing.T) {
	world := func(text string) []worldgen.File {
		return []worldgen.File{{Name: "terrain.png", Data: []byte(text)}, {Name: worldgen.MainFile, Data: []byte(text)}}
	}
	dir := filepath.Join(t.TempDir(), "main")
	if err := writeWorld(t.Context(), fillingDisk{room: new(1)}, dir, world("new")); err == nil {
		t.Fatal("no error")
	}
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("the folder of a world that was never written is there: %v", err)
	}
	if err := writeWorld(t.Context(), safefile.OS{}, dir, world("old")); err != nil {
		t.Fatal(err)
	}
	if err := writeWorld(t.Context(), fillingDisk{room: new(1)}, dir, world("new")); err == nil {
		t.Fatal("no error")
	}
	entries, _ := os.ReadDir(dir)
	if terrain, _ := os.ReadFile(filepath.Join(dir, "terrain.png")); string(terrain) != "old" || len(entries) != 2 {
		t.Errorf("the old world has become %q, in %v", terrain, entries)
	}
}
