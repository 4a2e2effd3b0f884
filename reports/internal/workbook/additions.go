package workbook

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/internal/format/xlsx"
	"github.com/propmaster/propmaster/reports/internal/tracker"
)

// Additions names what someone has added to a workbook of ours that no import takes, and that a new export would
// therefore lose: sheets, comments, formulas, links, pictures, charts, colours, and text outside the columns to edit.
// Widths, sorting and filters do not count. It returns nil for a file that has no base.
func (i *Import) Additions() ([]string, error) {
	if !i.Based {
		return nil, nil
	}
	book, err := xlsx.Open(i.data)
	if err != nil {
		return nil, err
	}
	props, header, err := findProps(book, i.name)
	if err != nil {
		return nil, err
	}
	a := &additions{book: book, shown: i.base.Shown, props: props, header: header, places: map[string][]string{}}
	a.columns = map[string]bool{}
	for _, name := range i.base.Columns {
		a.columns[strings.ToLower(name)] = true
	}
	a.idColumn = slices.IndexFunc(props.Rows[header].Cells, func(c table.Cell) bool { return strings.EqualFold(c.Text, idColumn) })
	for _, sheet := range book.Sheets {
		switch sheet.Name {
		case baseSheet:
		case props.Sheet, summarySheet, problemsSheet, listSheet:
			if err := a.inSheet(sheet); err != nil {
				return nil, err
			}
		default:
			a.add("sheet", strconv.Quote(sheet.Name))
		}
	}
	for _, extra := range book.WorkbookExtras() {
		a.add(extra.Kind, extra.Name)
	}
	return a.list(), nil
}

type additions struct {
	book  *xlsx.Book
	shown []uint32
	// columns holds those that were exported, in lower case.
	columns map[string]bool
	// header and idColumn are a row and a column of props.
	props            *table.Table
	header, idColumn int

	// places holds where each kind of addition is, and kinds the kinds in the order in which they were met.
	places map[string][]string
	kinds  []string
}

func (a *additions) add(kind, place string) {
	if a.places[kind] == nil {
		a.kinds = append(a.kinds, kind)
	}
	a.places[kind] = append(a.places[kind], place)
}

// list gives a text such as "2 comments (Props!B2, Props!B9)" for each kind.
func (a *additions) list() (list []string) {
	for _, kind := range a.kinds {
		places := a.places[kind]
		list = append(list, strings.TrimSuffix(fmt.Sprintf("%s (%s)", diag.Count(len(places), kind), diag.Some(places)), " ()"))
	}
	return list
}

func (a *additions) inSheet(sheet *xlsx.Sheet) error {
	add := func(kind string, column, row int) { a.add(kind, sheet.Name+"!"+xlsx.CellName(column, row)) }
	const mostListed = 100_000
	layout, err := a.book.Cells(sheet, func(c *xlsx.Cell) error {
		if kind := a.inCell(sheet, c); kind != "" && len(a.places[kind]) < mostListed {
			add(kind, c.Column, c.Row)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, link := range layout.Links {
		if !a.isKept(sheet, link) {
			add("link", link.Left, link.Top)
		}
	}
	for _, rule := range slices.Concat(layout.Validations, layout.ConditionalFormats) {
		if !a.hasOurRules(sheet, rule) {
			add("rule", rule.Left, rule.Top)
		}
	}
	extras, err := a.book.Extras(sheet)
	charts := 0
	for _, extra := range extras {
		const ourCharts = 2
		isThumbnail := extra.Kind == "picture" && sheet.Name == a.props.Sheet && table.IsComputed(a.headerOf(extra.Column))
		switch {
		case extra.Kind == "chart" && sheet.Name == summarySheet && charts < ourCharts:
			charts++
		case isThumbnail:
		default:
			add(extra.Kind, extra.Column, extra.Row)
		}
	}
	return err
}

// isKept reports whether an import takes a link's target with its cell's text.
func (a *additions) isKept(sheet *xlsx.Sheet, link xlsx.Area) bool {
	if link.Top <= a.header || link.Top >= len(a.props.Rows) || !a.isImported(sheet, &xlsx.Cell{Column: link.Left, Row: link.Top}) {
		return false
	}
	c := a.props.Rows[link.Top].Cell(link.Left)
	// A program may add a slash to an address when it saves it.
	return c.Link != "" && strings.Contains(textOf(a.headerOf(link.Left), c), strings.TrimSuffix(c.Link, "/"))
}

func (a *additions) headerOf(column int) string { return a.props.Rows[a.header].Cell(column).Text }

// hasOurRules reports whether an export puts dropdowns or conditional formats where an area starts.
func (a *additions) hasOurRules(sheet *xlsx.Sheet, area xlsx.Area) bool {
	guided := []string{idColumn, statusColumn, "Group", "Owner", "Due", "Blocks", "On"}
	return sheet.Name == summarySheet || sheet.Name == a.props.Sheet && slices.Contains(guided, a.headerOf(area.Left))
}

// inCell returns the kind of addition that a cell is, or "".
func (a *additions) inCell(sheet *xlsx.Sheet, c *xlsx.Cell) string {
	style := a.book.Style(c)
	switch {
	case c.HasFormula:
		return "formula"
	case strings.TrimSpace(c.Value) != "" && !a.isImported(sheet, c) && !a.wasShown(sheet, c):
		return "typed cell"
	case !slices.Contains([]string{"", headerInk, autoInk, autoFill}, style.Fill):
		return "marked cell"
	case c.Value != "" && (style.Marked || !slices.Contains([]string{"", ink, faintInk, "FFFFFF", "theme 0"}, style.Ink)):
		return "marked cell"
	}
	return ""
}

// isImported reports whether a cell is a header, or stands in a prop's row and in a column that may be edited.
func (a *additions) isImported(sheet *xlsx.Sheet, c *xlsx.Cell) bool {
	if sheet.Name != a.props.Sheet || c.Row < a.header {
		return false
	}
	header := a.headerOf(c.Column)
	if c.Row == a.header {
		return table.IsComputed(header) || a.columns[strings.ToLower(header)] || a.hasValues(c.Column)
	}
	return header != "" && !table.IsComputed(header) && a.props.Rows[c.Row].Cell(a.idColumn).Text != ""
}

func (a *additions) hasValues(column int) bool {
	return slices.ContainsFunc(a.props.Rows[a.header+1:], func(row table.Row) bool { return row.Cell(column).Text != "" })
}

// wasShown reports whether the export wrote a cell's text. If the base does not say, it goes by where an export writes.
func (a *additions) wasShown(sheet *xlsx.Sheet, c *xlsx.Cell) bool {
	widths := map[string]int{summarySheet: firstState + len(tracker.Live) + 1, problemsSheet: 5, listSheet: 2}
	inOurColumns := c.Column < widths[sheet.Name] || sheet.Name == summarySheet && a.shown != nil ||
		sheet.Name == a.props.Sheet && c.Row > a.header && table.IsComputed(a.headerOf(c.Column))
	_, found := slices.BinarySearch(a.shown, hashOf(c.Value))
	return inOurColumns && (found || a.shown == nil)
}

// hashOf is the same for a text or a number after a spreadsheet program has saved it again.
func hashOf(text string) uint32 {
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		text = strconv.FormatFloat(n, 'g', 8, 64)
	}
	visible := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			return -1
		}
		return r
	}, norm.NFC.String(text))
	return crc32.ChecksumIEEE([]byte(visible))
}
