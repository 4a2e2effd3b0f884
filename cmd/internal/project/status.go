package project

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/git"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage"
)

// Status works out each prop's state from the order, the catalog's records and the rules. It is nil if the order has errors.
// Faults in a prop's cells, the catalog or the rules are only warnings here, so that they cannot keep the art lead from the tracker.
func (p *Project) Status() (*reports.Status, diag.List, error) { return p.status(false) }

// status with forEdit leaves out the rules, and refuses a catalog that is in conflict: a verdict needs to know which art is live.
func (p *Project) status(forEdit bool) (*reports.Status, diag.List, error) {
	in := reports.Input{Title: filepath.Base(p.Root), Today: time.Now().Format(time.DateOnly), Due: p.Ordering.Due,
		PixelsPerMetre: p.Tile.PixelsPerMetre()}
	var others diag.List
	var catalogRead errgroup.Group
	catalogRead.Go(func() (err error) {
		in.Catalog, others, err = p.OpenCatalog()
		return err
	})
	order, diags, err := p.Order()
	if err == nil {
		diags = tolerate(order, diags, forEdit)
	}
	var ruleFaults diag.List
	if err == nil && !diags.HasErrors() && !forEdit {
		in.Rules, ruleFaults = p.placements(order)
	}
	err = cmp.Or(err, catalogRead.Wait())
	if err != nil {
		return nil, nil, err
	}
	for _, d := range append(others, ruleFaults...) {
		if !forEdit && d.Severity == diag.Error {
			d.Severity = diag.Warning
		}
		diags = append(diags, d)
	}
	if diags.HasErrors() {
		return nil, diags, nil
	}
	in.Order = order
	in.Remarks = diags
	if !forEdit {
		in.Mismatches = in.Catalog.Mismatches(p.SpecOf(order))
	}
	return reports.NewStatus(in), diags, nil
}

// tolerate makes warnings of the cells that cannot be read. An edit may mend some, and tells of the rest itself.
func tolerate(order *requests.Order, diags diag.List, forEdit bool) diag.List {
	var faults diag.List
	for _, prop := range order.Props {
		faults = append(faults, prop.Faults()...)
	}
	if forEdit {
		return slices.DeleteFunc(diags, among(faults))
	}
	return withSeverity(diags, faults, diag.Warning)
}

// withSeverity changes that of some of the diagnostics.
func withSeverity(diags, some diag.List, severity diag.Severity) diag.List {
	diags = slices.Clone(diags)
	chosen := among(some)
	for i := range diags {
		if chosen(diags[i]) {
			diags[i].Severity = severity
		}
	}
	return diags
}

// among tells the diagnostics of a list, whatever their severity, from others.
func among(list diag.List) func(diag.Diagnostic) bool {
	set := map[diag.Diagnostic]bool{}
	for _, d := range list {
		d.Severity = ""
		set[d] = true
	}
	return func(d diag.Diagnostic) bool {
		d.Severity = ""
		return set[d]
	}
}

// placements is nil, with one remark, if the rules cannot say what they place.
func (p *Project) placements(order *requests.Order) (map[string][]string, diag.List) {
	rules, diags, err := p.RulesByProp(order)
	err = cmp.Or(err, diags.Err())
	if err == nil && len(p.Usage.Sources) > 0 {
		rules, err = p.withSources(rules)
	}
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		var remark diag.List
		remark.Warnf(diag.Pos{}, "nothing is said of which props are placed, because of %s", first).Hintf("propmaster usage lists all such faults")
		return nil, remark
	}
	return rules, nil
}

// withSources adds the props that the game's own code and maps place, each with the gate's proof.
func (p *Project) withSources(rules map[string][]string) (map[string][]string, error) {
	report, _, err := p.Gate(context.Background(), usage.Options{})
	if err != nil {
		return nil, err
	}
	placed := map[string][]string{}
	for _, v := range report.Props {
		placed[v.ID] = rules[v.ID]
		if v.Used && len(rules[v.ID]) == 0 {
			placed[v.ID] = []string{v.Proof}
		}
	}
	return placed, nil
}

// StatusOf is the Status of a selection.
func (p *Project) StatusOf(sel Selection) (*reports.Status, diag.List, error) {
	s, diags, err := p.Status()
	if s == nil {
		return nil, diags, err
	}
	s, faults := sel.Of(s)
	if faults.HasErrors() {
		return nil, diags, faults
	}
	return s, diags, nil
}

// history returns the selection's status at some of git's commits, and then now. Each costs a reading of
// the order and the catalog, so they are few. What git or an old file cannot give is left out.
func (p *Project) history(ctx context.Context, now *reports.Status, sel Selection) []reports.Moment {
	const most = 10
	paths := []string{string(p.Paths.Requests), string(p.Paths.Tracking), string(p.Paths.Catalog)}
	commits := git.Sample(git.Log(ctx, p.Root, paths), most)
	trees, err := git.Trees(ctx, p.Root, commits, paths, func(name string) bool { return table.Reads(name) || path.Ext(name) == ".json" })
	if err != nil {
		trees = nil
	}
	moments := make([]reports.Moment, len(trees))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, tree := range trees {
		workers.Go(func() error {
			moments[i] = reports.Moment{Time: commits[i].Time, Status: p.statusIn(tree, sel)}
			return nil
		})
	}
	_ = workers.Wait() // none fails
	present := reports.Moment{Time: time.Now(), Status: now}
	return append(slices.DeleteFunc(moments, func(m reports.Moment) bool { return m.Status == nil || m.Time.After(present.Time) }), present)
}

func (p *Project) statusIn(tree fstest.MapFS, sel Selection) *reports.Status {
	files := slices.DeleteFunc(slices.Sorted(maps.Keys(tree)), func(name string) bool {
		inside := p.Paths.Requests == "." || strings.HasPrefix(name+"/", string(p.Paths.Requests)+"/")
		return !inside || !table.Reads(name) || name == string(p.Paths.Tracking)
	})
	order, _, err := requests.Read(tree, files, p.orderOptions(files))
	if err != nil || len(order.Props) == 0 {
		return nil
	}
	in := reports.Input{Order: order}
	if folder, err := fs.Sub(tree, string(p.Paths.Catalog)); err == nil {
		in.Catalog, _, err = catalog.Read(folder, "")
		if err != nil {
			return nil
		}
	}
	s, _ := sel.Of(reports.NewStatus(in)) // a group or an owner may not have been there yet
	return s
}
