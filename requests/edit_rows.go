package requests

import (
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/ids"
)

// run is neighbouring props of a row that change alike, and so can go on sharing a row.
type run struct {
	names []string
	props []*Prop
	group string
	cells map[string]string
	// revived says that the props were struck out, and are wanted again.
	revived, fresh bool
}

// rowEdits turns the drafts of a section into versions of its rows.
func (e *editor) rowEdits(s *section) []table.Edit {
	changes := e.tables[s]
	if changes == nil {
		return nil
	}
	byRow := map[int][]*Prop{}
	for _, p := range e.propsOf(s) {
		byRow[p.origin.row] = append(byRow[p.origin.row], p)
	}
	sums := amounts{editor: e, section: s, cells: map[splitColumn][]Pos{}}
	defer sums.report()
	w := rowWriter{section: s, sectionEdit: changes, columns: maps.Clone(s.columns), pathIDs: e.source.PathIDs}
	var edits []table.Edit
	if header := w.addColumns(); len(header.Cells) > 0 {
		edits = append(edits, table.Edit{Table: s.table, Row: s.header, Becomes: []table.Version{header}, AddsColumns: true})
	}
	for i := s.header + 1; i < s.end; i++ {
		runs := e.runs(byRow[i])
		for _, d := range changes.added[i] {
			runs = append(runs, run{names: []string{d.origin.name}, group: d.Group, cells: d.cells, fresh: true})
		}
		if edit, changed := w.row(i, runs, byRow[i]); changed {
			if len(runs) > 1 {
				sums.split(edit, runs)
				s.keepOutOfNeighbours(edit)
			}
			edits = append(edits, edit)
		}
	}
	return edits
}

func (e *editor) propsOf(s *section) []*Prop {
	if e.bySection == nil {
		e.bySection = map[*section][]*Prop{}
		for _, p := range e.Props {
			e.bySection[p.origin.section] = append(e.bySection[p.origin.section], p)
		}
	}
	return e.bySection[s]
}

func (e *editor) runs(props []*Prop) []run {
	var runs []run
	for _, p := range props {
		next := run{names: []string{p.origin.name}, group: p.Group}
		if d := e.drafts[Fold(p.ID)]; d != nil && d.moves {
			continue
		} else if d != nil {
			next = run{names: []string{d.origin.name}, group: d.Group, cells: d.cells, revived: !d.Cut && p.origin.cell(idField).Struck}
		}
		next.props = []*Prop{p}
		if last := len(runs) - 1; last >= 0 && maps.Equal(runs[last].cells, next.cells) && runs[last].revived == next.revived {
			runs[last].names = append(runs[last].names, next.names...)
			runs[last].props = append(runs[last].props, p)
		} else {
			runs = append(runs, next)
		}
	}
	return runs
}

// rowWriter goes down a section, minding the group that an empty cell would take from above.
type rowWriter struct {
	*section
	*sectionEdit
	columns map[string]int
	carried string
	pathIDs bool
}

func (w *rowWriter) addColumns() table.Version {
	header := table.Version{Cells: map[int]string{}}
	next := len(w.headers())
	for _, row := range w.rows() {
		if w.table.Kind == table.Grid {
			next = max(next, len(row.Cells))
		}
	}
	for i, name := range w.newColumns {
		w.columns[name] = next + i
		header.Cells[next+i] = name
	}
	return header
}

func (w *rowWriter) row(i int, runs []run, props []*Prop) (edit table.Edit, changed bool) {
	edit = table.Edit{Table: w.table, Row: i}
	row := &w.table.Rows[i]
	if len(props) == 0 && len(w.filled(row)) == 0 {
		return edit, false
	} else if len(props) == 0 {
		runs = []run{{}}
	}
	var names, facings []string
	for _, p := range props {
		facings = p.origin.facings
		names = append(names, p.origin.name)
	}
	for _, r := range runs {
		v := w.version(row, r)
		if r.revived || !slices.Equal(r.names, names) {
			v.Cells[w.columns[idField]] = ids.Join(withoutFacings(r.names, facings, w.pathIDs))
			if !r.fresh {
				v.Cells[w.columns[idField]] += w.glosses[i]
			}
		}
		edit.Becomes = append(edit.Becomes, v)
		changed = changed || len(v.Cells) > 0
	}
	return edit, changed || len(runs) != 1
}

func (w *rowWriter) version(row *table.Row, r run) table.Version {
	v := table.Version{Cells: map[int]string{}, Fresh: r.fresh, Unstruck: r.revived}
	for _, name := range w.newColumns {
		if w.table.Kind != table.Records && w.table.Sheet == "" {
			v.Cells[w.columns[name]] = ""
		}
	}
	for name, text := range r.cells {
		v.Cells[w.columns[name]] = text
		if name == sizeField && w.width >= 0 {
			v.Cells[w.width], v.Cells[w.columns[name]], _ = strings.Cut(text, "x")
		}
	}
	if column := w.columns[groupField]; w.regrouped && w.table.Kind != table.Records {
		switch text := v.Cells[column]; {
		case text != "":
			w.carried = text
		case !isBlank(row.Cell(column).Text):
			w.carried = row.Cell(column).Text
		case w.carried != "" && r.group != "" && Fold(w.carried) != Fold(r.group):
			v.Cells[column] = r.group
			w.carried = r.group
		}
	}
	return v
}

// appendix writes a heading and a table for each new group of a Markdown file.
func (e *editor) appendix(f *table.File) string {
	var groups, parts []string
	byGroup := map[string][]*draft{}
	for _, d := range e.appendices[f] {
		byGroup[d.Group] = append(byGroup[d.Group], d)
		if len(byGroup[d.Group]) == 1 {
			groups = append(groups, d.Group)
		}
	}
	for _, group := range groups {
		title := group
		if h := readHeading(group); h.group != group || h.unwanted {
			title = "More props"
		}
		parts = append(parts, "## "+table.EscapeMarkdown(title)+"\n\n"+table.MarkdownTable(newTable(byGroup[group], title != group)))
	}
	return strings.Join(parts, "\n")
}

func newTable(drafts []*draft, withGroup bool) [][]string {
	rows := [][]string{{idField}}
	for _, f := range fields {
		given := slices.ContainsFunc(drafts, func(d *draft) bool { return d.cells[f.name] != "" })
		if f.name == "Description" || given && (withGroup || f.name != groupField) {
			rows[0] = append(rows[0], f.name)
		}
	}
	for _, d := range drafts {
		row := []string{d.origin.name}
		for _, name := range rows[0][1:] {
			row = append(row, d.cells[name])
		}
		rows = append(rows, row)
	}
	return rows
}
