package blockout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/requests"
)

// Job is the stand-ins that a folder of batches should hold.
type Job struct {
	Order *requests.Order
	// Props are those of the order that have no real art.
	Props []*requests.Prop
	View  View
	// Dir is the folder, and Label what diagnostics and the summary call it.
	Dir, Label string
	// Progress, if not nil, is called from several goroutines.
	Progress func(done, total int)
}

// Summary is what a job did. Its lists hold the ids of sprites.
type Summary struct {
	// Batches are the folders that now hold stand-ins or what was painted over them.
	Batches   []string `json:"batches"`
	Drawn     []string `json:"drawn"`
	Unchanged []string `json:"unchanged"`
	// Kept are real art, found where a stand-in was or would go.
	Kept []string `json:"kept"`
	// Removed are untouched stand-ins that no prop needs any more.
	Removed []string `json:"removed"`
}

// task is a prop and the files of its frames or, with no prop, a file that is no longer wanted.
type task struct {
	prop  *requests.Prop
	files []*file
}

// Write brings the folder up to date, with one batch for each group. It replaces or removes a picture
// only if that still has the pixels that it was drawn with.
func Write(ctx context.Context, job Job) (*Summary, diag.List, error) {
	batches, tasks, diags, err := job.plan()
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		for _, b := range batches {
			_ = os.Remove(b.dir) // goes only if it is empty, which a merge would complain of
		}
	}()
	workers := make([]worker, parallel.Cores())
	for i := range workers {
		workers[i].Order = job.Order
		workers[i].View = job.View
		defer workers[i].set.Discard()
	}
	var done atomic.Int64
	err = parallel.With(ctx, workers, len(tasks), func(w *worker, i int) error {
		if err := w.do(ctx, tasks[i]); err != nil {
			return err
		}
		if job.Progress != nil {
			job.Progress(int(done.Add(1)), len(tasks))
		}
		return nil
	})
	if err != nil {
		return nil, diags, err
	}
	for _, w := range workers {
		diags = append(diags, w.diags...)
	}
	summary, err := commit(batches, workers)
	return summary, diags, err
}

func (job Job) plan() (batches []*batch, tasks []task, diags diag.List, err error) {
	entries, err := os.ReadDir(job.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil, fmt.Errorf("%s: %s", job.Label, diag.Cause(err))
	}
	byName := map[string]*batch{}
	open := func(name string) *batch {
		if byName[name] == nil {
			byName[name] = openBatch(filepath.Join(job.Dir, name), path.Join(job.Label, name), &diags)
		}
		return byName[name]
	}
	for _, e := range entries {
		if e.IsDir() && strings.HasPrefix(e.Name(), batchPrefix) {
			open(e.Name())
		}
	}
	for _, p := range job.Props {
		t := task{prop: p}
		b := open(batchName(p.Group))
		for _, name := range job.spriteNames(p, &diags) {
			t.files = append(t.files, b.want(name))
		}
		tasks = append(tasks, t)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if len(byName[name].files) > 0 {
			batches = append(batches, byName[name])
		}
		for _, f := range byName[name].files {
			if !f.wanted {
				tasks = append(tasks, task{files: []*file{f}})
			}
		}
	}
	return batches, tasks, diags, diags.Err()
}

func (job Job) spriteNames(p *requests.Prop, diags *diag.List) (names []string) {
	name := strings.ReplaceAll(p.ID, " ", "_")
	if !storable(name) {
		diags.Warnf(p.Pos, "%q gets no blockout, because no file can have that name", p.ID).Hintf("give it another id with propmaster order rename")
		return nil
	}
	if p.Size.W*p.Size.H > largestCanvas {
		diags.Warnf(p.Pos, "%s gets no blockout, because its canvas of %dx%d is over the limit of 4096x4096 pixels in all", p.ID, p.Size.W, p.Size.H).Hintf("check its Size")
		return nil
	}
	if p.Frames == 0 {
		return []string{name}
	}
	for i := range p.Frames {
		// A number that was ordered as a prop of its own is not a frame.
		if frame := fmt.Sprintf("%s_%d", name, i); job.Order.Find(frame) == nil {
			names = append(names, frame)
		}
	}
	return names
}

type worker struct {
	Artist
	set   safefile.Set
	diags diag.List
}

func (w *worker) do(ctx context.Context, t task) error {
	if len(t.files) == 0 {
		return nil
	}
	if t.prop == nil {
		return t.files[0].settle()
	}
	sprite, diags, err := w.Draw(t.prop)
	if err != nil {
		return err
	}
	w.diags = append(w.diags, diags...)
	hash := catalog.Hash(sprite.Image)
	var encoded [][]byte
	for _, f := range t.files {
		f.hash = hash
		f.anchor = [2]int{sprite.Anchor.X, sprite.Anchor.Y}
		if err := f.settle(); err != nil {
			return err
		}
		if f.outcome != drawn {
			continue
		}
		if encoded == nil {
			page := atlaspack.Page{Size: sprite.Image.Rect.Size(), Stamps: []atlaspack.Stamp{{Image: sprite.Image}}}
			encoded, err = atlaspack.EncodePNG(ctx, []atlaspack.Page{page}, nil)
			if err != nil {
				return err
			}
		}
		if err := w.set.AddBytes(f.path(), encoded[0]); err != nil {
			return err
		}
	}
	return nil
}

// settle decides what becomes of a file, by what is on the disk now.
func (f *file) settle() error {
	data, err := os.ReadFile(f.path())
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return fmt.Errorf("%s/%s.png: %s", f.batch.label, f.name, diag.Cause(err))
	}
	found := "unreadable" // perhaps half saved by a painter, so it is theirs
	if img, err := png.Decode(data); err == nil {
		found = catalog.Hash(img)
	}
	switch {
	case missing && !f.wanted:
		f.outcome = gone
	case found == f.hash:
		f.outcome = unchanged
	case !missing && found != f.listed:
		f.outcome = kept
	case f.wanted:
		f.outcome = drawn
	default:
		f.outcome = removed
	}
	return nil
}

// commit puts the pictures in place before the ledgers. If it is cut short, the next run finds pictures
// that equal what it draws, and lists them; the other way round it would take old stand-ins for real art.
func commit(batches []*batch, workers []worker) (*Summary, error) {
	summary := &Summary{Batches: []string{}, Drawn: []string{}, Unchanged: []string{}, Kept: []string{}, Removed: []string{}}
	var ledgers safefile.Set
	defer ledgers.Discard()
	var unwanted []string
	for _, b := range batches {
		stale, live := summary.add(b)
		unwanted = append(unwanted, stale...)
		if !live {
			unwanted = append(unwanted, filepath.Join(b.dir, settingsFile))
			continue
		}
		data, err := b.ledger()
		if err == nil && !bytes.Equal(data, bytes.ReplaceAll(b.settings, []byte("\r\n"), []byte("\n"))) {
			err = ledgers.AddBytes(filepath.Join(b.dir, settingsFile), data)
		}
		if err != nil {
			return nil, err
		}
	}
	for i := range workers {
		if err := workers[i].set.Commit(); err != nil {
			return nil, err
		}
	}
	for _, name := range unwanted {
		if err := os.Remove(name); err != nil {
			return nil, err
		}
	}
	return summary, ledgers.Commit()
}

// add counts a batch's files. It returns those to remove, and whether any picture will be left.
func (s *Summary) add(b *batch) (stale []string, live bool) {
	lists := map[outcome]*[]string{drawn: &s.Drawn, unchanged: &s.Unchanged, kept: &s.Kept, removed: &s.Removed}
	for _, f := range b.sorted() {
		if list := lists[f.outcome]; list != nil {
			*list = append(*list, f.name)
		}
		if f.outcome == removed {
			stale = append(stale, f.path())
		}
	}
	live = b.holdsMoreThan(stale)
	if live {
		s.Batches = append(s.Batches, b.label)
	}
	return stale, live
}

// holdsMoreThan reports whether the folder has a file, staged or in place, besides these and its ledger.
// A modeller's own files there may depend on the ledger's settings.
func (b *batch) holdsMoreThan(stale []string) bool {
	files := 0
	_ = filepath.WalkDir(b.dir+string(filepath.Separator), func(_ string, e fs.DirEntry, err error) error {
		if err != nil || !e.IsDir() && e.Name() != settingsFile {
			files++
		}
		return nil
	})
	return files > len(stale)
}
