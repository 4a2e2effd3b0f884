package catalog

import (
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/propmaster/propmaster/internal/seeded"
)

// files returns the records and pages of a catalog.
func files(dir string) map[string][]byte {
	all := map[string][]byte{}
	for _, file := range must(filepath.Glob(filepath.Join(dir, "*", "*"))) {
		all[must(filepath.Rel(dir, file))] = must(os.ReadFile(file))
	}
	return all
}

// branch is a working copy, and every file that its history has had.
type branch struct {
	Store
	history map[string]bool
}

// pull does what git's merge does to files that are only ever added and deleted.
func (b *branch) pull(t failer, other *branch) {
	theirs := files(other.Dir)
	for name := range other.history {
		if data, kept := theirs[name]; !kept {
			_ = os.Remove(b.path(name)) // it may be gone here too
		} else if !b.history[name] {
			writeFile(t, b.path(name), data)
		}
		b.history[name] = true
	}
}

// TestBranchesNeverLosePixels lets three branches deliver, remove, repack, settle and pull in any order.
func TestBranchesNeverLosePixels(t *testing.T) {
	root := t.TempDir()
	var batches [][]Batch
	for _, sprites := range []seeds{{"a": 1}, {"a": 2}, {"a": 1, "b": 3}, {"b": 4, "c": 5}} {
		batches = append(batches, newBatch(t, "art", sprites))
	}
	rapid.Check(t, func(t *rapid.T) {
		var branches []*branch
		for range 3 {
			branches = append(branches, &branch{Store{Dir: must(os.MkdirTemp(root, "")), disk: watchedDisk(unwatched)}, map[string]bool{}})
		}
		for range 14 {
			b := branches[rapid.IntRange(0, 2).Draw(t, "branch")]
			b.step(t, branches, batches)
			for name := range files(b.Dir) {
				b.history[name] = true
			}
			c, _, err := b.Read()
			if err != nil {
				t.Fatal(err)
			}
			if diags := must(c.Check(t.Context())); diags.HasErrors() {
				t.Fatal(diags)
			}
		}
	})
}

func (b *branch) step(t *rapid.T, branches []*branch, batches [][]Batch) {
	var err error
	switch rapid.SampledFrom([]string{"merge", "pull", "repack", "pull", "remove", "merge", "resolve"}).Draw(t, "step") {
	case "merge":
		mustMerge(t, b.Store, batches[rapid.IntRange(0, len(batches)-1).Draw(t, "batch")], smallPages)
	case "pull":
		b.pull(t, branches[rapid.IntRange(0, 2).Draw(t, "from")])
	case "repack":
		_, _, err = b.Repack(t.Context(), Packing{MaxSize: 100, Padding: new(rapid.IntRange(0, 2).Draw(t, "padding"))}, false)
	case "remove":
		_, _, err = b.Remove(t.Context(), []string{rapid.StringMatching("[abc]").Draw(t, "id")}, false)
	case "resolve":
		if c, _, _ := b.Read(); c.Find("a") != nil {
			_, _, err = b.Resolve(t.Context(), []string{"a"}, c.Find("a").version.Record.Hash)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}
