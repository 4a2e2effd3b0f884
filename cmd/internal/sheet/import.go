package sheet

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/gate"
	"github.com/propmaster/propmaster/cmd/internal/order"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

func planImport(p *project.Project, s *reports.Status, name string, o reports.ImportOptions) (*reports.Import, diag.List, error) {
	var diags diag.List
	f, err := p.FS().Open(name)
	if err != nil {
		diags.Errorf(diag.Pos{File: name}, "%s", diag.Cause(err))
		return nil, nil, diags
	}
	defer f.Close()
	const largest = 512 << 20
	data, err := io.ReadAll(io.LimitReader(f, largest))
	if err != nil {
		diags.Errorf(diag.Pos{File: name}, "%s", diag.Cause(err))
		return nil, nil, diags
	}
	o.ReadOrder = func() (*requests.Order, diag.List, error) {
		options := p.OrderOptions(nil)
		options.Tracking = ""
		sheet, diags, err := requests.Read(p.FS(), []string{name}, options)
		if err != nil {
			return nil, diags, err
		}
		return p.Ordering.Tracked(sheet), diags, nil
	}
	return reports.PlanImport(s, name, data, o)
}

// ImportOptions steer ImportSheet.
type ImportOptions struct {
	// Prefer settles conflicts: "sheet", "project" or "".
	Prefer string
	// NoBase allows a sheet that has no base to be applied. DryRun writes nothing.
	NoBase, DryRun bool
	// Trust takes all the edits of a vendor's workbook.
	Trust bool
}

// Imported is what an import did, or would do.
type Imported struct {
	Changes []reports.Difference `json:"changes"`
	// Files are those of the project that change.
	Files   []string `json:"files"`
	Applied bool     `json:"applied"`
	// Withheld counts the edits of a vendor's workbook that were left out.
	Withheld int `json:"withheld"`
	// NeedsFlag says that the sheet has no base, and so was only previewed.
	NeedsFlag bool `json:"-"`
}

// Import merges an edited sheet into the order and the tracking file, all or nothing, and advances the
// workbook's base. The result is nil if that was refused.
func Import(ctx context.Context, p *project.Project, name string, o ImportOptions) (*Imported, diag.List, error) {
	if !table.Reads(name) {
		return nil, nil, fmt.Errorf("%s: only .xlsx, .csv, .tsv, .md and .yaml files can be imported", name)
	}
	if files, _ := p.OrderFiles(); slices.Contains(files, name) { // an order that cannot be listed is reported below
		return nil, nil, fmt.Errorf("%s is part of the order, so it is read as it stands and needs no import", name)
	}
	p.IDColumnIsForImport()
	return order.Edit(ctx, p, func(s *reports.Status) (*Imported, diag.List, error) {
		plan, diags, err := planImport(p, s, name, reports.ImportOptions{Prefer: o.Prefer, NoBase: o.NoBase, Trust: o.Trust})
		if err != nil {
			return nil, diags, err
		}
		// The edit is tried even after errors, so that one run tells of all.
		files, after, found := s.Order.Edit(plan.Changes)
		diags = append(diags, found...)
		if diags.HasErrors() {
			return nil, diags, nil
		}
		diags = append(diags, gate.Breaks(ctx, p, s.Order, after)...)
		result := &Imported{Changes: plan.Differences, Files: project.SortedNames(files), NeedsFlag: !plan.Based && !o.NoBase && len(files) > 0}
		result.Withheld = plan.Withheld
		if o.DryRun || result.NeedsFlag {
			return result, diags, nil
		}
		result.Applied = true
		if err := writeImport(ctx, p, files, name, plan, after); err != nil {
			return nil, diags, err
		}
		recordImported(p, name)
		return result, diags, nil
	})
}

// writeImport puts the workbook in place last. If it went first and the rest failed, its edits would count as imported.
func writeImport(ctx context.Context, p *project.Project, files map[string][]byte, name string, plan *reports.Import, after *requests.Order) error {
	book, err := plan.Advanced(after)
	if err != nil {
		return err
	}
	change := order.Change{Command: "sheet import " + name, Files: files}
	if book == nil {
		return order.Commit(ctx, p, change)
	}
	// A workbook that Excel holds open cannot be replaced. Better to learn that before anything is written.
	probe, err := os.OpenFile(p.Abs(name), os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("cannot write %s, which must record what was imported: %s; close it, or import a copy", name, diag.Cause(err))
	}
	_ = probe.Close() // nothing was written
	change.Files = map[string][]byte{name: book}
	change.Last = name
	maps.Copy(change.Files, files)
	return order.Commit(ctx, p, change)
}
