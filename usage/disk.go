package usage

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// walk visits the files in a folder and below it, without those that are hidden or installed. It skips what it cannot read,
// since it only looks for what explains a string.
func (g *gate) walk(folder string, visit func(name string)) {
	_ = fs.WalkDir(g.FS, folder, func(name string, e fs.DirEntry, _ error) error { // the function returns no error
		switch {
		case e == nil: // the folder is not there
		case !e.IsDir():
			visit(name)
		case name != folder && (strings.HasPrefix(e.Name(), ".") || e.Name() == "node_modules"):
			return fs.SkipDir
		}
		return nil
	})
}

// filesNamed returns the folded paths of the files under the roots that have a folded name.
func (g *gate) filesNamed(base string) []string {
	if g.files == nil {
		g.files = map[string][]string{}
		for _, root := range g.Roots {
			g.walk(root, func(name string) {
				key := requests.Fold(name)
				g.files[path.Base(key)] = append(g.files[path.Base(key)], key)
			})
		}
	}
	return g.files[base]
}

// servedFolders are those from which engines and web servers load a game's files.
var servedFolders = []string{".", "public", "static", "assets", "www", "res", "resources", "Content"}

// onDisk reports whether a path that a source names is a file of the game's own.
func (g *gate) onDisk(s suspect) bool {
	name := strings.ReplaceAll(s.Value, `\`, "/")
	if _, rest, hasScheme := strings.Cut(name, "://"); hasScheme {
		name = rest
	}
	for _, folder := range slices.Concat(parents(s.File), g.Roots) {
		for _, served := range servedFolders {
			if g.exists(path.Join(folder, served, name)) {
				return true
			}
		}
	}
	// In a folder of sprites, a data file means the one beside it. Code may join a name to any folder.
	if !source.IsCode(s.File) && g.leadsToArt(s) {
		return false
	}
	ending := "/" + withoutClimb(s.ref.Stem) + s.ref.Ext
	return slices.ContainsFunc(g.filesNamed(s.ref.Base()+s.ref.Ext), func(file string) bool { return strings.HasSuffix("/"+file, ending) })
}

func (g *gate) exists(name string) bool {
	found, known := g.stats[name]
	if !known {
		_, err := fs.Stat(g.FS, name)
		found = err == nil
		g.stats[name] = found
	}
	return found
}

// parents returns the folders that a file is in, the nearest first, as far as its name goes.
func parents(name string) (folders []string) {
	for path.Dir(name) != name && path.Base(name) != ".." {
		name = path.Dir(name)
		folders = append(folders, name)
	}
	return folders
}
