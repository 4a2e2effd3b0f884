package art

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/diffpicture"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
)

// OtherCatalog reads a catalog to compare with: one in a folder, that of the project in a folder, or else
// this project's at a git revision.
func OtherCatalog(ctx context.Context, p *project.Project, other string) (*catalog.Catalog, diag.List, error) {
	if info, err := os.Stat(other); err == nil && info.IsDir() {
		dir := other
		if !isCatalog(dir) {
			project, err := project.Open(other)
			if err != nil {
				return nil, nil, err
			}
			dir = project.Store(nil).Dir
		}
		if isCatalog(dir) {
			return catalog.Store{Dir: dir, Name: p.Name(dir)}.Read()
		}
	}
	fsys, err := catalogAt(ctx, p, other)
	if err != nil {
		return nil, nil, err
	}
	return catalog.Read(fsys, other+":"+string(p.Paths.Catalog))
}

func isCatalog(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "catalog.json"))
	return err == nil
}

// catalogAt returns the catalog's folder as a revision has it. git archive runs the filters that turn LFS pointers into pages.
func catalogAt(ctx context.Context, p *project.Project, revision string) (fs.FS, error) {
	dir := p.Root
	name := p.Name(p.Store(nil).Dir)
	if !filepath.IsLocal(name) {
		dir, name = filepath.Split(p.Store(nil).Dir)
	}
	git := func(args ...string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs"}, args...)...)
		cmd.Dir = dir
		out, err := cmd.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			err = errors.New(strings.TrimPrefix(strings.TrimSpace(string(exit.Stderr)), "fatal: "))
		}
		return out, err
	}
	tree, err := git("rev-parse", "--verify", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return nil, fmt.Errorf("%q is neither a folder with a catalog nor a git revision (git: %w)", revision, err)
	}
	id := strings.TrimSpace(string(tree))
	listing, err := git("ls-tree", id, "--", name)
	if err != nil || len(listing) == 0 {
		return &zip.Reader{}, err // the revision has no catalog yet
	}
	data, err := git("archive", "--format=zip", "-0", id, "--", name)
	if err != nil {
		return nil, fmt.Errorf("cannot read the catalog at %s: %w", revision, err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return fs.Sub(archive, name)
}

// WriteDiffPicture draws the changes from one catalog to another in a PNG, by project name.
func WriteDiffPicture(p *project.Project, name string, before, after *catalog.Catalog, changes []catalog.Change) (diags diag.List, err error) {
	const most = 200
	if len(changes) > most {
		diags.Addf(diag.Note, diag.Pos{File: name}, "the picture shows the first %d of %d changes", most, len(changes))
		changes = changes[:most]
	}
	img, err := diffpicture.Draw(before, after, changes)
	if err != nil {
		return diags, err
	}
	return diags, safefile.Write(p.Abs(name), func(w io.Writer) error { return png.Encode(w, img) })
}
