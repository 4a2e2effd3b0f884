package workbook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/internal/format/xlsx"
	"github.com/propmaster/propmaster/internal/lazy"
)

const (
	ink       = "1F2933"
	faintInk  = "6B7280"
	headerInk = "2F3E4E"
	autoInk   = "7B8794"
	autoFill  = "F3F4F6"
	ruleInk   = "D9DDE3"
	alarmInk  = "C0281E"
)

// writer writes a workbook one sheet at a time. It keeps only the first error, because a call can fail only by a fault of ours.
type writer struct {
	*excelize.File
	sheet string
	err   error
	// used holds the last cell of each sheet.
	used map[string]xlsx.Area
	// shown holds the hash of each text that is not in a column to edit.
	shown map[uint32]bool
	// links counts the cells that lead to a web address.
	links int
}

func (w *writer) check(err error) { w.err = cmp.Or(w.err, err) }

func (w *writer) start(sheet string) {
	_, err := w.NewSheet(sheet)
	w.check(err)
	w.sheet = sheet
}

// finish colours the sheet's tab and fits it to a page's width. Call it last, since setting a filter undoes both.
func (w *writer) finish(colour string) {
	w.check(w.SetSheetProps(w.sheet, &excelize.SheetPropsOptions{FitToPage: new(true), TabColorRGB: new("FF" + colour)}))
	w.check(w.SetPageLayout(w.sheet, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}))
}

func (w *writer) style(s excelize.Style) int {
	if s.Font == nil {
		s.Font = &excelize.Font{}
	}
	// Text at a cell's very edge runs into its coloured neighbour.
	if a := s.Alignment; a != nil && a.Horizontal == "left" && w.sheet == propsSheet {
		a.Indent = 1
	}
	s.Font.Family = "Calibri"
	s.Font.Size = cmp.Or(s.Font.Size, 11)
	s.Font.Color = cmp.Or(s.Font.Color, ink)
	id, err := w.NewStyle(&s)
	w.check(err)
	return id
}

func fill(colour string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
}

func underline() []excelize.Border {
	return []excelize.Border{{Type: "bottom", Color: ruleInk, Style: 1}}
}

func (w *writer) headerStyle(colour, align string) int {
	return w.style(excelize.Style{Font: &excelize.Font{Bold: true, Color: "FFFFFF"}, Fill: fill(colour),
		Alignment: &excelize.Alignment{Horizontal: align, Vertical: "center", WrapText: true}})
}

// put writes values along a row, counting from 0. Text is never taken for a formula.
func (w *writer) put(column, row, style int, values ...any) {
	used := w.used[w.sheet]
	w.used[w.sheet] = xlsx.Area{Right: max(used.Right, column+len(values)-1), Bottom: max(used.Bottom, row)}
	for i, v := range values {
		if w.sheet != propsSheet {
			w.show(v)
		}
		cell := xlsx.CellName(column+i, row)
		switch v := v.(type) {
		case string:
			if v != "" {
				w.check(w.SetCellStr(w.sheet, cell, xlsx.EscapeCell(fit(v))))
			}
		case time.Time:
			w.check(w.SetCellFloat(w.sheet, cell, serial(v), -1, 64))
		case nil:
		default:
			w.check(w.SetCellValue(w.sheet, cell, v))
		}
	}
	w.check(w.SetCellStyle(w.sheet, xlsx.CellName(column, row), xlsx.CellName(column+len(values)-1, row), style))
}

// show notes a value that is only shown, and never imported.
func (w *writer) show(value any) {
	switch v := value.(type) {
	case string:
		w.shown[hashOf(fit(v))] = true
	case time.Time:
		w.show(serial(v))
	case nil:
	default:
		w.shown[hashOf(fmt.Sprint(v))] = true
	}
}

// serial is a time as spreadsheets count it, in days, by the clock on the wall.
func serial(t time.Time) float64 {
	const unixEpoch, day = 25569, 24 * 60 * 60
	_, offset := t.Zone()
	return unixEpoch + float64(t.Unix()+int64(offset))/day
}

func columnName(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // the table reader allows no more columns than a sheet has
	return name
}

func (w *writer) widths(widths ...float64) {
	for i, width := range widths {
		w.check(w.SetColWidth(w.sheet, columnName(i), columnName(i), width))
	}
}

func (w *writer) freeze(columns int) {
	pane := "bottomRight"
	if columns == 0 {
		pane = "bottomLeft"
	}
	w.check(w.SetPanes(w.sheet, &excelize.Panes{Freeze: true, XSplit: columns, YSplit: 1, TopLeftCell: xlsx.CellName(columns, 1), ActivePane: pane}))
}

// save states each sheet's true size, which a reader that streams the rows relies on, and packs the workbook.
func (w *writer) save() ([]byte, error) {
	for sheet, used := range w.used {
		w.check(w.SetSheetDimension(sheet, used.String()))
	}
	w.fixCharts()
	// This deflate is faster than the standard library's, which matters with a file for each picture.
	w.SetZipWriter(func(to io.Writer) excelize.ZipWriter { return zip.NewWriter(to) })
	var out bytes.Buffer
	_, err := w.WriteTo(&out)
	return out.Bytes(), cmp.Or(w.err, err)
}

var (
	valueAxis    = lazy.Regexp(`(?s)<valAx>.*?</valAx>`)
	categoryOnly = lazy.Regexp(`<(auto|lblAlgn|lblOffset|noMultiLvlLbl) [^>]*></\w+>`)
)

// fixCharts takes out of each axis of values what excelize writes there, but the schema allows only on an axis of categories.
func (w *writer) fixCharts() {
	w.Pkg.Range(func(name, part any) bool {
		if text, ok := part.([]byte); ok && strings.HasPrefix(fmt.Sprint(name), "xl/charts/chart") {
			w.Pkg.Store(name, valueAxis().ReplaceAllFunc(text, func(axis []byte) []byte { return categoryOnly().ReplaceAll(axis, nil) }))
		}
		return true
	})
}

// readBack requires that a workbook which is about to replace a file opens, and holds the base that it should.
func readBack(data []byte, want *base) error {
	book, err := xlsx.ReadBack(data)
	if err != nil {
		return err
	}
	if got, err := readBase(book); err != nil || got == nil || len(got.Rows) != len(want.Rows) {
		return errors.New("the workbook is not saved, because its hidden base would not read back")
	}
	return nil
}
