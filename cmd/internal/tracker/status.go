// Package tracker is the job of showing how far a project's order has come: its status, history, briefs and site.
package tracker

import (
	"cmp"
	"context"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/propmaster/propmaster/cmd/internal/gate"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage"
)

// RulesByProp gives, for each prop's id, the sorted names of the rules that can place it.
// It is nil if the project has no rules, or if they or the worlds have errors.
func RulesByProp(p *project.Project, order *requests.Order) (map[string][]string, diag.List, error) {
	book, diags, err := p.Rules()
	if err != nil || diags.HasErrors() || book.Len() == 0 {
		return nil, diags, err
	}
	worlds, diags, err := p.Worlds()
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	names := map[string][]string{}
	for prop, proofs := range book.Reach(order, worlds).Proofs {
		for _, proof := range proofs {
			if proof.Flaw == "" {
				names[prop.ID] = append(names[prop.ID], proof.Rule)
			}
		}
		slices.Sort(names[prop.ID])
	}
	return names, diags, nil
}

// Status works out each prop's state from the order, the catalog's records and the rules. It is nil if the order has errors.
// Faults in a prop's cells, the catalog or the rules are only warnings here, so that they cannot keep the art lead from the tracker.
func Status(p *project.Project) (*reports.Status, diag.List, error) { return ReadStatus(p, ForTeam) }

// Purpose says what a status is read for.
type Purpose int

const (
	// ForTeam has all that is known.
	ForTeam Purpose = iota
	// ForOthers has no private columns.
	ForOthers
	// ForEdit leaves out the rules and the bakes, and refuses a catalog that is in conflict: a verdict needs to know which art is live.
	ForEdit
)

// ReadStatus is Status for some purpose.
func ReadStatus(p *project.Project, purpose Purpose) (*reports.Status, diag.List, error) {
	forEdit := purpose == ForEdit
	in := reports.Input{Title: filepath.Base(p.Root), Today: time.Now().Format(time.DateOnly), Due: p.Ordering.Due,
		PixelsPerMetre: p.Tile.PixelsPerMetre(), Tile: image.Pt(p.Tile.Width, p.Tile.Height), Isometric: p.Tile.Isometric}
	var others, bakeFaults diag.List
	var catalogRead errgroup.Group
	catalogRead.Go(func() (err error) {
		if !forEdit {
			in.Placed, bakeFaults = placedCounts(p)
		}
		in.Catalog, others, err = p.OpenCatalog()
		return err
	})
	order, diags, err := p.Order()
	if err == nil {
		diags = tolerate(order, diags, forEdit)
	}
	var ruleFaults diag.List
	if err == nil && !diags.HasErrors() && !forEdit {
		in.Rules, in.PlacedByCode, ruleFaults = placements(p, order)
	}
	err = cmp.Or(err, catalogRead.Wait())
	if err != nil {
		return nil, nil, err
	}
	for _, d := range slices.Concat(others, ruleFaults, bakeFaults, checkPrivate(p, order)) {
		if !forEdit && d.Severity == diag.Error {
			d.Severity = diag.Warning
		}
		diags = append(diags, d)
	}
	if diags.HasErrors() {
		return nil, diags, nil
	}
	in.Remarks = diags
	if purpose == ForOthers {
		in.Remarks = hidePrivate(p, order, diags)
	}
	in.Order = p.Ordering.Tracked(order)
	if !forEdit {
		in.Mismatches = in.Catalog.Mismatches(p.SpecOf(order))
	}
	return reports.NewStatus(in), diags, nil
}

// tolerate makes warnings of the cells that cannot be read. An edit may fix some, and tells of the rest itself.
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

// placements is nil, with one remark, if the rules cannot say what they place. ByCode says that the project has no rules.
func placements(p *project.Project, order *requests.Order) (rules map[string][]string, byCode bool, remark diag.List) {
	rules, diags, err := RulesByProp(p, order)
	byCode = rules == nil
	err = cmp.Or(err, diags.Err())
	if err == nil && len(p.Usage.Sources) > 0 {
		rules, err = withSources(p, rules)
	}
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		remark.Warnf(diag.Pos{}, "it is not known which props are placed: %s", first).Hintf("propmaster usage lists all such faults")
		return nil, byCode, remark
	}
	return rules, byCode, nil
}

// withSources adds the props that the game's own code and maps place, each with the gate's proof.
func withSources(p *project.Project, rules map[string][]string) (map[string][]string, error) {
	report, _, err := gate.Run(context.Background(), p, usage.Options{})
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
func StatusOf(p *project.Project, sel Selection) (*reports.Status, diag.List, error) {
	purpose := ForTeam
	if sel.ForOthers {
		purpose = ForOthers
	}
	s, diags, err := ReadStatus(p, purpose)
	if s == nil {
		return nil, diags, err
	}
	if sel.ByShare && s.World() == nil {
		diags.Warnf(diag.Pos{}, "the props keep the order's sequence: no stored bake gives them shares").Hintf("run propmaster bake")
	}
	s, faults := sel.Of(s)
	if sel.WithTotals && !faults.HasErrors() {
		faults = chooseTotals(p, s, sel)
	}
	if faults.HasErrors() {
		return nil, diags, faults
	}
	return s, append(diags, faults...), nil
}
