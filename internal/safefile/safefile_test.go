package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func holds(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) != len(want) {
		t.Fatalf("the folder holds %v (%v), want %v", entries, err, want)
	}
	for name, text := range want {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != text {
			t.Errorf("%s holds %q, want %q", name, got, text)
		}
	}
}

func TestAFailedSetChangesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	if err := WriteFile(filepath.Join(dir, "a"), []byte("old")); err != nil {
		t.Fatal(err)
	}
	var s Set
	if err := s.AddBytes(filepath.Join(dir, "a"), []byte("new")); err != nil {
		t.Fatal(err)
	}
	full := errors.New("disk full")
	if err := s.Add(filepath.Join(dir, "b"), func(io.Writer) error { return full }); !errors.Is(err, full) {
		t.Fatalf("got %v", err)
	}
	s.Discard()
	holds(t, dir, map[string]string{"a": "old"})
}

func TestWritingKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	target := filepath.Join(dir, "target")
	link := filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	if err := WriteFile(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	holds(t, dir, map[string]string{"target": "new", "link": "new"})
	if info, _ := os.Stat(target); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode became %v", info.Mode())
	}
}
