package source

import (
	"path"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// tokens gives a blank token beyond either end.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// spell reports whether the tokens from i on are these words and marks.
func (ts tokens) spell(i int, texts ...string) bool {
	for k, text := range texts {
		if !ts.at(i + k).is(text) {
			return false
		}
	}
	return true
}

// pairs returns, for each opening bracket, the place of the one that closes it.
func (ts tokens) pairs() map[int]int {
	pairs := map[int]int{}
	var open []int
	for i, t := range ts {
		if t.isAny("(", "[", "{") {
			pairs[i] = len(ts)
			open = append(open, i)
		} else if t.isAny(")", "]", "}") && len(open) > 0 {
			pairs[open[len(open)-1]] = i
			open = open[:len(open)-1]
		}
	}
	return pairs
}

// code is a file's tokens, being searched for strings.
type code struct {
	*language
	*file
	tokens
	closer map[int]int
	// joined marks the literals that are part of an earlier one.
	joined []bool
}

func (lang *language) read(f *file) error {
	c := code{language: lang, file: f, tokens: lang.lex(f)}
	c.closer = c.pairs()
	c.joined = make([]bool, len(c.tokens))
	inert := ""
	until := -1
	if !lang.bare && testFile().MatchString(path.Base(f.name)) {
		inert = inTest
		until = len(c.tokens)
	}
	for i, t := range c.tokens {
		if i > until {
			inert, until = c.inertFrom(i)
		}
		switch {
		case c.joined[i], t.kind == mark, t.kind == word && !c.bare:
		case inert == inImport && isArt(t.text): // bundlers import pictures
			f.add(t.text, t.start, "")
		default:
			f.add(c.join(i), t.start, inert)
		}
	}
	return nil
}

const (
	inImport = "an import"
	inTest   = "a test"
)

// testFile matches the names by which test runners find their files.
var testFile = lazy.Regexp(`_test\.(?:go|py|cc|cpp)$|^test_.*\.py$|\.(?:test|spec)\.[cm]?[jt]sx?$|_spec\.lua$`)

// inertFrom says where the strings after a token are, if they can place nothing, and at which token that ends.
func (c code) inertFrom(i int) (inert string, last int) {
	switch t := c.at(i); {
	case c.bare && t.kind != mark && isRemark(t.text) && c.at(i+1).isAny(":", "="):
		return InComment, max(c.closer[i+2], i+2)
	case c.bare:
	case t.isAny("import", "from", "require", "include", "extends") && !c.at(i-1).is("."):
		if c.at(i + 1).is("(") {
			return inImport, c.closer[i+1]
		} else if c.language == golang && c.at(i+1).kind != literal {
			return inImport, i + 2 // it has a name
		}
		return inImport, i + 1
	case c.language == javaScript && t.kind == literal && (c.isBar(i-1) || c.isBar(i+1)): // "oak" | "elm"
		return "a type", i
	case c.language == rust && (c.spell(i, "#", "[", "cfg", "(", "test", ")") || c.spell(i, "#", "[", "test", "]")):
		for i < len(c.tokens) && !c.at(i).is("{") && !c.at(i).is(";") {
			i++
		}
		return inTest, max(c.closer[i], i)
	case c.language == rust && (c.spell(i, "#", "[", "doc") || c.spell(i, "#", "[", "cfg")):
		return InComment, c.closer[i+1]
	}
	return "", i
}

// isBar reports whether a token is |, and no half of ||.
func (c code) isBar(i int) bool { return c.at(i).is("|") && !c.at(i-1).is("|") && !c.at(i+1).is("|") }

// join returns the value of a literal and all that is joined to it: "cliff_" + rock + "_x" is cliff_{}_x.
func (c code) join(i int) string {
	var value strings.Builder
	if c.joiner != "" && c.at(i-1).is(c.joiner) {
		value.WriteString("{}")
	}
	value.WriteString(c.at(i).text)
	for c.joiner != "" {
		next := c.at(i + 1)
		switch {
		case c.abuts && c.at(i).kind == literal && next.kind == literal:
			i++
		case next.is(c.joiner) && c.at(i+2).kind == literal:
			i += 2
		case next.is(c.joiner):
			value.WriteString("{}")
			i = c.operandEnd(i + 2)
			continue
		case next.is(")") && c.at(i+2).is(c.joiner) && strings.HasSuffix(c.at(i).text, "_"): // std::string("cliff_") + rock
			i++
			continue
		default:
			return value.String()
		}
		c.joined[i] = true
		value.WriteString(c.at(i).text)
	}
	return value.String()
}

// operandEnd returns the last token of something like self.kinds[i].name() that starts at i.
func (c code) operandEnd(i int) int {
	for afterWord := false; ; i++ {
		switch t := c.at(i); {
		case t.isAny("(", "["):
			i = c.closer[i]
			afterWord = true
		case t.kind == word && !afterWord:
			afterWord = true
		case t.is(".") || t.is("&") || t.is("-") && c.at(i+1).is(">") || t.is(">") && c.at(i-1).is("-"), t.is(":") && (c.at(i+1).is(":") || c.at(i-1).is(":")):
			afterWord = false
		default:
			return i - 1
		}
	}
}
