package tracker

import (
	"cmp"
	"context"
	"os"
	"path"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/reports"
)

// releasedSiteList is the first release's list of a site's files. It has their names, and no hashes.
const releasedSiteList = ".propmaster-site"

// Site returns the report's files by name, for writing or serving. Links are added to its menu.
func Site(ctx context.Context, p *project.Project, s *reports.Status, links ...reports.Link) (map[string][]byte, diag.List, error) {
	history, remarks := History(ctx, p, s, Selection{})
	files, diags, err := reports.Site(ctx, s, reports.SiteOptions{Pages: os.DirFS(p.Abs(string(p.Paths.Catalog))), History: history, Links: links})
	return files, append(diags, remarks...), err
}

// WriteSite writes the site to a folder, by project name, or with "" to site/ in the build folder.
// It returns the name of the first page, which is "" if the order has errors or a file is in the way.
func WriteSite(ctx context.Context, p *project.Project, dir string, force bool) (index string, diags diag.List, err error) {
	if dir == "" {
		dir = p.Paths.Build.Join("site")
	}
	s, diags, err := Status(p)
	if s == nil {
		return "", diags, err
	}
	files, found, err := Site(ctx, p, s)
	diags = append(diags, found...)
	if err != nil {
		return "", diags, err
	}
	found, err = writeSite(ctx, p, dir, files, force)
	diags = append(diags, found...)
	if found.HasErrors() {
		return "", diags, nil
	}
	return path.Join(dir, "index.html"), diags, err
}

func writeSite(ctx context.Context, p *project.Project, dir string, files map[string][]byte, force bool) (diag.List, error) {
	guard := safefile.Guard{Force: force, Remedy: "move it, or choose another folder with --out"}
	defer guard.Discard()
	folder := guard.Folder(p.Abs(dir), dir, "site")
	if list, err := os.ReadFile(p.Abs(path.Join(dir, releasedSiteList))); err == nil {
		folder.Adopt(append(strings.Split(string(list), "\n"), releasedSiteList))
	}
	for _, name := range project.SortedNames(files) {
		if err := cmp.Or(ctx.Err(), folder.Add(name, files[name])); err != nil {
			return nil, err
		}
	}
	if err := folder.Finish(); err != nil {
		return nil, err
	}
	err := guard.Commit()
	return guard.Diags, err
}
