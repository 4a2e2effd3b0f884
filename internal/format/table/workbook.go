package table

import (
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/xlsx"
)

func readWorkbook(f *File, diags *diag.List) {
	book, err := xlsx.Open(f.data)
	if err == nil {
		f.Tables, err = ReadSheets(book, f.Name, book.Sheets...)
	}
	if err != nil {
		diags.Errorf(diag.Pos{File: f.Name}, "%v", err)
	}
}

// ReadSheets reads some sheets of an open workbook. Row i of a table is the sheet's row i+1.
func ReadSheets(book *xlsx.Book, file string, sheets ...*xlsx.Sheet) ([]*Table, error) {
	// All sheets are measured before any is read, so that a workbook over a limit costs little memory.
	var size tableSize
	extents := make([]*extent, len(sheets))
	for i, sheet := range sheets {
		var err error
		extents[i], err = measure(book, sheet, &size)
		if err != nil {
			return nil, err
		}
	}
	tables := make([]*Table, len(sheets))
	for i, sheet := range sheets {
		title := &Heading{sheet.Name, CellPos(file, sheet.Name, 0, 0)}
		tables[i] = &Table{Kind: Grid, Sheet: sheet.Name, Hidden: sheet.Hidden, Headings: []*Heading{title}}
		if err := tables[i].readCells(book, sheet, extents[i], file); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// extent is how far a sheet's content reaches. Formatting alone may run on to the sheet's edges, and does not count.
type extent struct {
	// widths holds the width of each row, and filled counts the cells with content.
	widths []int
	filled int
	merged []xlsx.Area
	// targets has one for each of links.
	links   []xlsx.Area
	targets []string
}

func hasContent(c *xlsx.Cell) bool { return c.Value != "" || c.HasFormula }

func measure(book *xlsx.Book, sheet *xlsx.Sheet, size *tableSize) (*extent, error) {
	e := &extent{}
	layout, err := book.Cells(sheet, func(c *xlsx.Cell) error {
		if !hasContent(c) {
			return nil
		}
		if more := c.Row + 1 - len(e.widths); more > 0 {
			size.rows += more
			e.widths = append(e.widths, make([]int, more)...)
		}
		e.filled++
		size.filled++
		size.text += len(c.Value)
		size.cells += e.widen(c.Row, c.Column)
		return size.check()
	})
	if err != nil {
		return nil, err
	}
	e.links = layout.Links
	e.targets, err = book.LinkTargets(sheet, layout)
	if err != nil {
		return nil, err
	}
	const widestMerged = 256
	for _, a := range layout.Merged {
		if a.Top >= len(e.widths) || a.Left >= e.widths[a.Top] {
			continue // it has no text
		}
		a.Right = min(a.Right, widestMerged)
		a.Bottom = min(a.Bottom, len(e.widths)-1)
		size.merged += max(a.Right-a.Left+1, 1) * (a.Bottom - a.Top + 1)
		for y := a.Top; y <= a.Bottom; y++ {
			size.cells += e.widen(y, a.Right)
		}
		if err := size.check(); err != nil {
			return nil, err
		}
		e.merged = append(e.merged, a)
	}
	return e, nil
}

// widen makes a row reach a column, and returns how many cells that adds.
func (e *extent) widen(row, column int) int {
	more := max(column+1-e.widths[row], 0)
	e.widths[row] += more
	return more
}

func (t *Table) readCells(book *xlsx.Book, sheet *xlsx.Sheet, e *extent, file string) error {
	if e.filled == 0 {
		return nil
	}
	t.Rows = make([]Row, len(e.widths))
	for y, width := range e.widths {
		t.Rows[y] = Row{Pos: CellPos(file, t.Sheet, 0, y), Cells: make([]Cell, width)}
		for x := range width {
			t.Rows[y].Cells[x].Pos = CellPos(file, t.Sheet, x, y)
		}
	}
	left := e.filled
	_, err := book.Cells(sheet, func(c *xlsx.Cell) error {
		if !hasContent(c) {
			return nil
		}
		cell := &t.Rows[c.Row].Cells[c.Column]
		cell.StruckFont = book.Style(c).Struck
		cell.Text = Clean(book.Text(c))
		cell.Number = c.IsNumber()
		cell.Formula = c.HasFormula
		cell.NoResult = c.HasNoResult()
		cell.Link = Clean(c.FormulaLink())
		left--
		if left == 0 {
			return xlsx.ErrEnough
		}
		return nil
	})
	t.addLinks(e.links, e.targets)
	for _, a := range e.merged {
		t.spreadMerged(a)
	}
	return err
}

// spreadMerged gives every cell of a merged range the range's text.
func (t *Table) spreadMerged(a xlsx.Area) {
	text := t.Rows[a.Top].Cells[a.Left].Text
	for y := a.Top; y <= a.Bottom && text != ""; y++ {
		for x := a.Left; x <= a.Right; x++ {
			t.Rows[y].Cells[x].Text = text
			t.Rows[y].Cells[x].Merged = x != a.Left || y != a.Top
		}
	}
}

// CellPos is the place of a workbook's cell, counted from 0.
func CellPos(file, sheet string, column, row int) diag.Pos {
	return diag.Pos{File: file, Line: row + 1, Column: column + 1, Cell: sheet + "!" + xlsx.CellName(column, row)}
}
