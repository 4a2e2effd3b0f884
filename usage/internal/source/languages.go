package source

import (
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

var (
	character = lazy.Regexp(`^'(?:\\.[^'\n]{0,9}|[^'\\\n])'`)
	rustRaw   = lazy.Regexp(`^[bc]?r(#*)"`)
	cppRaw    = lazy.Regexp(`^(?:u8|[uUL])?R"([^\s()\\]{0,16})\(`)
	swiftRaw  = lazy.Regexp(`^(#+)("""|")`)
	luaLong   = lazy.Regexp(`^(--)?\[(=*)\[`)
	jsRegexp  = lazy.Regexp(`^/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])*/`)
	escape    = lazy.Regexp(`\\(?:u\{[0-9a-fA-F]{1,6}\}|u[0-9a-fA-F]{4}|.)`)
)

// unescape resolves the escapes that an id or a path could hold, and leaves the rest.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	return escape().ReplaceAllStringFunc(s, func(e string) string {
		if code, err := strconv.ParseInt(strings.Trim(e[2:], "{}"), 16, 32); err == nil {
			return string(rune(code))
		}
		if strings.ContainsAny(e[1:], `\/"'`) {
			return e[1:]
		}
		return " " + e + " " // so that "line\noak" is no path
	})
}

// char skips a character such as '"', which would otherwise open a string.
func (l *lexer) char() bool {
	m := l.match("'", character)
	if m != nil {
		l.emit(word, m[0], l.at+len(m[0]))
	}
	return m != nil
}

func (l *lexer) rust() bool {
	if l.prefix("bcr#", `"`) <= 0 {
		return l.char()
	}
	m := l.match("bcr", rustRaw)
	return m != nil && l.raw(m[0], `"`+m[1])
}

func (l *lexer) golang() bool { return l.next("`") && l.raw("`", "`") || l.char() }

func (l *lexer) cPlusPlus() bool {
	if m := l.match("uULR", cppRaw); m != nil {
		return l.raw(m[0], ")"+m[1]+`"`)
	}
	if l.next("//") {
		end := l.find("\n", l.at)
		for end < len(l.text) && l.text[end-1] == '\\' {
			end = l.find("\n", end+1)
		}
		return l.skipComment(end)
	}
	return l.disabled() || l.char()
}

func (l *lexer) cSharp() bool {
	length := l.prefix("$@", `"`)
	if length < 0 {
		return l.disabled() || l.char()
	}
	prefix := l.rest()[:length]
	start := l.at + length
	if strings.Contains(prefix, "@") {
		end := l.find(`"`, start+1)
		for strings.HasPrefix(l.text[end:], `""`) {
			end = l.find(`"`, end+2)
		}
		l.emit(literal, l.text[start+1:end], min(end+1, len(l.text)))
		return true
	}
	if quotes := len(l.text) - start - len(strings.TrimLeft(l.text[start:], `"`)); quotes >= 3 {
		return l.raw(l.rest()[:length+quotes], l.text[start:start+quotes])
	}
	return l.quoted(length, prefix != "")
}

func (l *lexer) python() bool {
	if l.next("\\\n") { // the line goes on
		l.at += 2
		return true
	}
	length := l.prefix("rbuftRBUFT", `"'`)
	if length < 0 || length > 2 || !l.quoted(length, strings.ContainsAny(l.rest()[:length], "fFtT")) {
		return false
	}
	// A string that is a statement by itself is a docstring, or code that has been put out of use.
	last := len(l.tokens) - 1
	s := l.tokens[last]
	before := tokens(l.tokens).at(last - 1)
	gap := l.text[before.end:s.start]
	after := strings.TrimLeft(l.text[s.end:], " \t")
	starts := last == 0 || before.isAny(";") || strings.Count(gap, "\n") > strings.Count(gap, "\\\n")
	if l.brackets <= 0 && starts && (after == "" || after[0] == '\n' || after[0] == '#') {
		l.tokens = l.tokens[:last]
		l.addComment(s.start, s.end)
	}
	return true
}

func (l *lexer) javaScript() bool {
	if l.next("`") {
		end := l.templateEnd(l.at + 1)
		l.emit(literal, unescape(l.text[l.at+1:end]), min(end+1, len(l.text)))
		return true
	}
	if l.next("<") {
		return l.expectsValue() && l.markup()
	}
	if l.next("'") && l.isApostrophe() {
		l.at++
		return true
	}
	// A slash where a value belongs opens a regular expression, which may hold quotes and slashes.
	if !l.next("/") || l.next("//") || l.next("/*") || !l.expectsValue() {
		return false
	}
	m := l.match("/", jsRegexp)
	if m != nil {
		l.emit(word, m[0], l.at+len(m[0]))
	}
	return m != nil
}

var keywordsBeforeValues = wordSet("return case in of typeof void else do yield await from import default throw")

func (l *lexer) expectsValue() bool {
	last := tokens(l.tokens).at(len(l.tokens) - 1)
	if last.kind == word {
		return keywordsBeforeValues[last.text]
	}
	return last.kind == mark && !last.closes() && last.text != "<"
}

// isApostrophe reports whether a quote is part of a word, as in Don't.
func (l *lexer) isApostrophe() bool {
	last := tokens(l.tokens).at(len(l.tokens) - 1)
	return last.kind == word && last.end == l.at && !l.expectsValue()
}

// templateEnd returns the offset of the backtick that closes a template, which may hold others.
func (l *lexer) templateEnd(at int) int {
	for open := []byte{'`'}; at < len(l.text); at++ {
		c := l.text[at]
		inText := open[len(open)-1] == '`'
		switch {
		case c == '\\':
			at++
		case inText && c == '`', !inText && c == '}':
			open = open[:len(open)-1]
			if len(open) == 0 {
				return at
			}
		case c == '{' && (!inText || l.text[at-1] == '$'), c == '`':
			open = append(open, c)
		}
	}
	return len(l.text)
}

func (l *lexer) lua() bool {
	if !l.next("--[") && !l.next("[[") && !l.next("[=") {
		return false
	}
	m := l.match("-[", luaLong)
	if m == nil {
		return false
	}
	closing := "]" + m[2] + "]"
	if m[1] != "" {
		return l.skipComment(l.find(closing, l.at+len(m[0])) + len(closing))
	}
	return l.raw(m[0], closing)
}

func (l *lexer) haxe() bool {
	if l.next("~/") { // a regular expression
		l.at++
		if m := l.match("/", jsRegexp); m != nil {
			l.emit(word, m[0], l.at+len(m[0]))
		}
		return true
	}
	return l.disabled()
}

func (l *lexer) swift() bool {
	if m := l.match("#", swiftRaw); m != nil {
		return l.raw(m[0], m[2]+m[1])
	}
	return l.disabled()
}

func (l *lexer) gameMaker() bool {
	return l.next(`@"`) && l.raw(`@"`, `"`) || l.next("@'") && l.raw("@'", "'") || l.disabled()
}

// sql reads a string, in which a quote is written twice and a backslash is itself.
func (l *lexer) sql() bool {
	if !l.next("'") {
		return false
	}
	end := l.find("'", l.at+1)
	for strings.HasPrefix(l.text[end:], "''") {
		end = l.find("'", end+2)
	}
	l.emit(literal, l.text[l.at+1:end], min(end+1, len(l.text)))
	return true
}

func (l *lexer) css() bool {
	return l.next("url(") && !l.next(`url("`) && !l.next("url('") && l.raw("url(", ")")
}

func (l *lexer) toml() bool {
	return l.next("'''") && l.raw("'''", "'''") || l.next("'") && l.raw("'", "'")
}

// yaml finds comments: a # that starts a word, outside quotes.
func (l *lexer) yaml() bool {
	before := byte(' ')
	if l.at > 0 {
		before = l.text[l.at-1]
	}
	if l.next("#") && before <= ' ' {
		return l.skipComment(l.find("\n", l.at))
	}
	if quote := l.text[l.at]; (quote == '"' || quote == '\'') && !l.inWord(before) {
		if i := strings.IndexAny(l.text[l.at+1:], string(quote)+"\n"); i >= 0 && l.text[l.at+1+i] == quote {
			l.at += i + 2
			return true
		}
	}
	return false
}
