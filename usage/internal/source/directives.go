package source

import (
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// directive finds a line for the preprocessor: its name, and the rest of it up to a comment.
var directive = lazy.Regexp(`^#[ \t]*(\w+)((?:[^\n/]|/[^/*\n])*)`)

// disabled skips, as a comment, a branch that is never compiled: #if 0, or the #else of #if 1.
// It also skips directives that hold only words for people.
func (l *lexer) disabled() bool {
	m := l.match("#", directive)
	if m == nil {
		return false
	}
	switch m[1] {
	case "region", "endregion", "error", "warning", "pragma":
		return l.skipComment(l.lineEnd(l.at))
	case "endif", "end":
		l.decided = l.decided[:max(len(l.decided)-1, 0)]
		return false
	case "if", "ifdef", "ifndef":
		l.decided = append(l.decided, false)
	case "elif", "elseif", "else", "elifdef", "elifndef":
	default:
		return false
	}
	last := len(l.decided) - 1
	if last < 0 {
		return false
	}
	holds, isKnown := l.constant(m[2])
	if l.decided[last] || isKnown && !holds && m[1] != "else" {
		return l.skipComment(l.branchEnd())
	}
	l.decided[last] = isKnown
	return false
}

// constant returns the value of a condition, if no setting of the build can change it.
func (l *lexer) constant(condition string) (holds, isKnown bool) {
	if l.inlineDirectives && !strings.HasPrefix(strings.TrimSpace(condition), "(") {
		condition, _, _ = strings.Cut(strings.TrimSpace(condition), " ") // code follows on the same line
	}
	hasAnd := strings.Contains(condition, "&&")
	hasOr := strings.Contains(condition, "||")
	if hasAnd && hasOr || strings.Contains(condition, "!(") {
		return false, false
	}
	for part := range strings.FieldsFuncSeq(condition, func(r rune) bool { return r == '&' || r == '|' }) {
		switch strings.Trim(part, " \t()") {
		case "0", "false", "!1", "!true":
			if !hasOr {
				return false, true
			}
		case "1", "true", "!0", "!false":
			if !hasAnd {
				return true, true
			}
		}
	}
	return false, false
}

// branchEnd returns where the directive starts that ends the present branch.
func (l *lexer) branchEnd() int {
	depth := 0
	for at := l.find("#", l.at+1); at < len(l.text); at = l.find("#", at+1) {
		before := strings.TrimRight(l.text[:at], " \t")
		m := directive().FindStringSubmatch(l.text[at:min(at+20, len(l.text))])
		if m == nil || !l.inlineDirectives && !strings.HasSuffix(before, "\n") {
			continue
		}
		isEnd := m[1] == "endif" || m[1] == "end"
		switch {
		case depth == 0 && (isEnd || strings.HasPrefix(m[1], "el")):
			return at
		case isEnd:
			depth--
		case strings.HasPrefix(m[1], "if"):
			depth++
		}
	}
	return len(l.text)
}
