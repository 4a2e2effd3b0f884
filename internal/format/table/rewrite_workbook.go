package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/internal/lazy"
)

// MaxCellText is the most that a workbook's cell holds, in UTF-16 units.
const MaxCellText = excelize.TotalCellChars

// FitsCell reports whether a workbook's cell can hold the text.
func FitsCell(text string) bool {
	return len(text) < MaxCellText/2 || len(utf16.Encode([]rune(EscapeCell(text)))) <= MaxCellText
}

var needsEscape = lazy.Regexp("_x[0-9a-fA-F]{4}|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

// EscapeCell keeps text such as tile_x0032_y from being read as the format's own escape for a character.
func EscapeCell(text string) string {
	if !strings.Contains(text, "_x") && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r >= 0xfffe }) {
		return text
	}
	return needsEscape().ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '_' {
			return "_x005F" + found
		}
		return fmt.Sprintf("_x%04X_", []rune(found)[0])
	})
}

func rewriteWorkbook(f *File, edits []Edit) ([]byte, error) {
	book, err := OpenWorkbook(f.data)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	// From the bottom up, so that new rows move only those that are done.
	edits = slices.SortedFunc(slices.Values(edits), func(a, b Edit) int { return b.Row - a.Row })
	for _, e := range edits {
		if err := unmerge(book, e); err != nil {
			return nil, err
		}
	}
	for _, e := range edits {
		if err := rewriteSheetRow(book, e); err != nil {
			return nil, err
		}
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// unmerge gives each row its own copy of a merged range that an edit changes or splits.
func unmerge(book *excelize.File, e Edit) error {
	sheet := e.Table.Sheet
	ranges, err := book.GetMergeCells(sheet, true)
	if err != nil {
		return err
	}
	for _, r := range ranges {
		left, top, _, bottom := corners(r)
		if top < 0 || top == bottom || e.Row < top || e.Row > bottom {
			continue
		}
		if _, changed := e.Becomes[0].Cells[left]; !changed && len(e.Becomes) == 1 {
			continue
		}
		if err := book.UnmergeCell(sheet, r.GetStartAxis(), r.GetEndAxis()); err != nil {
			return err
		}
		for y := top + 1; y <= min(bottom, len(e.Table.Rows)-1); y++ {
			if err := book.SetCellStr(sheet, CellName(left, y), EscapeCell(e.Table.Rows[top].Cell(left).Text)); err != nil {
				return err
			}
		}
	}
	return nil
}

func rewriteSheetRow(book *excelize.File, e Edit) error {
	sheet := e.Table.Sheet
	row := &e.Table.Rows[e.Row]
	for range len(e.Becomes) - 1 {
		if err := book.DuplicateRow(sheet, e.Row+1); err != nil {
			return err
		}
	}
	for i, v := range e.Becomes {
		for _, column := range v.changes(row) {
			cell := CellName(column, e.Row+i)
			text, given := v.Cells[column]
			if formula, _ := book.GetCellFormula(sheet, cell); formula != "" && !v.Fresh && text != row.Cell(column).Text {
				return fmt.Errorf("%s!%s holds a formula, which would be lost: change it there", sheet, CellName(column, e.Row))
			} else if formula != "" && !given {
				continue
			}
			if err := setLike(book, sheet, cell, row.Cell(column).Text, text); err != nil {
				return err
			}
		}
	}
	return nil
}

// setLike writes a date, a number or a checkbox where there was one, so that the team's formulas still work.
func setLike(book *excelize.File, sheet, cell, old, text string) error {
	raw, err := book.GetCellValue(sheet, cell, excelize.Options{RawCellValue: true})
	if err != nil {
		return err
	}
	serial, notNumber := strconv.ParseFloat(raw, 64)
	was, wasNoDate := time.Parse(time.DateOnly, old)
	date, noDate := time.Parse(time.DateOnly, text)
	number, _ := strconv.ParseFloat(text, 64)
	switch {
	case text == "":
		return book.SetCellValue(sheet, cell, nil)
	case text == "TRUE" || text == "FALSE":
		return book.SetCellBool(sheet, cell, text == "TRUE")
	case notNumber == nil && wasNoDate == nil && noDate == nil:
		return book.SetCellFloat(sheet, cell, serial+date.Sub(was).Hours()/24, -1, 64)
	case notNumber == nil && raw == old && strconv.FormatFloat(number, 'f', -1, 64) == text:
		return book.SetCellFloat(sheet, cell, number, -1, 64)
	}
	return book.SetCellStr(sheet, cell, EscapeCell(text))
}
