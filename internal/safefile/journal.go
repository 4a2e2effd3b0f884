package safefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const journalVersion = 1

// Journal is a change to several files that has begun. While its file exists, the change can be finished or undone.
// The caller must hold a lock from before it stages the files until the journal is closed.
type Journal struct {
	Version int `json:"version"`
	// Note is the caller's own account of the change.
	Note  json.RawMessage `json:"note"`
	Moves []move          `json:"moves"`

	path string
	disk Disk
}

// move is one staged file. File is relative to the journal, and Temp lies beside File.
type move struct {
	File string `json:"file"`
	Temp string `json:"temp"`
	// Before and After are hashes of the file. Before is empty for a new file.
	Before string `json:"before"`
	After  string `json:"after"`
}

// Begin hands the staged files over to a journal, and writes that to a path.
func (s *Set) Begin(path string, note any) (*Journal, error) {
	defer s.Discard()
	j := &Journal{Version: journalVersion, path: RealPath(path), disk: s.disk()}
	var err error
	j.Note, err = json.Marshal(note)
	if err != nil {
		return nil, err
	}
	for _, f := range s.staged {
		file, err := filepath.Rel(filepath.Dir(j.path), f.path)
		if err != nil { // it is on another drive
			file = f.path
		}
		j.Moves = append(j.Moves, move{filepath.ToSlash(file), filepath.Base(f.temp), hashOf(f.path), hashOf(f.temp)})
	}
	data, err := json.Marshal(j)
	if err != nil {
		return nil, err
	}
	record := Set{Disk: s.Disk}
	if err := record.finish(record.AddBytes(j.path, data)); err != nil {
		_ = j.disk.Remove(j.path) // it may be there, if only the folder's sync failed
		return nil, err
	}
	s.staged = nil
	return j, nil
}

func hashOf(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	return Hash(data)
}

// OpenJournal reads the journal that an interrupted change left. It returns nil if there is none.
func OpenJournal(path string) (*Journal, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	j := &Journal{path: RealPath(path), disk: OS{}}
	err = json.Unmarshal(data, j)
	if j.Version > journalVersion {
		return nil, fmt.Errorf("%s: a newer Propmaster began this change, and must finish it", path)
	}
	for _, m := range j.Moves {
		if filepath.Base(m.Temp) != m.Temp || !strings.HasSuffix(m.Temp, TempSuffix) {
			err = fmt.Errorf("%q is not a temporary file", m.Temp)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: this record of an interrupted change is damaged (%w); delete it, and check your files with git", path, err)
	}
	return j, nil
}

func (j *Journal) paths(m move) (temp, file string) {
	file = filepath.FromSlash(m.File)
	if !filepath.IsAbs(file) {
		file = filepath.Join(filepath.Dir(j.path), file)
	}
	return filepath.Join(filepath.Dir(file), m.Temp), file
}

// Disturbed names the files that the change can no longer replace, because they or their new text were changed after it began.
func (j *Journal) Disturbed() (files []string) {
	for _, m := range j.Moves {
		temp, file := j.paths(m)
		now := hashOf(file)
		done := now == m.After || !exists(temp) && now != m.Before
		if !done && (now != m.Before || hashOf(temp) != m.After) {
			files = append(files, m.File)
		}
	}
	return files
}

// Finish moves the remaining files into place, and closes the journal. If it fails, the journal stays for another try.
func (j *Journal) Finish() error {
	for _, m := range j.Moves {
		temp, file := j.paths(m)
		if !exists(temp) {
			continue
		}
		if err := j.disk.Rename(temp, file); err != nil {
			return writeError(file, err)
		}
		if err := j.disk.SyncDir(filepath.Dir(file)); err != nil {
			return writeError(file, err)
		}
	}
	return j.disk.Remove(j.path)
}

// Abandon closes the journal, and deletes the files that are not in place yet.
func (j *Journal) Abandon() error {
	err := j.disk.Remove(j.path)
	for _, m := range j.Moves {
		temp, _ := j.paths(m)
		_ = j.disk.Remove(temp) // it may be in place, and a leftover harms nothing
	}
	return err
}
