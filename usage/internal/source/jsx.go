package source

import "strings"

// markup reads a JSX element. Its attributes and what stands in braces are code, and its text is prose.
// If the < opens none, as in a generic function of TypeScript, nothing is read.
func (l *lexer) markup() bool {
	const deepest = 200
	if l.noJSX || l.elements > deepest || !l.opensTag() || extension(l.name) == ".ts" {
		return false
	}
	before := *l
	found := len(l.found)
	l.elements++
	isClosed := l.element()
	l.elements--
	if !isClosed {
		*l = before
		l.found = l.found[:found]
		l.noJSX = true // trying again at each < could take quadratic time
		return false
	}
	l.tokens = append(l.tokens, token{kind: word, start: l.at, end: l.at}) // it is a value
	return true
}

func (l *lexer) opensTag() bool {
	rest := l.text[l.at+1:]
	if rest == "" || rest[0] != '>' && !isWordByte(rest[0]) {
		return false
	}
	afterName := strings.TrimLeftFunc(rest, func(r rune) bool { return r < 0x80 && isWordByte(byte(r)) })
	return !strings.HasPrefix(afterName, ",") && !strings.HasPrefix(afterName, " extends ")
}

// element reads tags and text until the first tag is closed, and reports whether it is.
func (l *lexer) element() bool {
	for open := 0; l.at < len(l.text); {
		switch {
		case l.next("</"):
			l.at = l.endOf(">", l.at)
			open--
		case l.next("<"):
			if l.tag() {
				open++
			}
		case l.next("{"):
			l.braces()
		default:
			end := len(l.text)
			if i := strings.IndexAny(l.rest(), "<{"); i >= 0 {
				end = l.at + i
			}
			l.add(strings.TrimSpace(l.text[l.at:end]), l.at, inProse)
			l.at = end
		}
		if open <= 0 {
			return true
		}
	}
	return false
}

// tag reads an opening tag, and reports whether it needs a closing one.
func (l *lexer) tag() bool {
	for l.at++; l.at < len(l.text); {
		switch {
		case l.text[l.at] <= ' ':
			l.at++
		case l.next("/>"):
			l.at += len("/>")
			return false
		case l.next(">"):
			l.at++
			return true
		case l.next("{"):
			l.braces()
		default:
			l.step()
		}
	}
	return true
}

// braces reads the code from a brace to the one that closes it.
func (l *lexer) braces() {
	outside := l.brackets
	l.step()
	for l.at < len(l.text) && l.brackets > outside {
		l.step()
	}
}
