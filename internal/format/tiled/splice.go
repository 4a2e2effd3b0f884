package tiled

import (
	"cmp"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// splice replaces some bytes of the map.
type splice struct {
	span
	text string
}

// keptBreak stands for a line break in kept text, which must not be indented: it may lie within the value of a property.
const keptBreak = "\x00"

// insert adds an item after a node or, with nil, at the start of a list that is empty.
func (e *Edit) insert(after *node, list, text string) {
	root := e.m.file.root
	switch {
	case after != nil && e.json:
		e.add(after.end, indent(",\n"+text, e.margin(after)))
	case after != nil:
		e.add(after.end, indent("\n"+text, e.margin(after)))
	case e.json:
		at := root.values[list].start + 1
		if slices.ContainsFunc(e.splices, func(s splice) bool { return s.start == at }) {
			text = "," + text
		}
		e.add(at, text)
	default:
		e.add(root.children[0].start, text+"\n"+e.margin(root.children[0]))
	}
}

func (e *Edit) add(at int, text string) { e.splices = append(e.splices, splice{span{at, at}, text}) }

// margin returns the spaces that start a node's line.
func (e *Edit) margin(n *node) string {
	f := e.m.file
	line := f.text[f.lineStarts[f.pos(n.start).Line-1]:n.start]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// replaceAttr sets one of a node's own attributes, if it has it and has not been given another already.
func (e *Edit) replaceAttr(n *node, name string, value any) {
	at, found := n.values[name]
	if !e.json {
		tag := e.m.file.text[n.start:n.end]
		for rest := len(n.name) + 1; !found; {
			m := xmlAttr().FindStringSubmatchIndex(tag[min(rest, len(tag)):])
			if m == nil {
				break
			}
			at = span{n.start + rest + m[4] + 1, n.start + rest + m[5] - 1}
			found = tag[rest+m[2]:rest+m[3]] == name
			rest += m[1]
		}
	}
	if found && value != any(n.attrs[name]) && !slices.ContainsFunc(e.splices, func(s splice) bool { return s.span == at }) {
		e.splices = append(e.splices, splice{at, e.value(value)})
	}
}

var xmlAttr = lazy.Regexp(`^\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')`)

func (e *Edit) replace(old span, text string) { e.splices = append(e.splices, splice{old, text}) }

// remove takes a node out, with the spaces before it. In JSON one of the commas beside it goes too.
func (e *Edit) remove(n *node) {
	const spaces = " \t\r\n"
	text := e.m.file.text
	e.removed[n] = true
	start := len(strings.TrimRight(text[:n.start], spaces))
	end := n.end
	commaTaken := e.json && slices.ContainsFunc(e.splices, func(s splice) bool { return s.text == "" && s.end == start })
	if after := strings.TrimLeft(text[end:], spaces); e.json && text[start-1] == ',' && !commaTaken {
		start--
	} else if e.json && after[0] == ',' {
		end = len(text) - len(after) + 1
	}
	e.replace(span{start, end}, "")
}

// spliced returns the map's text with all the splices made, in its own line endings.
func (e *Edit) spliced() string {
	slices.SortStableFunc(e.splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	old := e.m.file.text
	breaks := strings.NewReplacer(keptBreak, "\n")
	if strings.Contains(old, "\r\n") {
		breaks = strings.NewReplacer(keptBreak, "\r\n", "\n", "\r\n")
	}
	var text strings.Builder
	done := 0
	for _, s := range e.splices {
		if s.start < done { // it lies within a node that has been replaced whole
			continue
		}
		text.WriteString(old[done:s.start])
		text.WriteString(breaks.Replace(s.text))
		done = s.end
	}
	return text.String() + old[done:]
}
