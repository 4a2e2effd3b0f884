// Package sheet is the job of writing a project's tracker as a spreadsheet, and of importing the edits made there.
package sheet

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
)

// Export writes the selection's tracker to a .xlsx or .csv file, by project name. A workbook that holds
// edits which were never imported is replaced only by force. The status is nil if nothing was written.
func Export(ctx context.Context, p *project.Project, name string, sel tracker.Selection, force bool) (*reports.Status, diag.List, error) {
	ext := strings.ToLower(path.Ext(name))
	if ext != ".xlsx" && ext != ".csv" {
		return nil, nil, fmt.Errorf("%s: the file's name must end in .xlsx or .csv", name)
	}
	if err := notInOrder(p, name); err != nil {
		return nil, nil, err
	}
	s, diags, err := tracker.StatusOf(p, sel)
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
			check.Go(func() { refusal = mayReplace(p, s, name) })
		}
		data, found, err = reports.Workbook(ctx, s, func() []reports.Moment { return tracker.History(ctx, p, s, sel) })
		check.Wait()
		diags = slices.Concat(diags, found, refusal)
	}
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	return s, diags, p.WriteFiles(ctx, map[string][]byte{name: data}, nil)
}

// notInOrder refuses to write a file that is, or would be read as, part of the order.
func notInOrder(p *project.Project, name string) error {
	inside := strings.HasPrefix(p.Abs(name)+string(os.PathSeparator), p.Abs(string(p.Paths.Requests))+string(os.PathSeparator))
	if inside {
		return fmt.Errorf("%s would be read as part of the order; write it outside %s", name, p.Paths.Requests)
	}
	return nil
}

// mayReplace reports, as an error, a workbook whose replacement would lose someone's work.
func mayReplace(p *project.Project, s *reports.Status, name string) (diags diag.List) {
	if _, err := os.Stat(p.Abs(name)); err != nil {
		return nil
	}
	plan, faults, err := planImport(p, s, name, reports.ImportOptions{})
	switch {
	case err != nil || !plan.Based:
		diags.Errorf(diag.Pos{File: name}, "this file is there already, and is no workbook that this Propmaster exported").Hintf("choose another name, or replace it with --force")
	case len(plan.Differences) > 0 || faults.HasErrors():
		diags.Errorf(diag.Pos{File: name}, "this workbook holds edits that were not imported").Hintf("run propmaster sheet import first, or drop them with --force")
	}
	return diags
}

// WriteRowCSV writes the status in the row order of the order's sheet, to a file by project name.
func WriteRowCSV(ctx context.Context, p *project.Project, s *reports.Status, name string) error {
	if err := notInOrder(p, name); err != nil {
		return err
	}
	text := bytes.NewBufferString("\ufeff")
	if err := s.WriteRowCSV(text); err != nil {
		return err
	}
	return p.WriteFiles(ctx, map[string][]byte{name: text.Bytes()}, nil)
}
