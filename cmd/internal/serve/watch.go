package serve

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
)

// watched is a project that is opened anew after each save, since its settings may be what was saved.
type watched struct {
	request bake.Request
	// desk is nil if the server only reads.
	desk   *desk
	stages tracker.Stages
	worlds bake.Worlds

	mutex sync.Mutex
	// last is the project as it was when its settings last had no error.
	last *project.Project
	// named holds the files that worlds and diagnostics have named, which may lie anywhere.
	named map[string]bool
	// catalog is kept while its records stay the same, for the pages that it has decoded.
	catalog *catalog.Catalog
}

func (w *watched) project() *project.Project {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.last
}

func (w *watched) reopen() (*project.Project, error) {
	p, err := project.Open(w.Folder())
	if err == nil {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.last = p
	}
	return p, err
}

func (w *watched) Open(name string) (fs.File, error) { return w.project().FS().Open(name) }

func (w *watched) Folder() string { return w.project().Root }

func (w *watched) Worlds() []string {
	names, _ := w.project().WorldNames() // a draft reports why they cannot be listed
	if i := slices.Index(names, cmp.Or(w.request.World, project.MainWorld)); i > 0 {
		names = slices.Concat(names[i:i+1], names[:i], names[i+1:])
	}
	return names
}

// Stamp skips what cannot be listed: that changes the stamp, and the next draft says why.
func (w *watched) Stamp() string {
	w.mutex.Lock()
	p := w.last
	named := slices.Collect(maps.Keys(w.named))
	w.mutex.Unlock()
	orders, _ := p.OrderFiles()
	rules, _ := p.RuleFiles()
	files := slices.Concat(named, orders, rules, []string{project.ConfigFile, string(p.Paths.Tracking)})
	// The log only gains files, and may have thousands, so their names are enough.
	records := p.TrackingRecords()
	folders := []string{p.Paths.Catalog.Join("merges"), p.Paths.Catalog.Join("pages")}
	for _, world := range w.Worlds() {
		folders = append(folders, p.Paths.Worlds.Join(world))
		files = append(files, p.WorldFile(world))
	}
	for _, folder := range folders {
		entries, _ := p.List(project.Path(folder))
		for _, e := range entries {
			files = append(files, project.Path(folder).Join(e.Name()))
		}
	}
	hash := sha256.New()
	fmt.Fprintln(hash, records)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(files))) {
		if info, err := os.Stat(p.Abs(name)); err == nil && !info.IsDir() {
			fmt.Fprintln(hash, name, info.Size(), info.ModTime().UnixNano(), info.Mode())
		}
	}
	return string(hash.Sum(nil))
}

func (w *watched) follow(files []string, diags diag.List) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, name := range files {
		w.named[name] = true
	}
	for _, d := range diags {
		w.named[d.File] = true
	}
}

func (w *watched) Draft(world string) (*reports.Draft, diag.List, error) {
	p, err := w.reopen()
	if err != nil {
		return nil, nil, err
	}
	var c *catalog.Catalog
	var catalogDiags diag.List
	var catalogRead errgroup.Group
	catalogRead.Go(func() (err error) {
		c, catalogDiags, err = p.OpenCatalog()
		return err
	})
	r := w.request
	r.World = world
	r.Worlds = &w.worlds
	stored, err := bake.Open(p, world)
	if err == nil {
		defer stored.Close()
	}
	d, diags, err := bake.LoadLike(p, r, stored)
	err = cmp.Or(err, catalogRead.Wait())
	if err != nil {
		faults, _ := errors.AsType[diag.List](err)
		w.follow(nil, faults)
		return nil, diags, err
	}
	w.follow(slices.AppendSeq(slices.Clone(d.World.Files), maps.Keys(d.Options.Inputs)), nil)
	files, err := p.RuleFiles()
	scene := reports.Scene{World: d.World, Order: d.Order, Catalog: w.keep(c), Tile: image.Pt(p.Tile.Width, p.Tile.Height), Isometric: p.Tile.Isometric}
	return &reports.Draft{Scene: scene, Dresser: d.Dresser, Options: d.Options, RuleFiles: files}, append(diags, catalogDiags...), err
}

func (w *watched) keep(c *catalog.Catalog) *catalog.Catalog {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.catalog == nil || !slices.Equal(w.catalog.Records(), c.Records()) {
		w.catalog = c
	}
	return w.catalog
}

func (w *watched) Site(ctx context.Context, links ...reports.Link) (map[string][]byte, error) {
	p, err := w.reopen()
	if err != nil {
		return nil, err
	}
	files, diags, err := tracker.Site(ctx, p, links...)
	if files == nil {
		return nil, cmp.Or(err, diags.Err())
	}
	return files, nil
}

// Revision changes with each run of a desk too, so that an open page gets the new token.
func (w *watched) Revision() string {
	revision := w.Stamp() + tracker.BakeStamp(w.project())
	if w.desk != nil {
		revision += w.desk.token
	}
	return revision
}

func (w *watched) Report(revision string, links ...reports.Link) (*reports.Report, error) {
	p, err := w.reopen()
	if err != nil {
		return nil, err
	}
	s, diags, err := tracker.ReadStatus(p, tracker.ForOthers)
	if s == nil {
		return nil, cmp.Or(err, diags.Err())
	}
	o := tracker.SiteOptions(p, s, &w.stages)
	o.Links = links
	o.Revision = revision
	if w.desk != nil {
		o.Desk = w.desk.forPage(p)
	}
	return reports.NewReport(s, o), nil
}

func (w *watched) Desk() http.Handler {
	if w.desk == nil {
		return nil
	}
	return w.desk.handler()
}
