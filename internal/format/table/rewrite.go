package table

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/propmaster/propmaster/internal/diag"
)

// Edit puts versions of a row in its place: none to delete it, one to change it, more to split it or add after it.
// A column is added by giving every row, the header too, a cell past the last.
type Edit struct {
	Table   *Table
	Row     int
	Becomes []Version
	// AddsColumns says that the row is a header, and that its changed cells start new columns.
	AddsColumns bool
}

// Version is a copy of a row with some cells changed.
type Version struct {
	Cells map[int]string
	// Fresh keeps only the row's layout: the cells that are not given are empty.
	Fresh bool
	// Unstruck takes the strike off the changed cells.
	Unstruck bool
}

// changes returns the columns to write, from left to right.
func (v Version) changes(row *Row) []int {
	columns := slices.Collect(maps.Keys(v.Cells))
	for i := 0; v.Fresh && i < len(row.Cells); i++ {
		columns = append(columns, i)
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

// splice is text for a span of the file.
type splice struct {
	span
	text string
}

func (s *source) spliced(within span, splices []splice) string {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.start, b.start) })
	var text strings.Builder
	at := within.start
	for _, sp := range splices {
		text.WriteString(s.text[at:max(at, sp.start)] + sp.text)
		at = max(at, sp.end)
	}
	return text.String() + s.text[min(at, within.end):within.end]
}

// Rewrite returns the file's bytes after the edits, with at most one to a row. A Markdown file may gain
// further text at its end.
func (f *File) Rewrite(edits []Edit, appendix string, diags *diag.List) ([]byte, error) {
	if f.text == nil {
		return rewriteWorkbook(f, edits, diags)
	}
	s := f.text
	var splices []splice
	if len(edits) > 0 && edits[0].Table.Kind == Records {
		var err error
		splices, err = rewriteYAML(s, edits)
		if err != nil {
			return nil, err
		}
	} else {
		for _, e := range edits {
			splices = append(splices, f.rewriteRow(e)...)
		}
	}
	text := s.spliced(span{0, len(s.text)}, splices)
	if appendix != "" {
		text = strings.TrimRight(text, "\r\n") + strings.ReplaceAll("\n\n"+appendix, "\n", s.eol())
	}
	return s.encode(text)
}

func (f *File) rewriteRow(e Edit) []splice {
	s := f.text
	row := &e.Table.Rows[e.Row]
	if len(e.Becomes) == 0 {
		return []splice{{span{row.start, min(s.nextLine(row.end), len(s.text))}, ""}}
	}
	write := map[Kind]func(*Table, *Row, Version) string{Grid: f.csvRow, Markdown: f.markdownRow, Checklist: f.checklistItem}[e.Table.Kind]
	lines := make([]string, len(e.Becomes))
	for i, v := range e.Becomes {
		lines[i] = write(e.Table, row, v)
	}
	splices := []splice{{row.span, strings.Join(lines, s.eol())}}
	if e.Table.Kind == Markdown && e.Row == 0 && e.AddsColumns {
		rule := s.lineAt(s.nextLine(row.end))
		added := slices.Max(e.Becomes[0].changes(row)) + 1 - len(row.Cells)
		splices = append(splices, splice{rule, s.slice(rule) + lastBar(s.slice(rule)) + strings.Repeat("---|", max(added, 0))})
	}
	return splices
}

func (f *File) csvRow(_ *Table, row *Row, v Version) string {
	row = new(f.record(row.start, nil, new(diag.List))) // with all its empty cells
	var splices []splice
	width := len(row.Cells)
	for _, column := range v.changes(row) {
		text := Guard(v.Cells[column])
		at := span{row.end, row.end}
		if column < len(row.Cells) {
			at = row.Cells[column].span
		}
		if strings.ContainsAny(text, "\"\n"+string(f.delimiter)) || strings.HasPrefix(f.text.slice(at), `"`) && text != "" {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		if column >= width {
			text = strings.Repeat(string(f.delimiter), column+1-width) + text
			width = column + 1
		}
		splices = append(splices, splice{at, text})
	}
	return f.text.spliced(row.span, splices)
}

// lastBar returns the bar that a table's line lacks at its end, if it does.
func lastBar(line string) string {
	line = strings.TrimRight(line, " \t")
	if strings.HasSuffix(line, "|") && !strings.HasSuffix(line, `\|`) {
		return ""
	}
	return " |"
}

func (f *File) markdownRow(t *Table, row *Row, v Version) string {
	s := f.text
	aligned := strings.Contains(s.slice(t.Rows[0].span), "  |")
	var splices []splice
	var added string
	width := len(row.Cells)
	for _, column := range v.changes(row) {
		cell := row.Cell(column)
		text := markdownCell(cell, v, column)
		if column >= width {
			added = added + strings.Repeat(" |", column-width) + strings.TrimRight(" "+text, " ") + " |"
			width = column + 1
			continue
		}
		// Without a bar before it, an empty first cell would not count, and one such as "1. Oak" would start a list.
		if column == 0 && !strings.Contains(s.text[row.start:cell.start], "|") {
			text = strings.TrimSpace("| " + text)
		}
		// The spaces after the text go with it, so that an aligned table stays so.
		at := cell.span
		at.end += len(s.text[at.end:row.end]) - len(strings.TrimLeft(s.text[at.end:row.end], " "))
		gap := 0
		if at.end < row.end && s.text[max(at.start-1, 0)] != '|' && text != "" || strings.HasSuffix(text, `\`) {
			gap = 1
		}
		if aligned {
			gap = max(gap, utf8.RuneCountInString(s.slice(at))-utf8.RuneCountInString(text))
		}
		splices = append(splices, splice{at, text + strings.Repeat(" ", gap)})
	}
	line := s.spliced(row.span, splices)
	if added != "" {
		line = strings.TrimRight(line, " \t") + lastBar(s.slice(row.span)) + added
	}
	return line
}

// markdownCell writes new text in the manner of the old: as code, or struck out.
func markdownCell(old Cell, v Version, column int) string {
	text := v.Cells[column]
	switch {
	case text == "":
		return ""
	case strings.HasPrefix(old.Marked, "`") && strings.HasSuffix(old.Marked, "`") && !strings.ContainsAny(text, "`\n|"):
		text = "`" + text + "`"
	case old.Lead > 0 && !v.Fresh && strings.HasSuffix(text, old.Text[old.Lead:]):
		rest := old.Text[old.Lead:]
		text = "**" + EscapeMarkdown(strings.TrimSuffix(text, rest)) + "** " + EscapeMarkdown(strings.TrimLeft(rest, " "))
	default:
		text = EscapeMarkdown(text)
	}
	if old.Struck && !v.Fresh && !v.Unstruck {
		text = "~~" + text + "~~"
	}
	return text
}

func (f *File) checklistItem(t *Table, row *Row, v Version) string {
	var splices []splice
	id := row.Cells[0]
	description := row.Cells[2]
	for _, column := range v.changes(row) {
		text := v.Cells[column]
		at := row.Cell(column).span
		switch column {
		case 0:
			id.Marked = "`"
			id.Lead = 0
			text = markdownCell(id, v, 0)
		case 1:
			if !t.Boxless {
				text = cmp.Or(text, " ")
			}
		default:
			separator := f.text.text[id.end:description.start]
			if strings.TrimSpace(separator) == "" {
				separator = " - "
			}
			at = (span{id.end, row.end})
			if text != "" {
				text = separator + EscapeMarkdown(text)
			}
		}
		splices = append(splices, splice{at, text})
	}
	return f.text.spliced(row.span, splices)
}

// MarkdownTable writes rows, the first of which is the header, as a table. The first column is written as code.
func MarkdownTable(rows [][]string) string {
	var text strings.Builder
	for y, row := range rows {
		for x, cell := range row {
			var like Cell
			if x == 0 && y > 0 {
				like.Marked = "`"
			}
			text.WriteString(strings.TrimRight("| "+markdownCell(like, Version{Cells: map[int]string{0: cell}}, 0), " ") + " ")
		}
		text.WriteString("|\n")
		if y == 0 {
			text.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return text.String()
}
