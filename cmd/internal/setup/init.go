// Package setup writes the files that a new project starts with, and the schemas for editors.
package setup

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/internal/sample"
)

// Init writes a sample project into a folder, and returns the files' names. It overwrites nothing: if any of the
// files is there already, it writes none.
func Init(dir, name string) ([]string, error) {
	files, err := sample.Files(name)
	if err != nil {
		return nil, err
	}
	if there := takeExisting(dir, files); len(there) > 0 {
		return nil, fmt.Errorf("%s already has %s; name an empty folder", dir, strings.Join(there, ", "))
	}
	return WriteNew(dir, files)
}

// takeExisting removes from the files those that the folder has, and returns their names.
func takeExisting(dir string, files map[string][]byte) (there []string) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			there = append(there, name)
			delete(files, name)
		}
	}
	return there
}

// WriteNew writes a project's files, and their schemas and a .gitignore unless the folder has those.
func WriteNew(dir string, files map[string][]byte) ([]string, error) {
	maps.Copy(files, withSchemas(project.New(dir), files, nil))
	files[".gitignore"] = []byte("/build/\n")
	takeExisting(dir, files)
	var guard safefile.Guard
	defer guard.Discard()
	schemas := guard.Folder(filepath.Join(dir, schemaFolder), schemaFolder, "schemas")
	names := slices.Sorted(maps.Keys(files))
	_, statErr := os.Stat(filepath.Join(dir, schemaFolder))
	hadSchemas := statErr == nil
	for _, name := range names {
		var err error
		if inside, isSchema := strings.CutPrefix(name, schemaFolder+"/"); isSchema {
			err = schemas.Add(inside, files[name])
		} else {
			err = guard.Put(safefile.Output{Path: filepath.Join(dir, name), Name: name, Data: files[name]})
		}
		if err != nil {
			return nil, err
		}
	}
	if !hadSchemas {
		if err := schemas.Finish(); err != nil {
			return nil, err
		}
	}
	return names, cmp.Or(guard.Commit(), guard.Diags.Err())
}
