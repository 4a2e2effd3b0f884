package xlsx

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/internal/format/xlsx/formula"
)

// recalculate saves the workbook with a new result for each stale formula, or with none.
//
// excelize calculates the results, but it lacks some functions and gets others wrong. So its result for a formula is
// taken only if, in the workbook from before the edit, it gives the result that the team's own program had saved.
func (e *editor) recalculate() (*Edited, error) {
	// A first save gives the tables and names as they now are.
	edited, err := e.saved()
	if err != nil {
		return nil, err
	}
	names, err := edited.readNames()
	if err != nil {
		return nil, err
	}
	stale := e.staleFormulas(names)
	if len(stale)+len(e.charts) == 0 {
		return &Edited{Data: edited.data}, nil
	}
	e.dropChartValues(names)
	e.askToCalculate()
	result := &Edited{}
	c := &calculator{before: e.Book, after: edited, budget: maxCalculated}
	defer c.close()
	for _, f := range stale {
		saved := f.cell.SelectElement("v")
		kind := f.cell.SelectAttrValue("t", "n")
		f.dropResult()
		if saved == nil || saved.Text() == "" && kind != "str" {
			continue
		}
		if !c.setResult(f, kind, saved.Text()) {
			result.Uncalculated = append(result.Uncalculated, f.sheet+"!"+CellName(f.column, f.row))
		}
	}
	edited, err = e.saved()
	if err != nil {
		return nil, err
	}
	result.Data = edited.data
	return result, nil
}

func (e *editor) saved() (*Book, error) {
	for _, g := range e.grids {
		g.flush()
	}
	data, err := e.save(e.parts, e.files)
	if err != nil {
		return nil, err
	}
	return Open(data)
}

// askToCalculate tells Excel to calculate all formulas when it opens the workbook.
func (e *editor) askToCalculate() {
	settings := e.main.SelectElement("calcPr")
	if settings == nil {
		// The format fixes the order of these elements.
		at := 0
		for _, child := range e.main.ChildElements() {
			if slices.Contains([]string{"sheets", "functionGroups", "externalReferences", "definedNames"}, child.Tag) {
				at = child.Index() + 1
			}
		}
		settings = newElement(e.main.Element, "calcPr")
		e.main.InsertChildAt(at, settings)
	}
	e.main.setAttr(settings, "fullCalcOnLoad", "1")
}

// maxCalculated bounds the cells that are read to calculate the formulas of one edit. The rest get no result.
const maxCalculated = 1_000_000

type calculator struct {
	before, after *Book
	// engines are opened on the first need. One is nil if excelize cannot open that workbook.
	engines map[*Book]*excelize.File
	budget  int
}

// setResult reports whether it could give a formula its new result. Kind and saved are its result from before the edit.
func (c *calculator) setResult(f *formulaCell, kind, saved string) bool {
	const costOfFormula = 50
	text := f.grid.formulaAt(f.column, f.row)
	c.budget -= costOfFormula
	for _, r := range f.refs {
		a := areaOf(r)
		c.budget -= (a.Right - a.Left + 1) * max(min(a.Bottom, c.before.lastRow)-a.Top+1, 1)
	}
	// A range is cut to the rows in use, which would change the result of a function that counts empty cells.
	countsRows := strings.Contains(text, "ROWS(") || strings.Contains(text, "COUNTBLANK(")
	if c.budget < 0 || countsRows || f.filled != (Area{f.column, f.row, f.column, f.row}) {
		return false
	}
	was, ok := c.calculate(c.before, place{f.sheet, f.column, f.grid.rows[f.row].was})
	if !ok || !sameResult(was, kind, saved) {
		return false
	}
	now, ok := c.calculate(c.after, f.place)
	_, notNumber := strconv.ParseFloat(now, 64)
	switch {
	case !ok:
		return false
	case kind == "b" && (now == "TRUE" || now == "FALSE"):
		setValue(f.cell, "b", map[string]string{"TRUE": "1", "FALSE": "0"}[now])
	case kind == "n" && notNumber == nil:
		setValue(f.cell, "", now)
	case kind == "str" && (notNumber != nil || now == saved):
		setValue(f.cell, "str", now)
	default:
		return false // excelize gives only text, which does not tell the number 1 from the text "1"
	}
	return true
}

func sameResult(calculated, kind, saved string) bool {
	if kind == "b" {
		return calculated == strings.ToUpper(strconv.FormatBool(isTrue(saved)))
	}
	a, errA := strconv.ParseFloat(calculated, 64)
	b, errB := strconv.ParseFloat(saved, 64)
	return calculated == saved || errA == nil && errB == nil && math.Abs(a-b) <= 1e-9*math.Abs(b)
}

func (c *calculator) calculate(b *Book, at place) (result string, ok bool) {
	defer func() {
		if recover() != nil { // excelize panics on some formulas
			ok = false
		}
	}()
	if c.engines == nil {
		c.engines = map[*Book]*excelize.File{}
	}
	if _, tried := c.engines[b]; !tried {
		c.engines[b] = nil
		c.engines[b], _ = b.engine() // without one, the formulas get no result
	}
	if c.engines[b] == nil {
		return "", false
	}
	result, err := c.engines[b].CalcCellValue(at.sheet, CellName(at.column, at.row), excelize.Options{RawCellValue: true})
	return result, err == nil
}

func (c *calculator) close() {
	for _, engine := range c.engines {
		if engine != nil {
			_ = engine.Close() // it was only read
		}
	}
}

// engine copies the workbook's values and formulas into excelize. It writes the formulas in the terms that excelize
// knows: with no names of tables, and with ranges that end at the last row in use.
func (b *Book) engine() (*excelize.File, error) {
	names, err := b.readNames()
	if err != nil {
		return nil, err
	}
	engine := excelize.NewFile()
	if err := engine.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &b.from1904}); err != nil {
		return nil, err
	}
	if err := b.readAll(); err != nil { // this finds the last row
		return nil, err
	}
	cells := 0
	for _, sheet := range b.Sheets {
		if _, err := engine.NewSheet(sheet.Name); err != nil {
			return nil, err
		}
		shared := sharedFormulas{}
		_, err := b.Cells(sheet, func(c *Cell) error {
			cells++
			if cells > maxCalculated {
				return errors.New("the workbook is too large to calculate")
			}
			name := CellName(c.Column, c.Row)
			if c.HasFormula {
				at := place{sheet.Name, c.Column, c.Row}
				return engine.SetCellFormula(sheet.Name, name, b.bounded(names.plain(shared.text(c.sharedID, c.Formula, c.Column, c.Row), at)))
			}
			return engine.SetCellValue(sheet.Name, name, c.typed())
		})
		if err != nil {
			return nil, err
		}
	}
	return engine, nil
}

func (c *Cell) typed() any {
	if n, err := strconv.ParseFloat(c.Value, 64); err == nil && c.kind == isNumber {
		return n
	}
	switch {
	case c.Value == "":
		return nil
	case c.kind == isBoolean:
		return isTrue(c.Value)
	}
	return c.Value
}

// bounded ends ranges such as C:C and C2:C99999 just under the last row in use. excelize would visit every row.
func (b *Book) bounded(text string) string {
	return formula.Move(text, func(r *formula.Ref) {
		if r.From.Row < 0 {
			r.From.Row = 0
			r.To.Row = formula.Rows
		}
		r.To.Row = min(r.To.Row, max(r.From.Row, b.lastRow+1))
	})
}
