package table

import (
	"errors"
	"strings"
)

// MaxBytes is the limit on a file's size.
const MaxBytes = 64 << 20

// These limits keep a file of tiny cells from filling the memory. They are checked before the cells are made,
// and leave room for 40 columns at the limit on props.
const (
	maxLines = 2_000_000
	maxRows  = 500_000
	maxCells = 8_000_000
	// maxNesting bounds Markdown's lists and quotes, whose cost grows with its square.
	maxNesting = 64
)

var (
	errLines   = errors.New("the file is over the limit of 2,000,000 lines; an order may have 200,000 props")
	errRows    = errors.New("the file is over the limit of 500,000 rows; an order may have 200,000 props")
	errCells   = errors.New("the table is over the limit of 8,000,000 cells")
	errNesting = errors.New("the lists or quotes are over the limit of 64 levels")
)

// checkMarkdown returns the number of the line at which a document passes a limit.
func checkMarkdown(text string) (number int, err error) {
	cells := 0
	width := 0
	for line := range strings.Lines(text) {
		// A row is filled up to its table's width.
		width = max(width, strings.Count(line, "|"))
		if strings.TrimSpace(line) == "" {
			width = 0
		}
		number = number + 1
		cells = cells + width
		switch {
		case number > maxRows:
			return number, errRows
		case cells > maxCells:
			return number, errCells
		case nesting(line) > maxNesting:
			return number, errNesting
		}
	}
	return 0, nil
}

// nesting counts the marks of quotes and list items that start a line, and a level for each four columns before the last.
func nesting(line string) (levels int) {
	for rest := line; levels <= maxNesting; levels++ {
		mark := strings.TrimLeft(rest, " \t")
		indent := rest[:len(rest)-len(mark)]
		after, quote := strings.CutPrefix(mark, ">")
		if !quote {
			after = strings.TrimLeft(mark, "0123456789")
			if len(after) < 2 || !strings.ContainsAny(after[:1], "-+*.)") || after[1] != ' ' && after[1] != '\t' {
				break
			}
			after = after[1:]
		}
		rest = after
		levels = levels + len(indent)/4 + strings.Count(indent, "\t")*3/4
	}
	return levels
}
