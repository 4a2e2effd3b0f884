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
	maxColumns = 16384
	// maxText bounds a workbook's text, in which many cells can share one long string.
	maxText = 512 << 20
	// Past sparseFrom cells, at least one in sparsest must hold something. So the cost stays in step with the content.
	sparseFrom, sparsest = 1_000_000, 50
)

var (
	errLines   = errors.New("the file is over the limit of 2,000,000 lines; an order may have 200,000 props")
	errRows    = errors.New("the file is over the limit of 500,000 rows; an order may have 200,000 props")
	errCells   = errors.New("the file is over the limit of 8,000,000 cells")
	errSparse  = errors.New("the file is over the limit of 1,000,000 cells for a table that is nearly empty; delete what stands far to the right of the list")
	errText    = errors.New("the cells are over the limit of 512 MiB of text")
	errColumns = errors.New("the row is over the limit of 16,384 columns")
	errNesting = errors.New("the lists or quotes are over the limit of 64 levels")
)

// tableSize counts what a file's tables hold.
type tableSize struct {
	// cells includes the empty ones on the left of a filled one. merged counts those in merged ranges.
	rows, cells, filled, merged, text int
}

func (s *tableSize) check() error {
	switch {
	case s.rows > maxRows:
		return errRows
	case s.cells > maxCells || s.merged > maxCells:
		return errCells
	case s.cells > sparseFrom && s.cells > sparsest*s.filled:
		return errSparse
	case s.text > maxText:
		return errText
	}
	return nil
}

// checkMarkdown returns the number of the line at which a document passes a limit.
func checkMarkdown(text string) (number int, err error) {
	var size tableSize
	width := 0
	for line := range strings.Lines(text) {
		// A row is filled up to its table's width.
		width = max(width, strings.Count(line, "|"))
		if strings.TrimSpace(line) == "" {
			width = 0
		}
		number++
		size.rows++
		size.cells += width
		for cell := range strings.SplitSeq(line, "|") {
			size.filled += min(len(strings.TrimSpace(cell)), 1)
		}
		switch err := size.check(); {
		case err != nil:
			return number, err
		case width > maxColumns+1:
			return number, errColumns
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
