package workbook

import (
	"bytes"
	"cmp"
	"io"
	"time"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/internal/format/table"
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
	for i, v := range values {
		cell := table.CellName(column+i, row)
		switch v := v.(type) {
		case string:
			if v != "" {
				w.check(w.SetCellStr(w.sheet, cell, table.EscapeCell(fit(v))))
			}
		case time.Time:
			w.check(w.SetCellFloat(w.sheet, cell, serial(v), -1, 64))
		case nil:
		default:
			w.check(w.SetCellValue(w.sheet, cell, v))
		}
	}
	w.check(w.SetCellStyle(w.sheet, table.CellName(column, row), table.CellName(column+len(values)-1, row), style))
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
	w.check(w.SetPanes(w.sheet, &excelize.Panes{Freeze: true, XSplit: columns, YSplit: 1, TopLeftCell: table.CellName(columns, 1), ActivePane: pane}))
}

// save packs a workbook with a faster deflate than the standard library's, which matters with a file for each picture.
func save(book *excelize.File) ([]byte, error) {
	book.SetZipWriter(func(w io.Writer) excelize.ZipWriter { return zip.NewWriter(w) })
	var out bytes.Buffer
	_, err := book.WriteTo(&out)
	return out.Bytes(), err
}
