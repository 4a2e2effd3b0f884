package project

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

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/yaml"
	"github.com/propmaster/propmaster/usage"
)

// SourceGlob is one entry of usage.sources.
type SourceGlob struct {
	glob    string
	exclude bool
	pos     diag.Pos
}

// UnmarshalStrict reads a glob, which may start with !.
func (g *SourceGlob) UnmarshalStrict(n *yaml.Node) {
	if n.Kind == yaml.Scalar && strings.TrimSpace(n.Text()) == "" {
		n.Errorf("expected a glob such as \"src/**/*.gd\"").Hintf("one that starts with ! must be quoted")
	}
	g.glob, g.exclude = strings.CutPrefix(strings.TrimSpace(n.Text()), "!")
	g.glob = path.Clean(strings.ReplaceAll(g.glob, `\`, "/"))
	g.pos = n.Pos
	if !doublestar.ValidatePattern(g.glob) {
		n.Errorf("%q is not a glob", n.Text()).Hintf("close every [ and {")
	}
}

// matches reports whether the glob names a file, or a folder that it is in.
func (g SourceGlob) matches(name string) bool {
	return name == g.glob || strings.HasPrefix(name, g.glob+"/") || doublestar.MatchUnvalidated(g.glob, name) || doublestar.MatchUnvalidated(path.Join(g.glob, "**"), name)
}

// takes reports whether a glob makes a file a source. Most .txt files are notes, so the glob must ask for them.
func (g SourceGlob) takes(name string) bool {
	return usage.IsSource(name) && g.matches(name) && (path.Ext(name) != ".txt" || strings.Contains(g.glob, "txt"))
}

// sources lists the files that usage.sources names and the gate can read, less those that never count.
func (p *Project) sources(in usage.Input, diags *diag.List) (files []string, err error) {
	files = p.liveMaps(in.Worlds)
	if len(p.Usage.Sources) == 0 {
		return files, nil
	}
	w := sourceWalk{p: p, ours: map[string]bool{}, listed: map[string]bool{}}
	for _, name := range files {
		w.listed[realPath(p.Abs(name))] = true
	}
	for _, name := range p.ownFiles(in) {
		w.ours[realPath(p.Abs(name))] = true
	}
	// A part that is kept in the root itself, as with `requests: .`, is known by its files.
	for dir := realPath(p.Root); w.ours[dir] || dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		delete(w.ours, dir)
	}
	for _, g := range p.Usage.Sources {
		if g.exclude {
			continue
		}
		found, err := w.expand(g)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
		if w.matched == 0 {
			diags.Warnf(g.pos, "%q matches no file that the gate can search", g.glob).
				Hintf("the order, the rules, the catalog, exports and %s never count", p.Paths.Build)
		}
	}
	slices.Sort(files)
	return files, nil
}

// ownFiles names the files and folders that list props without placing them, or that the gate reads in its own way.
func (p *Project) ownFiles(in usage.Input) []string {
	names := slices.Concat([]string{ConfigFile, p.BaselineFile()}, in.RuleFiles, p.ExportDirs())
	for _, part := range []Path{p.Paths.Requests, p.Paths.Tracking, p.Paths.Batches, p.Paths.Catalog, p.Paths.Build} {
		names = append(names, string(part))
	}
	orderFiles, _ := p.OrderFiles() // the order has been read from them
	for _, b := range p.Batches {
		names = append(names, b.name())
	}
	for _, w := range in.Worlds {
		names = append(names, slices.DeleteFunc(slices.Clone(w.Files), func(name string) bool { return w.Tiled != nil && name == w.Tiled.File })...)
	}
	return append(names, orderFiles...)
}

// realPath follows links, so that a link to the order is still the order.
func realPath(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	return filepath.Clean(name)
}

type sourceWalk struct {
	p *Project
	// ours and listed hold real paths.
	ours, listed map[string]bool
	matched      int
}

func (w *sourceWalk) isOurs(resolved string) bool {
	for ; !w.ours[resolved]; resolved = filepath.Dir(resolved) {
		if resolved == filepath.Dir(resolved) {
			return false
		}
	}
	return true
}

// isForeign reports whether something is hidden, installed, or another project, such as a modeller's brief.
func (w *sourceWalk) isForeign(abs string, e fs.DirEntry) bool {
	return strings.HasPrefix(e.Name(), ".") || e.Name() == "node_modules" ||
		e.IsDir() && isRegular(filepath.Join(abs, ConfigFile)) && abs != realPath(w.p.Root)
}

// expand returns the files of a glob that no earlier one gave. Below the glob's fixed start it enters nothing foreign,
// and no link to a folder.
func (w *sourceWalk) expand(g SourceGlob) (files []string, err error) {
	start := g.glob
	if _, err := os.Stat(w.p.Abs(start)); err != nil {
		start, _ = doublestar.SplitPattern(g.glob)
	}
	root := realPath(w.p.Abs(start))
	for dir := filepath.Dir(root); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		w.noteExports(dir)
	}
	w.matched = 0
	err = filepath.WalkDir(root, func(abs string, e fs.DirEntry, err error) error {
		name := path.Join(start, filepath.ToSlash(strings.TrimPrefix(abs, root)))
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %s", name, diag.Cause(err))
		}
		if e.Type()&fs.ModeSymlink != 0 {
			abs = realPath(abs)
		}
		skip := w.isOurs(abs) || abs != root && w.isForeign(abs, e) ||
			slices.ContainsFunc(w.p.Usage.Sources, func(g SourceGlob) bool { return g.exclude && g.matches(name) })
		if e.IsDir() && skip {
			return fs.SkipDir
		} else if e.IsDir() {
			w.noteExports(abs)
		}
		if !skip && g.takes(name) && isRegular(abs) {
			w.matched++
			if !w.listed[abs] {
				w.listed[abs] = true
				files = append(files, name)
			}
		}
		return nil
	})
	return files, err
}

func isRegular(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// noteExports finds the files of any export in a folder, which the settings need not know of, by the lists that exports leave.
func (w *sourceWalk) noteExports(dir string) {
	lists, _ := fs.Glob(os.DirFS(dir), ".*.propmaster") // the pattern is sound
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
