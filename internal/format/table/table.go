// Package table is the one table reader. It turns Markdown, CSV, TSV, xlsx and YAML into rows of cells that
// know their place, and writes changed rows back, leaving the rest of the file as it was.
// It does not know what the columns mean.
package table

import (
	"iter"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/propmaster/propmaster/internal/diag"
)

// ComputedSuffix ends the header of a column that Propmaster fills in. Such a column is never read as input.
const ComputedSuffix = " (auto)"

// IsComputed reports whether a header ends in ComputedSuffix, however a spreadsheet's user has restyled it.
func IsComputed(header string) bool {
	return strings.HasSuffix(strings.ToLower(norm.NFKC.String(header)), strings.TrimSpace(ComputedSuffix))
}

// Kind is the way in which a table is written.
type Kind int

// A Grid's header may be any row, or none. The other kinds have theirs in row 0.
const (
	Grid Kind = iota
	Markdown
	// Checklist has the fixed columns ID, Done and Description.
	Checklist
	// Records are YAML items, whose keys make the header.
	Records
)

// Cell is one value and its place.
type Cell struct {
	Text string
	// Marked is a Markdown cell's text with its code spans still in backticks, and no link addresses.
	Marked       string
	Bold, Struck bool
	// Link is the target of the cell's link, if Text does not have it. See [Cell.WithLink].
	Link string
	// StruckFont says that a workbook's cell is struck out. Teams use that both for cut and for finished work.
	StruckFont bool
	// Merged says that the text belongs to a merged range that starts in another cell.
	Merged bool
	// Number and Formula say what a workbook's cell holds. NoResult says that its formula was saved with no result.
	Number, Formula, NoResult bool
	// Lead is the length of the bold text that a Markdown cell starts with, if more text follows.
	Lead uint16
	Pos  diag.Pos
	span
}

// span is a range of bytes in a text file, after decoding.
type span struct{ start, end int }

// Row is one line of a table.
type Row struct {
	Cells []Cell
	Pos   diag.Pos
	// Nested marks an item of a list that stands inside another item.
	Nested bool
	span
}

// Cell returns the cell in a column, or an empty one at the row's place if the row has none there.
func (r *Row) Cell(column int) Cell {
	if column < 0 || column >= len(r.Cells) {
		return Cell{Pos: r.Pos}
	}
	return r.Cells[column]
}

// Filled returns the columns that hold text of their own.
func (r *Row) Filled() []int {
	var columns []int
	for i := range r.Cells {
		if r.Cells[i].Text != "" && !r.Cells[i].Merged {
			columns = append(columns, i)
		}
	}
	return columns
}

// Heading is a title over tables: a Markdown heading, a sheet's name or a YAML key.
type Heading struct {
	Text string
	Pos  diag.Pos
}

// Table is a run of rows.
type Table struct {
	Kind Kind
	// Headings are those that the table stands under, outermost first. Tables under one heading share it.
	Headings []*Heading
	Rows     []Row
	// Sheet names a workbook's sheet.
	Sheet  string
	Hidden bool
	// Boxless marks a Checklist whose items have no checkboxes, and so no column Done.
	Boxless bool
	// Ruleless marks Markdown rows with no |---| line. Row 0 is then empty.
	Ruleless bool

	// inMap says that records are the entries of a map, not the items of a list.
	inMap bool
}

// File is the tables of one file.
type File struct {
	Name   string
	Tables []*Table

	data []byte
	// text is nil for a workbook.
	text      *source
	delimiter byte
}

// Lines yields the lines of a Markdown file with their numbers. It yields nothing for other formats.
func (f *File) Lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if f.text == nil || !slices.Contains([]string{".md", ".markdown"}, extension(f.Name)) {
			return
		}
		for i, start := range f.text.lineStarts {
			if !yield(i+1, f.text.slice(f.text.lineAt(start))) {
				return
			}
		}
	}
}

var readers = map[string]func(*File, *diag.List){
	".md": readMarkdown, ".markdown": readMarkdown, ".csv": readCSV, ".tsv": readCSV,
	".xlsx": readWorkbook, ".xlsm": readWorkbook, ".yaml": readYAML, ".yml": readYAML,
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Reads reports whether the name is that of a format which Read knows.
func Reads(name string) bool { return readers[extension(name)] != nil }

// IsOtherSpreadsheet reports whether the name is that of a spreadsheet in a format which Read does not know.
func IsOtherSpreadsheet(name string) bool {
	return slices.Contains([]string{".xls", ".ods", ".numbers"}, extension(name))
}

// IsLockFile reports whether the name is that of the file which Excel keeps beside an open workbook.
func IsLockFile(name string) bool { return strings.HasPrefix(path.Base(name), "~$") }

// IsWorkbook reports whether the name is a workbook's.
func IsWorkbook(name string) bool {
	return slices.Contains([]string{".xlsx", ".xlsm"}, extension(name))
}

// Read finds the tables in a file, whose name tells its format. Faults go to diags.
func Read(name string, data []byte, diags *diag.List) *File {
	f := &File{Name: name, data: data}
	at := diag.Pos{File: name}
	switch {
	case !Reads(name):
		diags.Errorf(at, "this kind of file is not read").Hintf("save it as .md, .csv, .tsv, .xlsx or .yaml")
	case len(data) > MaxBytes:
		diags.Errorf(at, "the file is over the limit of 64 MiB")
	case strings.HasPrefix(string(data[:min(len(data), 64)]), "version https://git-lfs"):
		diags.Errorf(at, "this is a git LFS pointer, not the file").Hintf("run git lfs pull")
	case IsWorkbook(name):
		readWorkbook(f, diags)
	default:
		f.text = decode(name, data, diags)
		if f.text != nil {
			readers[extension(name)](f, diags)
		}
	}
	return f
}
