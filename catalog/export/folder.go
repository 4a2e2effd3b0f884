package export

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/internal/safefile"
)

const manifestFormat = 1

// manifest says which of a folder's files are one export's, and what they were made from.
type manifest struct {
	Format int    `json:"format"`
	Inputs string `json:"inputs"`
	// Files gives each file's hash.
	Files map[string]string `json:"files"`
	// Tiles gives each id's number in a Tiled tileset, those of removed sprites too.
	Tiles map[string]int `json:"tiles,omitempty"`
}

func manifestFile(name string) string { return "." + name + ".propmaster" }

func (f Folder) path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

func (f Folder) at(name string) diag.Pos {
	return diag.Pos{File: path.Join(cmp.Or(f.Label, filepath.ToSlash(f.Dir)), name)}
}

func (f Folder) readManifest(name string) (*manifest, error) {
	m := &manifest{}
	data, err := os.ReadFile(f.path(manifestFile(name)))
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %s", f.at(manifestFile(name)), diag.Cause(err))
	}
	err = json.Unmarshal(data, m)
	if m.Format > manifestFormat {
		return nil, fmt.Errorf("%s: export format %d is newer than this Propmaster, which reads up to %d: upgrade Propmaster", f.at(manifestFile(name)), m.Format, manifestFormat)
	}
	for file := range m.Files {
		if !filepath.IsLocal(file) || !strings.HasPrefix(file, name) || path.Clean(file) != file {
			err = fmt.Errorf("%q cannot be a file of this export", file)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: the list of exported files is damaged (%w): restore it from git, taking either side of a conflict", f.at(manifestFile(name)), err)
	}
	return m, nil
}

var lfsPointer = lazy.Regexp(`^version https://git-lfs\S*\s+oid sha256:([0-9a-f]+)`)

// contentHash is the same for a file as it was written, with git's line endings, and as a git LFS pointer.
func contentHash(name string, data []byte) string {
	if m := lfsPointer().FindSubmatch(data); m != nil {
		return string(m[1])
	}
	if path.Ext(name) != ".png" {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// hashOnDisk returns "" for a file that is not there, and what no content has for one that cannot be read.
func (f Folder) hashOnDisk(name string) string {
	data, err := os.ReadFile(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return ""
	} else if err != nil {
		return "unreadable"
	}
	return contentHash(name, data)
}

// changed returns the listed files that are missing or differ.
func (f Folder) changed(m *manifest) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		if f.hashOnDisk(name) != m.Files[name] {
			names = append(names, name)
		}
	}
	return names
}

// publish writes the files that differ, deletes those that are left over, and records the new list last.
func (f Folder) publish(ctx context.Context, j *job, out *output, old *manifest, result *Result, diags *diag.List) error {
	now := manifest{Format: manifestFormat, Inputs: j.digest(), Files: map[string]string{}, Tiles: out.tiles}
	result.Files = slices.Sorted(maps.Keys(out.files))
	for _, name := range result.Files {
		now.Files[name] = contentHash(name, out.files[name])
		if there := f.hashOnDisk(name); there != "" && there != now.Files[name] && old.Files[name] == "" {
			diags.Errorf(f.at(name), "this file is in the way, and no export of ours wrote it").Hintf("move it, or give the export another name or folder")
		} else if there != now.Files[name] {
			result.Written = append(result.Written, name)
		}
	}
	if diags.HasErrors() {
		return nil
	}
	var files, list safefile.Set
	defer files.Discard()
	defer list.Discard()
	for _, name := range result.Written {
		if err := cmp.Or(ctx.Err(), files.AddBytes(f.path(name), out.files[name])); err != nil {
			return err
		}
	}
	data, _ := json.MarshalIndent(now, "", " ") // plain values cannot fail
	if err := list.AddBytes(f.path(manifestFile(j.Name)), append(data, '\n')); err != nil {
		return err
	}
	if err := files.Commit(); err != nil {
		return err
	}
	if err := f.deleteLeftovers(old, out, result, diags); err != nil {
		return err
	}
	return list.Commit()
}

func (f Folder) deleteLeftovers(old *manifest, out *output, result *Result, diags *diag.List) error {
	// Where letter case makes no difference, a sprite that was respelt still has its old file.
	kept := map[string]string{}
	for name := range out.files {
		kept[strings.ToLower(name)] = name
	}
	for _, name := range slices.Sorted(maps.Keys(old.Files)) {
		if twin := kept[strings.ToLower(name)]; twin != "" && sameFile(f.path(name), f.path(twin)) {
			continue
		}
		if there := f.hashOnDisk(name); there == old.Files[name] {
			if err := os.Remove(f.path(name)); err != nil {
				return err
			}
			result.Deleted = append(result.Deleted, name)
			for dir := path.Dir(name); dir != "." && os.Remove(f.path(dir)) == nil; { // only an empty folder can be removed
				dir = path.Dir(dir)
			}
		} else if there != "" {
			diags.Warnf(f.at(name), "the export no longer needs this file, but it was edited, so it stays")
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, err1 := os.Stat(a)
	second, err2 := os.Stat(b)
	return err1 == nil && err2 == nil && os.SameFile(first, second)
}
