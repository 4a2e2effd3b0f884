package catalog

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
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

	disk safefile.Disk // nil but in tests
}

// Read returns the catalog as it is now. See [Read].
func (s Store) Read() (*Catalog, Diagnostics, error) {
	if s.Name == "" {
		s.Name = filepath.ToSlash(s.Dir)
	}
	return Read(os.DirFS(s.Dir), s.Name)
}

// draft is a change that is not yet written.
type draft struct {
	record.Record
	label   string
	packing Packing
	// pictures holds the pixels of each of the record's sprites or, for a repack, of each of its moves.
	pictures []art
	salt     uint16
	// committed runs after the commit, with the lock still held.
	committed func() error

	shapes [][sha256.Size]byte
	layout atlaspack.Layout
	pages  []atlaspack.Page
	files  [][]byte
}

func (d *draft) empty() bool {
	return len(d.Sprites)+len(d.Removed)+len(d.Seen)+len(d.Moved) == 0
}

// planner decides what to write to a catalog. It returns no draft if there is nothing to write.
type planner func(*Catalog) (*draft, Diagnostics, error)

// change does the slow work with no lock, then takes the lock and plans again if another process has been first.
func (s Store) change(ctx context.Context, plan planner) (Diagnostics, error) {
	before, _, err := s.Read()
	if err != nil {
		return nil, err
	}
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
		if d, diags, err = s.prepare(ctx, now, plan, d); d == nil {
			return diags, err
		}
	}
	return diags, s.commit(ctx, d)
}

// prepare plans a change and encodes its pages, unless they are those of the earlier draft.
func (s Store) prepare(ctx context.Context, c *Catalog, plan planner, earlier *draft) (*draft, Diagnostics, error) {
	d, diags, err := plan(c)
	if d == nil || err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	if d.files = earlier.files; !slices.Equal(d.shapes, earlier.shapes) || !slices.Equal(d.layout.Places, earlier.layout.Places) {
		if d.files, err = atlaspack.EncodePNG(ctx, d.pages, s.secondHalf()); err != nil {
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

// pack gives each picture its place. Those with the same pixels share one.
func (d *draft) pack() (err error) {
	d.Padding = *d.packing.Padding
	slots := make(map[[sha256.Size]byte]int, len(d.pictures))
	var sizes []image.Point
	var images []*image.NRGBA
	for _, a := range d.pictures {
		if _, ok := slots[a.shape]; !ok {
			slots[a.shape] = len(sizes)
			d.shapes, sizes, images = append(d.shapes, a.shape), append(sizes, a.Rect.Size()), append(images, a.NRGBA)
		}
	}
	if d.layout, err = atlaspack.Pack(sizes, atlaspack.Options{MaxSize: d.packing.MaxSize, Padding: d.Padding}); err != nil {
		return err
	}
	for _, size := range d.layout.Pages {
		d.Pages, d.pages = append(d.Pages, [2]int{size.X, size.Y}), append(d.pages, atlaspack.Page{Size: size, Salt: d.salt})
	}
	for i, p := range d.layout.Places {
		d.pages[p.Page].Stamps = append(d.pages[p.Page].Stamps, atlaspack.Stamp{Image: images[i], At: p.At})
	}
	for i, a := range d.pictures {
		p := d.layout.Places[slots[a.shape]]
		place := record.Place{Page: p.Page, Frame: [4]int{p.At.X, p.At.Y, a.Rect.Dx(), a.Rect.Dy()}}
		if d.Moved != nil {
			d.Moved[i].Place = place
		} else {
			d.Sprites[i].Place = place
		}
	}
	return nil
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
	if err = s.ops().MkdirAll(s.Dir); err == nil {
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
	s.sweep()
	pages, last := safefile.Set{Disk: s.disk}, safefile.Set{Disk: s.disk}
	defer pages.Discard()
	defer last.Discard()
	if err := s.furnish(&pages, d.packing); err != nil {
		return err
	}
	for i, file := range d.files {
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
		return err
	}
	if d.committed != nil {
		return d.committed()
	}
	return nil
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

// furnish makes the folders that a catalog lacks, and stages the files that it lacks.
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
