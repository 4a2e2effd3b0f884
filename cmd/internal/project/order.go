package project

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/requests"
)

// ErrNoOrder says that the project has no order file.
var ErrNoOrder = errors.New("there is no order")

// Order reads the named files (by project name) or, with none, the project's order, together with the tracking file.
func (p *Project) Order(files ...string) (*requests.Order, diag.List, error) {
	order, diags, err := p.CheckOrder(files...)
	return order, slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Severity == diag.Note }), err
}

// CheckOrder is Order, with notes on all that was skipped.
func (p *Project) CheckOrder(files ...string) (*requests.Order, diag.List, error) {
	var skipped diag.List
	whole := len(files) == 0
	if whole {
		var err error
		files, err = p.orderFiles(p.Paths.Requests, &skipped)
		if err != nil {
			return nil, nil, err
		}
		if len(files) == 0 && skipped.HasErrors() {
			return nil, nil, skipped
		} else if len(files) == 0 {
			return nil, nil, fmt.Errorf("%w in %s; put a .md, .csv, .tsv, .xlsx or .yaml file there, or name the project's folder with -C",
				ErrNoOrder, p.Abs(string(p.Paths.Requests)))
		}
	}
	if whole {
		p.warnOfUnreadOrder(files, &skipped)
	}
	options := p.OrderOptions(files)
	options.ColumnPlaces = p.Ordering.expectedColumns(whole)
	order, diags, err := requests.Read(p.FS(), files, options)
	if !whole {
		// The tracking file speaks of the other files' props too.
		diags = slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Severity == diag.Note && p.isTracking(d.File) })
	}
	return order, append(diags, skipped...), err
}

// warnOfUnreadOrder names the usual folder of the order if it has lists, and the settings lead to others.
func (p *Project) warnOfUnreadOrder(read []string, diags *diag.List) {
	usual := defaultConfig().Paths.Requests
	if p.Paths.Requests == usual {
		return
	}
	there, _ := p.orderFiles(usual, new(diag.List)) // a folder that is not in use may be anything
	isRead := func(name string) bool { return slices.Contains(read, name) }
	if len(there) > 0 && !slices.ContainsFunc(there, isRead) {
		diags.Warnf(diag.Pos{File: string(usual)}, "the files here are not read, because paths.requests says that the order is %s", p.Paths.Requests).
			Hintf("move their rows there, or move that list here and delete the setting")
	}
}

// OrderFiles lists the order's files by project name. It is empty if there is no order.
func (p *Project) OrderFiles() ([]string, error) {
	return p.orderFiles(p.Paths.Requests, new(diag.List))
}

// orderFiles takes a folder, at any depth, or one file.
func (p *Project) orderFiles(at Path, skipped *diag.List) ([]string, error) {
	if info, err := os.Stat(p.Abs(string(at))); err == nil && !info.IsDir() {
		return []string{string(at)}, nil
	}
	entries, err := p.List(at)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, e := range entries {
		name := at.Join(e.Name())
		switch {
		case name == string(p.TrackingLog()):
		case e.IsDir():
			inside, err := p.orderFiles(Path(name), skipped)
			if err != nil {
				return nil, err
			}
			files = append(files, inside...)
		case table.IsLockFile(name) || name == string(p.Paths.Tracking) || name == ConfigFile:
		case table.Reads(name):
			files = append(files, name)
		default:
			skipFile(name, skipped)
		}
	}
	return files, nil
}

// skipFile says why a file is no part of the order. A spreadsheet that cannot be read was surely meant to be.
func skipFile(name string, skipped *diag.List) {
	if table.IsOtherSpreadsheet(name) {
		skipped.Errorf(diag.Pos{File: name}, "this kind of spreadsheet is not read").Hintf("save it as .xlsx or .csv in its place")
		return
	}
	skipped.Addf(diag.Note, diag.Pos{File: name}, "skipped: only .md, .csv, .tsv, .xlsx and .yaml files are read")
}

// OrderOptions returns the settings with which some of the order's files are read.
func (p *Project) OrderOptions(files []string) requests.Options {
	o := requests.Options{
		Twins: requests.Twins(p.Twins), PathIDs: p.IDs == "path", Tracking: string(p.Paths.Tracking),
		Columns: p.Ordering.Columns, Statuses: p.Ordering.Statuses, Dates: p.Ordering.Dates, Facings: p.Ordering.Facings,
	}
	o.Signature = p.signature
	for _, name := range files {
		if p.Ordering.isReadOnly(name) {
			o.ReadOnly = append(o.ReadOnly, name)
		}
	}
	return o
}
