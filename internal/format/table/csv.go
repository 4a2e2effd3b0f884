package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
)

// encoding/csv gives no end to a field, which an edit needs, and its lazy quotes swallow the following rows.
func readCSV(f *File, diags *diag.List) {
	s := f.text
	t := &Table{Kind: Grid}
	offset := 0
	if first := s.slice(s.lineAt(0)); len(first) == len("sep=;") && strings.EqualFold(first[:4], "sep=") {
		f.delimiter = first[4]
		offset = s.nextLine(0)
	} else {
		f.delimiter = guessDelimiter(f)
	}
	// A spreadsheet saves empty rows as far as its formatting runs, which may be a million.
	filled := strings.TrimRight(s.text, " \r\n"+string(f.delimiter))
	if strings.Count(filled, string(f.delimiter)) > maxCells {
		diags.Errorf(diag.Pos{File: f.Name}, "%v", errCells)
		return
	}
	var size tableSize
	var cells []Cell
	for offset < len(filled) {
		row := f.record(offset, cells[:0], diags)
		offset = s.nextLine(row.end)
		cells = row.Cells
		row.Cells = slices.Clone(withoutEmptyEnd(cells))
		size.rows++
		size.cells += len(row.Cells)
		size.filled += len(row.Filled())
		if err := size.check(); err != nil {
			diags.Errorf(row.Pos, "%v", err)
			return
		}
		t.Rows = append(t.Rows, row)
	}
	f.Tables = []*Table{t}
}

// withoutEmptyEnd drops the empty cells that a spreadsheet saves as far to the right as its formatting runs.
// It keeps the first few, since an empty header still says that the column is there.
func withoutEmptyEnd(cells []Cell) []Cell {
	const kept = 32
	for len(cells) > kept && cells[len(cells)-1].Text == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

var quotedField = lazy.Regexp(`(?m)(^|[,;\t]) *"(?:[^"]|"")*"`)

// guessDelimiter picks the one that is in the most of the first lines, outside quotes. Commas lose a tie, since
// they also stand in prose and in decimals.
func guessDelimiter(f *File) byte {
	const sample = 16 << 10
	best := byte(',')
	most := 0
	text := f.text.text
	if extension(f.Name) == ".tsv" {
		best = '\t'
		if strings.Contains(text, "\t") {
			return best
		}
	}
	text = quotedField().ReplaceAllString(text[:min(len(text), sample)], "$1")
	for _, delimiter := range []byte("\t;,") {
		parted := 0
		for line := range strings.Lines(text) {
			if strings.IndexByte(line, delimiter) >= 0 {
				parted++
			}
		}
		if parted > most {
			best = delimiter
			most = parted
		}
	}
	return best
}

// record reads the row at an offset. It appends the cells to a buffer.
func (f *File) record(start int, buffer []Cell, diags *diag.List) Row {
	s := f.text
	row := Row{Cells: buffer, Pos: s.pos(start), span: span{start, start}}
	for offset := start; len(row.Cells) <= maxColumns; offset = row.end + 1 {
		cell := f.field(offset, diags)
		row.Cells = append(row.Cells, cell)
		row.end = cell.end
		if row.end == len(s.text) || s.text[row.end] != f.delimiter {
			return row
		}
	}
	diags.Errorf(row.Pos, "%v", errColumns)
	return row
}

func (f *File) field(start int, diags *diag.List) Cell {
	s := f.text
	rest := f.text.text[start:]
	cell := Cell{Pos: s.pos(start)}
	if inner, ok := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`); ok {
		text, after, closed := cutQuoted(inner)
		after = strings.TrimLeft(after, " ")
		if closed && f.fieldLength(after) == 0 {
			cell.Text = unguard(Clean(text))
			cell.span = span{start, len(s.text) - len(after)}
			return cell
		}
		if strings.Count(rest[:f.fieldLength(rest)], `"`)%2 == 1 {
			diags.Warnf(cell.Pos, "a quote opens here and is not closed, so it is read as text")
		}
	}
	cell.span = span{start, start + f.fieldLength(rest)}
	cell.Text = unguard(Clean(s.slice(cell.span)))
	return cell
}

func (f *File) fieldLength(text string) int {
	for i := range len(text) {
		if text[i] == f.delimiter || text[i] == '\n' || strings.HasPrefix(text[i:], "\r\n") {
			return i
		}
	}
	return len(text)
}

// cutQuoted reads up to the first quote that is not doubled.
func cutQuoted(text string) (inner, after string, closed bool) {
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], `""`) {
			i++
		} else if text[i] == '"' {
			return strings.ReplaceAll(text[:i], `""`, `"`), text[i+1:], true
		}
	}
	return "", "", false
}

// Guard puts an apostrophe before text that a spreadsheet would run as a formula. Read takes it off again.
func Guard(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

func looksLikeFormula(text string) bool {
	text = strings.TrimLeft(text, "'")
	if len(text) < 2 || !strings.ContainsAny(text[:1], "=+-@") {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return err != nil
}

func unguard(text string) string {
	if strings.HasPrefix(text, "'") && looksLikeFormula(text) {
		return text[1:]
	}
	// ="007" is how people keep leading zeros from a spreadsheet.
	if inner, ok := strings.CutPrefix(text, `="`); ok && len(inner) > 1 && strings.Index(inner, `"`) == len(inner)-1 {
		return inner[:len(inner)-1]
	}
	return text
}
