package diag

import (
	"fmt"
	"strings"
	"unicode"
)

// Abridged keeps every error, and the first few warnings or notes that differ only in names and numbers.
// In place of the rest comes a note, whose hint says where to find them.
func (l List) Abridged(hint string) (kept List) {
	const few = 10
	total := map[string]int{}
	seen := map[string]int{}
	for _, d := range l {
		total[d.shape()]++
	}
	for _, d := range l {
		shape := d.shape()
		seen[shape]++
		switch {
		case d.Severity == Error || seen[shape] <= few || total[shape] == few+1:
			kept = append(kept, d)
		case seen[shape] == few+1:
			kept = append(kept, Diagnostic{Pos: d.Pos, Severity: Note, Message: fmt.Sprintf("and %d more such as: %s", total[shape]-few, d.Message), Hint: hint})
		}
	}
	return kept
}

// shape is the severity and the message, less its digits, what it quotes, and any list after a colon.
func (d Diagnostic) shape() string {
	quoted := false
	words := strings.Map(func(r rune) rune {
		quoted = quoted != (r == '"')
		if quoted || unicode.IsDigit(r) || r == '.' {
			return -1
		}
		return r
	}, d.Message)
	words, _, _ = strings.Cut(words, ":")
	return string(d.Severity) + words
}
