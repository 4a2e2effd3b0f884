package tracker

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
)

// siteManifest lists the files that a report wrote, so that the next replaces or deletes those and no others.
const siteManifest = ".propmaster-site"

// Site returns the report's files by name, for writing or serving. Links are added to its menu.
func Site(ctx context.Context, p *project.Project, s *reports.Status, links ...reports.Link) (map[string][]byte, diag.List, error) {
	return reports.Site(ctx, s, reports.SiteOptions{Pages: os.DirFS(p.Abs(string(p.Paths.Catalog))), History: History(ctx, p, s, Selection{}), Links: links})
}

// WriteSite writes the site to a folder, by project name, or with "" to site/ in the build folder.
// It returns the name of the first page, which is "" if the order has errors or a file is in the way.
func WriteSite(ctx context.Context, p *project.Project, dir string) (index string, diags diag.List, err error) {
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
	refusal, err := writeSite(ctx, p, dir, files)
	if refusal != nil {
		return "", append(diags, refusal...), nil
	}
	return path.Join(dir, "index.html"), diags, err
}

func writeSite(ctx context.Context, p *project.Project, dir string, files map[string][]byte) (refusal diag.List, err error) {
	listed, _ := os.ReadFile(p.Abs(path.Join(dir, siteManifest))) // with none, no file there is ours
	ours := map[string]bool{siteManifest: true}
	for name := range strings.SplitSeq(string(listed), "\n") {
		ours[name] = filepath.IsLocal(name)
	}
	files[siteManifest] = []byte(strings.Join(project.SortedNames(files), "\n"))
	changed, inTheWay := p.ChangedFiles(dir, files, func(name string) bool { return ours[name] })
	if inTheWay != "" {
		refusal.Errorf(diag.Pos{File: inTheWay}, "this file is in the way, and was not written by a report").Hintf("choose another folder with --out")
		return refusal, nil
	}
	err = p.WriteFiles(ctx, changed, nil)
	for name, local := range ours {
		if _, kept := files[name]; err == nil && local && !kept {
			_ = os.Remove(p.Abs(path.Join(dir, name))) // a stale picture that stays is linked from nowhere
		}
	}
	return nil, err
}
