package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/propmaster/propmaster/internal/format/xlsx/formula"
)

// dirtyCells holds the cells whose values have changed or may have: sorted rows, by sheet in lower case and by column.
type dirtyCells map[string]map[int][]int

// anyColumn stands for all the cells of a new row.
const anyColumn = -1

func (d dirtyCells) add(sheet string, column, row int) {
	sheet = strings.ToLower(sheet)
	if d[sheet] == nil {
		d[sheet] = map[int][]int{}
	}
	if i, found := slices.BinarySearch(d[sheet][column], row); !found {
		d[sheet][column] = slices.Insert(d[sheet][column], i, row)
	}
}

func (d dirtyCells) within(sheet string, a Area) bool {
	for column, rows := range d[strings.ToLower(sheet)] {
		i, _ := slices.BinarySearch(rows, a.Top)
		if i < len(rows) && rows[i] <= a.Bottom && (column == anyColumn || a.Contains(column, a.Top)) {
			return true
		}
	}
	return false
}

// inputs are the cells that a formula reads.
type inputs struct {
	refs []formula.Ref
	// unknown says that it may read others too.
	unknown bool
}

// Besides their arguments, these functions depend on other cells, or on where a cell is.
var roaming = []string{"INDIRECT", "OFFSET", "ROW", "CELL", "ADDRESS", "FORMULATEXT", "GETPIVOTDATA"}

func inputsOf(plain, sheet string) inputs {
	var in inputs
	formula.Replace(plain, func(t formula.Term) string {
		if t.Ref != nil {
			t.Ref.Sheet = cmp.Or(t.Ref.Sheet, sheet)
			in.refs = append(in.refs, *t.Ref)
		} else if t.Calls == "" || slices.Contains(roaming, t.Calls) {
			in.unknown = true
		}
		return ""
	})
	return in
}

func (in inputs) touch(dirty dirtyCells) bool {
	return in.unknown || slices.ContainsFunc(in.refs, func(r formula.Ref) bool { return dirty.within(r.Sheet, areaOf(r)) })
}

// formulaCell is a cell with a formula, at its place after the edit.
type formulaCell struct {
	place
	inputs
	grid *grid
	cell *etree.Element
	// filled is the cell itself, or all the cells that an array formula fills.
	filled Area
}

// staleFormulas returns the formulas that are new, or that read a changed cell, directly or through other formulas.
func (e *editor) staleFormulas(names *names) (stale []*formulaCell) {
	var waiting []*formulaCell
	for _, sheet := range e.Sheets {
		g := e.grid(sheet)
		if g == nil {
			continue
		}
		g.eachFormula(func(x, y int, cell, f *etree.Element) {
			at := place{sheet.Name, x, y}
			filled, isArray := parseArea(f.SelectAttrValue("ref", ""))
			if !isArray {
				filled = Area{x, y, x, y}
			}
			waiting = append(waiting, &formulaCell{at, inputsOf(names.plain(f.Text(), at), sheet.Name), g, cell, filled})
		})
	}
	// Each pass finds at least the next link of every chain of formulas. After many passes, all that remain count as stale.
	const mostPasses = 20
	for pass, before := 0, -1; len(stale) > before; pass++ {
		before = len(stale)
		waiting = slices.DeleteFunc(waiting, func(f *formulaCell) bool {
			isNew := f.row != f.grid.moves.first(f.grid.rows[f.row].was)
			if !isNew && !f.touch(e.dirty) && pass < mostPasses {
				return false
			}
			stale = append(stale, f)
			f.eachFilled(func(x, y int, _ *etree.Element) { e.dirty.add(f.sheet, x, y) })
			return true
		})
	}
	return stale
}

func (f *formulaCell) eachFilled(visit func(x, y int, cell *etree.Element)) {
	for y := f.filled.Top; y <= f.filled.Bottom && f.grid.rows[y] != nil; y++ {
		for x := f.filled.Left; x <= f.filled.Right && f.grid.rows[y].cells[x] != nil; x++ {
			visit(x, y, f.grid.rows[y].cells[x])
		}
	}
}

// dropResult takes the saved result out of a formula's cells.
func (f *formulaCell) dropResult() {
	f.grid.changed = true
	f.eachFilled(func(_, _ int, cell *etree.Element) {
		cell.RemoveAttr("t")
		for _, value := range append(cell.SelectElements("v"), cell.SelectElements("is")...) {
			cell.RemoveChild(value)
		}
	})
}

// dropChartValues takes out the copy that a chart keeps of cells that have changed. Programs then read the cells.
func (e *editor) dropChartValues(names *names) {
	for _, chart := range e.charts {
		for _, f := range chart.FindElements(".//f") {
			if !inputsOf(names.plain(f.Text(), place{}), "").touch(e.dirty) {
				continue
			}
			for _, kept := range f.Parent().ChildElements() {
				if strings.HasSuffix(kept.Tag, "Cache") {
					f.Parent().RemoveChild(kept)
					chart.changed = true
				}
			}
		}
	}
}
