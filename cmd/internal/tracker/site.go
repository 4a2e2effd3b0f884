package tracker

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/reports"
)

// releasedSiteList is the first release's list of a site's files. It has their names, and no hashes.
const releasedSiteList = ".propmaster-site"

// SiteOptions says where the site finds what the status does not hold.
func SiteOptions(p *project.Project, s *reports.Status, stages *Stages) reports.SiteOptions {
	return reports.SiteOptions{
		Pages: os.DirFS(p.Abs(string(p.Paths.Catalog))), Files: projectFiles(p.Root), Scene: stages.scenes(p, s),
		Checks: func(ctx context.Context) (diag.List, error) {
			return art.Remarks(ctx, p, s.Catalog, s.Order.ByFacing())
		},
		Moments: func(ctx context.Context) []reports.Moment {
			moments, _ := History(ctx, p, s, Selection{}) // the chart shows how far back it goes
			return moments
		},
	}
}

// projectFiles opens files inside a folder, and follows no link that leads out of it.
type projectFiles string

func (root projectFiles) Open(name string) (fs.File, error) {
	file, err := os.OpenInRoot(string(root), filepath.FromSlash(name))
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Site returns the report's files by name. They are nil if the order has errors. Links are added to its menu.
func Site(ctx context.Context, p *project.Project, links ...reports.Link) (map[string][]byte, diag.List, error) {
	s, diags, err := ReadStatus(p, ForOthers)
	if s == nil {
		return nil, diags, err
	}
	var remarks diag.List
	o := SiteOptions(p, s, &Stages{})
	o.Links = links
	o.Moments = func(ctx context.Context) (moments []reports.Moment) {
		moments, remarks = History(ctx, p, s, Selection{})
		return moments
	}
	files, found, err := reports.Site(ctx, s, o)
	return files, slices.Concat(diags, found, remarks), err
}

// WriteSite writes the site to a folder, by project name, or with "" to site/ in the build folder.
// It returns the name of the first page, which is "" if the order has errors or a file is in the way.
func WriteSite(ctx context.Context, p *project.Project, dir string, force bool) (index string, diags diag.List, err error) {
	if dir == "" {
		dir = p.Paths.Build.Join("site")
	}
	files, diags, err := Site(ctx, p)
	if files == nil {
		return "", diags, err
	}
	found, err := writeSite(ctx, p, dir, files, force)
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
