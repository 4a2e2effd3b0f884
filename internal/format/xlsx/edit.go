package xlsx

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/propmaster/propmaster/internal/format/xlsx/formula"
)

// RowEdit puts one or more versions of a row in its place.
type RowEdit struct {
	Sheet   string
	Row     int
	Becomes []Version
	// AddsColumns says that the row is a header, and that its changed cells start new columns.
	AddsColumns bool
}

// Version is a copy of a row with some cells changed.
type Version struct {
	// Cells holds the new text by column.
	Cells map[int]string
	// Fresh keeps only the row's styles and formulas. Fresh versions come after the others.
	Fresh bool
}

// Edited is a workbook after an edit.
type Edited struct {
	Data []byte
	// Uncalculated names the formulas, as Sheet!B7, that had a result and now have none.
	// They get one when a spreadsheet program next saves the workbook.
	Uncalculated []string
}

type editor struct {
	*Book
	// grids holds the sheets that are edited or may refer to one that is, by their name in lower case.
	grids map[string]*grid
	// parts holds all that are open as a tree, and files those that change in another way. A nil file is left out.
	parts []*part
	files map[string][]byte
	// charts are among the parts.
	charts []*part
	dirty  dirtyCells
}

// Edit returns the workbook after some edits, with at most one to a row. Whatever belongs to a row or refers to it
// follows the row, and no formula keeps a stale result. The Book must not be used afterwards.
func (b *Book) Edit(edits []RowEdit) (*Edited, error) {
	e := &editor{Book: b, grids: map[string]*grid{}, parts: []*part{b.main}, files: map[string][]byte{}, dirty: dirtyCells{}}
	edits = slices.SortedFunc(slices.Values(edits), func(a, b RowEdit) int { return cmp.Compare(a.Row, b.Row) })
	bySheet := map[string][]RowEdit{}
	for _, edit := range edits {
		bySheet[edit.Sheet] = append(bySheet[edit.Sheet], edit)
	}
	// The names are read now, as they are before the edit, to check the calculation of formulas against their saved results.
	if _, err := b.readNames(); err != nil {
		return nil, err
	}
	if err := e.openGrids(bySheet); err != nil {
		return nil, err
	}
	for _, sheet := range b.Sheets {
		if g := e.grid(sheet); g != nil {
			if err := e.editGrid(g, bySheet[sheet.Name]); err != nil {
				return nil, err
			}
		}
	}
	for _, sheet := range b.Sheets {
		if err := e.moveAttachments(sheet, bySheet[sheet.Name]); err != nil {
			return nil, err
		}
	}
	if err := e.moveInWorkbook(); err != nil {
		return nil, err
	}
	return e.recalculate()
}

func (e *editor) grid(sheet *Sheet) *grid { return e.grids[strings.ToLower(sheet.Name)] }

func (e *editor) openGrids(edits map[string][]RowEdit) error {
	for _, sheet := range e.Sheets {
		layout, err := e.Cells(sheet, func(*Cell) error { return nil })
		if err != nil {
			return err
		}
		if !layout.refers && edits[sheet.Name] == nil {
			continue
		}
		g, err := e.openGrid(sheet)
		if err != nil {
			return err
		}
		for _, edit := range edits[sheet.Name] {
			if len(edit.Becomes) == 0 {
				return errors.New("a row of a workbook cannot be deleted here: delete it there")
			}
			if len(edit.Becomes) > 1 {
				g.moves.add(edit.Row, len(edit.Becomes)-1, len(slices.DeleteFunc(slices.Clone(edit.Becomes), Version.isFresh))-1)
			}
			g.changed = true
		}
		e.grids[strings.ToLower(sheet.Name)] = g
		e.parts = append(e.parts, g.part)
	}
	return nil
}

func (v Version) isFresh() bool { return v.Fresh }

func (e *editor) editGrid(g *grid, edits []RowEdit) error {
	if err := g.checkFormulas(edits); err != nil {
		return err
	}
	for _, edit := range edits {
		g.row(edit.Row)
	}
	covered := e.editMerged(g, edits)
	e.moveRows(g)
	for _, edit := range edits {
		for i, v := range edit.Becomes {
			y := g.moves.first(edit.Row) + i
			if y >= formula.Rows {
				return fmt.Errorf("the sheet %q has no room for another row", g.sheet.Name)
			}
			e.editRow(g, y, v, func(x int) bool { return covered[[2]int{x, edit.Row}] })
			if i > 0 {
				e.dirty.add(g.sheet.Name, anyColumn, y)
			}
		}
	}
	e.moveInSheet(g)
	return nil
}

// checkFormulas refuses to write over a formula, or over a cell that a formula fills.
func (g *grid) checkFormulas(edits []RowEdit) error {
	var arrays []Area
	g.eachFormula(func(_, _ int, _, f *etree.Element) {
		if a, ok := parseArea(f.SelectAttrValue("ref", "")); ok && a.Top < a.Bottom {
			arrays = append(arrays, a)
		}
	})
	for _, edit := range edits {
		for _, v := range edit.Becomes {
			for _, x := range slices.Sorted(maps.Keys(v.Cells)) {
				inArray := slices.ContainsFunc(arrays, func(a Area) bool { return a.Contains(x, edit.Row) })
				if inArray || !v.Fresh && g.formulaAt(x, edit.Row) != "" {
					return fmt.Errorf("%s!%s holds a formula, which would be lost: change it there", g.sheet.Name, CellName(x, edit.Row))
				}
			}
		}
	}
	return nil
}

// moveRows puts each row in its new place, with its copies under it, and rewrites the formulas in all of them.
func (e *editor) moveRows(g *grid) {
	filledDown := map[[2]int]bool{}
	if len(g.moves) > 0 {
		g.eachFormula(func(x, y int, _, f *etree.Element) {
			if below := g.formulaAt(x, y+1); below != "" && below == formula.Copied(f.Text(), 0, 1) {
				filledDown[[2]int{x, y}] = true
				filledDown[[2]int{x, y + 1}] = true
			}
		})
	}
	moved := make(map[int]*row, len(g.rows))
	for y, old := range g.rows {
		// The old row goes last, so that its copies are made before it changes.
		for n := g.moves.at(y).count; n >= 0; n-- {
			r := old
			if n > 0 {
				r = old.copy()
			}
			for x, cell := range r.cells {
				e.moveFormula(g, cell, site{place{g.sheet.Name, x, y}, n, filledDown[[2]int{x, y}]})
			}
			// Empty rows may be styled down to the sheet's edge, and fall off it.
			if to := g.moves.first(y) + n; to < formula.Rows {
				moved[to] = r
			}
		}
	}
	g.rows = moved
}

func (e *editor) moveFormula(g *grid, cell *etree.Element, at site) {
	f := cell.SelectElement("f")
	if f == nil {
		return
	}
	g.setText(f, e.follow(f.Text(), at))
	// An array formula names the cells that it fills.
	filled, isArray := parseArea(f.SelectAttrValue("ref", ""))
	switch {
	case !isArray:
	case filled.Top == filled.Bottom:
		filled.Top = g.moves.first(filled.Top) + at.copy
		filled.Bottom = filled.Top
		g.setAttr(f, "ref", filled.String())
	case at.copy == 0:
		g.setAttr(f, "ref", g.moves.cover(filled.String()))
	default:
		clearCell(cell)
	}
}

// editRow writes a version's cells, but none that stays part of a merged range.
func (e *editor) editRow(g *grid, y int, v Version, isCovered func(column int) bool) {
	r := g.rows[y]
	g.sample(0) // before any cell is cleared
	if v.Fresh {
		r.RemoveAttr("hidden")
		for _, cell := range r.cells {
			if cell.SelectElement("f") == nil {
				clearCell(cell)
			}
		}
	}
	for x, text := range v.Cells {
		if isCovered(x) {
			if y != g.moves.first(r.was) {
				clearCell(g.cell(r, x))
			}
			continue
		}
		e.write(g, g.cell(r, x), x, text)
		e.dirty.add(g.sheet.Name, x, y)
	}
}

// ReplaceText returns the workbook with one sheet holding only some texts, down its first column.
// It is for a sheet of our own, to which nothing refers. The Book must not be used afterwards.
func (b *Book) ReplaceText(sheet *Sheet, texts []string) ([]byte, error) {
	g, err := b.openGrid(sheet)
	if err != nil {
		return nil, err
	}
	clear(g.rows)
	for y, text := range texts {
		setText(g.cell(g.row(y), 0), text)
	}
	g.flush()
	g.changed = true
	return b.save([]*part{g.part}, nil)
}
