package table

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
)

const (
	maxUnpacked = 512 << 20
	maxColumns  = excelize.MaxColumns
)

// OpenWorkbook opens an xlsx file within the limits, and names the cause if it cannot.
func OpenWorkbook(data []byte) (*excelize.File, error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("this workbook has a password, or is in the old .xls format: save it as a plain .xlsx")
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	switch {
	case err != nil && strings.Contains(err.Error(), "unzip size"):
		return nil, errors.New("the workbook is over the limit of 512 MiB unpacked")
	case err != nil || len(book.GetSheetList()) == 0:
		return nil, errors.New("this is not an xlsx workbook, or it is damaged")
	}
	return book, nil
}

func readWorkbook(f *File, diags *diag.List) {
	book, err := OpenWorkbook(f.data)
	if err != nil {
		diags.Errorf(diag.Pos{File: f.Name}, "%v", err)
		return
	}
	defer book.Close()
	for _, sheet := range book.GetSheetList() {
		if t, err := ReadSheet(book, f.Name, sheet); err != nil {
			diags.Errorf(diag.Pos{File: f.Name}, "%v", err)
		} else {
			f.Tables = append(f.Tables, t)
		}
	}
}

// ReadSheet reads one sheet of an open workbook. Row i of the table is the sheet's row i+1.
func ReadSheet(book *excelize.File, file, sheet string) (t *Table, err error) {
	defer func() {
		// excelize indexes by what the file says, and panics on some damaged ones.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = fmt.Errorf("the sheet %q cannot be read: %w", sheet, err)
		}
	}()
	t = &Table{Kind: Grid, Sheet: sheet, Headings: []*Heading{{sheet, CellPos(file, sheet, 0, 0)}}}
	if err := t.readCells(book, file); err != nil {
		return nil, err
	}
	visible, err := book.GetSheetVisible(sheet)
	if err != nil {
		return nil, err
	}
	t.Hidden = !visible
	if !hasMerged(book) {
		return t, nil
	}
	return t, t.spreadMerged(book, file)
}

// hasMerged saves parsing a whole sheet once more to learn that it has no merged cells.
func hasMerged(book *excelize.File) (found bool) {
	book.Pkg.Range(func(name, part any) bool {
		data, _ := part.([]byte)
		found = extension(fmt.Sprint(name)) == ".xml" && bytes.Contains(data, []byte("mergeCell"))
		return !found
	})
	return found
}

func (t *Table) readCells(book *excelize.File, file string) error {
	props, err := book.GetWorkbookProps()
	if err != nil {
		return err
	}
	raw, err := sheetText(book, t.Sheet, true)
	if err != nil {
		return err
	}
	shown, err := sheetText(book, t.Sheet, false)
	if err != nil {
		return err
	}
	for y, values := range raw {
		row := Row{Pos: CellPos(file, t.Sheet, 0, y), Cells: make([]Cell, len(values))}
		for x, value := range values {
			if y < len(shown) && x < len(shown[y]) && shown[y][x] != value {
				value = formatted(value, shown[y][x], props.Date1904 != nil && *props.Date1904)
			}
			row.Cells[x] = Cell{Text: Clean(value), Pos: CellPos(file, t.Sheet, x, y)}
		}
		t.Rows = append(t.Rows, row)
	}
	return nil
}

func sheetText(book *excelize.File, sheet string, raw bool) (text [][]string, err error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for cells, y := 0, 0; rows.Next(); y++ {
		values, err := rows.Columns(excelize.Options{RawCellValue: raw})
		if err != nil {
			return nil, err
		}
		cells += len(values)
		switch {
		case len(values) == 0: // formatting alone may run to the sheet's last row
		case cells > maxCells:
			return nil, errCells
		case y >= maxRows:
			return nil, errRows
		default:
			text = append(append(text, make([][]string, y-len(text))...), values)
		}
	}
	return text, rows.Error()
}

var (
	nonDigits   = lazy.Regexp(`\D`)
	shownNumber = lazy.Regexp(`^-?[\d,]*\.?\d+`)
)

// formatted chooses between what a cell holds and what it shows: a date in ISO form, whatever its format;
// leading zeros and units as shown; a number in full, though its format rounds it.
func formatted(raw, shown string, from1904 bool) string {
	number, err := strconv.ParseFloat(raw, 64)
	if err != nil {
		return raw
	}
	if isDate(number, raw, shown) {
		if date, err := excelize.ExcelDateToTime(number, from1904); err == nil {
			return date.Format(time.DateOnly)
		}
	}
	lead := shownNumber().FindString(shown)
	if rounded, err := strconv.ParseFloat(lead, 64); lead != "" && (err != nil || rounded != number) && !strings.HasSuffix(shown, "%") && !strings.Contains(shown, ":") {
		return strconv.FormatFloat(number, 'g', 15, 64) + shown[len(lead):]
	}
	return shown
}

// isDate takes a number for a date if it counts the days to a year from 1954 to 2119, and is shown as
// three parts, or without its own digits.
func isDate(number float64, raw, shown string) bool {
	if number < 20000 || number > 80000 {
		return false
	}
	rounded := strconv.Itoa(int(number + 0.5))
	digits := nonDigits().ReplaceAllString(shown, "")
	return strings.Count(shown, "/")+strings.Count(shown, "-") == 2 || !strings.HasPrefix(digits, raw[:min(len(raw), 5)]) && !strings.HasPrefix(digits, rounded)
}

// spreadMerged gives every cell of a merged range the range's text.
func (t *Table) spreadMerged(book *excelize.File, file string) error {
	ranges, err := book.GetMergeCells(t.Sheet, true)
	cells := 0
	for _, r := range ranges {
		left, top, right, bottom := corners(r)
		if top < 0 || top >= len(t.Rows) {
			continue
		}
		text := t.Rows[top].Cell(left).Text
		if text == "" {
			continue
		}
		const widest = 256
		right = min(right, widest)
		bottom = min(bottom, len(t.Rows)-1)
		cells += (right + 1) * max(bottom-top+1, 0)
		if cells > maxCells {
			return errCells
		}
		for y := top; y <= bottom; y++ {
			row := &t.Rows[y]
			for x := left; x <= right; x++ {
				for len(row.Cells) <= x {
					row.Cells = append(row.Cells, Cell{Pos: CellPos(file, t.Sheet, len(row.Cells), y)})
				}
				row.Cells[x].Text = text
				row.Cells[x].Merged = x != left || y != top
			}
		}
	}
	return err
}

// corners counts from 0, and gives negative numbers for a range that is none.
func corners(r excelize.MergeCell) (left, top, right, bottom int) {
	left, top, _ = excelize.CellNameToCoordinates(r.GetStartAxis())
	right, bottom, _ = excelize.CellNameToCoordinates(r.GetEndAxis())
	return left - 1, top - 1, right - 1, bottom - 1
}

// CellName gives "B7" for column 1 and row 6.
func CellName(column, row int) string {
	name, _ := excelize.CoordinatesToCellName(column+1, row+1) // out of range, the empty name fails where it is used
	return name
}

// CellPos is the place of a workbook's cell, counted from 0.
func CellPos(file, sheet string, column, row int) diag.Pos {
	return diag.Pos{File: file, Line: row + 1, Column: column + 1, Cell: sheet + "!" + CellName(column, row)}
}
