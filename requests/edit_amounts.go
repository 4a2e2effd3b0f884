package requests

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/lazy"
)

// A row that stands for several props may have an amount, such as a cost. Nothing tells whether that is for each prop
// or for them all, so a split must not copy it without a word.

var amountPattern = lazy.Regexp(`^(?:\p{Sc}|[A-Z]{3} )?\s?(-?\d[\d,. ]*?)\s?(?:\p{Sc}|[A-Z]{3}|h|d|hrs?|hours?|days?)?$`)

// splitColumn is a column in which splitting rows had some effect on sums.
type splitColumn struct {
	name   string
	effect splitEffect
}

type splitEffect int

const (
	// keptOnFirst is for a number of the team's own that a formula adds up: the sum stays as it was.
	keptOnFirst splitEffect = iota
	// countedAgain is for a field or a formula that a formula adds up. Every part needs it.
	countedAgain
	// givenToPart is for a number that a formula adds up, if the edit gives some part its own.
	givenToPart
	// repeated is for a number of the team's own that no formula adds up.
	repeated
)

// amounts gathers what happens in one section, so that a thousand split rows give one remark for each column.
type amounts struct {
	*editor
	section *section
	summed  func(column, row int) bool
	// cells holds those that were affected, and columns their keys in the order in which they were met.
	cells   map[splitColumn][]Pos
	columns []splitColumn
}

// split looks after the amounts of a row that has several parts. Each run has the props of one version.
func (a *amounts) split(edit table.Edit, runs []run) {
	parts := len(slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return r.fresh }))
	if parts < 2 {
		return
	}
	row := &a.section.table.Rows[edit.Row]
	for _, name := range a.section.names {
		column := a.section.column(name)
		if column >= len(row.Cells) {
			break
		}
		cell := row.Cells[column]
		if cell.Merged || !cell.Number && !cell.NoResult && !amountPattern().MatchString(cell.Text) || isDate(cell) {
			continue
		}
		var copies []int
		for i, v := range edit.Becomes {
			if _, given := v.Cells[column]; !given && !v.Fresh {
				copies = append(copies, i)
			}
		}
		own := fieldNamed(name) == nil && name != doneField
		summed := (cell.Number || cell.NoResult) && a.isSummed(column, edit.Row)
		if summed && len(copies) < parts {
			a.note(name, givenToPart, cell.Pos)
		}
		switch {
		case len(copies) < 2:
		case summed && own && !cell.Formula:
			for _, i := range copies[1:] {
				edit.Becomes[i].Cells[column] = ""
				a.emptyFor(runs[i].props, name)
			}
			a.note(name, keptOnFirst, cell.Pos)
		case summed:
			a.note(name, countedAgain, cell.Pos)
		case own:
			a.note(name, repeated, cell.Pos)
		}
	}
}

func isDate(cell table.Cell) bool {
	dmy, mdy := readDate(cell.Text)
	return strings.ContainsAny(cell.Text, "-.") && dmy+mdy != ""
}

func (a *amounts) isSummed(column, row int) bool {
	if a.summed == nil {
		var err error
		a.summed, err = a.section.file.Summed(a.section.table)
		if err != nil {
			a.diags.Errorf(Pos{File: a.section.file.Name}, "%v", err)
			a.summed = func(int, int) bool { return false }
		}
	}
	return a.summed(column, row)
}

// emptyFor records that some props lose a value, so that the check after the edit expects that.
func (e *editor) emptyFor(props []*Prop, name string) {
	for _, p := range props {
		d := e.draft(Fold(p.ID), p, p.Pos)
		d.Columns = with(d.Columns, name, "")
	}
}

func (a *amounts) note(name string, effect splitEffect, at Pos) {
	key := splitColumn{name, effect}
	if a.cells[key] == nil {
		a.columns = append(a.columns, key)
	}
	a.cells[key] = append(a.cells[key], at)
}

func (a *amounts) report() {
	for _, key := range a.columns {
		cells := a.cells[key]
		what := "this row is split"
		if len(cells) > 1 {
			what = "this row and " + diag.Count(len(cells)-1, "other") + " are split"
		}
		switch key.effect {
		case keptOnFirst:
			a.diags.Warnf(cells[0], "%s, and its %q stays on the first part alone, so that the sum does not change", what, key.name).
				Hintf("share it out in the workbook if you wish")
		case countedAgain:
			a.diags.Warnf(cells[0], "%s, and each part has the %q, so the sum of that column can grow", what, key.name).Hintf("check it in the workbook")
		case givenToPart:
			a.diags.Warnf(cells[0], "%s, and a part gets its own %q, so the sum of that column changes", what, key.name).Hintf("check the other parts in the workbook")
		case repeated:
			a.diags.Addf(diag.Note, cells[0], "%s, and each part has the %q, so a sum of that column would grow", what, key.name).
				Hintf("if it was for the whole row, share it out")
		}
	}
}

// sameAmount reports whether a cell's format only decorates the number that was written into it, as $500.00 does 500.
func sameAmount(cell table.Cell, written string) bool {
	want, err := number(written)
	digits := strings.TrimFunc(cell.Text, func(r rune) bool { return (r < '0' || r > '9') && r != '-' })
	got, _ := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
	// A format may round what it shows, but the cell holds the number as it was written.
	return cell.Number && err == nil && math.Abs(got-want) < 1
}
