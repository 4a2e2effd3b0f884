package workbook

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/format/xlsx"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

// maxValues bounds an import, which compares every column of every row.
const maxValues = 8_000_000

// row is one prop's line of a sheet that is being imported.
type row struct {
	id    string
	at    diag.Pos
	cells []cell
}

type cell struct {
	column, text string
	at           diag.Pos
}

func (r *row) cell(column string) (cell, bool) {
	i := slices.IndexFunc(r.cells, func(c cell) bool { return c.column == column })
	if i < 0 {
		return cell{}, false
	}
	return r.cells[i], true
}

// readExported reads a workbook of ours. The base is nil if the file is anything else.
func readExported(name string, data []byte, s *tracker.Status, ignoreDamage bool, diags *diag.List) ([]row, *base, error) {
	if !table.IsWorkbook(name) {
		return nil, nil, nil
	}
	book, err := xlsx.Open(data)
	if err != nil {
		return nil, nil, err
	}
	b, err := readBase(book)
	if _, newer := errors.AsType[newerError](err); err != nil && (newer || !ignoreDamage) {
		return nil, nil, err
	} else if b == nil {
		return nil, nil, nil
	}
	t, header, err := findProps(book, name)
	if err != nil {
		return nil, nil, err
	}
	columns := readHeader(&t.Rows[header], append(append(s.Order.Fields(), b.Columns...), reviewColumn), diags)
	if len(t.Rows)*len(columns) > maxValues {
		return nil, nil, errors.New("the sheet's rows times its columns are over the limit of 8,000,000")
	}
	return readRows(t.Rows[header+1:], columns, diags), b, nil
}

// findProps finds the sheet and its header's row, though the sheet was renamed or given a title.
func findProps(book *xlsx.Book, file string) (*table.Table, int, error) {
	const titleRows = 30
	sheets := book.Sheets
	if sheet := book.Sheet(propsSheet); sheet != nil {
		sheets = []*xlsx.Sheet{sheet}
	}
	tables, err := table.ReadSheets(book, file, sheets...)
	if err != nil {
		return nil, 0, err
	}
	for _, t := range tables {
		for y, r := range t.Rows[:min(len(t.Rows), titleRows)] {
			if !t.Hidden && slices.ContainsFunc(r.Cells, func(c table.Cell) bool { return strings.EqualFold(c.Text, idColumn) }) {
				return t, y, nil
			}
		}
	}
	return nil, 0, errors.New("the workbook has lost its Props sheet, or that its Prop column; undo that, or export a new one")
}

// readHeader names each column that is to be read, and leaves the others "".
func readHeader(header *table.Row, known []string, diags *diag.List) []string {
	columns := make([]string, len(header.Cells))
	spellings := map[string]string{}
	for _, name := range slices.Backward(known) {
		spellings[strings.ToLower(name)] = name
	}
	places := map[string]int{}
	for _, x := range header.Filled() {
		name := strings.Join(strings.Fields(header.Cells[x].Text), " ")
		key := strings.ToLower(name)
		name = cmp.Or(spellings[key], name)
		if first, again := places[key]; again {
			diags.Errorf(header.Cells[x].Pos, "a second column %q", name).Hintf("the first is %s; rename one", header.Cells[first].Pos.Cell)
		} else if !table.IsComputed(name) {
			columns[x] = name
			places[key] = x
		}
	}
	return columns
}

func readRows(lines []table.Row, columns []string, diags *diag.List) []row {
	var rows []row
	for _, line := range lines {
		if len(line.Cells) == 0 {
			continue
		}
		r := row{at: line.Pos}
		filled := false
		for x, name := range columns {
			c := line.Cell(x)
			if x >= len(line.Cells) {
				sheet, _, _ := strings.Cut(line.Pos.Cell, "!A")
				c.Pos = table.CellPos(line.Pos.File, sheet, x, line.Pos.Line-1)
			}
			if name == idColumn {
				r.id = c.Text
				r.at = c.Pos
			} else if name != "" {
				r.cells = append(r.cells, cell{name, textOf(name, c), c.Pos})
				filled = filled || c.Text != ""
			}
		}
		if r.id != "" {
			rows = append(rows, r)
		} else if filled {
			diags.Warnf(r.at, "skipped a row with no id under %q", idColumn)
		}
	}
	return rows
}

// textOf keeps the target of a link, in a column of free text.
func textOf(name string, c table.Cell) string {
	isFixed := slices.ContainsFunc(editable, func(known column) bool { return known.name == name })
	if isFixed && !slices.Contains([]string{"Description", "Notes", reviewColumn}, name) {
		return c.Text
	}
	return c.WithLink()
}

// rowsOf takes the rows of a sheet that has no base, which was read as an order. Only the cells that hold something count.
func rowsOf(sheet *requests.Order) []row {
	var rows []row
	for _, p := range sheet.Props {
		r := row{id: p.ID, at: p.Pos}
		for _, name := range sheet.Fields() {
			written, at := p.Cell(name)
			switch {
			case name == statusColumn && (written != "" || p.Status != ""):
				r.cells = append(r.cells, cell{name, cmp.Or(written, string(p.Status)), at})
			case written != "" && p.Value(name) != "" && strings.EqualFold(name, reviewColumn):
				r.cells = append(r.cells, cell{reviewColumn, written, at})
			case written != "" && p.Value(name) != "":
				r.cells = append(r.cells, cell{name, p.Value(name), at})
			}
		}
		rows = append(rows, r)
	}
	return rows
}
