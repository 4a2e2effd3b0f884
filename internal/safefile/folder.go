package safefile

import (
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Folder is a [Guard] for outputs that lie together, such as a site. It keeps a list of their hashes among them.
// With that list the next run tells its own files from edited ones, and deletes those that it no longer needs.
type Folder struct {
	*Guard
	// Unlisted examines a file that the list does not have. It is for folders that an older release wrote, and may be nil.
	Unlisted func(name string, old []byte) Finding

	dir, label, listName string
	old, now             fileList
	adopted              map[string]bool
	listed               *Listed
	conflicted           bool
}

type fileList struct {
	Files map[string]string `json:"files"`
}

// Folder starts to write a folder. Dir is its system path, and label is what diagnostics call it.
// The list is named after the kind of output, as in .site.propmaster.
func (g *Guard) Folder(dir, label, kind string) *Folder {
	f := &Folder{Guard: g, dir: dir, label: label, listName: "." + kind + ".propmaster"}
	f.now.Files = map[string]string{}
	data, _ := os.ReadFile(f.path(f.listName)) // a missing or damaged list vouches for no file
	f.listed = NewListed(dir, f.listName, data)
	f.conflicted = InConflict(data)
	if files := f.listed.Files(); len(files) > 0 {
		f.old.Files = files
	}
	return f
}

func (f *Folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f *Folder) output(name string, data []byte) Output {
	o := Output{Path: f.path(name), Name: path.Join(f.label, name), Data: data, Examine: f.listed.Examine(name)}
	if f.adopted[name] {
		o.Examine = func([]byte) Finding { return Finding{Origin: Ours} }
	} else if f.old.Files[name] == "" && f.Unlisted != nil {
		o.Examine = func(old []byte) Finding { return f.Unlisted(name, old) }
	}
	return o
}

// Adopt takes files as ours that an older release listed without their hashes. It does nothing if the folder has a list of hashes.
func (f *Folder) Adopt(names []string) {
	if f.old.Files != nil {
		return
	}
	f.adopted = map[string]bool{}
	for _, name := range names {
		f.adopted[name] = true
	}
}

// Allows is [Guard.Allows] for a file in the folder.
func (f *Folder) Allows(name string) bool { return f.Guard.Allows(f.output(name, nil)) }

// Add stages a file, by its slash-separated name in the folder.
func (f *Folder) Add(name string, data []byte) error {
	f.now.Files[name] = Hash(data)
	return f.Put(f.output(name, data))
}

// Finish stages the list, and drops the files that it no longer has. The caller then commits the guard.
func (f *Folder) Finish() error {
	names := slices.AppendSeq(slices.Collect(maps.Keys(f.adopted)), maps.Keys(f.old.Files))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if f.now.Files[name] == "" && filepath.IsLocal(name) {
			f.Drop(f.output(name, nil), f.dir)
		}
	}
	if f.Diags.HasErrors() || !f.conflicted && maps.Equal(f.old.Files, f.now.Files) {
		return nil
	}
	data, err := json.MarshalIndent(f.now, "", " ")
	if err != nil {
		return err
	}
	return f.set.AddBytes(f.path(f.listName), append(data, '\n'))
}
