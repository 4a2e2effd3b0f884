package project

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/propmaster/propmaster/internal/safefile"
)

// WriteFiles writes files by project name, all or none. Before is called, if not nil, once all are safely staged.
func (p *Project) WriteFiles(ctx context.Context, files map[string][]byte, before func() error) error {
	var set safefile.Set
	defer set.Discard()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := set.AddBytes(p.Abs(name), files[name]); err != nil {
			return err
		}
	}
	err := ctx.Err()
	if err == nil && before != nil {
		err = before()
	}
	if err != nil {
		return err
	}
	return set.Commit()
}

// SortedNames returns the names of some files. The list is never nil, so that JSON shows [].
func SortedNames(files map[string][]byte) []string {
	return append([]string{}, slices.Sorted(maps.Keys(files))...)
}

// ChangedFiles returns, by project name, those of a folder's files that differ from what is there,
// and the first that would replace a file which it may not.
func (p *Project) ChangedFiles(dir string, files map[string][]byte, mayReplace func(name string) bool) (changed map[string][]byte, inTheWay string) {
	changed = map[string][]byte{}
	for _, name := range SortedNames(files) {
		full := path.Join(dir, name)
		old, err := os.ReadFile(p.Abs(full))
		if err == nil && bytes.Equal(old, files[name]) {
			continue
		}
		changed[full] = files[name]
		if err == nil && !mayReplace(name) {
			return nil, full
		}
	}
	return changed, ""
}

// RealPath follows links, so that a link to the order is still the order.
func RealPath(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	return filepath.Clean(name)
}
