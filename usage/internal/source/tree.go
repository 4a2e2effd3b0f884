package source

import "strings"

// node is a value of a JSON file, with its place. A nil node stands for one that is not there.
type node struct {
	// key is the node's name in the object that holds it.
	key string
	token
	children []*node
}

// parseTree reads JSON as far as it makes sense. It takes comments and trailing commas, as GameMaker writes them.
func parseTree(f *file) *node {
	const deepest = 256
	ts := tokens(jsonish.lex(f, 0))
	top := &node{}
	open := []*node{top}
	tooDeep := 0
	for i, t := range ts {
		opens := t.opens()
		closes := t.closes()
		switch {
		case opens && len(open) > deepest:
			tooDeep++
		case closes && tooDeep > 0:
			tooDeep--
		case closes:
			open = open[:max(len(open)-1, 1)]
		case opens, t.kind != mark && !ts.at(i+1).is(":"):
			n := &node{token: t}
			if ts.at(i - 1).is(":") {
				n.key = ts.at(i - 2).text
			}
			parent := open[len(open)-1]
			parent.children = append(parent.children, n)
			if opens {
				open = append(open, n)
			}
		}
	}
	if len(top.children) == 0 {
		return nil
	}
	return top.children[0]
}

func (n *node) items() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

func (n *node) get(key string) *node {
	for _, child := range n.items() {
		if child.key == key {
			return child
		}
	}
	return nil
}

// value returns a string or a number as it is written, or "".
func (n *node) value() string {
	if n == nil || n.kind == mark || n.is("null") {
		return ""
	}
	return n.text
}

// walk visits a node and all that is in it.
func (n *node) walk(visit func(*node)) {
	if n != nil {
		visit(n)
	}
	for _, child := range n.items() {
		child.walk(visit)
	}
}

// addStrings adds every string in a node, as a value of a key.
func (f *file) addStrings(n *node, key, inert string) {
	n.walk(func(n *node) {
		if n.kind == literal {
			f.addTo(Slot{Key: key}, n.text, n.start, inert)
		}
	})
}

// topKeys returns the keys of the object that a JSON text is, without building its values.
func topKeys(text string) map[string]bool {
	keys := map[string]bool{}
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			start := i + 1
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			if depth == 1 && i < len(text) && strings.HasPrefix(strings.TrimLeft(text[i+1:], " \t\n"), ":") {
				keys[text[start:i]] = true
			}
		}
	}
	return keys
}
