// Package sheet is the job of writing a project's tracker as a spreadsheet, and of importing the edits made there.
package sheet

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/reports"
)

// Export writes the selection's tracker to a .xlsx or .csv file, by project name. A file that holds
// edits which were never imported is replaced only by force. The status is nil if nothing was written.
func Export(ctx context.Context, p *project.Project, name string, sel tracker.Selection, force bool) (*reports.Status, diag.List, error) {
	ext := strings.ToLower(path.Ext(name))
	if ext != ".xlsx" && ext != ".csv" {
		return nil, nil, fmt.Errorf("%s: the file's name must end in .xlsx or .csv", name)
	}
	if err := checkPlace(p, name); err != nil {
		return nil, nil, err
	}
	sel.WithTotals = true
	sel.ForOthers = len(sel.Owners)+len(sel.Groups) > 0
	s, diags, err := tracker.StatusOf(p, sel)
	if s == nil {
		return nil, diags, err
	}
	s.ForVendor = slices.ContainsFunc(sel.Owners, func(owner string) bool { return owner != "" })
	if sel.ForOthers && len(p.Ordering.Private) > 0 {
		diags.Addf(diag.Note, diag.Pos{}, "left out the columns of order.private")
	}
	write := exportWorkbook
	if ext == ".csv" {
		write = exportCSV
	}
	found, err := write(ctx, p, s, request{name, sel, force})
	diags = append(diags, found...)
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	return s, diags, nil
}

// request is what an export is asked for.
type request struct {
	name      string
	selection tracker.Selection
	force     bool
}

func exportWorkbook(ctx context.Context, p *project.Project, s *reports.Status, r request) (diag.List, error) {
	var data []byte
	var diags, remarks diag.List
	var old safefile.Finding
	history := func() (moments []reports.Moment) {
		moments, remarks = tracker.History(ctx, p, s, r.selection)
		return moments
	}
	err := parallel.Do(
		func() (err error) {
			data, diags, err = reports.Workbook(ctx, s, history)
			return err
		},
		func() error {
			if !r.force {
				old = examineWorkbook(p, s, r.name)
			}
			return nil
		},
	)
	err = cmp.Or(err, ctx.Err())
	if err != nil || diags.HasErrors() {
		return diags, err
	}
	guard := safefile.Guard{Force: r.force, Remedy: "choose another name"}
	refusal, err := guard.Write(safefile.Output{Path: p.Abs(r.name), Name: r.name, Data: data, Examine: func([]byte) safefile.Finding { return old }})
	return slices.Concat(diags, remarks, refusal), err
}

// checkPlace refuses to write a file that is, or would be read as, part of the order.
func checkPlace(p *project.Project, name string) error {
	if p.Inside(name, p.Paths.Requests) {
		return fmt.Errorf("%s would be read as part of the order; write it outside %s", name, p.Paths.Requests)
	}
	return p.CheckOutput(name)
}

// examineWorkbook tells whether replacing a workbook would lose someone's work.
func examineWorkbook(p *project.Project, s *reports.Status, name string) safefile.Finding {
	if info, err := os.Stat(p.Abs(name)); err != nil || !info.Mode().IsRegular() {
		return safefile.Finding{Origin: safefile.Foreign}
	}
	// A status without the private columns would hide what the old workbook has in them.
	if len(p.Ordering.Private) > 0 {
		whole, _, _ := tracker.Status(p) // it has just been read
		s = cmp.Or(whole, s)
	}
	plan, faults, err := planImport(p, s, name, reports.ImportOptions{Trust: true})
	switch {
	case err != nil || !plan.Based:
		return safefile.Finding{Origin: safefile.Foreign}
	case len(plan.Differences) > 0 || faults.HasErrors():
		return safefile.Finding{Origin: safefile.Edited, Holds: "edits that were not imported", Remedy: "run propmaster sheet import first"}
	}
	added, err := plan.Additions()
	switch {
	case err != nil:
		return safefile.Finding{Origin: safefile.Foreign}
	case added != nil:
		return safefile.Finding{Origin: safefile.Edited, Holds: "additions that no import takes: " + strings.Join(added, ", "),
			Remedy: "move them to a workbook of your own, or give this file another name"}
	}
	return safefile.Finding{Origin: safefile.Ours}
}
