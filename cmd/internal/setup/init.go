// Package setup writes the files that a new project starts with, and the schemas for editors.
package setup

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/setup/survey"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/internal/sample"
)

// Started tells what Init did.
type Started struct {
	Files []string `json:"files"`
	// Sample is the sample that was written.
	Sample string `json:"sample"`
	// Found is what the folder had already, or nil. Adopted says whether the settings use it, or have it only in comments.
	Found   *survey.Found `json:"found,omitempty"`
	Adopted bool          `json:"adopted"`
}

const adoptedHeader = `# The settings of a Propmaster project. They were proposed from what this folder holds, so check them.
version: 1
`

// Init starts a project in a folder. If no sample is named, it writes settings for the team's own files that it finds there,
// or else the starter. It overwrites nothing: if any of the files is there already, it writes none.
func Init(ctx context.Context, dir, name string) (*Started, diag.List, error) {
	started := &Started{Sample: cmp.Or(name, sample.Starter)}
	var notes diag.List
	if name == "" || name == sample.Empty {
		found, remarks, err := survey.Look(ctx, dir)
		if err != nil {
			return nil, nil, err
		}
		notes = remarks
		if found.Any() {
			started = &Started{Sample: sample.Empty, Found: found, Adopted: name == ""}
		}
	}
	files, err := sample.Files(started.Sample)
	if err != nil {
		return nil, nil, err
	}
	if there := takeExisting(dir, files); len(there) > 0 {
		return nil, nil, fmt.Errorf("%s already has %s, so nothing was written; to start a new project, name another folder", dir, strings.Join(there, ", "))
	}
	if started.Found != nil {
		files[project.ConfigFile] = []byte(adoptedHeader + started.Found.Settings(!started.Adopted))
	}
	if started.Sample == sample.Empty {
		addFoldersToFill(files, started)
	}
	started.Files, err = WriteNew(dir, files)
	return started, notes, err
}

// addFoldersToFill puts a hidden file in each folder that the user is told to fill, since git keeps no empty folder.
func addFoldersToFill(files map[string][]byte, started *Started) {
	paths := project.New("").Paths
	folders := []project.Path{paths.Batches, paths.Rules}
	if !started.Adopted || len(started.Found.Lists) == 0 {
		folders = append(folders, paths.Requests)
	}
	for _, folder := range folders {
		files[folder.Join(".gitkeep")] = []byte{}
	}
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
