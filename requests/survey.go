package requests

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/ids"
)

// orderFile is a file of the order, with the sections that list props and the reasons why the rest does not.
type orderFile struct {
	*table.File
	sections []*section
	refusals []refusal
	// failed says that the file has an error already, which explains a lack of props.
	failed bool
	// hasUnclearList says that a list was refused which may hold props.
	hasUnclearList bool
	// lastHeader is that of the latest Markdown table that had one.
	lastHeader []table.Cell
	// usedLines are those of the rows that are read, or skipped with a remark.
	usedLines map[int]bool
}

// refusal says why some rows are not read.
type refusal struct {
	Diagnostic
	rows int
}

// survey finds the sections of one file. It reads no row as a prop yet, since that depends on the other files.
func (r *reader) survey(name string) *orderFile {
	before := len(r.diags)
	f := &orderFile{File: table.Read(name, r.data[name], &r.diags), usedLines: map[int]bool{}}
	var found []*section
	for _, t := range f.Tables {
		found = append(found, r.sectionsOf(f, t)...)
	}
	sure := slices.ContainsFunc(found, (*section).isSure)
	for _, s := range found {
		if s.weak && (sure || s.aboutPeople()) {
			f.refuseTable(s, "")
			continue
		}
		f.sections = append(f.sections, s)
		if s.table.Kind == table.Checklist && !s.table.Boxless {
			s.chooseItems(sure)
		}
	}
	f.failed = r.diags[before:].HasErrors()
	return f
}

// isSure reports whether the section can be nothing but an order.
func (s *section) isSure() bool {
	if s.table.Kind != table.Checklist || s.certainty != certain {
		return !s.weak && s.certainty == certain
	}
	return slices.ContainsFunc(s.rows(), func(row table.Row) bool { return ids.LooksLikeID(cmp.Or(row.Cell(0).Marked, row.Cell(0).Text)) })
}

// sectionsOf returns the parts of a table that have a column of ids.
func (r *reader) sectionsOf(f *orderFile, t *table.Table) (found []*section) {
	first := slices.IndexFunc(t.Rows, func(row table.Row) bool { return len(row.Filled()) > 0 })
	if first < 0 {
		return nil
	}
	whole := &section{file: f.File, table: t, header: first, end: len(t.Rows)}
	if t.Hidden {
		f.refuse(whole, t.Rows[first].Pos, "the sheet %q is hidden", t.Sheet)
		return nil
	}
	for _, h := range t.Headings {
		if r.heading(h).unwanted {
			f.refuse(whole, t.Rows[first].Pos, "this table stands under %q", h.Text)
			return nil
		}
	}
	sections := r.cut(f, t)
	for _, s := range sections {
		for _, list := range s.sideBySide(&r.Options) {
			list.readHeader(&r.Options)
			switch {
			case t.Boxless && !list.chooseBullets():
				before := len(f.refusals)
				f.refuseList(list, "")
				f.hasUnclearList = f.hasUnclearList || len(f.refusals) > before && !list.underGuidance()
			case list.column(idField) < 0 || t.Kind == table.Records && len(list.values(list.column(idField))) == 0:
				f.refuseTable(list, "")
			default:
				found = append(found, list)
			}
		}
	}
	if sections == nil && !t.Ruleless {
		whole.header = max(first, slices.IndexFunc(t.Rows, func(row table.Row) bool { return len(row.Filled()) > 1 }))
		f.refuseTable(whole, "")
	} else if t.Kind == table.Grid && found != nil {
		f.checkAbove(sections[0], found[0].column(idField))
	}
	return found
}

// cut cuts a table at its headers. Rows of a Markdown table that have no header take that of the table before them.
func (r *reader) cut(f *orderFile, t *table.Table) []*section {
	s := &section{file: f.File, table: t, end: len(t.Rows)}
	switch {
	case t.Kind == table.Grid:
		return r.gridSections(f.File, t)
	case t.Kind != table.Markdown:
	case len(t.Rows[0].Filled()) > 0:
		f.lastHeader = t.Rows[0].Cells
	case r.headerScore(&t.Rows[1]) > 0 || r.headsList(&t.Rows[1]):
		s.header = 1
		f.lastHeader = t.Rows[1].Cells
	case len(t.Rows[1].Cells) <= len(f.lastHeader):
		s.lent = f.lastHeader
	case t.Ruleless:
		r.diags.Errorf(t.Rows[1].Cell(0).Pos, "this looks like a table, but it has no header").
			Hintf("put a line such as | Prop | Description | above it, and |---|---| under that")
		return nil
	default:
		return nil
	}
	return []*section{s}
}

// refuse notes that a section's rows are not read.
func (f *orderFile) refuse(s *section, at Pos, format string, args ...any) *Diagnostic {
	rows := 0
	for i := s.header + 1; i < s.end; i++ {
		if row := &s.table.Rows[i]; len(s.filled(row)) > 0 && (!s.table.Boxless || s.mayBeProp(i)) {
			rows++
			f.usedLines[row.Pos.Line] = true
		}
	}
	d := Diagnostic{Pos: at, Severity: diag.Note, Message: fmt.Sprintf(format, args...)}
	if rows == 0 && s.table.Boxless {
		return &d // a list of prose needs no remark
	}
	f.refusals = append(f.refusals, refusal{d, rows})
	return &f.refusals[len(f.refusals)-1].Diagnostic
}

// refuseTable names the headers, so that the user can tell which one to change. Why is the reason against a guess, if there was one.
func (f *orderFile) refuseTable(s *section, why string) {
	const most = 20
	var found []string
	for column, header := range s.headers() {
		if header.Text != "" && !header.Merged && s.holds(column) && len(found) < most && (column > 0 || s.table.Kind != table.Records) {
			found = append(found, fmt.Sprintf("%.40q", header.Text))
		}
	}
	if why != "" {
		found[len(found)-1] += " (" + why + ")"
	}
	d := f.refuse(s, s.pos(), "this table has no column of prop ids, only %s", strings.Join(found, ", "))
	d.Hintf("head it ID, Prop or File, or name it with --id-column or under order.columns in propmaster.yaml; " +
		"if this row is a prop itself, put a row of headers above it")
	d.Severity = diag.Warning
}

func (f *orderFile) refuseList(s *section, why string) {
	at := s.pos()
	for i := s.end - 1; i > s.header; i-- {
		if s.mayBeProp(i) || s.certainty == likely && !s.skipsItem(i) {
			at = s.idCell(i).Pos
		}
	}
	d := f.refuse(s, at, "%s", strings.TrimSuffix("this list has no checkboxes, and "+why, ", and "))
	d.Hintf("to order an item, start it with [ ] and put its id in backticks")
	d.Severity = diag.Warning
}

// checkAbove reports the rows above a grid's first header that are filled like those under it. Titles and labels are not.
func (f *orderFile) checkAbove(s *section, idColumn int) {
	var rows []*table.Row
	for i := range max(s.header, 0) {
		row := &s.table.Rows[i]
		filled := row.Filled()
		id := row.Cell(idColumn).Text
		if len(filled) > 1 && id != "" && !strings.HasSuffix(row.Cells[filled[0]].Text, ":") || ids.IsArtFile(id) {
			rows = append(rows, row)
		}
	}
	if len(rows) > 1 || len(rows) == 1 && ids.LooksLikeID(rows[0].Cell(idColumn).Text) {
		d := Diagnostic{Pos: rows[0].Pos, Severity: diag.Note, Message: diag.Count(len(rows), "row") + " above the header"}
		d.Hintf("if they are props, move the header above them")
		f.refusals = append(f.refusals, refusal{d, len(rows)})
	}
}

// reportRefusals says what a file has that was not read. In a file that gave props, each is only a note.
// If the whole order has none, each is an error.
func (r *reader) reportRefusals(f *orderFile, gaveProps bool) {
	switch {
	case gaveProps || f.failed || f.refusals != nil:
	case f.sections == nil:
		d := r.diags.Addf(diag.Note, Pos{File: f.Name}, "no order here: the file has no table or checklist of props")
		if len(r.props) == 0 {
			d.Severity = diag.Error
		}
		r.skippedFiles++
	default:
		r.reportEmpty(f.sections[0])
	}
	for _, refused := range f.refusals {
		d := refused.Diagnostic
		switch {
		case gaveProps || f.failed:
			d.Severity = diag.Note
			d.Message = "skipped: " + d.Message
		case len(r.props) == 0:
			d.Severity = diag.Error
		}
		r.skippedRows += refused.rows
		r.diags = append(r.diags, d)
	}
}

// reportEmpty reports a file that has a list, and yet gives no props. A header with nothing under it may be waiting for them.
func (r *reader) reportEmpty(s *section) {
	d := r.diags.Warnf(s.pos(), "this file gives no props")
	switch header := s.headers()[s.column(idField)]; {
	case !slices.ContainsFunc(s.rows(), func(row table.Row) bool { return len(s.filled(&row)) > 0 }):
		d.Hintf("list them under this header")
		return
	case len(s.values(s.column(idField))) == 0:
		d.Message += fmt.Sprintf(": its column %q is empty", header.Text)
		d.Hintf("if the ids are in another column, name that with --id-column or under order.columns in propmaster.yaml")
	default:
		d.Message += ": all its rows are skipped"
		d.Hintf("propmaster order check says why")
	}
	if len(r.props) == 0 {
		d.Severity = diag.Error
	}
}

// skip reports some rows that are not read, and counts them for [Order.Skipped].
func (r *reader) skip(rows int, severity Severity, at Pos, format string, args ...any) *Diagnostic {
	r.skippedRows += rows
	return r.diags.Addf(severity, at, format, args...)
}

// Skipped returns one note that counts the rows and files that were not read as props, or nil if there are none.
// It is for callers that do not show all of [Read]'s notes.
func (o *Order) Skipped() (notes Diagnostics) {
	if o.source == nil {
		return nil
	}
	var parts []string
	if n := o.source.skippedRows; n > 0 {
		parts = append(parts, diag.Count(n, "row"))
	}
	if n := o.source.skippedFiles; n > 0 {
		parts = append(parts, diag.Count(n, "file")+" with no props")
	}
	if parts != nil {
		notes.Addf(diag.Note, Pos{}, "skipped %s", strings.Join(parts, " and ")).Hintf("propmaster order check says which, and why")
	}
	return notes
}
