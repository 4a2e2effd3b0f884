package requests

import (
	"cmp"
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

const (
	maxProps = 200_000
	// maxValues bounds the work of an edit or a tracker, which looks at each column of each prop.
	maxValues = 8_000_000
)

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
	// the log, which is the folder tracking-log for tracking.yaml, and leaves the file's own entries alone. Only the log keeps a history.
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
	// These count what was not read as props.
	skippedRows, skippedFiles int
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
	// spellings holds the first spelling of each of those, by its name in lower case, and groups that of each group, folded.
	spellings, groups map[string]string
	// said holds the doubts that have been voiced, since a team's unknown word may stand in a thousand rows.
	said map[string]bool
}

func (s *source) read() (*Order, Diagnostics) {
	r := &reader{source: s, byKey: map[string]*Prop{}, headings: map[*table.Heading]*heading{}, said: map[string]bool{}}
	r.spellings = map[string]string{}
	r.groups = map[string]string{}
	r.readFiles()
	r.checkCounts()
	r.checkColumns()
	s.tracking = readTracking(s.Tracking, s.data[s.Tracking], &r.diags)
	s.readLog(&r.diags)
	r.shareModelEntries()
	r.track()
	r.trackVerdicts()
	r.readAnchors()
	if len(r.props)*len(r.columns) > maxValues {
		r.diags.Errorf(r.props[0].Pos, "the order's %d props times its %d own columns are over the limit of 8,000,000", len(r.props), len(r.columns))
	}
	order := NewOrder(r.props, s.Twins)
	order.Columns = r.columns
	order.source = s
	return order, r.diags
}

func (r *reader) readFiles() {
	files := make([]*orderFile, len(r.names))
	for i, name := range r.names {
		files[i] = r.survey(name)
	}
	r.settleGuesses(files)
	gaveProps := make([]bool, len(files))
	for i, f := range files {
		props := len(r.props)
		diags := len(r.diags)
		r.readSections(f)
		gaveProps[i] = len(r.props) > props
		f.failed = f.failed || r.diags[diags:].HasErrors()
	}
	for i, f := range files {
		r.reportRefusals(f, gaveProps[i])
		if gaveProps[i] {
			r.checkProse(f)
		}
	}
}

func (r *reader) readSections(f *orderFile) {
	f.sections = slices.DeleteFunc(f.sections, func(s *section) bool {
		switch {
		case s.dropped == "":
			return false
		case s.table.Boxless:
			f.refuseList(s, s.dropped)
		default:
			f.refuseTable(s, s.dropped)
		}
		return true
	})
	for _, s := range f.sections {
		r.sections = append(r.sections, s)
		r.section(s)
		for i := s.header + 1; i < s.end && s.table.Kind != table.Grid; i++ {
			f.usedLines[s.table.Rows[i].Pos.Line] = !s.table.Boxless || !s.skipsItem(i) || s.mayBeProp(i)
		}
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
	key := strings.ToLower(name)
	if r.spellings[key] == "" {
		r.spellings[key] = name
		r.columns = append(r.columns, name)
	}
	return r.spellings[key]
}

// firstSpelling returns a group's name as the order first writes it. "Street" and "street" are one group.
func (r *reader) firstSpelling(group string) string {
	if r.groups[group] == "" {
		r.groups[group] = cmp.Or(r.groups[Fold(group)], group)
		r.groups[Fold(group)] = r.groups[group]
	}
	return r.groups[group]
}

// set reads one cell into a prop, and reports what is wrong with it.
func (r *reader) set(p *Prop, name, text string, at Pos, how reading) {
	err := p.set(name, text, how)
	_, mild := errors.AsType[doubt](err)
	mild = mild || err != nil && refusing(err) == nil
	if mild && !r.said[at.File+err.Error()] {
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
	if len(r.props) > maxProps {
		r.diags.Errorf(p.Pos, "the order is over the limit of 200,000 props")
	}
}

// full counts the duplicates too, or rows of them could make diagnostics without end.
func (r *reader) full() bool { return len(r.props) > maxProps || len(r.diags) > maxProps }
