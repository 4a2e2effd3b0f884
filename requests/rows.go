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
}

// rowReader reads a section from the top, carrying a group down from the row that names it.
type rowReader struct {
	*reader
	*section
	under []*heading
	// banner is the latest row that was a title.
	banner *heading
	group  string
	// strict leaves out checklist items that are written as words, since the file has a better list.
	strict bool
}

// isSure reports whether the section can be nothing but an order.
func (s *section) isSure() bool {
	if s.table.Kind != table.Checklist {
		return !s.weak
	}
	return slices.ContainsFunc(s.rows(), func(row table.Row) bool { return ids.LooksLikeID(idText(row.Cell(0))) })
}

func idText(cell table.Cell) string { return cmp.Or(cell.Marked, cell.Text) }

func (r *reader) section(s *section, strict bool) {
	rows := rowReader{reader: r, section: s, strict: strict}
	for _, h := range s.table.Headings {
		rows.under = append(rows.under, r.heading(h))
	}
	// A title over the header gives a size and a count. It names the group only where there are several.
	if title := s.title(s.header); title != nil {
		h := r.heading(&table.Heading{Text: title.Text, Pos: title.Pos})
		if s.end == len(s.table.Rows) && (len(r.sections) == 1 || r.sections[len(r.sections)-2].table != s.table) {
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
	for i := s.header + 1; i < s.end && !r.full(); i++ {
		rows.row(i)
	}
}

var totalRow = lazy.Regexp(`(?i)^(?:grand |sub-?)?totals?\b:?(?:\s*\d.*)?$`)

func (r *rowReader) row(i int) {
	row := &r.table.Rows[i]
	cell := row.Cell(r.column(idField))
	filled := row.Filled()
	switch {
	case len(filled) == 0:
	case totalRow().MatchString(row.Cells[filled[0]].Text):
		r.diags.Addf(diag.Note, row.Pos, "skipped a row of totals")
	case len(filled) == 1 && r.isBanner(row, filled[0]):
		title := row.Cells[filled[0]]
		r.banner = r.heading(&table.Heading{Text: title.Text, Pos: title.Pos})
		r.group = ""
	case r.banner != nil && r.banner.unwanted:
		r.diags.Addf(diag.Note, row.Pos, "skipped: this row stands under %q", r.banner.group)
	case isBlank(cell.Text) || cell.Merged:
		r.carryGroup(row)
		// A sheet's spare rows often hold only a number or an empty checkbox.
		if slices.ContainsFunc(filled, func(c int) bool {
			return strings.Trim(strings.ToLower(row.Cells[c].Text), "0123456789.") != "" && row.Cells[c].Text != "FALSE"
		}) {
			r.diags.Warnf(cell.Pos, "skipped a row with no id under %q", r.headers()[r.column(idField)].Text)
		}
	case r.table.Kind == table.Checklist && !r.isItem(cell):
		r.diags.Addf(diag.Note, cell.Pos, "skipped %q: it reads as a task, not a prop", cell.Text).Hintf("to order it, put its id in backticks")
	default:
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
		return row.Cells[column].Bold && len(r.names) > 0 && !ids.LooksLikeID(idText(row.Cells[column]))
	}
	own := fieldNamed(r.headers()[min(column, len(r.headers())-1)].Text) == nil
	_, err := number(row.Cells[column].Text)
	return column == r.column(groupField) || column == 0 && own && err != nil && column != r.column(doneField) && column != r.column(statusField)
}

// isItem tells a checklist's props from its other tasks.
func (r *rowReader) isItem(cell table.Cell) bool {
	const longestName = 4
	text := idText(cell)
	if first, _, isCode := strings.Cut(text, "`"); isCode {
		// "Ask about `oak`" is a task; "Ladder `ladder.png`" is a prop.
		return first == "" || strings.Contains(strings.ToLower(text), ".png")
	}
	words := len(strings.Fields(text))
	return ids.LooksLikeID(text) || words == 1 || !r.strict && words <= longestName
}

func (r *rowReader) carryGroup(row *table.Row) {
	if text := row.Cell(r.column(groupField)).Text; !isBlank(text) || r.table.Kind == table.Records {
		r.group = text
	}
}

func (r *rowReader) rowProps(i int, cell table.Cell) {
	names, err := ids.Read(idText(cell))
	if err != nil {
		r.badID(cell, err)
		return
	}
	under := r.under
	if r.banner != nil {
		under = append(slices.Clip(under), r.banner)
	}
	shared := r.shared(&r.table.Rows[i], under)
	if cell.Struck && shared.Status != Cut {
		shared.Status = Cut
		shared.Cut = true
	}
	facings := r.facingsOf(&r.table.Rows[i], shared.Group)
	for _, name := range names {
		p := shared
		p.ID, err = ids.ID(name, r.PathIDs)
		if err != nil {
			r.badID(cell, err)
		} else if !r.full() {
			p.Pos = cell.Pos
			p.origin = origin{r.section, i, name, facings}
			r.addFacings(p, under)
		}
	}
}

func (r *rowReader) badID(cell table.Cell, err error) {
	switch {
	case errors.Is(err, ids.ErrTemplate):
		r.diags.Warnf(cell.Pos, "skipped %q: %v", cell.Text, err).Hintf("list the choices in braces, as in wall_{stone,wood}")
	case errors.Is(err, ids.ErrNotArt):
		r.diags.Addf(diag.Note, cell.Pos, "skipped %q: %v", cell.Text, err)
	default:
		r.diags.Errorf(cell.Pos, "%v", err)
	}
}

var sizeRemark = lazy.Regexp(`(?i)\(\s*(\d+\s*[x×]\s*\d+\s*(?:px|tiles?)?)\s*[),]`)

// shared reads what the props of a row have in common.
func (r *rowReader) shared(row *table.Row, under []*heading) Prop {
	p := Prop{Group: strings.TrimSuffix(path.Base(r.section.file.Name), path.Ext(r.section.file.Name))}
	for _, h := range under {
		p.Group = cmp.Or(h.group, p.Group)
		p.Size = cmp.Or(h.size, p.Size)
		p.Footprint = cmp.Or(h.footprint, p.Footprint)
	}
	p.Group = cmp.Or(r.group, p.Group)
	how := reading{&r.Options, r.unit, r.dates}
	for _, name := range r.names {
		cell := row.Cell(r.column(name))
		if name == sizeField && r.width >= 0 && cell.Text != "" {
			cell.Text = row.Cell(r.width).Text + "x" + cell.Text
		}
		if _, tiles, _ := parseSize(cell.Text, maxFootprint); name == sizeField && tiles && r.column("Footprint") < 0 {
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
	filled := row.Filled()
	if last := filled[len(filled)-1]; last >= len(r.headers()) && r.table.Sheet == "" {
		d := r.diags.Warnf(row.Cells[last].Pos, "the row has more cells than the header, so %q is not read", row.Cells[last].Text)
		d.Hintf("put quotes around text that holds the delimiter")
		if r.table.Kind == table.Markdown {
			d.Hintf(`write a | inside a cell as \|`)
		}
	}
}
