package source

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// tokens gives a blank token beyond either end.
type tokens []token

func (ts tokens) at(i int) *token {
	if i < 0 || i >= len(ts) {
		return &blank
	}
	return &ts[i]
}

var blank token

// spell reports whether the tokens from i on are these words and marks.
func (ts tokens) spell(i int, texts ...string) bool {
	for k, text := range texts {
		if !ts.at(i + k).is(text) {
			return false
		}
	}
	return true
}

// pairs returns, for each opening bracket, the place of the one that closes it. Other tokens have 0. It fills the room that it is given.
func (ts tokens) pairs(room []int) []int {
	pairs := slices.Grow(room[:0], len(ts))[:len(ts)]
	clear(pairs)
	open := make([]int, 0, 32)
	for i := range ts {
		if ts[i].opens() {
			pairs[i] = len(ts)
			open = append(open, i)
		} else if ts[i].closes() && len(open) > 0 {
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
	closers []int
	// joined marks the literals that are part of an earlier one.
	joined []bool
}

// end returns the bracket that closes the one at i. For any other token it returns i.
func (c *code) end(i int) int {
	if i < 0 || i >= len(c.closers) {
		return i
	}
	return max(c.closers[i], i)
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
	c := &code{language: lang, file: f, tokens: lang.lex(f, from)}
	c.closers = c.pairs(f.closerRoom)
	f.closerRoom = c.closers
	c.joined = make([]bool, len(c.tokens))
	inert := ""
	until := -1
	if strings.HasSuffix(f.name, ".d.ts") {
		inert = inType
		until = len(c.tokens)
	}
	var slots slotStack
	for i := range c.tokens {
		t := &c.tokens[i]
		if i > until {
			inert, until = c.inertFrom(i)
		}
		slots.follow(c.tokens, i)
		if link := c.constantAt(i); link != "" {
			f.found = append(f.found, Text{Pos: f.pos(t.start), Inert: inert, Link: link})
		}
		switch {
		case t.kind == word && c.symbol != nil:
			f.addTo(slots.at(c.tokens, i), c.symbol(c.tokens, i), t.start, inert)
		case c.joined[i], t.kind == mark, t.kind == word && !c.unquoted:
		case c.language == python && c.namesNode(i, slots):
			f.add(t.text, t.start, cmp.Or(inert, "the path of a node"))
		case inert == inImport && isArt(t.text): // bundlers import pictures
			f.add(t.text, t.start, "")
		default:
			slot := slots.at(c.tokens, i)
			f.addTo(slot, c.value(i, slot), t.start, inert)
		}
	}
}

// value returns all that a literal is part of. A glob of pictures is a format, if it spells some of their names.
func (c *code) value(i int, slot Slot) string {
	value := c.join(i)
	if slot.Arg > 0 && pathJoiners[slot.Key] {
		value = c.joinPath(i, value)
	}
	if strings.Contains(value, "*") && IsPicture(value) && !strings.HasPrefix(path.Base(value), "*.") && IsCode(c.name) {
		return strings.ReplaceAll(value, "*", "{}")
	}
	return value
}

var nodeFinders = wordSet("get_node get_node_or_null has_node find_node find_child NodePath")

// namesNode reports whether a literal of GDScript looks a node up. Nodes are often named as their sprites are.
func (c *code) namesNode(i int, slots slotStack) bool {
	return c.at(i-1).isAny("$", "^") || c.at(i-1).is("(") && nodeFinders[slots.at(c.tokens, i).Key]
}

var pathJoiners = wordSet("join Join joinpath Combine PathJoin")

// joinPath puts the later arguments of a call such as os.path.join("art", kind, "oak.png") after the one at i.
func (c *code) joinPath(i int, value string) string {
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

// isAlone reports whether nothing is joined to a literal, as with most.
func (c *code) isAlone(i int) bool {
	next := c.at(i + 1)
	return c.joiner == "" || !c.at(i-1).is(c.joiner) && !next.is(c.joiner) && next.kind != literal && !c.at(i+2).is(c.joiner)
}

// join returns the value of a literal and all that is joined to it: "cliff_" + rock + "_x" is cliff_{}_x.
func (c *code) join(i int) string {
	if c.isAlone(i) {
		return c.tokens[i].text
	}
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
func (c *code) operandEnd(i int) int {
	for afterWord := false; ; i++ {
		switch t := c.at(i); {
		case t.isAny("(", "["):
			i = c.end(i)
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
