// Package survey finds a team's list of props, sprites, maps and engine in a folder, and proposes settings for them.
package survey

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/usage"
)

// Found is what a folder holds. Its names are project names.
type Found struct {
	// Lists are the files that read as a list of props. The longest is first, and becomes the order.
	Lists []List `json:"lists"`
	// Sprites are the folders of pictures.
	Sprites []Folder `json:"sprites"`
	// Maps are the folders of Tiled maps and LDtk projects.
	Maps []Folder `json:"maps"`
	// Engine is the export format that suits the game, or "".
	Engine string `json:"engine,omitempty"`

	// pictures has a sprite's file for each id, as requests.Fold spells it.
	pictures map[string]string
	// sameNames are two pictures with one file name, if there are such.
	sameNames []string
	// longestSide is that of the largest picture, in pixels.
	longestSide int
	tile        *project.Tile
	exportDir   string
	// sources are the entries of usage.sources. It is empty if the folder holds no game.
	sources []string
}

// Folder is a folder, with the number of files of some kind in it at any depth.
type Folder struct {
	Path  string `json:"path"`
	Files int    `json:"files"`
}

// Any reports whether there is a list, a sprite or a map.
func (f *Found) Any() bool { return len(f.Lists)+len(f.Sprites)+len(f.Maps) > 0 }

const (
	// maxEntries ends the search of a folder that is far too large for one game, such as a user's home.
	maxEntries = 200_000
	// fewSources is the number of text files from which a folder is taken to hold a game.
	fewSources = 5
)

// sideFolders hold what is about the game, and not in it.
var sideFolders = []string{"doc", "docs", "documentation", "screenshots", "test", "tests"}

// Look searches a folder that has no project yet. It skips the folders in which a project keeps its own files.
// The notes say what it found and left out.
func Look(ctx context.Context, dir string) (*Found, diag.List, error) {
	p := project.New(safefile.RealPath(dir))
	var notes diag.List
	files, err := listFiles(ctx, p, &notes)
	if err != nil {
		return nil, nil, err
	}
	inGame := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return sideFolderOf(name) != "" })
	found := &Found{}
	found.findMaps(p, inGame)
	found.findSprites(p, inGame, &notes)
	found.findLists(p, files, &notes)
	found.findEngine(p, inGame)
	found.findSources(files)
	return found, notes, ctx.Err()
}

func listFiles(ctx context.Context, p *project.Project, notes *diag.List) ([]string, error) {
	if info, err := os.Stat(p.Root); err != nil || !info.IsDir() {
		return nil, nil //nolint:nilerr // a new folder holds nothing, and writing reports any other fault
	}
	own := []project.Path{p.Paths.Requests, p.Paths.Batches, p.Paths.Catalog, p.Paths.Rules, p.Paths.Worlds, p.Paths.Build}
	var files []string
	entries := 0
	err := fs.WalkDir(os.DirFS(p.Root), ".", func(name string, e fs.DirEntry, err error) error {
		entries++
		switch {
		case err != nil:
			notes.Warnf(diag.Pos{File: name}, "it was not searched: %s", diag.Cause(err))
		case entries > maxEntries:
			notes.Warnf(diag.Pos{}, "only the first %d files were searched", maxEntries).Hintf("run init in the folder of one game")
			return fs.SkipAll
		case name == ".":
		case e.Name() == "__MACOSX", slices.Contains(own, project.Path(name)), project.IsForeign(filepath.Join(p.Root, name), e, p.Root):
			if e.IsDir() {
				return fs.SkipDir
			}
		case e.Type().IsRegular():
			files = append(files, name)
		}
		return ctx.Err()
	})
	return files, err
}

// sideFolderOf returns the folder of documents or tests that a file lies in, or "".
func sideFolderOf(name string) string { return outermost(name, sideFolders) }

// outermost returns the first folder on a file's path that has one of some names, or "".
func outermost(file string, names []string) string {
	parts := strings.Split(path.Dir(file), "/")
	for i, part := range parts {
		if slices.Contains(names, strings.ToLower(part)) {
			return path.Join(parts[:i+1]...)
		}
	}
	return ""
}

// findSources proposes the whole folder for the gate, without its documents and tests.
func (f *Found) findSources(files []string) {
	sources := []string{"."}
	count := 0
	for _, name := range files {
		side := sideFolderOf(name)
		switch {
		case !usage.IsSource(name):
		case side == "":
			count++
		case !slices.Contains(sources, "!"+side):
			sources = append(sources, "!"+side)
		}
	}
	if count >= fewSources || f.Engine != "" {
		f.sources = sources
	}
}

// gather counts files by their folders. A folder that lies inside another one is counted with that one.
func gather(folderOfEach []string) []Folder {
	folders := []Folder{}
	// With a slash at its end, each folder sorts directly before those inside it.
	slices.SortFunc(folderOfEach, func(a, b string) int { return strings.Compare(a+"/", b+"/") })
	for _, folder := range folderOfEach {
		if len(folders) == 0 || !folders[len(folders)-1].holds(folder) {
			folders = append(folders, Folder{Path: folder})
		}
		folders[len(folders)-1].Files++
	}
	return folders
}

func (f Folder) holds(name string) bool { return strings.HasPrefix(name+"/", f.Path+"/") }
