// Package sample holds the projects that `init` and `demo` write.
package sample

import (
	"embed"
	"io/fs"
	"path"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
)

// The samples' names.
const (
	Starter = "starter"
	Felucca = "felucca"
	Empty   = "empty"
)

// Names lists the samples.
var Names = []string{Starter, Felucca, Empty}

//go:embed starter felucca empty
var embedded embed.FS

// Files returns a sample's files by project name.
func Files(name string) (map[string][]byte, error) {
	if !slices.Contains(Names, name) {
		var diags diag.List
		diags.Errorf(diag.Pos{}, "there is no sample %q", name).Suggest(name, Names)
		return nil, diags
	}
	files := map[string][]byte{}
	err := fs.WalkDir(embedded, name, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path.Clean(file[len(name)+1:])], err = embedded.ReadFile(file)
		}
		return err
	})
	return files, err
}
