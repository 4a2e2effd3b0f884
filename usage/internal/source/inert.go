package source

import "strings"

// This file finds the stretches of a program whose strings can place nothing.

// inertFrom says where the strings after a token are, if they can place nothing, and at which token that ends.
func (c *code) inertFrom(i int) (inert string, last int) {
	t := &c.tokens[i]
	switch {
	case t.kind == mark && plainMarks[t.text[0]] && t.text != ":":
		return "", i
	case c.unquoted:
		return c.remarkFrom(i)
	case t.kind == word && c.startsImport(i):
		return inImport, c.importEnd(i)
	case t.is("if") && c.isNever(i+1):
		return inDeadCode, c.branchEnd(i)
	}
	switch c.language {
	case javaScript:
		return c.typeFrom(i)
	case python:
		if c.spell(i, "Literal", "[") {
			return inType, c.end(i + 1)
		}
	case lua:
		if c.startsAlias(i) {
			return inType, c.aliasEnd(i)
		}
	case rust:
		return c.attributeFrom(i)
	case cSharp, java, kotlin, swift:
		if c.marksTest(i) {
			return InTest, c.itemEnd(i + 1)
		}
	}
	return "", i
}

// remarkFrom finds the value of a key such as "comment" or "note" in a data file.
func (c *code) remarkFrom(i int) (inert string, last int) {
	key := c.at(i)
	if key.kind == mark || !c.at(i+1).isAny(":", "=") || !isRemark(key.text) {
		return "", i
	}
	return InComment, c.end(i + 2)
}

func (c *code) startsImport(i int) bool {
	switch c.tokens[i].text {
	case "import", "from", "require", "include", "extends":
		return !c.at(i - 1).is(".") // which would make it a method
	}
	return false
}

// importEnd returns the last token of the import that starts at i.
func (c *code) importEnd(i int) int {
	next := c.at(i + 1)
	if next.is("(") {
		return c.end(i + 1)
	}
	if c.language == golang && next.kind != literal {
		return i + 2 // the package is given a name
	}
	return i + 1
}

// isNever reports whether the whole condition that starts at i is false or 0.
func (c *code) isNever(i int) bool {
	if c.at(i).is("(") {
		return c.at(i+1).isAny("false", "False", "0") && c.at(i+2).is(")") && c.at(i+3).isAny("{", ":")
	}
	return c.at(i).isAny("false", "False", "0") && c.at(i+1).isAny("{", ":")
}

// branchEnd returns the last token of the block that the if at i opens: with a brace, or with a colon and deeper lines.
func (c *code) branchEnd(i int) int {
	opener := c.end(i+1) + 1
	if c.at(opener).is("{") {
		return c.end(opener)
	}
	indent := c.pos(c.tokens[i].start).Column
	last := opener
	for last+1 < len(c.tokens) && (!c.startsLine(last+1) || c.pos(c.tokens[last+1].start).Column > indent) {
		last = c.end(last + 1)
	}
	return last
}

func (c *code) startsLine(i int) bool {
	return i == 0 || i < len(c.tokens) && strings.Contains(c.text[c.tokens[i-1].end:c.tokens[i].start], "\n")
}

// itemEnd returns the token that ends the next block or statement.
func (c *code) itemEnd(i int) int {
	for i < len(c.tokens) && !c.at(i).isAny("{", ";") {
		i = c.end(i) + 1
	}
	return c.end(i)
}

var testMarks = wordSet("Test TestCase TestFixture TestMethod TestClass UnityTest Fact Theory ParameterizedTest")

// marksTest reports whether a token starts [Test], @Test or the like.
func (c *code) marksTest(i int) bool {
	isAttribute := c.at(i).is("[") && (i == 0 || c.at(i-1).isAny("{", "}", ";", "]"))
	return (isAttribute || c.at(i).is("@")) && c.at(i+1).kind == word && testMarks[c.at(i+1).text]
}

// attributeFrom finds a Rust attribute that marks a test, together with that test, or one that holds only remarks.
func (c *code) attributeFrom(i int) (inert string, last int) {
	isInner := c.spell(i, "#", "!", "[")
	if !isInner && !c.spell(i, "#", "[") {
		return "", i
	}
	bracket := i + 1
	if isInner {
		bracket++
	}
	end := c.end(bracket)
	isTest := c.spell(bracket+1, "cfg", "(") && c.needsTest(bracket+3, 0) || c.at(end-1).isAny("test", "bench", "rstest")
	switch {
	case isTest && isInner:
		return InTest, c.blockEnd(end)
	case isTest:
		return InTest, c.rustItemEnd(end + 1)
	case c.at(bracket+1).isAny("doc", "cfg"):
		return InComment, end
	}
	return "", i
}

// needsTest reports whether the condition of a cfg that starts at i holds only in tests, as all(test, unix) does.
func (c *code) needsTest(i, depth int) bool {
	const deepest = 16
	if !c.at(i+1).is("(") || depth > deepest {
		return c.at(i).is("test")
	}
	parts := 0
	needing := 0
	for k := i + 2; k < c.end(i+1); k = c.end(k) + 1 {
		if c.at(k-1).isAny("(", ",") {
			parts++
			if c.needsTest(k, depth+1) {
				needing++
			}
		}
	}
	return c.at(i).is("all") && needing > 0 || c.at(i).is("any") && needing == parts
}

// rustItemEnd is itemEnd for an attribute that may also stand on a field or on an arm of a match, which a comma ends.
func (c *code) rustItemEnd(i int) int {
	for c.spell(i, "#", "[") {
		i = c.end(i+1) + 1
	}
	if c.at(i).isAny("pub", "fn", "mod", "impl", "const", "static", "struct", "enum", "trait", "async", "unsafe", "let") {
		return c.itemEnd(i)
	}
	for i < len(c.tokens) && !c.at(i).isAny("{", ";", ",") && !c.at(i).closes() {
		i = c.end(i) + 1
	}
	return c.end(i)
}

// blockEnd returns the token that closes the block which a token is in, or the end of the file.
func (c *code) blockEnd(i int) int {
	for i++; i < len(c.tokens) && !c.at(i).closes(); {
		i = c.end(i) + 1
	}
	return i
}
