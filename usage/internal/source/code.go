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
	lang.readFrom(f, 0)
	return nil
}

// readPart reads code that lies within a file of another kind.
func (lang *language) readPart(f *file, start, end int) {
	whole := f.text
	f.text = whole[:end]
	lang.readFrom(f, start)
	f.text = whole
}

func (lang *language) readFrom(f *file, from int) {
	c := code{language: lang, file: f, tokens: lang.lex(f, from)}
	c.closer = c.pairs()
	c.joined = make([]bool, len(c.tokens))
	inert := ""
	until := -1
	if !lang.unquoted && testFile().MatchString(path.Base(f.name)) {
		inert = InTest
		until = len(c.tokens)
	}
	var slots slotStack
	for i, t := range c.tokens {
		if i > until {
			inert, until = c.inertFrom(i)
		}
		slots.follow(c.tokens, i)
		switch {
		case t.kind == word && c.symbol != nil:
			f.addTo(slots.at(c.tokens, i), c.symbol(c.tokens, i), t.start, inert)
		case c.joined[i], t.kind == mark, t.kind == word && !c.unquoted:
		case inert == inImport && isArt(t.text): // bundlers import pictures
			f.add(t.text, t.start, "")
		default:
			slot := slots.at(c.tokens, i)
			f.addTo(slot, c.value(i, slot), t.start, inert)
		}
	}
}

// value returns all that a literal is part of. A glob of pictures is a format, if it spells some of their names.
func (c code) value(i int, slot Slot) string {
	value := c.join(i)
	if slot.Arg > 0 && pathJoiners[slot.Key] {
		value = c.joinPath(i, value)
	}
	if strings.Contains(value, "*") && IsPicture(value) && !strings.HasPrefix(path.Base(value), "*.") && IsCode(c.name) {
		return strings.ReplaceAll(value, "*", "{}")
	}
	return value
}

var pathJoiners = wordSet("join Join joinpath Combine PathJoin")

// joinPath puts the later arguments of a call such as os.path.join("art", kind, "oak.png") after the one at i.
func (c code) joinPath(i int, value string) string {
	if !c.at(i-1).isAny("(", ",") || !c.at(i+1).is(",") {
		return value
	}
	if c.at(i - 1).is(",") {
		value = "{}/" + value
	}
	for c.at(i + 1).is(",") {
		i += 2
		if c.at(i).kind == literal {
			c.joined[i] = true
			value += "/" + c.join(i)
		} else {
			value += "/{}"
			i = max(c.operandEnd(i), i)
		}
	}
	return value
}

// testFile matches the names by which test runners find their files.
var testFile = lazy.Regexp(`_test\.(?:go|py|cc|cpp)$|^test_.*\.py$|\.(?:test|spec)\.[cm]?[jt]sx?$|_spec\.lua$`)

// inertFrom says where the strings after a token are, if they can place nothing, and at which token that ends.
func (c code) inertFrom(i int) (inert string, last int) {
	if c.unquoted {
		return c.remarkFrom(i)
	}
	if c.startsImport(i) {
		return inImport, c.importEnd(i)
	}
	switch c.language {
	case javaScript:
		return c.literalTypeAt(i)
	case rust:
		return c.attributeFrom(i)
	}
	return "", i
}

// remarkFrom finds the value of a key such as "comment" or "note" in a data file.
func (c code) remarkFrom(i int) (inert string, last int) {
	key := c.at(i)
	if key.kind == mark || !isRemark(key.text) || !c.at(i+1).isAny(":", "=") {
		return "", i
	}
	value := i + 2
	return InComment, max(c.closer[value], value)
}

func (c code) startsImport(i int) bool {
	isMethod := c.at(i - 1).is(".")
	return !isMethod && c.at(i).isAny("import", "from", "require", "include", "extends")
}

// importEnd returns the last token of the import that starts at i.
func (c code) importEnd(i int) int {
	next := c.at(i + 1)
	if next.is("(") {
		return c.closer[i+1]
	}
	if c.language == golang && next.kind != literal {
		return i + 2 // the package is given a name
	}
	return i + 1
}

// literalTypeAt finds a member of a TypeScript union such as "oak" | "elm".
func (c code) literalTypeAt(i int) (inert string, last int) {
	if c.at(i).kind == literal && (c.isBar(i-1) || c.isBar(i+1)) {
		return inType, i
	}
	return "", i
}

// attributeFrom finds a Rust attribute that marks a test, together with that test, or one that holds only remarks.
func (c code) attributeFrom(i int) (inert string, last int) {
	if !c.spell(i, "#", "[") {
		return "", i
	}
	name := i + 2
	if c.spell(name, "cfg", "(", "test", ")") || c.spell(name, "test", "]") {
		return InTest, c.itemEnd(name)
	}
	if c.at(name).isAny("doc", "cfg") {
		return InComment, c.closer[i+1]
	}
	return "", i
}

// itemEnd returns the token that ends the next block or statement.
func (c code) itemEnd(i int) int {
	for i < len(c.tokens) && !c.at(i).isAny("{", ";") {
		i++
	}
	return max(c.closer[i], i)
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
