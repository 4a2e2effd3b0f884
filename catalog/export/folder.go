package export

import (
	"cmp"
	"context"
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
	// Homes gives each sprite's page, if the export keeps sprites on their pages.
	Homes map[string]int `json:"homes,omitempty"`
	// Places is a digest of the places that those pages were made for.
	Places string `json:"places,omitempty"`

	listed *safefile.Listed
	// conflicted is set if git could not merge the list. renumbered has the tiles that lose their numbers by that.
	conflicted bool
	renumbered []string
}

func manifestFile(name string) string { return "." + name + ".propmaster" }

func (f Folder) path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

func (f Folder) at(name string) diag.Pos {
	return diag.Pos{File: path.Join(cmp.Or(f.Label, filepath.ToSlash(f.Dir)), name)}
}

func (f Folder) readManifest(name string) (*manifest, error) {
	m := &manifest{}
	data, err := os.ReadFile(f.path(manifestFile(name)))
	m.listed = safefile.NewListed(f.Dir, manifestFile(name), data)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %s", f.at(manifestFile(name)), diag.Cause(err))
	}
	if safefile.InConflict(data) {
		m.readSides(string(data))
	} else {
		err = json.Unmarshal(data, m)
	}
	if m.Format > manifestFormat {
		return nil, fmt.Errorf("%s: export format %d is newer than this Propmaster, which reads up to %d: upgrade Propmaster", f.at(manifestFile(name)), m.Format, manifestFormat)
	}
	for file := range m.Files {
		if !filepath.IsLocal(file) || !strings.HasPrefix(file, name) || path.Clean(file) != file {
			err = fmt.Errorf("%q cannot be a file of this export", file)
		}
	}
	const mostPages = 1 << 16
	for id, page := range m.Homes {
		if page < 0 || page > mostPages {
			err = fmt.Errorf("%q cannot be on page %d", id, page)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: the list of exported files is damaged (%w): restore it from git, or delete it and export with --force", f.at(manifestFile(name)), err)
	}
	return m, nil
}

// hashOnDisk returns "" for a file that is not there, and what no content has for one that cannot be read.
func (f Folder) hashOnDisk(name string) string {
	data, err := os.ReadFile(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return ""
	} else if err != nil {
		return "unreadable"
	}
	return safefile.Hash(data)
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
	now := manifest{Format: manifestFormat, Inputs: j.digest(), Files: map[string]string{}, Tiles: out.tiles, Homes: out.homes, Places: j.places}
	result.Files = slices.Sorted(maps.Keys(out.files))
	guard := safefile.Guard{Force: f.Force, Remedy: "move it, or give the export another name or folder"}
	defer guard.Discard()
	for _, name := range result.Files {
		now.Files[name] = safefile.Hash(out.files[name])
		if f.hashOnDisk(name) == now.Files[name] {
			continue
		}
		result.Written = append(result.Written, name)
		if err := cmp.Or(ctx.Err(), guard.Put(f.output(name, out.files[name], old))); err != nil {
			return err
		}
	}
	if guard.Diags.HasErrors() {
		*diags = append(*diags, guard.Diags...)
		return nil
	}
	result.Deleted = append(result.Deleted, f.dropLeftovers(&guard, old, out)...)
	var list safefile.Set
	defer list.Discard()
	data, _ := json.MarshalIndent(now, "", " ") // plain values cannot fail
	if err := list.AddBytes(f.path(manifestFile(j.Name)), append(data, '\n')); err != nil {
		return err
	}
	err := guard.Commit()
	*diags = append(*diags, guard.Diags...)
	if err != nil {
		return err
	}
	return list.Commit()
}

func (f Folder) output(name string, data []byte, old *manifest) safefile.Output {
	examine := func(present []byte) safefile.Finding {
		found := old.listed.Examine(name)(present)
		if found.Origin == safefile.Edited && path.Ext(name) == ".meta" { // Unity itself writes these again
			found.Origin = safefile.Unsure
		}
		return found
	}
	return safefile.Output{Path: f.path(name), Name: f.at(name).File, Data: data, Examine: examine}
}

// present returns a file as it is in the folder, or nil if it is missing. Of a conflict in git it takes the first side.
func (j *job) present(name string) []byte {
	data, _ := os.ReadFile(j.folder.path(name)) // the guard tells of a file that cannot be read
	return conflict().ReplaceAll(data, []byte("$1"))
}

// dropLeftovers has the guard delete the files that the export no longer needs, and returns their names.
func (f Folder) dropLeftovers(guard *safefile.Guard, old *manifest, out *output) (dropped []string) {
	// Where letter case makes no difference, a sprite that was respelt still has its old file.
	kept := map[string]string{}
	for name := range out.files {
		kept[strings.ToLower(name)] = name
	}
	for _, name := range slices.Sorted(maps.Keys(old.Files)) {
		twin := kept[strings.ToLower(name)]
		if twin == name || twin != "" && sameFile(f.path(name), f.path(twin)) {
			continue
		}
		if guard.Drop(f.output(name, nil, old), f.Dir) {
			dropped = append(dropped, name)
		}
	}
	return dropped
}

func sameFile(a, b string) bool {
	first, err1 := os.Stat(a)
	second, err2 := os.Stat(b)
	return err1 == nil && err2 == nil && os.SameFile(first, second)
}
