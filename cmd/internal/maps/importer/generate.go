package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/maps/worldgen"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
)

// GenerateOptions choose a world, and where it goes.
type GenerateOptions struct {
	worldgen.Options
	// World is the folder's name; "main" by default.
	World string
	// Force replaces the files of a world that is there already.
	Force bool
}

// GeneratedWorld tells what GenerateWorld wrote.
type GeneratedWorld struct {
	World string   `json:"world"`
	Files []string `json:"files"`
	worldgen.Summary
}

// GenerateWorld makes up a world and writes it among the project's worlds. If its folder holds anything
// already, and Force is not set, it returns nil and a diagnostic.
func GenerateWorld(ctx context.Context, p *project.Project, o GenerateOptions) (*GeneratedWorld, diag.List, error) {
	name := cmp.Or(o.World, project.MainWorld)
	dir, diags, err := newWorldFolder(p, name, o.Force)
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	w, err := worldgen.Generate(ctx, o.Options)
	if err != nil {
		return nil, nil, err
	}
	result := &GeneratedWorld{World: name, Summary: w.Summary}
	for _, f := range w.Files {
		result.Files = append(result.Files, dir.Join(f.Name))
	}
	return result, nil, writeWorld(ctx, safefile.OS{}, p.Abs(string(dir)), w.Files)
}

// newWorldFolder checks that a world can be written under a name.
func newWorldFolder(p *project.Project, name string, force bool) (dir project.Path, diags diag.List, err error) {
	if !filepath.IsLocal(name) || strings.HasPrefix(name, ".") || strings.Contains(name, "/") || safefile.Portable(name) != nil {
		return "", nil, fmt.Errorf("%q cannot name a world: give a plain folder name, such as main", name)
	}
	dir = project.Path(p.Paths.Worlds.Join(name))
	entries, err := p.List(dir)
	if len(entries) > 0 && !force {
		diags.Errorf(diag.Pos{File: string(dir)}, "there is a world here already").Hintf("replace it with --force, or name another with --world")
	}
	return dir, diags, err
}

// writeWorld stages every file before it moves any into place, the one that makes the folder a world last.
func writeWorld(ctx context.Context, disk safefile.Disk, dir string, files []worldgen.File) (err error) {
	_, statErr := os.Stat(dir)
	set := safefile.Set{Disk: disk}
	defer func() {
		set.Discard()
		if err != nil && errors.Is(statErr, fs.ErrNotExist) {
			_ = os.RemoveAll(dir) // it is ours, and the first error is the one that explains
		}
	}()
	for _, f := range files {
		if err := set.AddBytes(filepath.Join(dir, f.Name), f.Data); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return set.Commit()
}
