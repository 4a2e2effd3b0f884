package table

import (
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/xlsx"
)

func rewriteWorkbook(f *File, edits []Edit, diags *diag.List) ([]byte, error) {
	if len(edits) == 0 {
		return f.data, nil
	}
	book, err := xlsx.Open(f.data)
	if err != nil {
		return nil, err
	}
	rows := make([]xlsx.RowEdit, len(edits))
	for i, e := range edits {
		rows[i] = xlsx.RowEdit{Sheet: e.Table.Sheet, Row: e.Row, AddsColumns: e.AddsColumns}
		for _, v := range e.Becomes {
			changed := map[int]string{}
			for column, text := range v.Cells {
				if v.Fresh || text != e.Table.Rows[e.Row].Cell(column).Text {
					changed[column] = text
				}
			}
			rows[i].Becomes = append(rows[i].Becomes, xlsx.Version{Cells: changed, Fresh: v.Fresh})
		}
	}
	edited, err := book.Edit(rows)
	if err != nil {
		return nil, err
	}
	if cells := edited.Uncalculated; cells != nil {
		diags.Warnf(diag.Pos{File: f.Name}, "%s that the edit affects could not be calculated, and now show no result: %s", diag.Count(len(cells), "formula"), diag.Some(cells)).
			Hintf("open the workbook in a spreadsheet program and save it")
	}
	return edited.Data, nil
}

// Summed returns a function that tells whether some formula adds a cell of a table to the cells above or below it.
// Only a workbook has formulas.
func (f *File) Summed(t *Table) (func(column, row int) bool, error) {
	var sums []xlsx.Area
	if t.Sheet != "" {
		book, err := xlsx.Open(f.data)
		if err == nil {
			sums, err = book.Sums(book.Sheet(t.Sheet))
		}
		if err != nil {
			return nil, err
		}
	}
	return func(column, row int) bool {
		return slices.ContainsFunc(sums, func(a xlsx.Area) bool { return a.Contains(column, row) })
	}, nil
}
