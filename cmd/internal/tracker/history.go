package tracker

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/git"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// History returns the selection's status at some of git's commits, and then now. Each costs a reading of
// the order and the catalog, so they are few. Warnings tell of what git or an old file cannot give.
func History(ctx context.Context, p *project.Project, now *reports.Status, sel Selection) ([]reports.Moment, diag.List) {
	const most = 10
	paths := []string{string(p.Paths.Requests), string(p.Paths.Tracking), string(p.TrackingLog()), string(p.Paths.Catalog)}
	log := git.Log(ctx, p.Root, paths)
	var diags diag.List
	if log.Shallow {
		diags.Warnf(diag.Pos{}, "the burn-down starts on %s, because this is a shallow clone", log.Commits[0].Time.Format(time.DateOnly)).
			Hintf("run git fetch --unshallow, or have CI fetch the whole history")
	}
	commits := git.Sample(log.Commits, most)
	trees, err := log.Trees(ctx, commits, func(name string) bool { return table.Reads(name) || path.Ext(name) == ".json" })
	if err != nil {
		diags.Warnf(diag.Pos{}, "the burn-down shows only today, because the history cannot be read (git: %v)", err)
		trees = nil
	}
	moments := make([]reports.Moment, len(trees))
	parallel.Each(len(trees), func(i int) {
		moments[i] = reports.Moment{Time: commits[i].Time, Status: statusIn(p, trees[i], sel)}
	})
	present := reports.Moment{Time: time.Now(), Status: now}
	return append(slices.DeleteFunc(moments, func(m reports.Moment) bool { return m.Status == nil || m.Time.After(present.Time) }), present), diags
}

func statusIn(p *project.Project, tree fstest.MapFS, sel Selection) *reports.Status {
	files := slices.DeleteFunc(slices.Sorted(maps.Keys(tree)), func(name string) bool {
		inside := p.Paths.Requests == "." || strings.HasPrefix(name+"/", string(p.Paths.Requests)+"/")
		return !inside || !table.Reads(name) || name == string(p.Paths.Tracking)
	})
	order, _, err := requests.Read(tree, files, p.OrderOptions(files))
	if err != nil || len(order.Props) == 0 {
		return nil
	}
	in := reports.Input{Order: p.Ordering.Tracked(order)}
	if folder, err := fs.Sub(tree, string(p.Paths.Catalog)); err == nil {
		in.Catalog, _, err = catalog.Read(folder, "")
		if err != nil {
			return nil
		}
	}
	s, _ := sel.Of(reports.NewStatus(in)) // a group or an owner may not have been there yet
	return s
}
