package xlsx

import (
	"errors"
	"fmt"
	"html"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/propmaster/propmaster/internal/format/xlsx/formula"
	"github.com/propmaster/propmaster/internal/lazy"
)

// Cell is a cell as the file stores it. Columns and rows count from 0.
type Cell struct {
	Column, Row int
	// Value is the text, or the number without its format. For a formula it is the result that was last saved.
	Value string
	// HasFormula is set for every cell with a formula. Formula is "" in a cell that shares the formula of an earlier one.
	HasFormula bool
	Formula    string

	kind  kind
	style int
	// hasResult is also set for a result that is empty text.
	hasResult bool
	// sharedID names the run of copied formulas that the cell is in.
	sharedID string
}

type kind int

const (
	isNumber kind = iota
	isText
	isSharedText
	isBoolean
	isDate
)

var kinds = map[string]kind{"s": isSharedText, "str": isText, "inlineStr": isText, "e": isText, "b": isBoolean, "d": isDate}

// IsNumber reports whether the cell holds a number, which its format may show as a date.
func (c *Cell) IsNumber() bool { return c.kind == isNumber && c.Value != "" }

// HasNoResult reports whether the cell has a formula that no program has calculated yet.
func (c *Cell) HasNoResult() bool { return c.HasFormula && !c.hasResult }

// Area is a rectangle of cells. It includes its right column and its bottom row.
type Area struct{ Left, Top, Right, Bottom int }

func areaOf(r formula.Ref) Area {
	a := Area{min(r.From.Column, r.To.Column), min(r.From.Row, r.To.Row), max(r.From.Column, r.To.Column), max(r.From.Row, r.To.Row)}
	if a.Left < 0 {
		a.Left = 0
		a.Right = formula.Columns - 1
	}
	if a.Top < 0 {
		a.Top = 0
		a.Bottom = formula.Rows - 1
	}
	return a
}

func parseArea(text string) (Area, bool) {
	ref, ok := formula.ParseRef(text)
	return areaOf(ref), ok
}

// Contains reports whether a cell is in the area.
func (a Area) Contains(column, row int) bool {
	return column >= a.Left && column <= a.Right && row >= a.Top && row <= a.Bottom
}

// String gives "A1:C4", or "B7" for one cell.
func (a Area) String() string {
	if a.Left == a.Right && a.Top == a.Bottom {
		return CellName(a.Left, a.Top)
	}
	return CellName(a.Left, a.Top) + ":" + CellName(a.Right, a.Bottom)
}

// CellName gives "B7" for column 1 and row 6.
func CellName(column, row int) string { return formula.Point{Column: column, Row: row}.String() }

// Layout is what a sheet has besides its cells.
type Layout struct {
	Merged, Links, Validations, ConditionalFormats []Area
	// linkRefs has an entry for each of Links.
	linkRefs []linkRef
	// refers says that something in the sheet may refer to the cells of another.
	refers bool
}

// ErrEnough ends [Book.Cells] early, with no error.
var ErrEnough = errors.New("enough cells")

// Cells visits the cells of a sheet that have a value, a formula or a colour. The cell is valid only during the call.
func (b *Book) Cells(sheet *Sheet, visit func(*Cell) error) (*Layout, error) {
	r := sheetReader{book: b, visit: visit, cell: Cell{Row: -1}}
	err := b.scan(sheet.file, func(s *scanner) error {
		for s.next() {
			if !sheet.counted && b.elements+s.elements > maxElements {
				return errElements
			}
			if err := r.tag(s); err != nil {
				return err
			}
		}
		if !sheet.counted {
			b.elements += s.elements
			sheet.counted = true
		}
		return nil
	})
	if errors.Is(err, errDamaged) {
		return nil, fmt.Errorf("the sheet %q is damaged", sheet.Name)
	}
	if err != nil && !errors.Is(err, ErrEnough) {
		return nil, err
	}
	return &r.layout, nil
}

type sheetReader struct {
	book   *Book
	visit  func(*Cell) error
	cell   Cell
	layout Layout
}

func (r *sheetReader) tag(s *scanner) error {
	c := &r.cell
	switch string(s.name) {
	case "c":
		if s.opens && !r.startCell(s) {
			return errDamaged
		}
		if s.closes {
			return r.endCell()
		}
	case "row":
		if s.opens {
			c.Row = number(s.attr("r"), c.Row+2) - 1
			c.Column = -1
		}
	case "v":
		c.Value = s.text()
		c.hasResult = c.Value != "" || c.kind != isNumber
	case "is":
		c.Value = s.richText()
		c.kind = isText
		c.hasResult = true
	case "f":
		c.HasFormula = true
		c.Formula = s.text()
		if s.opens {
			c.sharedID = string(s.attr("si"))
		}
		r.layout.refers = true
	case "formula", "formula1":
		r.layout.refers = true
	case "mergeCell":
		return addArea(&r.layout.Merged, s.attr("ref"))
	case "hyperlink":
		r.layout.refers = true
		err := addArea(&r.layout.Links, s.attr("ref"))
		if len(r.layout.Links) > len(r.layout.linkRefs) {
			r.layout.linkRefs = append(r.layout.linkRefs, linkRef{string(s.attr("r:id")), html.UnescapeString(string(s.attr("location")))})
		}
		return err
	case "dataValidation":
		return addArea(&r.layout.Validations, s.attr("sqref"))
	case "conditionalFormatting":
		return addArea(&r.layout.ConditionalFormats, s.attr("sqref"))
	}
	return nil
}

// startCell reports whether the cell is on the sheet. A cell that does not give its place follows the one before it.
func (r *sheetReader) startCell(s *scanner) bool {
	c := &r.cell
	*c = Cell{Column: c.Column + 1, Row: c.Row}
	if len(s.tag) > len(s.name)+1 {
		if name := s.attr("r"); len(name) > 0 {
			at, ok := formula.ParsePoint(name)
			if !ok {
				return false
			}
			c.Column = at.Column
			c.Row = at.Row
		}
		c.style = number(s.attr("s"), 0)
		if !s.closes {
			c.kind = kinds[string(s.attr("t"))]
		}
	}
	return c.Column >= 0 && c.Column < formula.Columns && c.Row >= 0 && c.Row < formula.Rows
}

func (r *sheetReader) endCell() error {
	c := &r.cell
	if c.kind == isSharedText && c.Value != "" {
		i, err := strconv.Atoi(strings.TrimSpace(c.Value))
		if err != nil || i < 0 || i >= len(r.book.strings) {
			return errDamaged
		}
		c.Value = r.book.strings[i]
	}
	if c.Value == "" && !c.HasFormula && r.book.Style(c).Fill == "" {
		return nil
	}
	if c.Value != "" || c.HasFormula {
		r.book.lastRow = max(r.book.lastRow, c.Row)
	}
	return r.visit(c)
}

// number reads a whole number, or gives the default.
func number(text []byte, otherwise int) int {
	if len(text) == 0 {
		return otherwise
	}
	n, err := strconv.Atoi(string(text))
	if err != nil {
		return otherwise
	}
	return n
}

// addArea takes the first of a list of areas.
func addArea(to *[]Area, list []byte) error {
	first, _, _ := strings.Cut(string(list), " ")
	if a, ok := parseArea(first); ok {
		*to = append(*to, a)
	}
	if len(*to) > maxPartElements {
		return errors.New("a sheet is over the limit of 500,000 merged ranges, links or rules")
	}
	return nil
}

func (b *Book) readStrings(parts []string) error {
	if len(parts) == 0 || b.files[fileKey(parts[0])] == nil {
		return nil
	}
	const most = 8_000_000
	if err := b.checkSize(parts[0], most); err != nil {
		return err
	}
	return b.scan(parts[0], func(s *scanner) error {
		for s.next() {
			if s.opens && string(s.name) == "si" {
				b.strings = append(b.strings, s.richText())
			}
		}
		return nil
	})
}

// MaxCellText is the most that a cell holds, in UTF-16 units.
const MaxCellText = 32767

// FitsCell reports whether a cell can hold the text.
func FitsCell(text string) bool {
	return len(text) < MaxCellText/2 || len(utf16.Encode([]rune(EscapeCell(text)))) <= MaxCellText
}

var (
	needsEscape = lazy.Regexp("_x[0-9a-fA-F]{4}|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
	escaped     = lazy.Regexp(`_x[0-9a-fA-F]{4}_`)
)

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

func unescapeCell(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped().ReplaceAllStringFunc(text, func(found string) string {
		code, _ := strconv.ParseUint(found[2:6], 16, 16) // the pattern allows only digits
		return string(rune(code))
	})
}
