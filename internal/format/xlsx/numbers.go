package xlsx

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/internal/lazy"
)

// numberFormat is how a cell shows its number. The zero value is the format General.
type numberFormat struct {
	// id is that of a built-in format, if code is "".
	id     int
	code   string
	isDate bool
	// scales says that the format shows thousands or millions, as 0.0,"k" does.
	scales bool
}

const textFormat = 49

var (
	// literal matches what a format shows as it is, and its colours, conditions and locale.
	literal     = lazy.Regexp(`"[^"]*"|[\\_*].|\[[^\]]*\]|(?i:general|am/pm)`)
	scaling     = lazy.Regexp(`[0#?],+(?:[^0#?,]|$)`)
	shownNumber = lazy.Regexp(`^-?[\d,]*\.?\d+`)
	anyNumber   = lazy.Regexp(`-?\d[\d,]*\.?\d*`)
)

func newNumberFormat(id int, code string) numberFormat {
	if code == "" {
		between := func(first, last int) bool { return id >= first && id <= last }
		// All but the first two groups are the dates of East Asian and Thai locales.
		isDate := between(14, 17) || id == 22 || between(27, 31) || id == 36 || between(50, 54) || between(57, 58) || between(71, 74)
		return numberFormat{id: id, isDate: isDate}
	}
	if strings.EqualFold(code, "general") {
		return numberFormat{}
	}
	if code == "@" {
		return numberFormat{id: textFormat}
	}
	signs := strings.ToLower(literal().ReplaceAllString(code, ""))
	// An m is a month, unless it stands with hours or seconds.
	isDate := strings.ContainsAny(signs, "yd") || strings.Contains(signs, "m") && !strings.ContainsAny(signs, "hs:")
	return numberFormat{code: code, isDate: isDate && !strings.ContainsAny(signs, "#?"), scales: scaling().MatchString(signs)}
}

// Text gives a cell as a person would type it: a date in ISO form, whatever its format; leading zeros and units as
// they are shown; and a number in full, even if its format rounds it.
func (b *Book) Text(c *Cell) string {
	switch {
	case c.kind == isBoolean && c.Value != "":
		return strings.ToUpper(strconv.FormatBool(isTrue(c.Value)))
	case c.kind == isDate:
		day, _, _ := strings.Cut(c.Value, "T")
		return day
	case !c.IsNumber():
		return c.Value
	}
	n, err := strconv.ParseFloat(c.Value, 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return c.Value
	}
	return b.numberText(n, b.Style(c).format)
}

// PlainNumber writes a number with the 15 digits that a spreadsheet shows.
func PlainNumber(n float64) string {
	text := strconv.FormatFloat(n, 'g', 15, 64)
	if math.Abs(n) < 1e15 && math.Abs(n) > 1e-15 && strings.Contains(text, "e") {
		rounded, _ := strconv.ParseFloat(text, 64) // it was just written as a number
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return text
}

func (b *Book) numberText(n float64, format numberFormat) string {
	const lastDay = 2958465 // the end of the year 9999
	if format.isDate && n >= 1 && n <= lastDay {
		if day, err := excelize.ExcelDateToTime(n, b.from1904); err == nil {
			return day.Format(time.DateOnly)
		}
	}
	if format == (numberFormat{}) || format.id == textFormat || format.isDate || format.scales {
		return PlainNumber(n)
	}
	shown := b.numbers.show(n, format)
	lead := shownNumber().FindString(shown)
	unit := shown[len(lead):]
	rounded, err := strconv.ParseFloat(lead, 64)
	switch {
	case lead == "" || err == nil && rounded == n || strings.HasSuffix(shown, "%") || strings.Contains(shown, ":") || strings.HasPrefix(unit, "-"):
		return shown
	case strings.Contains(unit, "/") && strings.ContainsAny(unit, "0123456789") || strings.HasPrefix(unit, "E+") || strings.HasPrefix(unit, "E-"):
		return PlainNumber(n) // the rest of a fraction, or an exponent, is no unit
	}
	return PlainNumber(n) + unit
}

// numberIn returns the number that a format shows as some text, if there is one.
func (b *Book) numberIn(text string, format numberFormat) (float64, bool) {
	n, err := strconv.ParseFloat(strings.ReplaceAll(anyNumber().FindString(text), ",", ""), 64)
	if strings.HasSuffix(text, "%") {
		n /= 100
	}
	if day, notDate := time.Parse(time.DateOnly, text); notDate == nil {
		const unixEpoch, from1900To1904, secondsADay = 25569, 1462, 24 * 60 * 60
		n = float64(day.Unix()/secondsADay + unixEpoch)
		if b.from1904 {
			n -= from1900To1904
		}
	}
	return n, err == nil && format.id != textFormat && b.numberText(n, format) == text
}

// numberFormatter has excelize show numbers, in one cell of a workbook of its own.
type numberFormatter struct {
	scratch *excelize.File
	styles  map[numberFormat]int
	shown   map[formatted]string
}

type formatted struct {
	number float64
	style  int
}

func (f *numberFormatter) show(n float64, format numberFormat) (text string) {
	// excelize panics on some formats, and searches all its styles for each new one. Excel allows about 250 formats.
	const mostFormats, mostKept = 1000, 1 << 16
	defer func() {
		if recover() != nil {
			text = PlainNumber(n)
		}
	}()
	if f.scratch == nil {
		*f = numberFormatter{excelize.NewFile(), map[numberFormat]int{}, map[formatted]string{}}
	}
	style, known := f.styles[format]
	if !known && len(f.styles) < mostFormats {
		wanted := excelize.Style{NumFmt: format.id}
		if format.code != "" {
			wanted.CustomNumFmt = &format.code
		}
		style, _ = f.scratch.NewStyle(&wanted) // a format that is not valid counts as General
		f.styles[format] = style
	}
	if text, ok := f.shown[formatted{n, style}]; ok {
		return text
	}
	const sheet, cell = "Sheet1", "A1"
	err := errors.Join(f.scratch.SetCellFloat(sheet, cell, n, -1, 64), f.scratch.SetCellStyle(sheet, cell, cell, style))
	text, readErr := f.scratch.GetCellValue(sheet, cell)
	if err != nil || readErr != nil {
		return PlainNumber(n)
	}
	if len(f.shown) < mostKept {
		f.shown[formatted{n, style}] = text
	}
	return text
}
