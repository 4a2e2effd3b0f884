package source

// typeFrom finds the types of TypeScript, in which a string is a literal type and no value.
func (c *code) typeFrom(i int) (inert string, last int) {
	switch t := &c.tokens[i]; {
	case t.kind == literal && c.isLiteralType(i):
		return inType, i
	case t.is(":") && c.at(i+1).isAny("{", "[") && c.annotates(i):
		return inType, c.end(i + 1)
	case !t.isAny("interface", "type"), c.at(i - 1).is("."):
	case t.text == "interface" && c.at(i+1).kind == word:
		return inType, c.itemEnd(i)
	case c.startsAlias(i):
		return inType, c.aliasEnd(i)
	}
	return "", i
}

func (c *code) startsAlias(i int) bool {
	return c.at(i).is("type") && c.at(i+1).kind == word && c.at(i+2).isAny("=", "<") && !c.startsLine(i+1)
}

// aliasEnd returns the last token of type A = ..., which a semicolon ends, or a new line that does not go on with it.
func (c *code) aliasEnd(i int) int {
	for i += 2; i+1 < len(c.tokens) && !c.at(i).is(";"); i = c.end(i + 1) {
		goesOn := c.at(i).isAny("=", "|", "&", "<", ",", "?", ":") || c.at(i+1).isAny("|", "&", ">", "?", ":")
		if c.startsLine(i+1) && !goesOn {
			break
		}
	}
	return i
}

func (c *code) isLiteralType(i int) bool {
	before := c.at(i - 1)
	switch {
	case c.isBar(i-1) || c.isBar(i+1), before.isAny("as", "satisfies", "is"):
		return true
	case before.isAny("<", ","):
		return c.at(i + 1).is(">")
	}
	return before.is(":") && c.annotates(i-1)
}

// annotates reports whether the colon at i gives a type: to a variable, a parameter, a function's result or a field of a class.
func (c *code) annotates(i int) bool {
	name := i - 1
	if c.at(name).isAny("?", "!") {
		name--
	}
	before := c.at(name - 1)
	after := c.at(c.end(i+1) + 1)
	switch {
	case c.at(name).is(")"):
		return c.at(i+1).kind == literal && (after.is("{") || after.is("="))
	case c.at(name).kind != word:
		return false
	case before.isAny("let", "const", "var", "readonly", "public", "private", "protected", "declare", "("), name < i-1:
		return true
	case before.is(","):
		return c.isInParentheses(name)
	}
	// In an object a comma or a brace would follow.
	return c.at(i+1).kind == literal && after.isAny(";", "=") && before.isAny("{", "}", ";")
}

// isInParentheses reports whether the bracket that a token stands directly in is a round one. It looks only a short way ahead.
func (c *code) isInParentheses(i int) bool {
	const most = 64
	for range most {
		if c.at(i).closes() {
			return c.at(i).is(")")
		}
		i = c.end(i) + 1
	}
	return false
}

// isBar reports whether a token is |, and no half of ||.
func (c *code) isBar(i int) bool { return c.at(i).is("|") && !c.at(i-1).is("|") && !c.at(i+1).is("|") }
