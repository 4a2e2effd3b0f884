package ldtk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// splice replaces some bytes of a file.
type splice struct {
	start, end int
	text       string
}

// changes has the splices of each file of a project.
type changes map[*file][]splice

// member is one key of an object that is to be written.
type member struct {
	key   string
	value any
}

// members is an object that keeps the order of its keys.
type members []member

// rawJSON is written as it is.
type rawJSON string

func spell(v any) string {
	switch v := v.(type) {
	case rawJSON:
		return string(v)
	case members:
		parts := make([]string, len(v))
		for i, m := range v {
			parts[i] = spell(m.key) + ": " + spell(m.value)
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	case []members:
		parts := make([]string, len(v))
		for i, item := range v {
			parts[i] = spell(item)
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	text, _ := json.Marshal(v) // it is a plain value
	return string(text)
}

// none is an empty list.
const none = rawJSON("[]")

// set replaces a value, unless it is missing or says the same already.
func (c changes) set(old value, now any) {
	if old.file == nil {
		return
	}
	var was, is bytes.Buffer
	text := spell(now)
	if json.Compact(&was, []byte(old.raw())) == nil && json.Compact(&is, []byte(text)) == nil && was.String() == is.String() {
		return
	}
	c[old.file] = append(c[old.file], splice{old.start, old.end, text})
}

// margin returns the spaces that start a value's line.
func (v value) margin() string {
	line := v.text[strings.LastIndexByte(v.text[:v.start], '\n')+1 : v.start]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// lines spells a list with a line for each item.
func lines(items []string, margin string) rawJSON {
	if len(items) == 0 {
		return none
	}
	return rawJSON("[\n" + margin + "\t" + strings.Join(items, ",\n"+margin+"\t") + "\n" + margin + "]")
}

// addition is a new item of a list. It goes before an old one or, if that is missing, at the end.
type addition struct {
	before value
	text   string
}

// add puts new items into a list, in their order.
func (c changes) add(list value, additions []addition) {
	old := list.items()
	margin := list.margin()
	if len(old) == 0 && len(additions) > 0 {
		var texts []string
		for _, a := range additions {
			texts = append(texts, a.text)
		}
		c.set(list, lines(texts, margin))
		return
	}
	for _, a := range additions {
		s := splice{a.before.start, a.before.start, a.text + ",\n" + margin + "\t"}
		if a.before.file == nil {
			end := old[len(old)-1].end
			s = splice{end, end, ",\n" + margin + "\t" + a.text}
		}
		c[list.file] = append(c[list.file], s)
	}
}

// apply returns the text of a part of a file with its splices made, in the file's own line endings.
func (c changes) apply(part value) string {
	splices := slices.Clone(c[part.file])
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	crlf := strings.Contains(part.text, "\r\n")
	var text strings.Builder
	done := part.start
	for _, s := range splices {
		if s.start < done || s.end > part.end { // it lies outside, or within a value that has been replaced whole
			continue
		}
		if crlf {
			s.text = strings.ReplaceAll(strings.ReplaceAll(s.text, "\r\n", "\n"), "\n", "\r\n")
		}
		text.WriteString(part.text[done:s.start])
		text.WriteString(s.text)
		done = s.end
	}
	return text.String() + part.text[done:part.end]
}
