package importer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/livemap"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// namesMany reports whether the request is for a set of maps: several files, a folder, a glob or a Tiled .world.
func (im *importJob) namesMany() bool {
	info, err := os.Stat(im.Abs(im.File))
	return len(im.More) > 0 || err == nil && info.IsDir() || err != nil && isGlob(im.File) || tiled.IsWorld(im.File)
}

func isGlob(name string) bool { return strings.ContainsAny(name, "*?[{") }

// fromMany points a world at each map of a set.
func (im *importJob) fromMany(ctx context.Context) error {
	if im.Snap || im.Scale != 0 {
		return errors.New("--snap and --scale go with one PNG, or with Azgaar's JSON")
	}
	var worlds []*liveWorld
	seen := map[string]bool{}
	for _, name := range append([]string{im.File}, im.More...) {
		files, err := im.mapsIn(name)
		if err != nil {
			return err
		}
		for _, file := range files {
			if seen[safefile.RealPath(im.Abs(file))] {
				continue
			}
			seen[safefile.RealPath(im.Abs(file))] = true
			more, err := im.worldsOf(livemap.ByExtension(file), file)
			if err != nil {
				return err
			}
			worlds = append(worlds, more...)
		}
	}
	if len(worlds) == 0 {
		return fmt.Errorf("%s has no Tiled map and no LDtk project", im.File)
	}
	im.result.Format = Format(worlds[0].format.Name())
	return im.fromLiveMaps(ctx, worlds, true)
}

// mapsIn returns the maps that a name stands for. What is no map is skipped in a folder, a glob or a list of files, since a shell may have made that list.
func (im *importJob) mapsIn(name string) (files []string, err error) {
	info, err := os.Stat(im.Abs(name))
	switch {
	case err == nil && info.IsDir():
		files, err = im.filesUnder(name)
	case err == nil && tiled.IsWorld(name):
		return im.mapsOfWorld(name)
	case err == nil:
		files = []string{name}
	case isGlob(name):
		files, err = im.matches(name)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %s", name, diag.Cause(err))
	}
	return slices.DeleteFunc(files, func(file string) bool { return !IsMap(im.Project, file) }), nil
}

func (im *importJob) matches(glob string) (files []string, err error) {
	base, pattern := doublestar.SplitPattern(glob)
	found, err := doublestar.Glob(os.DirFS(im.Abs(base)), pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	for _, name := range found {
		if file := path.Join(base, name); !im.isSkipped(file, name) {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files, err
}

func (im *importJob) filesUnder(folder string) (files []string, err error) {
	err = fs.WalkDir(os.DirFS(im.Abs(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		skipped := name != "." && im.isSkipped(path.Join(folder, name), name)
		switch {
		case err != nil:
			return err
		case skipped && entry.IsDir():
			return fs.SkipDir
		case !skipped && !entry.IsDir():
			files = append(files, path.Join(folder, name))
		}
		return nil
	})
	return files, err
}

// isSkipped is true of what is hidden within a search, of installed packages, of LDtk's backups, and of our own exports.
func (im *importJob) isSkipped(file, within string) bool {
	hidden := func(part string) bool {
		return strings.HasPrefix(part, ".") || part == "node_modules" || part == "backups"
	}
	return slices.ContainsFunc(strings.Split(within, "/"), hidden) || strings.HasPrefix(file+"/", string(im.Paths.Build)+"/")
}

// IsMap reports whether a file is a live map of its own. One with an editor's own extension is, even if it is damaged.
func IsMap(p *project.Project, file string) bool {
	format := livemap.ByExtension(file)
	switch ext := strings.ToLower(path.Ext(file)); {
	case format == nil || ext == ".ldtkl":
		return false
	case ext != ".json" && ext != ".xml":
		return true
	}
	data, err := readMap(p, file)
	return err == nil && format.Recognises(file, data) && bytes.Contains(data, []byte("tilewidth"))
}

func (im *importJob) mapsOfWorld(name string) ([]string, error) {
	entries, err := os.ReadDir(im.Abs(path.Dir(name)))
	if err != nil {
		return nil, err
	}
	var beside []string
	for _, e := range entries {
		beside = append(beside, e.Name())
	}
	files, err := tiled.ReadWorld(tilemap.From(im.FS()), name, beside)
	for _, file := range files {
		if !(tiled.Format{}).MayBeMap(file) {
			return nil, tilemap.Fault(diag.Pos{File: name}, "%s is not a map that can be read: save it as .tmx or .tmj", file)
		}
	}
	return files, err
}

// giveDistinctNames makes each name fit for a folder. Those that would share one get their file's place in front.
func giveDistinctNames(worlds []*liveWorld) {
	counts := map[string]int{}
	for _, w := range worlds {
		counts[strings.ToLower(w.name)]++
	}
	taken := map[string]bool{}
	for _, w := range worlds {
		if counts[strings.ToLower(w.name)] > 1 {
			w.name = placeOf(w) + "-" + w.name
		}
		if strings.HasPrefix(w.name, ".") || strings.Contains(w.name, "/") || safefile.Portable(w.name) != nil {
			w.name = "map_" + tilemap.Slug(w.name)
		}
		base := w.name
		for n := 2; taken[strings.ToLower(w.name)]; n++ {
			w.name = base + "-" + strconv.Itoa(n)
		}
		taken[strings.ToLower(w.name)] = true
	}
}

// placeOf returns the name of a level's project, or of a map's folder.
func placeOf(w *liveWorld) string {
	if w.Level != "" {
		return strings.TrimSuffix(path.Base(w.File), path.Ext(w.File))
	}
	return cmp.Or(strings.Trim(path.Base(path.Dir(w.File)), "./"), "top")
}
