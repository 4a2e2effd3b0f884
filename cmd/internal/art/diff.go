package art

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/diffpicture"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/git"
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

// catalogAt returns the catalog's folder as a revision has it.
func catalogAt(ctx context.Context, p *project.Project, revision string) (fs.FS, error) {
	dir := p.Root
	name := p.Name(p.Store(nil).Dir)
	if !filepath.IsLocal(name) {
		dir, name = filepath.Split(p.Store(nil).Dir)
	}
	fsys, err := git.Folder(ctx, dir, revision, name)
	if errors.Is(err, git.ErrNoRevision) {
		cause := strings.TrimPrefix(err.Error(), git.ErrNoRevision.Error())
		return nil, fmt.Errorf("%q is neither a folder with a catalog nor a git revision%s", revision, cause)
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the catalog at %s: %w", revision, err)
	}
	return fsys, nil
}

// WriteDiffPicture draws the changes from one catalog to another in a PNG, by project name.
func WriteDiffPicture(p *project.Project, name string, before, after *catalog.Catalog, changes []catalog.Change, force bool) (diags diag.List, err error) {
	const most = 200
	if len(changes) > most {
		diags.Addf(diag.Note, diag.Pos{File: name}, "the picture shows the first %d of %d changes", most, len(changes))
		changes = changes[:most]
	}
	img, err := diffpicture.Draw(before, after, changes)
	if err != nil {
		return diags, err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		return diags, err
	}
	found, err := p.WritePicture(project.Picture{Name: name, Data: file.Bytes(), Force: force, Resembles: diffpicture.Resembles})
	return append(diags, found...), err
}
