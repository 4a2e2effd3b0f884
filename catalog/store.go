package catalog

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/requests"
)

// lockFile is never deleted: a process that had opened it would then hold a lock that no other sees.
const lockFile = ".lock"

// Store is a catalog's folder on disk. Any number of processes may change it at once, and a change that
// fails or is killed leaves the old catalog or the new one, whole.
//
// Its methods return diagnostics and an error. If the diagnostics hold an error, the change was refused
// for what it holds, and nothing was written. The error tells of what could not be read or written.
type Store struct {
	Dir string
	// Name is what diagnostics call the folder, if not Dir.
	Name string
	// Progress, if not nil, is told how far a long change has come. It is called from several goroutines.
	Progress func(done, total int)
	// Reviewed, if not nil, is the order whose last approved and last rejected pixels a repack keeps.
	Reviewed *requests.Order

	disk safefile.Disk // nil but in tests
}

// Read returns the catalog as it is now. See [Read].
func (s Store) Read() (*Catalog, Diagnostics, error) {
	if s.Name == "" {
		s.Name = filepath.ToSlash(s.Dir)
	}
	return Read(os.DirFS(s.Dir), s.Name)
}

// planner decides what to write to a catalog. It returns no draft if there is nothing to write.
type planner func(*Catalog) (*draft, Diagnostics, error)

// change does the slow work with no lock, then takes the lock and plans again if another process has been first.
func (s Store) change(ctx context.Context, plan planner) (Diagnostics, error) {
	before, _, err := s.Read()
	if err != nil {
		return nil, err
	}
	return s.changeFrom(ctx, before, plan)
}

// changeFrom is change for a caller that has read the catalog already.
func (s Store) changeFrom(ctx context.Context, before *Catalog, plan planner) (Diagnostics, error) {
	d, diags, err := s.prepare(ctx, before, plan, &draft{})
	if d == nil {
		return diags, err
	}
	unlock, err := s.lock(ctx)
	if err != nil {
		return diags, err
	}
	defer unlock()
	now, err := before.reread()
	if err != nil {
		return diags, err
	}
	if now != before {
		d, diags, err = s.prepare(ctx, now, plan, d)
		if d == nil {
			return diags, err
		}
	}
	s.sweep()
	if !d.empty() {
		err = s.commit(ctx, d)
	}
	if err == nil && d.committed != nil {
		err = d.committed()
	}
	return diags, err
}

// prepare plans a change and encodes its pages, unless they are those of the earlier draft.
func (s Store) prepare(ctx context.Context, c *Catalog, plan planner, earlier *draft) (*draft, Diagnostics, error) {
	d, diags, err := plan(c)
	if d == nil || err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	d.files = earlier.files
	if d.Moved != nil || !slices.Equal(d.shapes, earlier.shapes) || !slices.Equal(d.layout.Places, earlier.layout.Places) {
		if err := d.encode(ctx, s.secondHalf()); err != nil {
			return nil, diags, err
		}
	}
	return d, diags, nil
}

func (s Store) secondHalf() func(done, total int) {
	if s.Progress == nil {
		return nil
	}
	return func(done, total int) { s.Progress(total+done, 2*total) }
}

func (s Store) ops() safefile.Disk {
	if s.disk == nil {
		return safefile.OS{}
	}
	return s.disk
}

func (s Store) path(name ...string) string { return filepath.Join(s.Dir, filepath.Join(name...)) }

func (s Store) lock(ctx context.Context) (unlock func(), err error) {
	lock := flock.New(s.path(lockFile), flock.SetPermissions(0o666))
	err = s.ops().MkdirAll(s.Dir)
	if err == nil {
		_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
	}
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("cannot lock the catalog in %s: %s", s.Dir, diag.Cause(err))
	}
	// The lock goes with the process at the latest.
	return func() { _ = lock.Unlock() }, err
}

// commit writes the pages and makes them durable before the record that names them. The record's rename is the commit.
func (s Store) commit(ctx context.Context, d *draft) error {
	data := d.Seal(d.label)
	pages := safefile.Set{Disk: s.disk}
	last := safefile.Set{Disk: s.disk}
	defer pages.Discard()
	defer last.Discard()
	if err := s.furnish(&pages, d.packing); err != nil {
		return err
	}
	var buffer []byte
	for i, item := range d.files {
		buffer = slices.Grow(buffer[:0], item.Len())
		file, err := item.Get(buffer)
		if err != nil {
			return err
		}
		if err := errors.Join(ctx.Err(), pages.AddBytes(s.path(d.PageFile(i)), file)); err != nil {
			return err
		}
	}
	if err := errors.Join(last.AddBytes(s.path(record.Dir, d.Name), data), ctx.Err()); err != nil {
		return err
	}
	err := pages.Commit()
	if err == nil {
		err = last.Commit()
	}
	if err != nil {
		s.withdraw(d)
	}
	return err
}

// withdraw deletes the pages of a record that was not published.
func (s Store) withdraw(d *draft) {
	if _, err := os.Stat(s.path(record.Dir, d.Name)); errors.Is(err, os.ErrNotExist) {
		for i := range d.files {
			_ = s.ops().Remove(s.path(d.PageFile(i))) // an orphan page is only a warning
		}
	}
}

// sweep deletes what killed processes left. Only the lock's holder writes, so no temporary file is in use.
func (s Store) sweep() {
	for _, dir := range []string{".", record.Dir, record.PageDir} {
		entries, _ := os.ReadDir(s.path(dir)) // a leftover harms nothing
		for _, e := range entries {
			if strings.HasPrefix(e.Name(), ".") && strings.HasSuffix(e.Name(), safefile.TempSuffix) {
				_ = s.ops().Remove(s.path(dir, e.Name()))
			}
		}
	}
}

// furnish creates the folders that a catalog lacks, and stages the files that it lacks.
func (s Store) furnish(set *safefile.Set, packing Packing) error {
	missing := func(name string) bool {
		_, err := os.Stat(s.path(name))
		return err != nil
	}
	if missing(record.Dir) || missing(record.PageDir) {
		disk := s.ops()
		err := errors.Join(disk.MkdirAll(s.path(record.Dir)), disk.MkdirAll(s.path(record.PageDir)))
		if err == nil {
			err = disk.SyncDir(s.Dir)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %s", s.Dir, diag.Cause(err))
		}
	}
	for _, file := range [][2]string{
		{".gitattributes", "*.json text eol=lf\n*.png binary\n"},
		{".gitignore", lockFile + "\n*" + safefile.TempSuffix + "\n"},
		{settingsFile, packing.file()},
	} {
		if missing(file[0]) {
			if err := set.AddBytes(s.path(file[0]), []byte(file[1])); err != nil {
				return err
			}
		}
	}
	return nil
}

// file returns the text of catalog.json.
func (p Packing) file() string {
	data, _ := json.MarshalIndent(settings{record.Format, p}, "", "  ") // whole numbers cannot fail
	return string(data) + "\n"
}
