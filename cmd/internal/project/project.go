// Package project finds a user's project, reads its settings, and loads its order, rules, worlds and catalog.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/git"
	"github.com/propmaster/propmaster/internal/safefile"
)

// Project is a folder of orders, batches, rules and worlds.
//
// Its loaders return a result, diagnostics and an error. The diagnostics tell of faults in what the files
// hold; the error, that something could not be read at all.
type Project struct {
	// Root is the project's folder, as an absolute path.
	Root string
	Config
	// By is the name that edits are signed with, if it is not that of git's user.
	By string

	keptWorlds func() ([]readWorld, error)
}

// New returns the project in a folder with the default settings. It reads nothing.
func New(root string) *Project { return &Project{Root: root, Config: defaultConfig()} }

// Open reads the project at dir or, if dir is empty, the nearest folder upward that has a
// propmaster.yaml, or else the current folder.
func Open(dir string) (*Project, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if dir == "" {
		root = nearestRoot(root)
	} else if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s: no such folder", dir)
	}
	p := New(root)
	return p, p.readConfig()
}

func nearestRoot(start string) string {
	for dir := start; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ConfigFile)); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return start
		}
	}
}

// Abs turns a project name (slash-separated, relative to the root, perhaps outside it) into a system path.
func (p *Project) Abs(name string) string {
	name = filepath.FromSlash(name)
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Root, name)
}

// Name turns a system path, such as a command's argument, into a project name. Diagnostics and stored
// files use project names, so they read the same on every machine.
func (p *Project) Name(path string) string {
	abs, err := filepath.Abs(path)
	if err != nil {
		return filepath.ToSlash(path)
	}
	rel, err := filepath.Rel(p.Root, abs)
	if err != nil || strings.HasPrefix(rel, "..") && filepath.IsAbs(path) {
		return filepath.ToSlash(abs)
	}
	return filepath.ToSlash(rel)
}

// FS opens files by project name. Unlike os.DirFS it reaches outside the root, as settings may.
func (p *Project) FS() fs.FS { return projectFS{p} }

type projectFS struct{ p *Project }

func (f projectFS) Open(name string) (fs.File, error) {
	file, err := os.Open(f.p.Abs(name))
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: pathErr.Err}
	}
	return file, err
}

// List returns a folder's entries by name, without hidden ones. A missing folder has none.
func (p *Project) List(dir Path) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(p.Abs(string(dir)))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %s", dir, diag.Cause(err))
	}
	var shown []fs.DirEntry
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), ".") {
			shown = append(shown, e)
		}
	}
	return shown, nil
}

// IgnoreNewBuild returns a function that keeps the build folder out of git, if the folder has been made in between.
func (p *Project) IgnoreNewBuild() func() {
	exists := func() bool {
		_, err := os.Stat(p.Abs(string(p.Paths.Build)))
		return err == nil
	}
	existed := exists()
	return func() {
		if !existed && exists() {
			_ = safefile.WriteFile(p.Abs(p.Paths.Build.Join(".gitignore")), []byte("*\n")) // the command's own work is done
		}
	}
}

// RepositoryDir returns the project's folder within the git repository around it, or "" if there is none.
func (p *Project) RepositoryDir() string {
	top := git.Top(p.Root)
	if top == "" {
		return ""
	}
	way, _ := filepath.Rel(top, p.Root) // one is inside the other
	return filepath.ToSlash(way)
}
