package requests

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
)

const maxProps = 200_000

// Options say how a team writes its order. The zero value has the defaults.
type Options struct {
	Twins Twins
	// PathIDs keeps the folders of an id that is written as a path.
	PathIDs bool
	// Columns gives the team's header for a field, such as "Bezeichnung" for "id". An empty one says that no column is that field.
	Columns map[string]string
	// ColumnPlaces tells where entries of Columns were written. Each gets a warning there if no table has its header.
	ColumnPlaces map[string]Pos
	// Statuses gives the state for each of the team's own words.
	Statuses map[string]State
	// Dates is "dmy" or "mdy", and settles dates such as 03/04/27.
	Dates string
	// Facings gives, by group, what a row orders if its Facings cell is empty, such as "NE, NW, SE, SW". The group "*" is any other.
	Facings map[string]string
	// Tracking names the file of owners, due dates and verdicts. It need not exist.
	Tracking string
	// Signature says who edits, and when. If it is set, or the tracking file has a log already, an edit adds a record to
	// the log in [LogFolder] and leaves the file's own entries alone. Only the log keeps a history.
	Signature func() (by string, at time.Time)
	// ReadOnly names the order files that an edit must not write.
	ReadOnly []string
}

// source is what an order was read from, kept for writing edits back.
type source struct {
	Options
	names    []string
	data     map[string][]byte
	sections []*section
	tracking *tracking
}

// Read reads the order in the named files: Markdown, CSV, TSV, xlsx or YAML. The diagnostics tell of faults in
// what the files hold and, as notes, of what was skipped. The error says that a file could not be read at all.
func Read(fsys fs.FS, names []string, options Options) (*Order, Diagnostics, error) {
	s := &source{Options: options, names: names, data: map[string][]byte{}}
	var failed Diagnostics
	for _, name := range append(slices.Clip(names), options.Tracking) {
		if name == "" {
			continue
		}
		data, err := readFile(fsys, name)
		if err != nil && (name != options.Tracking || !errors.Is(err, fs.ErrNotExist)) {
			failed.Errorf(Pos{File: name}, "%s", diag.Cause(err))
		}
		s.data[name] = data
	}
	s.loadLog(fsys, &failed)
	if failed != nil {
		return nil, nil, failed
	}
	order, diags := s.read()
	if s.tracking.refused {
		return nil, nil, slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.File != options.Tracking })
	}
	return order, diags, nil
}

func readFile(fsys fs.FS, name string) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, table.MaxBytes+1))
}

// reader gathers the props of all an order's files.
type reader struct {
	*source
	diags    Diagnostics
	props    []*Prop
	byKey    map[string]*Prop
	headings map[*table.Heading]*heading
	// columns are the team's own. Tables may spell one in different letter case.
	columns []string
	// said holds the doubts that have been voiced, since a team's unknown word may stand in a thousand rows.
	said map[string]bool
}

func (s *source) read() (*Order, Diagnostics) {
	r := &reader{source: s, byKey: map[string]*Prop{}, headings: map[*table.Heading]*heading{}, said: map[string]bool{}}
	var refusals Diagnostics
	for _, name := range s.names {
		refusals = append(refusals, r.file(name)...)
	}
	for _, d := range refusals {
		if len(r.props) == 0 {
			d.Severity = diag.Error
		}
		r.diags = append(r.diags, d)
	}
	r.checkCounts()
	r.checkColumns()
	s.tracking = readTracking(s.Tracking, s.data[s.Tracking], &r.diags)
	s.readLog(&r.diags)
	r.shareModelEntries()
	r.track()
	r.trackVerdicts()
	r.readAnchors()
	order := NewOrder(r.props, s.Twins)
	order.Columns = r.columns
	order.source = s
	return order, r.diags
}

// file reads one file. If that holds no order it returns why, which is an error only if no other file does.
func (r *reader) file(name string) (refusals Diagnostics) {
	before := len(r.diags)
	f := table.Read(name, r.data[name], &r.diags)
	var found []*section
	for _, t := range f.Tables {
		found = append(found, r.orderSections(f, t, &refusals)...)
	}
	sure := slices.ContainsFunc(found, (*section).isSure)
	for _, s := range found {
		if s.weak && (sure || s.aboutPeople()) {
			r.refuse(s.table, s.header, &refusals)
			continue
		}
		r.sections = append(r.sections, s)
		r.section(s, sure)
	}
	switch read := len(r.sections) > 0 && r.sections[len(r.sections)-1].file == f; {
	case read || r.diags[before:].HasErrors():
		for _, d := range refusals {
			d.Severity = diag.Note
			d.Message = "skipped: " + d.Message
			d.Hint = ""
			r.diags = append(r.diags, d)
		}
		return nil
	case len(refusals) == 0:
		refusals.Addf(diag.Note, Pos{File: name}, "no order here: the file has no table or checklist of props")
	}
	return refusals
}

// orderSections returns the parts of a table that have a column of ids.
func (r *reader) orderSections(f *table.File, t *table.Table, refusals *Diagnostics) []*section {
	first := slices.IndexFunc(t.Rows, func(row table.Row) bool { return len(row.Filled()) > 0 })
	if first < 0 {
		return nil
	}
	if t.Hidden {
		refusals.Addf(diag.Note, t.Rows[first].Pos, "the sheet %q is hidden", t.Sheet)
		return nil
	}
	for _, h := range t.Headings {
		if r.heading(h).unwanted {
			refusals.Addf(diag.Note, t.Rows[first].Pos, "this table stands under %q", h.Text)
			return nil
		}
	}
	sections := r.Options.sections(f, t)
	for _, s := range sections {
		s.readHeader(&r.Options)
	}
	if len(sections) == 0 || sections[0].column(idField) < 0 || t.Kind == table.Records && len(sections[0].values(sections[0].column(idField))) == 0 {
		wide := slices.IndexFunc(t.Rows, func(row table.Row) bool { return len(row.Filled()) > 1 })
		r.refuse(t, max(first, wide), refusals)
		return nil
	}
	return sections
}

func (r *reader) refuse(t *table.Table, header int, refusals *Diagnostics) {
	const most = 20
	var found []string
	for _, column := range t.Rows[header].Filled() {
		if len(found) < most && (column > 0 || t.Kind != table.Records) {
			found = append(found, fmt.Sprintf("%.40q", t.Rows[header].Cells[column].Text))
		}
	}
	d := refusals.Warnf(t.Rows[header].Pos, "this table has no column of prop ids, only %s", strings.Join(found, ", "))
	d.Hintf("head it ID, Prop or File, or name it with --id-column or under order.columns in propmaster.yaml")
	if t.Kind == table.Markdown {
		d.Severity = diag.Note
	}
}

func (r *reader) heading(h *table.Heading) *heading {
	if r.headings[h] == nil {
		r.headings[h] = readHeading(h.Text)
	}
	return r.headings[h]
}

func (r *reader) checkCounts() {
	for title, h := range r.headings {
		if h.stated >= 0 && h.props > 0 && h.stated != h.props && h.stated != h.props-h.cut {
			r.diags.Warnf(title.Pos, "the heading says %d props, but there are %d under it", h.stated, h.props)
		}
	}
}

// ownColumn notes one of the team's own columns, and returns its first spelling.
func (r *reader) ownColumn(name string) string {
	if i := slices.IndexFunc(r.columns, func(known string) bool { return strings.EqualFold(known, name) }); i >= 0 {
		return r.columns[i]
	}
	r.columns = append(r.columns, name)
	return name
}

// set reads one cell into a prop, and reports what is wrong with it.
func (r *reader) set(p *Prop, name, text string, at Pos, how reading) {
	err := p.set(name, text, how)
	if _, mild := errors.AsType[doubt](err); mild && !r.said[at.File+err.Error()] {
		r.said[at.File+err.Error()] = true
		r.diags.Warnf(at, "%v", err)
	} else if err != nil && !mild {
		p.faults = append(slices.Clip(p.faults), *r.diags.Errorf(at, "%v", err))
	}
}

func (r *reader) add(p *Prop, under []*heading) {
	for _, h := range under {
		h.props++
		if p.Cut {
			h.cut++
		}
	}
	key := Fold(p.ID)
	if first := r.byKey[key]; first != nil {
		as := ""
		if first.ID != p.ID {
			as = fmt.Sprintf(", as %q", first.ID)
		}
		r.diags.Errorf(p.Pos, "duplicate id %q", p.ID).Hintf("it is also at %s%s", first.Pos, as)
		return
	}
	r.props = append(r.props, p)
	r.byKey[key] = p
	if r.full() {
		r.diags.Errorf(p.Pos, "the order is over the limit of 200,000 props")
	}
}

// full counts the duplicates too, or rows of them could make diagnostics without end.
func (r *reader) full() bool { return len(r.props) > maxProps || len(r.diags) > maxProps }
