// Package sample holds the projects that `init` and `demo` write.
package sample

import (
	"embed"
	"io/fs"
	"path"

	"github.com/propmaster/propmaster/internal/diag"
)

// The samples' names.
const (
	Starter = "starter"
	Felucca = "felucca"
)

//go:embed starter felucca
var embedded embed.FS

// Files returns a sample's files by project name.
func Files(name string) (map[string][]byte, error) {
	if name != Starter && name != Felucca {
		var diags diag.List
		diags.Errorf(diag.Pos{}, "there is no sample %q", name).Suggest(name, []string{Starter, Felucca})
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
