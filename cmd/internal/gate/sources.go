package gate

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/usage"
)

// listSources lists the files that usage.sources names, without those that never count. It counts those by kind.
func listSources(p *project.Project, in usage.Input, diags *diag.List) (files []string, skipped map[string]int, err error) {
	files = liveMaps(p, in.Worlds)
	if len(p.Usage.Sources) == 0 {
		return files, nil, nil
	}
	w := sourceWalk{p: p, root: safefile.RealPath(p.Root), ours: map[string]bool{}, listed: map[string]bool{}, counted: map[string]bool{}, skipped: map[string]int{}}
	for _, name := range files {
		w.listed[safefile.RealPath(p.Abs(name))] = true
	}
	for _, name := range ownFiles(p, in) {
		w.ours[safefile.RealPath(p.Abs(name))] = true
	}
	// A part that is kept in the root itself, as with `requests: .`, is known by its files.
	for dir := safefile.RealPath(p.Root); w.ours[dir] || dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		delete(w.ours, dir)
	}
	for _, g := range p.Usage.Sources {
		if g.Exclude {
			continue
		}
		found, err := w.expand(g)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, found...)
		if !w.matched {
			diags.Warnf(g.Pos, "%q matches no file that the gate can search", g.Glob).
				Hintf("the order, the rules, the catalog, exports, %s and %s never count", p.Paths.Batches, p.Paths.Build)
		}
	}
	slices.Sort(files)
	return files, w.skipped, nil
}

// ownFiles names the files and folders that list props without placing them, or that the gate reads in its own way.
func ownFiles(p *project.Project, in usage.Input) []string {
	names := slices.Concat([]string{project.ConfigFile, BaselineFile(p)}, in.RuleFiles, p.ExportDirs())
	for _, part := range []project.Path{p.Paths.Requests, p.Paths.Tracking, p.TrackingLog(), p.Paths.Batches, p.Paths.Catalog, p.Paths.Build} {
		names = append(names, string(part))
	}
	orderFiles, _ := p.OrderFiles() // the order has been read from them
	for _, b := range p.Batches {
		// A listed batch is often one of the game's own folders, whose data names the sprites beside it.
		if isRegular(p.Abs(path.Join(b.ExpandedPath(), "catalog.json"))) {
			names = append(names, b.ExpandedPath())
		}
	}
	for _, w := range in.Worlds {
		names = append(names, slices.DeleteFunc(slices.Clone(w.Files), func(name string) bool { return w.Live() != nil && name == w.Live().File })...)
	}
	return append(names, orderFiles...)
}

type sourceWalk struct {
	p *project.Project
	// root is the project's real path. The three sets hold real paths too.
	root                  string
	ours, listed, counted map[string]bool
	// skipped counts the files and the folders that never count, by kind.
	skipped map[string]int
	// matched is set once the present glob has given a file that the gate can read.
	matched bool
}

func (w *sourceWalk) isOurs(resolved string) bool {
	for ; !w.ours[resolved]; resolved = filepath.Dir(resolved) {
		if resolved == filepath.Dir(resolved) {
			return false
		}
	}
	return true
}

// expand returns the files of a glob that no earlier one gave. Below the glob's fixed start it enters nothing foreign,
// and no link to a folder.
func (w *sourceWalk) expand(g project.SourceGlob) (files []string, err error) {
	start := startOf(w.p, g)
	root := safefile.RealPath(w.p.Abs(start))
	for dir := filepath.Dir(root); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		w.noteExports(dir)
	}
	w.matched = false
	err = filepath.WalkDir(root, func(abs string, e fs.DirEntry, err error) error {
		name := path.Join(start, filepath.ToSlash(strings.TrimPrefix(abs, root)))
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %s", name, diag.Cause(err))
		}
		isLink := e.Type()&fs.ModeSymlink != 0
		if isLink {
			abs = safefile.RealPath(abs)
		}
		isWanted := e.IsDir() || g.Matches(name) && (e.Type().IsRegular() || isLink && isRegular(abs))
		if !isWanted || w.skips(name, abs, e, abs == root) {
			return skipDir(e)
		}
		if e.IsDir() {
			w.noteExports(abs)
			return nil
		}
		w.matched = w.matched || usage.IsSource(name)
		if !w.listed[abs] {
			w.listed[abs] = true
			files = append(files, name)
		}
		return nil
	})
	return files, err
}

func skipDir(e fs.DirEntry) error {
	if e.IsDir() {
		return fs.SkipDir
	}
	return nil
}

// skips reports whether a file or a folder is left out, and counts it unless the settings ask for that.
// One that the walk did not reach through its real parents may lie within a folder of ours.
func (w *sourceWalk) skips(name, abs string, e fs.DirEntry, isStart bool) bool {
	var kind string
	switch {
	case slices.ContainsFunc(w.p.Usage.Sources, func(g project.SourceGlob) bool { return g.Exclude && g.Matches(name) }):
		return true
	case w.ours[abs], w.ours[filepath.Dir(abs)], (isStart || e.Type()&fs.ModeSymlink != 0) && w.isOurs(abs):
		kind = "own"
	case !isStart && project.IsForeign(abs, e, w.root):
		kind = "foreign"
	default:
		return false
	}
	if !w.counted[abs] {
		w.counted[abs] = true
		w.skipped[kind]++
	}
	return true
}

// startOf returns the file or the folder that a glob names, or else the folders before its first wildcard.
func startOf(p *project.Project, g project.SourceGlob) string {
	if _, err := os.Stat(p.Abs(g.Glob)); err == nil {
		return g.Glob
	}
	start, _ := doublestar.SplitPattern(g.Glob)
	return start
}

func isRegular(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// noteExports finds the files of any export in a folder, which the settings need not know of, by the lists that exports leave.
func (w *sourceWalk) noteExports(dir string) {
	lists, _ := fs.Glob(os.DirFS(dir), ".*.propmaster") // the pattern is valid
	for _, list := range lists {
		var export struct{ Files map[string]string }
		data, err := os.ReadFile(filepath.Join(dir, list))
		if err != nil || json.Unmarshal(data, &export) != nil {
			w.ours[dir] = true // any of its files could be the export's
		}
		for name := range export.Files {
			w.ours[filepath.Join(dir, filepath.FromSlash(name))] = true
		}
	}
}

// liveMaps names the live maps of some worlds that usage.sources does not exclude. What is placed by hand there is proof.
func liveMaps(p *project.Project, worlds []*world.World) (files []string) {
	for _, w := range worlds {
		if w.Live() != nil && !slices.ContainsFunc(p.Usage.Sources, func(g project.SourceGlob) bool { return g.Exclude && g.Matches(w.Live().File) }) {
			files = append(files, w.Live().File)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}
