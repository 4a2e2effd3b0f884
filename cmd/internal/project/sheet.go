package project

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// ExportSheet writes the selection's tracker to a .xlsx or .csv file, by project name. A workbook that holds
// edits which were never imported is replaced only by force. The status is nil if nothing was written.
func (p *Project) ExportSheet(ctx context.Context, name string, sel Selection, force bool) (*reports.Status, diag.List, error) {
	ext := strings.ToLower(path.Ext(name))
	if ext != ".xlsx" && ext != ".csv" {
		return nil, nil, fmt.Errorf("%s: the file's name must end in .xlsx or .csv", name)
	}
	if err := p.notInOrder(name); err != nil {
		return nil, nil, err
	}
	s, diags, err := p.StatusOf(sel)
	if s == nil {
		return nil, diags, err
	}
	var data []byte
	if ext == ".csv" {
		// Without the mark, Excel reads the file in the system's old encoding.
		text := bytes.NewBufferString("\ufeff")
		err = reports.WriteCSV(text, s)
		data = text.Bytes()
	} else {
		var found, refusal diag.List
		var check sync.WaitGroup
		if !force {
			check.Go(func() { refusal = p.mayReplace(s, name) })
		}
		data, found, err = reports.Workbook(ctx, s, func() []reports.Moment { return p.history(ctx, s, sel) })
		check.Wait()
		diags = slices.Concat(diags, found, refusal)
	}
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	return s, diags, p.writeFiles(ctx, map[string][]byte{name: data}, nil)
}

// notInOrder refuses to write a file that is, or would be read as, part of the order.
func (p *Project) notInOrder(name string) error {
	inside := strings.HasPrefix(p.Abs(name)+string(os.PathSeparator), p.Abs(string(p.Paths.Requests))+string(os.PathSeparator))
	if inside {
		return fmt.Errorf("%s would be read as part of the order; write it outside %s", name, p.Paths.Requests)
	}
	return nil
}

// mayReplace reports, as an error, a workbook whose replacement would lose someone's work.
func (p *Project) mayReplace(s *reports.Status, name string) (diags diag.List) {
	if _, err := os.Stat(p.Abs(name)); err != nil {
		return nil
	}
	plan, faults, err := p.planImport(s, name, reports.ImportOptions{})
	switch {
	case err != nil || !plan.Based:
		diags.Errorf(diag.Pos{File: name}, "this file is there already, and is no workbook that this Propmaster exported").Hintf("choose another name, or replace it with --force")
	case len(plan.Differences) > 0 || faults.HasErrors():
		diags.Errorf(diag.Pos{File: name}, "this workbook holds edits that were not imported").Hintf("run propmaster sheet import first, or drop them with --force")
	}
	return diags
}

func (p *Project) planImport(s *reports.Status, name string, o reports.ImportOptions) (*reports.Import, diag.List, error) {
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
		options := p.orderOptions(nil)
		options.Tracking = ""
		return requests.Read(p.FS(), []string{name}, options)
	}
	return reports.PlanImport(s, name, data, o)
}

// ImportOptions steer ImportSheet.
type ImportOptions struct {
	// Prefer settles conflicts: "sheet", "project" or "".
	Prefer string
	// NoBase allows a sheet that has no base to be applied. DryRun writes nothing.
	NoBase, DryRun bool
}

// Imported is what an import did, or would do.
type Imported struct {
	Changes []reports.Difference `json:"changes"`
	// Files are those of the project that change.
	Files   []string `json:"files"`
	Applied bool     `json:"applied"`
	// NeedsFlag says that the sheet has no base, and so was only previewed.
	NeedsFlag bool `json:"-"`
}

// ImportSheet merges an edited sheet into the order and the tracking file, all or nothing, and advances the
// workbook's base. The result is nil if that was refused.
func (p *Project) ImportSheet(ctx context.Context, name string, o ImportOptions) (*Imported, diag.List, error) {
	if !table.Reads(name) {
		return nil, nil, fmt.Errorf("%s: only .xlsx, .csv, .tsv, .md and .yaml files can be imported", name)
	}
	if files, _ := p.OrderFiles(); slices.Contains(files, name) { // an order that cannot be listed is reported below
		return nil, nil, fmt.Errorf("%s is part of the order, so it is read as it stands and needs no import", name)
	}
	if p.Ordering.idByFlag { // the flag speaks of the sheet, not of the order
		p.Ordering.idByFlag = false
		delete(p.Ordering.columnPlaces, "id")
	}
	return editOrder(ctx, p, func(s *reports.Status) (*Imported, diag.List, error) {
		plan, diags, err := p.planImport(s, name, reports.ImportOptions{Prefer: o.Prefer, NoBase: o.NoBase})
		if err != nil {
			return nil, diags, err
		}
		// The edit is tried even after errors, so that one run tells of all.
		files, after, found := s.Order.Edit(plan.Changes)
		diags = append(diags, found...)
		if diags.HasErrors() {
			return nil, diags, nil
		}
		result := &Imported{Changes: plan.Differences, Files: sortedNames(files), NeedsFlag: !plan.Based && !o.NoBase && len(files) > 0}
		if o.DryRun || result.NeedsFlag {
			return result, diags, nil
		}
		result.Applied = true
		return result, diags, p.writeImport(ctx, files, name, plan, after)
	})
}

// writeImport puts the workbook in place last. If it went first and the rest failed, its edits would count as imported.
func (p *Project) writeImport(ctx context.Context, files map[string][]byte, name string, plan *reports.Import, after *requests.Order) error {
	book, err := plan.Advanced(after)
	if err != nil {
		return err
	}
	if book == nil {
		return p.writeFiles(ctx, files, nil)
	}
	// A workbook that Excel holds open cannot be replaced. Better to learn that before anything is written.
	probe, err := os.OpenFile(p.Abs(name), os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("cannot write %s, which must record what was imported: %s; close it, or import a copy", name, diag.Cause(err))
	}
	_ = probe.Close() // nothing was written
	return p.writeFiles(context.WithoutCancel(ctx), map[string][]byte{name: book}, func() error { return p.writeFiles(ctx, files, nil) })
}

// WriteRowCSV writes the status in the row order of the order's sheet, to a file by project name.
func (p *Project) WriteRowCSV(ctx context.Context, s *reports.Status, name string) error {
	if err := p.notInOrder(name); err != nil {
		return err
	}
	text := bytes.NewBufferString("\ufeff")
	if err := s.WriteRowCSV(text); err != nil {
		return err
	}
	return p.writeFiles(ctx, map[string][]byte{name: text.Bytes()}, nil)
}
