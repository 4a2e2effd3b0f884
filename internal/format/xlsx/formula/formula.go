// Package formula finds and changes the references in a spreadsheet's formulas. All other text stays as it was written.
package formula

import (
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// The size of a sheet.
const (
	Columns = 16384
	Rows    = 1 << 20
)

// Point is one end of a reference, counted from 0. Row is -1 in A:C, and Column is -1 in 2:4.
type Point struct {
	Column, Row int
	// A fixed part has a $ before it, and stays as it is when the formula is copied.
	FixedColumn, FixedRow bool
}

// Ref is a reference to a cell or a range. For a cell, From and To are the same.
type Ref struct {
	// Sheet is "" for the formula's own sheet.
	Sheet    string
	From, To Point
	IsRange  bool
}

// Term is a part of a formula that stands for cells, or calls a function. Only one of Ref, Name, Selector and Calls is set.
type Term struct {
	Ref *Ref
	// Name is a defined name. With a Selector, such as [Cost], it is the name of a table, or "" for the formula's own.
	Name, Selector string
	// Calls is the name of a function.
	Calls string
	// Within is the innermost function around the term, and Argument the term's place in it, counted from 0.
	Within   string
	Argument int

	// sheet is the sheet's name as it is written, with its quotes and its "!".
	sheet string
}

const (
	cellPattern = `\$?[A-Z]{1,3}\$?\d+`
	wordPattern = `[\pL\pN_.]`
)

// token has these groups: a sheet, a reference, what follows that in the same word, a name, a selector, and an opening bracket.
var token = lazy.Regexp(`"(?:[^"]|"")*"` +
	`|((?:'(?:[^']|'')+'|(?:\[\d+\])?` + wordPattern + `+)!)?` +
	`(` + cellPattern + `(?::` + cellPattern + `)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+)(` + wordPattern + `*\(?)` +
	`|'(?:[^']|'')+'!|\d+\.?\d*(?:E[-+]?\d+)?` +
	`|([\pL_\\]` + wordPattern + `*)?(?:(\[(?:[^\[\]']|'.|\[(?:[^\]']|'.)*\])*\])|(\())` +
	`|[\pL_\\]` + wordPattern + `*|[),{}]`)

// Replace returns a formula with each term replaced by the text that write gives. The text "" keeps a term as it is.
func Replace(formula string, write func(Term) string) string {
	calls := []Term{{}}
	return token().ReplaceAllStringFunc(formula, func(text string) string {
		inner := &calls[len(calls)-1]
		term := readTerm(text)
		term.Within = inner.Within
		term.Argument = inner.Argument
		switch {
		case text == ",":
			inner.Argument++
		case text == ")" || text == "}":
			calls = calls[:max(len(calls)-1, 1)]
		case text == "(" || text == "{":
			calls = append(calls, *inner)
		case term.Calls != "":
			calls = append(calls, Term{Within: term.Calls})
		}
		if term.Ref == nil && term.Name+term.Selector+term.Calls == "" {
			return text
		}
		if written := write(term); written != "" {
			return written
		}
		return text
	})
}

func readTerm(text string) Term {
	if len(text) == 1 && strings.ContainsAny(text, "(){},") || text[0] == '"' {
		return Term{}
	}
	if name, calls := strings.CutSuffix(text, "("); calls {
		return Term{Calls: strings.ToUpper(name[strings.LastIndexByte(name, '.')+1:])}
	}
	m := token().FindStringSubmatch(text)
	if ref, ok := ParseRef(m[2]); ok && m[3] == "" {
		ref.Sheet = strings.TrimSuffix(m[1], "!")
		if quoted, ok := strings.CutPrefix(ref.Sheet, "'"); ok {
			ref.Sheet = strings.ReplaceAll(strings.TrimSuffix(quoted, "'"), "''", "'")
		}
		return Term{Ref: &ref, sheet: m[1]}
	}
	switch {
	case m[5] != "":
		return Term{Name: m[4], Selector: m[5]}
	case text[0] <= '9' || text == "TRUE" || text == "FALSE":
		return Term{}
	}
	return Term{Name: text}
}

// Move returns a formula after change has been applied to each of its references.
func Move(formula string, change func(*Ref)) string {
	return Replace(formula, func(t Term) string {
		if t.Ref == nil {
			return ""
		}
		change(t.Ref)
		return t.sheet + t.Ref.String()
	})
}

// Copied returns a formula as it reads when it is copied some columns to the right and some rows down.
func Copied(formula string, right, down int) string {
	return Move(formula, func(r *Ref) {
		for _, p := range []*Point{&r.From, &r.To} {
			if p.Column >= 0 && !p.FixedColumn {
				p.Column = max(p.Column+right, 0)
			}
			if p.Row >= 0 && !p.FixedRow {
				p.Row = max(p.Row+down, 0)
			}
		}
	})
}

// ParseRef reads a reference that names no sheet, such as B7, $A$1:C4 or A:C.
func ParseRef(text string) (Ref, bool) {
	first, second, isRange := strings.Cut(text, ":")
	from, ok := ParsePoint(first)
	if !isRange {
		return Ref{From: from, To: from}, ok && from.Column >= 0 && from.Row >= 0
	}
	to, toOK := ParsePoint(second)
	return Ref{From: from, To: to, IsRange: true}, ok && toOK
}

// ParsePoint reads one end of a reference. It fails outside the sheet.
func ParsePoint[Text string | []byte](text Text) (Point, bool) {
	var p Point
	for i := range len(text) {
		switch c := text[i]; {
		case c == '$' && i+1 < len(text) && text[i+1] >= 'A':
			p.FixedColumn = true
		case c == '$':
			p.FixedRow = true
		case c >= 'A' && c <= 'Z' && p.Row == 0:
			p.Column = p.Column*26 + int(c-'A') + 1
		case c >= '0' && c <= '9':
			p.Row = p.Row*10 + int(c-'0')
		default:
			return p, false
		}
		if p.Column > Columns || p.Row > Rows {
			return p, false
		}
	}
	p.Column--
	p.Row--
	return p, p.Column >= 0 || p.Row >= 0
}

// String writes the reference without its sheet.
func (r Ref) String() string {
	if !r.IsRange {
		return r.From.String()
	}
	return r.From.String() + ":" + r.To.String()
}

// String writes a point. One that has moved past the edge of the sheet stays on the edge.
func (p Point) String() string {
	text := ""
	for n := min(p.Column+1, Columns); n > 0; n = (n - 1) / 26 {
		text = string(rune('A'+(n-1)%26)) + text
	}
	if p.FixedColumn {
		text = "$" + text
	}
	if p.FixedRow {
		text += "$"
	}
	if p.Row >= 0 {
		text += strconv.Itoa(min(p.Row+1, Rows))
	}
	return text
}
