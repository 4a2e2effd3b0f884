// Package diag describes what is wrong with a user's files: where, what, and what to do about it.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Pos is a place in a user's file. Lines and columns count from 1; zero means unknown.
type Pos struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// Cell is a workbook reference such as "Props!B7". It is shown in place of the line and column.
	Cell string `json:"cell,omitempty"`
}

// String gives file:line:column, less the parts that are unknown.
func (p Pos) String() string {
	switch {
	case p.Cell != "":
		return p.File + ":" + p.Cell
	case p.Column > 0:
		return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
	case p.Line > 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return p.File
}

// Compare orders places by file, line and column.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line),
		cmp.Compare(p.Column, q.Column), cmp.Compare(p.Cell, q.Cell))
}

// Severity says whether a diagnostic stops the work.
type Severity string

// Only an Error stops the work.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Diagnostic is one remark about one place.
type Diagnostic struct {
	Pos
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Hint is the remedy, or a "did you mean".
	Hint string `json:"hint,omitempty"`
}

// String gives the diagnostic on one line, as compilers do.
func (d Diagnostic) String() string {
	s := string(d.Severity) + ": " + d.Message
	if d.File != "" {
		s = d.Pos.String() + ": " + s
	}
	if d.Hint != "" {
		s += "; " + d.Hint
	}
	return Printable(s)
}

// Hintf sets the remedy.
func (d *Diagnostic) Hintf(format string, args ...any) { d.Hint = fmt.Sprintf(format, args...) }

// Printable replaces control characters, so that users' text cannot start a line or steer a terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// List collects diagnostics, so that one run reports them all.
type List []Diagnostic

// Errorf adds an error. The result is good until the next addition.
func (l *List) Errorf(at Pos, format string, args ...any) *Diagnostic {
	return l.Addf(Error, at, format, args...)
}

// Warnf adds a warning. The result is good until the next addition.
func (l *List) Warnf(at Pos, format string, args ...any) *Diagnostic {
	return l.Addf(Warning, at, format, args...)
}

// Addf adds a diagnostic of any severity. The result is good until the next addition.
func (l *List) Addf(s Severity, at Pos, format string, args ...any) *Diagnostic {
	*l = append(*l, Diagnostic{Pos: at, Severity: s, Message: fmt.Sprintf(format, args...)})
	return &(*l)[len(*l)-1]
}

// HasErrors reports whether anything in the list stops the work.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// Err returns the list as an error if it holds one, and otherwise nil.
func (l List) Err() error {
	if l.HasErrors() {
		return l
	}
	return nil
}

// Error gives the sorted diagnostics, one to a line.
func (l List) Error() string {
	var lines []string
	for _, d := range l.Sorted() {
		lines = append(lines, d.String())
	}
	return strings.Join(lines, "\n")
}

// Sorted returns a copy in order of place, without repeats. It is never nil.
func (l List) Sorted() List {
	sorted := append(List{}, l...)
	slices.SortFunc(sorted, func(a, b Diagnostic) int {
		return cmp.Or(a.Compare(b.Pos), cmp.Compare(a.Severity, b.Severity),
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.Hint, b.Hint))
	})
	return slices.Compact(sorted)
}
