package requests

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/internal/lazy"
)

// origin is the row that a prop was read from.
type origin struct {
	section *section
	row     int
	// name is the id as the row writes it, with any folder and extension.
	name string
	// facings are the suffixes that the row orders.
	facings []string
	// slashInName says that the id has a slash which is no folder's.
	slashInName bool
}

// rowReader reads a section from the top, carrying a group down from the row that names it.
type rowReader struct {
	*reader
	*section
	under []*heading
	// banner is the latest row that was a title.
	banner *heading
	group  string
}

func (r *reader) section(s *section) {
	rows := rowReader{reader: r, section: s}
	for _, h := range s.table.Headings {
		rows.under = append(rows.under, r.heading(h))
	}
	// A title over the header gives a size and a count. It names the group only where there are several.
	if title := s.title(s.header); title != nil && s.lent == nil && !r.endsWithProp(s.table, s.header-1) {
		h := r.heading(&table.Heading{Text: title.Text, Pos: title.Pos})
		if s.end == len(s.table.Rows) && !s.isBeside() && (len(r.sections) == 1 || r.sections[len(r.sections)-2].table != s.table) {
			h.group = ""
		}
		rows.under = append(rows.under, h)
	}
	for i, name := range s.names {
		if fieldNamed(name) == nil && name != doneField {
			s.names[i] = r.ownColumn(name)
			s.columns[s.names[i]] = s.columns[name]
		}
	}
	r.checkIDColumn(s)
	for _, i := range s.wordy {
		s.items[i] = true
	}
	for i := s.header + 1; i < s.end && !r.full(); i++ {
		rows.row(i)
	}
}

// endsWithProp reports whether the latest prop was read from some row, which is then no title of what follows.
func (r *reader) endsWithProp(t *table.Table, row int) bool {
	if len(r.props) == 0 {
		return false
	}
	last := r.props[len(r.props)-1].origin
	return last.section.table == t && last.row == row && !last.section.isBeside() && len(last.section.names) > 0 &&
		ids.LooksLikeID(last.name)
}

const calculateIt = "open the workbook in a spreadsheet program and save it"

var totalRow = lazy.Regexp(`(?i)^(?:grand |sub-?)?totals?\b:?(?:\s*\d.*)?$`)

func (r *rowReader) row(i int) {
	row := &r.table.Rows[i]
	cell := row.Cell(r.column(idField))
	filled := r.filled(row)
	switch {
	case cell.NoResult:
		r.skip(1, diag.Warning, cell.Pos, "skipped a row whose id is a formula with no saved result").Hintf(calculateIt)
	case len(filled) == 0:
	case r.table.Boxless && r.skipsItem(i):
		if r.mayBeProp(i) {
			r.skip(1, diag.Note, cell.Pos, "skipped a list item with no checkbox").Hintf("to order it, start it with [ ] and put its id in backticks")
		}
	case totalRow().MatchString(row.Cells[filled[0]].Text):
		r.skip(1, diag.Note, row.Pos, "skipped a row of totals")
	case len(filled) == 1 && r.isBanner(row, filled[0]):
		title := row.Cells[filled[0]]
		r.banner = r.heading(&table.Heading{Text: title.Text, Pos: title.Pos})
		r.group = ""
	case r.banner != nil && r.banner.unwanted:
		r.skip(1, diag.Note, row.Pos, "skipped: this row stands under %q", r.banner.group)
	case isBlank(cell.Text) || cell.Merged:
		r.carryGroup(row)
		// A sheet's spare rows often hold only a number or an empty checkbox.
		if slices.ContainsFunc(filled, func(c int) bool {
			return strings.Trim(strings.ToLower(row.Cells[c].Text), "0123456789.") != "" && row.Cells[c].Text != "FALSE"
		}) {
			r.skip(1, diag.Warning, cell.Pos, "skipped a row with no id under %q", r.headers()[r.column(idField)].Text)
		}
	case r.skipsItem(i):
		r.skip(1, diag.Note, cell.Pos, "skipped %q: it reads as a task, not a prop", cell.Text).Hintf("to order it, put its id in backticks")
	default:
		if r.table.Kind == table.Checklist && !ids.LooksLikeID(r.idText(i)) && taskStart().MatchString(cell.Text) {
			r.diags.Warnf(cell.Pos, "%q is read as a prop, but may be a task", cell.Text).
				Hintf("put the ids of props in backticks; a task beside them is then skipped")
		}
		r.carryGroup(row)
		r.rowProps(i, cell)
	}
}

// isBanner reports whether a row with one cell is a title between the props.
func (r *rowReader) isBanner(row *table.Row, column int) bool {
	id := r.column(idField)
	if r.table.Kind > table.Markdown {
		return false
	}
	if row.Cell(column+1).Merged && row.Cell(column+1).Pos.Line == row.Pos.Line && row.Cell(column+1).Text == row.Cells[column].Text {
		return true
	}
	if column == id {
		return row.Cells[column].Bold && len(r.names) > 0 && !ids.LooksLikeID(cmp.Or(row.Cells[column].Marked, row.Cells[column].Text))
	}
	own := fieldNamed(r.headers()[min(column, len(r.headers())-1)].Text) == nil
	_, err := number(row.Cells[column].Text)
	return column == r.column(groupField) || column == r.left && own && err != nil && column != r.column(doneField) && column != r.column(statusField)
}

func (r *rowReader) carryGroup(row *table.Row) {
	if text := row.Cell(r.column(groupField)).Text; !isBlank(text) || r.table.Kind == table.Records {
		r.group = text
	}
}

func (r *rowReader) rowProps(i int, cell table.Cell) {
	names, err := ids.Read(r.idText(i))
	if err != nil {
		r.badID(cell, err)
		return
	}
	if mayBeOneName(r.idText(i), names) {
		r.diags.Warnf(cell.Pos, "this cell is read as %d props: %s", len(names), diag.Some(names)).
			Hintf("if it is one, write it without commas and slashes; if it is a list, part it with semicolons")
	}
	under := r.under
	if r.banner != nil {
		under = append(slices.Clip(under), r.banner)
	}
	shared := r.shared(&r.table.Rows[i], under)
	shared.Description = cmp.Or(shared.Description, r.gloss(i))
	if cell.Struck && shared.Status != Cut {
		shared.Status = Cut
		shared.Cut = true
	}
	if cell.StruckFont && shared.Status == "" {
		r.diags.Warnf(cell.Pos, "%q is struck out, but its row has no status, so it is still ordered", cell.Text).Hintf("give it the status cut or done")
	}
	facings := r.facingsOf(&r.table.Rows[i], shared.Group)
	for _, name := range names {
		p := shared
		p.ID, err = r.idOf(name, i, r.PathIDs)
		if err != nil {
			r.badID(cell, err)
			continue
		}
		slash := r.slashIn(name, i)
		if slash == inDoubt && !r.PathIDs {
			r.diags.Warnf(cell.Pos, "%q is read as a path, so the prop is %q", name, p.ID).
				Hintf("if it is one name, write it with _ in place of /; if it is a path, end it in .png")
		}
		if !r.full() {
			p.Pos = cell.Pos
			p.origin = origin{r.section, i, name, facings, slash == inName && !r.PathIDs}
			r.addFacings(p, under)
		}
	}
}

func (r *rowReader) badID(cell table.Cell, err error) {
	switch {
	case errors.Is(err, ids.ErrTemplate):
		r.skip(1, diag.Warning, cell.Pos, "skipped %q: %v", cell.Text, err).Hintf("list the choices in braces, as in wall_{stone,wood}")
	case errors.Is(err, ids.ErrNotArt):
		r.skip(1, diag.Note, cell.Pos, "skipped %q: %v", cell.Text, err)
	default:
		r.diags.Errorf(cell.Pos, "%v", err)
	}
}

var sizeRemark = lazy.Regexp(`(?i)\(\s*(\d+\s*[x×]\s*\d+\s*(?:px|tiles?)?)\s*[),]`)

// shared reads what the props of a row have in common.
func (r *rowReader) shared(row *table.Row, under []*heading) Prop {
	p := Prop{Group: strings.TrimSuffix(path.Base(r.file.Name), path.Ext(r.file.Name))}
	for _, h := range under {
		p.Group = cmp.Or(h.group, p.Group)
		p.Size = cmp.Or(h.size, p.Size)
		p.Footprint = cmp.Or(h.footprint, p.Footprint)
	}
	p.Group = r.firstSpelling(cmp.Or(r.group, p.Group))
	for _, name := range r.names {
		if r.column(name) >= len(row.Cells) {
			break
		}
		cell := row.Cells[r.column(name)]
		if cell.Link != "" && keepsLinks(name) {
			cell.Text = cell.WithLink()
		}
		how := reading{&r.Options, r.units[name], r.dates}
		if fieldNamed(name) == nil && name != doneField {
			// The map is the row's own until its props are made, so it need not be copied for each column.
			if cell.Text != "" && p.Columns == nil {
				p.Columns = map[string]string{}
			}
			if cell.Text != "" {
				p.Columns[name] = cell.Text
			}
			continue
		}
		if key := cell.Pos.File + r.table.Sheet + name; cell.NoResult && !r.said[key] {
			r.said[key] = true
			r.diags.Warnf(cell.Pos, "the %s is a formula with no saved result, and is read as empty", strings.ToLower(name)).Hintf(calculateIt)
		}
		if name == sizeField && r.width >= 0 && cell.Text != "" {
			cell.Text = row.Cell(r.width).Text + "x" + cell.Text
		}
		if name == sizeField && r.column("Footprint") < 0 && isInTiles(cell.Text) {
			name = "Footprint"
		}
		if cell.Text != "" && name != groupField && name != doneField {
			r.set(&p, name, cell.Text, cell.Pos, how)
		}
	}
	if r.table.Kind == table.Checklist {
		if m := sizeRemark().FindStringSubmatch(p.Description); m != nil {
			h := readHeading(m[1])
			p.Size = cmp.Or(h.size, p.Size)
			p.Footprint = cmp.Or(h.footprint, p.Footprint)
		}
	}
	p.Status = cmp.Or(p.Status, r.ticked(row.Cell(r.column(doneField)).Text))
	p.Cut = p.Status == Cut
	r.checkWidth(row)
	return p
}

// ticked reads a Done column, in which anything but a "no", such as a date or initials, says that the prop is done.
func (o *Options) ticked(text string) State {
	if isBlank(text) {
		return ""
	}
	if state, ok := o.state(text); ok {
		return stated(state)
	}
	return Delivered
}

// checkWidth reports text that stands under no header: a stray delimiter has probably shifted the row.
func (r *rowReader) checkWidth(row *table.Row) {
	filled := r.filled(row)
	unheaded := r.lent != nil && r.table.Kind == table.Grid
	if last := filled[len(filled)-1]; last >= len(r.headers()) && r.table.Sheet == "" && !unheaded {
		d := r.diags.Warnf(row.Cells[last].Pos, "the row has more cells than the header, so %q is not read", row.Cells[last].Text)
		d.Hintf("put quotes around text that holds the delimiter")
		if r.table.Kind == table.Markdown {
			d.Hintf(`write a | inside a cell as \|`)
		}
	}
}
