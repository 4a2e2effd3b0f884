// Package safefile is the one way to write a file: whole or not at all, even across a crash.
//
// A [Guard] writes outputs, and replaces a file only if it is as we wrote it. A plain [Set] is for the two other cases:
// a user's file that the command has just read and edited, and a file that only we ever write, such as a catalog's record.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// TempSuffix ends the name of every temporary file, so that git and readers can ignore what a crash leaves.
const TempSuffix = ".tmp"

// File is a file being written.
type File interface {
	io.WriteCloser
	Sync() error
}

// Disk is the operations that a safe write is made of. Tests stand in for it to fail or record them.
type Disk interface {
	MkdirAll(dir string) error
	// Create makes a file that must not exist yet.
	Create(path string, mode fs.FileMode) (File, error)
	Rename(from, to string) error
	Remove(path string) error
	SyncDir(dir string) error
}

// OS is the real disk.
type OS struct{}

// MkdirAll makes a folder and its parents.
func (OS) MkdirAll(dir string) error { return os.MkdirAll(dir, 0o777) }

// Create makes a new file.
func (OS) Create(path string, mode fs.FileMode) (File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// Rename moves a file over another.
func (OS) Rename(from, to string) error { return os.Rename(from, to) }

// Remove deletes a file.
func (OS) Remove(path string) error { return os.Remove(path) }

// SyncDir makes the renames in a folder durable. Windows has no such operation.
func (OS) SyncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// WriteFile replaces a file with the data, making its folder if need be.
func WriteFile(path string, data []byte) error {
	var s Set
	return s.finish(s.AddBytes(path, data))
}

// Write replaces a file with what fill writes. If fill fails, the old file stays.
func Write(path string, fill func(io.Writer) error) error {
	var s Set
	return s.finish(s.Add(path, fill))
}

// Replace is WriteFile, and keeps the file that it replaces under another name.
func Replace(path string, data []byte, keepAs string) error {
	var s Set
	defer s.Discard()
	if err := s.AddBytes(path, data); err != nil {
		return err
	}
	// A second name costs nothing, where a copy of a large file would; but not every disk has them.
	if temp := tempName(keepAs); os.Link(path, temp) == nil {
		s.staged = append(s.staged, stagedFile{temp, keepAs})
	} else if old, err := os.ReadFile(path); err == nil {
		return s.finish(s.AddBytes(keepAs, old))
	}
	return s.Commit()
}

func tempName(beside string) string {
	return filepath.Join(filepath.Dir(beside), "."+rand.Text()[:12]+TempSuffix)
}

// Set writes several files together. All are written and synced under temporary names before any
// takes its place, so a full disk or a read-only folder changes none. The zero value uses the real disk.
type Set struct {
	Disk   Disk
	staged []stagedFile
}

type stagedFile struct{ temp, path string }

func (s *Set) disk() Disk {
	if s.Disk == nil {
		return OS{}
	}
	return s.Disk
}

// AddBytes stages a file that holds the data.
func (s *Set) AddBytes(path string, data []byte) error {
	return s.Add(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Add stages a file. An existing file keeps its permissions and its group, and a link is written through.
// A read-only file is an error.
func (s *Set) Add(path string, fill func(io.Writer) error) error {
	path = RealPath(path)
	old, _ := os.Stat(path) // it is nil for a new file
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
		if isReadOnly(path, old) {
			return fmt.Errorf("cannot write %s: it is read-only; make it writable, or check it out if your version control locks files", path)
		}
	}
	if err := s.disk().MkdirAll(filepath.Dir(path)); err != nil {
		return writeError(path, err)
	}
	temp := tempName(path)
	f, err := s.disk().Create(temp, mode)
	if err != nil {
		return writeError(path, err)
	}
	if file, isReal := f.(*os.File); isReal && old != nil {
		keepOwner(file, old)
		_ = file.Chmod(mode) // the umask took some permissions away; a disk that has none refuses this
	}
	if err := fillAndClose(f, fill); err != nil {
		_ = s.disk().Remove(temp) // the first error is the one that explains
		return writeError(path, err)
	}
	s.staged = append(s.staged, stagedFile{temp, path})
	return nil
}

// isReadOnly asks the system too, since a rename would replace a file that this user may not write.
func isReadOnly(path string, info fs.FileInfo) bool {
	if info.Mode()&0o222 == 0 {
		return true
	}
	if !info.Mode().IsRegular() {
		return false
	}
	probe, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		_ = probe.Close() // nothing was written
	}
	return errors.Is(err, fs.ErrPermission)
}

// RealPath follows the links in a path, whose last parts need not exist yet.
func RealPath(path string) string {
	const mostLinks = 40
	path = filepath.Clean(path)
	for range mostLinks {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
		_, err := os.Stat(path)
		if filepath.Dir(path) == path || !errors.Is(err, fs.ErrNotExist) { // links that form a loop end here
			break
		}
		dir := RealPath(filepath.Dir(path))
		target, err := os.Readlink(path)
		if err != nil {
			return filepath.Join(dir, filepath.Base(path))
		}
		// It is a link to a file that is not there.
		if filepath.IsAbs(target) {
			path = target
		} else {
			path = filepath.Join(dir, target)
		}
	}
	return path
}

func fillAndClose(f File, fill func(io.Writer) error) error {
	w := bufio.NewWriterSize(f, 64<<10)
	err := fill(w)
	if err == nil {
		err = w.Flush()
	}
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	return err
}

// Commit moves the staged files into place in the order that they were added, and syncs their folders.
func (s *Set) Commit() error {
	defer s.Discard()
	dirs := map[string]bool{}
	for ; len(s.staged) > 0; s.staged = s.staged[1:] {
		f := s.staged[0]
		if err := s.disk().Rename(f.temp, f.path); err != nil {
			return writeError(f.path, err)
		}
		dirs[filepath.Dir(f.path)] = true
	}
	for dir := range dirs {
		if err := s.disk().SyncDir(dir); err != nil {
			return writeError(dir, err)
		}
	}
	return nil
}

// Discard deletes whatever is staged and not committed. Defer it.
func (s *Set) Discard() {
	for _, f := range s.staged {
		_ = s.disk().Remove(f.temp) // a leftover temporary file harms nothing
	}
	s.staged = nil
}

func (s *Set) finish(err error) error {
	if err != nil {
		return err
	}
	return s.Commit()
}

// writeError names the file that the user knows, in place of the temporary one.
func writeError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
