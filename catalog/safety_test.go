package catalog

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/propmaster/propmaster/internal/safefile"
)

// watchedDisk asks before each operation of the real disk.
type watchedDisk func(op string, paths ...string) error

func (w watchedDisk) do(perform func() error, op string, paths ...string) error {
	if err := w(op, paths...); err != nil {
		return err
	}
	return perform()
}

func (w watchedDisk) MkdirAll(dir string) error {
	return w.do(func() error { return safefile.OS{}.MkdirAll(dir) }, "mkdir", dir)
}

func (w watchedDisk) Rename(from, to string) error {
	return w.do(func() error { return os.Rename(from, to) }, "rename", from, to)
}

func (w watchedDisk) Remove(path string) error {
	return w.do(func() error { return os.Remove(path) }, "remove", path)
}

// SyncDir and Sync leave the real thing out, which only a power cut could tell. See TestPowerCut.
func (w watchedDisk) SyncDir(dir string) error { return w("syncdir", dir) }

func (w watchedDisk) Create(path string, mode fs.FileMode) (safefile.File, error) {
	if err := w("create", path); err != nil {
		return nil, err
	}
	f, err := safefile.OS{}.Create(path, mode)
	return watchedFile{f, w, path}, err
}

type watchedFile struct {
	file safefile.File
	disk watchedDisk
	path string
}

func (f watchedFile) Sync() error  { return f.disk("sync", f.path) }
func (f watchedFile) Close() error { return errors.Join(f.file.Close(), f.disk("close", f.path)) }

func (f watchedFile) Write(data []byte) (int, error) {
	n, _ := f.file.Write(data[:len(data)/2])
	if err := f.disk("write", f.path); err != nil {
		return n, err
	}
	rest, err := f.file.Write(data[n:])
	return n + rest, err
}

// A scenario is one change to a catalog. Its batch is beside the catalog's folder.
type scenario struct {
	name          string
	before, after seeds
	run           func(Store) (Diagnostics, error)
}

var (
	started   = seeds{"a": 1, "b": 2, "c": 3}
	delivered = seeds{"b": 20, "d": 4, "e": 5}
	scenarios = []scenario{
		{"first merge", seeds{}, delivered, mergeBeside},
		{"merge", started, seeds{"a": 1, "b": 20, "c": 3, "d": 4, "e": 5}, mergeBeside},
		{"repack", started, started, func(s Store) (Diagnostics, error) {
			_, diags, err := s.Repack(context.Background(), Packing{MaxSize: 100}, false)
			return diags, err
		}},
		{"remove", started, seeds{"a": 1, "c": 3}, func(s Store) (Diagnostics, error) {
			_, diags, err := s.Remove(context.Background(), []string{"b"}, false)
			return diags, err
		}},
		{"rename", started, seeds{"z": 1, "b": 2, "c": 3}, func(s Store) (Diagnostics, error) {
			return s.Rename(context.Background(), map[string]string{"a": "z"})
		}},
	}
)

func mergeBeside(s Store) (Diagnostics, error) {
	_, diags, err := s.Merge(context.Background(), []Batch{{Path: filepath.Join(s.Dir, "..", "art")}}, smallPages)
	return diags, err
}

func unwatched(string, ...string) error { return nil }

func (sc scenario) setUp(t *testing.T) (dir string) {
	dir = filepath.Join(newBatch(t, "art", delivered)[0].Path, "..", "catalog")
	if len(sc.before) > 0 {
		mustMerge(t, Store{Dir: dir, disk: watchedDisk(unwatched)}, newBatch(t, "art", sc.before), smallPages)
	}
	return dir
}

// recovers requires the old or the new catalog, whole, and the new one after a retry.
func (sc scenario) recovers(t *testing.T, dir string) {
	t.Helper()
	holds(t, dir, sc.before, sc.after)
	diags, err := sc.run(Store{Dir: dir, disk: watchedDisk(unwatched)})
	if err != nil {
		t.Fatal("the retry failed:", diags, err)
	}
	holds(t, dir, sc.after)
}

func TestEveryFileOperationMayFail(t *testing.T) {
	for _, sc := range scenarios {
		for _, forGood := range []bool{false, true} {
			t.Run(fmt.Sprint(sc.name, " for good ", forGood), func(t *testing.T) {
				for n, failed := 1, true; failed; n++ {
					dir := sc.setUp(t)
					ops := 0
					_, err := sc.run(Store{Dir: dir, disk: watchedDisk(func(string, ...string) error {
						ops++
						if ops == n || forGood && ops > n {
							return errors.New("no space left")
						}
						return nil
					})})
					failed = ops >= n
					if failed != (err != nil) || n == 1 && !failed {
						t.Fatalf("with operation %d of %d failing, the error is %v", n, ops, err)
					}
					if left := must(filepath.Glob(filepath.Join(dir, "*", ".*.tmp"))); left != nil && !forGood {
						t.Fatalf("operation %d failed, and left %v", n, left)
					}
					sc.recovers(t, dir)
				}
			})
		}
	}
}

func TestKilledAtEveryFileOperation(t *testing.T) {
	if plan := strings.SplitN(os.Getenv("KILL_PLAN"), ",", 3); len(plan) == 3 {
		left := must(strconv.Atoi(plan[1]))
		_, _ = scenarios[must(strconv.Atoi(plan[0]))].run(Store{Dir: plan[2], disk: watchedDisk(func(string, ...string) error {
			left--
			if left == 0 {
				_ = must(os.FindProcess(os.Getpid())).Kill()
				time.Sleep(time.Minute)
			}
			return nil
		})})
		return
	}
	for i, sc := range scenarios[:3] {
		for n, killed := 1, true; killed; n++ {
			dir := sc.setUp(t)
			child := exec.Command(must(os.Executable()), "-test.run=^"+t.Name()+"$")
			child.Env = append(os.Environ(), fmt.Sprintf("KILL_PLAN=%d,%d,%s", i, n, dir))
			killed = child.Run() != nil
			if !killed && n < 10 || n > 200 {
				t.Fatalf("%s: the process was killed %d times", sc.name, n-1)
			}
			sc.recovers(t, dir)
		}
	}
}

// volatile tracks what a power cut could still take away: files' bytes, and names in folders.
type volatile struct {
	bytes, names map[string]bool
	faults       []string
}

func (v *volatile) watch(op string, paths ...string) error {
	path := paths[len(paths)-1]
	switch op {
	case "mkdir":
		if _, err := os.Stat(path); err != nil && filepath.Base(path) != "catalog" {
			v.names[path] = true
		}
	case "write":
		v.bytes[path] = true
	case "sync":
		delete(v.bytes, path)
	case "syncdir":
		for name := range v.names {
			if filepath.Dir(name) == path {
				delete(v.names, name)
			}
		}
	case "rename":
		if v.bytes[paths[0]] {
			v.faults = append(v.faults, path+" could be left empty")
		}
		if filepath.Base(filepath.Dir(path)) == "merges" {
			v.settled("the record is published")
		}
		v.names[path] = true
	case "remove":
		v.settled("an old page is deleted")
	}
	return nil
}

func (v *volatile) settled(when string) {
	for name := range v.names {
		v.faults = append(v.faults, name+" could still be lost when "+when)
	}
}

func TestPowerCut(t *testing.T) {
	// Git keeps no empty folder, so a clone may have the settings alone.
	noFolders := scenario{"merge with no folders", started, delivered, func(s Store) (Diagnostics, error) {
		if err := errors.Join(os.RemoveAll(s.path("merges")), os.RemoveAll(s.path("pages"))); err != nil {
			return nil, err
		}
		return mergeBeside(s)
	}}
	for _, sc := range append(scenarios, noFolders) {
		v := &volatile{bytes: map[string]bool{}, names: map[string]bool{}}
		dir := sc.setUp(t)
		if diags, err := sc.run(Store{Dir: dir, disk: watchedDisk(v.watch)}); err != nil {
			t.Fatal(diags, err)
		}
		v.settled("success is reported")
		if v.faults != nil {
			t.Errorf("%s:\n%s", sc.name, strings.Join(v.faults, "\n"))
		}
		holds(t, dir, sc.after)
	}
}

// at returns a disk that calls f before the first operation of a kind.
func at(op string, f func()) watchedDisk {
	return func(now string, _ ...string) error {
		if now == op && f != nil {
			f()
			f = nil
		}
		return nil
	}
}

func TestMergeChecksAgainUnderTheLock(t *testing.T) {
	dir := t.TempDir()
	// The first operation comes after planning and encoding, and before the lock.
	rival := at("mkdir", func() { mustMerge(t, Store{Dir: dir}, newBatch(t, "first", seeds{"oak": 1}), smallPages) })
	summary, diags, _ := Store{Dir: dir, disk: rival}.Merge(t.Context(), newBatch(t, "second", seeds{"oak": 2}), smallPages)
	if summary != nil || !strings.Contains(diags.Error(), `from batch "first"`) {
		t.Errorf("the merge that came second was not refused: %v", diags)
	}
	holds(t, dir, seeds{"oak": 1})

	rival = at("mkdir", func() { mustMerge(t, Store{Dir: dir}, newBatch(t, "first", seeds{"oak": 3, "ash": 5}), smallPages) })
	mustMerge(t, Store{Dir: dir, disk: rival}, newBatch(t, "first", seeds{"oak": 4, "ash": 5, "elm": 6}), smallPages)
	holds(t, dir, seeds{"oak": 4, "ash": 5, "elm": 6})
}

func TestMergeWaitsForTheLock(t *testing.T) {
	dir := t.TempDir()
	second := newBatch(t, "second", seeds{"oak": 2})
	var waited error
	rival := at("create", func() {
		ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
		defer cancel()
		_, _, waited = Store{Dir: dir}.Merge(ctx, second, smallPages)
	})
	mustMerge(t, Store{Dir: dir, disk: rival}, newBatch(t, "first", seeds{"oak": 1}), smallPages)
	if !errors.Is(waited, context.DeadlineExceeded) {
		t.Errorf("a merge during another's commit ended with %v, not waiting", waited)
	}
	holds(t, dir, seeds{"oak": 1})
}

func TestRepackKeepsWhatIsMergedMeanwhile(t *testing.T) {
	dir := scenarios[2].setUp(t)
	rival := at("mkdir", func() { mustMerge(t, Store{Dir: dir}, newBatch(t, "art", delivered), smallPages) })
	if diags, err := scenarios[2].run(Store{Dir: dir, disk: rival}); err != nil {
		t.Fatal(diags, err)
	}
	holds(t, dir, scenarios[1].after)
}

func TestReaderOutlivesARepack(t *testing.T) {
	dir := scenarios[2].setUp(t)
	c, _, _ := Store{Dir: dir}.Read()
	if diags, err := scenarios[2].run(Store{Dir: dir}); err != nil {
		t.Fatal(diags, err)
	}
	if _, err := os.Stat(filepath.Join(dir, c.Pages[0].File)); err == nil {
		t.Fatal("the repack left an old page")
	}
	sameVisible(t, "a", must(c.Canvas(c.Find("a"))), picture(1))
	if diags := must(c.Check(t.Context())); diags != nil {
		t.Error(diags)
	}
}

func TestInterruptedMergeLeavesNoFile(t *testing.T) {
	dir := scenarios[1].setUp(t)
	before := must(filepath.Glob(filepath.Join(dir, "*", "*")))
	ctx, cancel := context.WithCancel(t.Context())
	_, _, err := Store{Dir: dir, disk: at("create", cancel)}.Merge(ctx, newBatch(t, "art", delivered), smallPages)
	if after := must(filepath.Glob(filepath.Join(dir, "*", "*"))); !errors.Is(err, context.Canceled) || len(after) != len(before) {
		t.Errorf("ended with %v, and %v in place of %v", err, after, before)
	}
}
