package xlsx

import (
	"maps"
	"slices"
	"strconv"

	"github.com/beevik/etree"

	"github.com/propmaster/propmaster/internal/format/xlsx/formula"
)

// grid is a sheet that is open for editing. Its rows and cells are taken out of the tree, and flush puts them back.
type grid struct {
	*part
	sheet *Sheet
	data  *etree.Element
	rows  map[int]*row
	// moves is empty if the sheet gets no new rows.
	moves moves
	// samples holds, for each column, the style of its numbers. It is nil until a cell is written.
	samples map[int]int
}

type row struct {
	*etree.Element
	cells map[int]*etree.Element
	// was is the row that this one was before the edit, or is a copy of.
	was int
}

func (b *Book) openGrid(sheet *Sheet) (*grid, error) {
	p, err := b.parse(sheet.file, maxEditedElements)
	if err != nil {
		return nil, err
	}
	g := &grid{part: p, sheet: sheet, data: p.SelectElement("sheetData"), rows: map[int]*row{}}
	if g.data == nil {
		g.data = newElement(p.Element, "sheetData") // a sheet that holds only a chart
	}
	y := -1
	for _, e := range g.data.SelectElements("row") {
		y = number([]byte(e.SelectAttrValue("r", "")), y+2) - 1
		if g.rows[y] != nil {
			return nil, errDamaged
		}
		g.rows[y] = newRow(e, y)
	}
	removeChildren(g.data)
	g.unshareFormulas()
	return g, nil
}

func newRow(e *etree.Element, was int) *row {
	r := &row{e, map[int]*etree.Element{}, was}
	x := -1
	for _, cell := range e.SelectElements("c") {
		x++
		if at, ok := formula.ParsePoint(cell.SelectAttrValue("r", "")); ok {
			x = at.Column
		}
		r.cells[x] = cell
	}
	removeChildren(e)
	return r
}

func (r *row) copy() *row {
	c := &row{r.Copy(), make(map[int]*etree.Element, len(r.cells)), r.was}
	for x, cell := range r.cells {
		c.cells[x] = cell.Copy()
	}
	return c
}

// row returns a row, and makes it if the file has none there.
func (g *grid) row(y int) *row {
	if g.rows[y] == nil {
		g.rows[y] = newRow(newElement(g.data, "row"), y)
	}
	return g.rows[y]
}

// cell returns a cell of a row, and makes it, in the style of its row or column, if the file has none there.
func (g *grid) cell(r *row, x int) *etree.Element {
	if r.cells[x] != nil {
		return r.cells[x]
	}
	cell := newElement(g.data, "c")
	r.cells[x] = cell
	style := 0
	if columns := g.SelectElement("cols"); columns != nil {
		for _, column := range columns.ChildElements() {
			if intAttr(column, "min") <= x+1 && x+1 <= intAttr(column, "max") {
				style = intAttr(column, "style")
			}
		}
	}
	if isTrue(r.SelectAttrValue("customFormat", "")) {
		style = intAttr(r.Element, "s")
	}
	if style != 0 {
		cell.CreateAttr("s", strconv.Itoa(style))
	}
	return cell
}

// formulaAt returns the formula of a cell, or "".
func (g *grid) formulaAt(x, y int) string {
	if r := g.rows[y]; r != nil && r.cells[x] != nil {
		if f := r.cells[x].SelectElement("f"); f != nil {
			return f.Text()
		}
	}
	return ""
}

// eachFormula visits the cells that have a formula, from the top left.
func (g *grid) eachFormula(visit func(x, y int, cell, f *etree.Element)) {
	for _, y := range slices.Sorted(maps.Keys(g.rows)) {
		cells := g.rows[y].cells
		for _, x := range slices.Sorted(maps.Keys(cells)) {
			if f := cells[x].SelectElement("f"); f != nil {
				visit(x, y, cells[x], f)
			}
		}
	}
}

// unshareFormulas writes each formula out in full. Excel stores a run of copied formulas once, which a new row would break.
func (g *grid) unshareFormulas() {
	shared := sharedFormulas{}
	g.eachFormula(func(x, y int, _, f *etree.Element) {
		if f.SelectAttrValue("t", "") != "shared" {
			return
		}
		f.SetText(shared.text(f.SelectAttrValue("si", ""), f.Text(), x, y))
		for _, key := range []string{"t", "si", "ref"} {
			f.RemoveAttr(key)
		}
	})
}

// sharedFormulas holds the first cell of each run of copied formulas, by the run's id.
type sharedFormulas map[string]Cell

// text returns the formula of a cell, which has only the id if it is not the first of its run.
func (s sharedFormulas) text(id, own string, x, y int) string {
	if own != "" {
		s[id] = Cell{Column: x, Row: y, Formula: own}
		return own
	}
	return formula.Copied(s[id].Formula, x-s[id].Column, y-s[id].Row)
}

// flush puts the rows back into the tree, each cell with its place, and states the sheet's true size.
func (g *grid) flush() {
	removeChildren(g.data)
	used := Area{Left: formula.Columns, Top: formula.Rows}
	for _, y := range slices.Sorted(maps.Keys(g.rows)) {
		r := g.rows[y]
		removeChildren(r.Element)
		r.CreateAttr("r", strconv.Itoa(y+1))
		r.RemoveAttr("spans") // only a hint, which a new column would make wrong
		for _, x := range slices.Sorted(maps.Keys(r.cells)) {
			r.cells[x].CreateAttr("r", CellName(x, y))
			r.AddChild(r.cells[x])
			used = Area{min(used.Left, x), min(used.Top, y), max(used.Right, x), y}
		}
		g.data.AddChild(r.Element)
	}
	if size := g.SelectElement("dimension"); size != nil && used.Top <= used.Bottom {
		size.CreateAttr("ref", used.String())
	}
}
