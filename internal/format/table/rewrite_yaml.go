package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/internal/lazy"
)

// yamlUnit is an item of a block list or map: the least that can be written anew with its own lines.
type yamlUnit struct {
	parent *yamlv3.Node
	// nodes are the item, or the key and its value.
	nodes []*yamlv3.Node
	lines span
}

type yamlPlace struct {
	line, column int
	inMap        bool
}

// yamlItem is an item of a list or map, and the unit that holds it or is it.
type yamlItem struct {
	parent *yamlv3.Node
	first  *yamlv3.Node
	unit   *yamlUnit
}

func width(parent *yamlv3.Node) int {
	if parent.Kind == yamlv3.MappingNode {
		return 2
	}
	return 1
}

// otherBreak finds what ends a line for the YAML parser and for no editor, so that the two number lines differently.
var otherBreak = lazy.Regexp(`\r[^\n]|[\x{85}\x{2028}\x{2029}]`)

// rewriteYAML writes the changed items anew, and leaves every other line alone.
func rewriteYAML(s *source, edits []Edit) ([]splice, error) {
	if at := otherBreak().FindStringIndex(s.text); at != nil {
		return nil, fmt.Errorf("line %d holds a lone carriage return or a Unicode line separator: take it out", s.lineNumber(at[0]))
	}
	var doc yamlv3.Node
	if err := yamlv3.Unmarshal([]byte(s.text), &doc); err != nil {
		return nil, err
	}
	items := map[yamlPlace]yamlItem{}
	indexYAML(doc.Content[0], &yamlUnit{parent: &doc, nodes: doc.Content}, items)
	var units []*yamlUnit
	for _, e := range edits {
		if e.Row == 0 {
			continue // the new keys are taken from it below
		}
		row := &e.Table.Rows[e.Row]
		item, ok := items[yamlPlace{row.Pos.Line, row.Pos.Column, e.Table.inMap}]
		if !ok {
			return nil, errors.New("the item is written with a YAML alias: change it there")
		}
		if item.unit.lines == (span{}) {
			units = append(units, item.unit)
			item.unit.lines = s.unitLines(item.unit)
		}
		item.replace(e, keysAfter(e.Table, edits))
	}
	var splices []splice
	for _, unit := range units {
		text, err := s.encodeUnit(unit)
		if err != nil {
			return nil, err
		}
		splices = append(splices, splice{unit.lines, text})
	}
	return splices, nil
}

func indexYAML(n *yamlv3.Node, outer *yamlUnit, items map[yamlPlace]yamlItem) {
	for nodes := range slices.Chunk(n.Content, width(n)) {
		unit := outer
		if n.Style&yamlv3.FlowStyle == 0 {
			unit = &yamlUnit{parent: n, nodes: slices.Clone(nodes)}
		}
		items[yamlPlace{nodes[0].Line, nodes[0].Column, n.Kind == yamlv3.MappingNode}] = yamlItem{n, nodes[0], unit}
		indexYAML(nodes[len(nodes)-1], unit, items)
	}
}

func keysAfter(t *Table, edits []Edit) map[int]string {
	keys := map[int]string{}
	for column, cell := range t.Rows[0].Cells {
		keys[column] = cell.Text
	}
	// The header's edit comes first among a table's.
	if i := slices.IndexFunc(edits, func(e Edit) bool { return e.Table == t }); edits[i].Row == 0 {
		for column, key := range edits[i].Becomes[0].Cells {
			keys[column] = strings.ToLower(key)
		}
	}
	return keys
}

func (item yamlItem) replace(e Edit, keys map[int]string) {
	own := item.unit.parent == item.parent
	siblings := &item.parent.Content
	if own {
		siblings = &item.unit.nodes
	}
	at := slices.Index(*siblings, item.first)
	old := (*siblings)[at : at+width(item.parent)]
	var versions []*yamlv3.Node
	for _, v := range e.Becomes {
		versions = append(versions, yamlVersion(old, v, keys)...)
	}
	*siblings = slices.Concat((*siblings)[:at], versions, (*siblings)[at+len(old):])
}

func copyNode(n *yamlv3.Node) *yamlv3.Node {
	c := *n
	c.Content = nil
	for _, child := range n.Content {
		c.Content = append(c.Content, copyNode(child))
	}
	return &c
}

// yamlVersion changes a copy of an item: a key and its fields, a name alone, or a map with the name inside it.
func yamlVersion(old []*yamlv3.Node, v Version, keys map[int]string) []*yamlv3.Node {
	nodes := copyNode(&yamlv3.Node{Content: old}).Content
	first := nodes[0]
	switch {
	case len(nodes) == 2:
		setNamed(nodes, v, keys)
	case len(first.Content) == 2 && first.Content[1].Kind == yamlv3.MappingNode:
		setNamed(first.Content, v, keys)
	case first.Kind == yamlv3.ScalarNode:
		name := *first
		name.HeadComment = ""
		name.FootComment = ""
		*first = yamlv3.Node{Kind: yamlv3.MappingNode, Content: []*yamlv3.Node{YAMLText(nameColumn), &name}}
		setFields(first, v, keys)
		if len(first.Content) == 2 {
			nodes[0] = first.Content[1]
		}
	default:
		setFields(first, v, keys)
	}
	return nodes
}

func setNamed(pair []*yamlv3.Node, v Version, keys map[int]string) {
	others := v
	others.Cells = map[int]string{}
	for column, text := range v.Cells {
		others.Cells[column] = text
		if column == 0 {
			pair[0].Value = text
			pair[0].Tag = "!!str"
			delete(others.Cells, 0)
		}
	}
	if pair[1].Kind == yamlv3.MappingNode {
		setFields(pair[1], others, keys)
		return
	}
	fields := &yamlv3.Node{Kind: yamlv3.MappingNode}
	if pair[1].Tag != "!!null" {
		fields.Content = []*yamlv3.Node{YAMLText("description"), pair[1]}
	}
	setFields(fields, others, keys)
	if len(fields.Content) == 2 && fields.Content[0].Value == "description" {
		fields = fields.Content[1]
	}
	pair[1] = fields
}

func setFields(fields *yamlv3.Node, v Version, keys map[int]string) {
	if v.Fresh {
		fields.Content = nil
	}
	for _, column := range v.changes(&Row{}) {
		SetYAML(fields, keys[column], YAMLText(v.Cells[column]))
	}
}

// YAMLText returns a node that yaml reads as the text, or nil for no text.
func YAMLText(text string) *yamlv3.Node {
	if text == "" {
		return nil
	}
	n := &yamlv3.Node{Kind: yamlv3.ScalarNode, Value: text}
	if strings.Contains(text, "\n") || otherBreak().MatchString(text) || slices.Contains([]string{"null", "~", "<<"}, strings.ToLower(text)) {
		n.Style = yamlv3.DoubleQuotedStyle
	}
	return n
}

// SetYAML sets a map's key, keeping its place and comments, or with nil deletes it.
func SetYAML(fields *yamlv3.Node, key string, value *yamlv3.Node) {
	for i := 0; i+1 < len(fields.Content); i += 2 {
		if !strings.EqualFold(fields.Content[i].Value, key) {
			continue
		}
		switch old := fields.Content[i+1]; {
		case value == nil:
			fields.Content = slices.Delete(fields.Content, i, i+2)
		case old.Kind == yamlv3.SequenceNode && value.Kind == yamlv3.ScalarNode && strings.EqualFold(key, "tags"):
			old.Content = nil
			for tag := range strings.SplitSeq(value.Value, ", ") {
				old.Content = append(old.Content, YAMLText(tag))
			}
		case old.Kind != yamlv3.ScalarNode || value.Kind != yamlv3.ScalarNode || old.Value != value.Value:
			value.LineComment = old.LineComment
			value.FootComment = old.FootComment
			fields.Content[i+1] = value
		}
		return
	}
	if value != nil {
		fields.Content = append(fields.Content, YAMLText(key), value)
	}
}

// unitLines returns a unit's text: from its dash or key to its last line that is more than a comment.
func (s *source) unitLines(u *yamlUnit) span {
	if u.parent.Kind == yamlv3.DocumentNode {
		return span{s.lineStarts[u.nodes[0].Line-1], len(strings.TrimRight(s.text, "\r\n"))}
	}
	last := u.nodes[len(u.nodes)-1]
	for len(last.Content) > 0 {
		last = last.Content[len(last.Content)-1]
	}
	first := s.lineAt(s.lineStarts[u.nodes[0].Line-1])
	lines := span{min(first.start+u.parent.Column-1, first.end), s.lineAt(s.lineStarts[min(last.Line, len(s.lineStarts))-1]).end}
	for next := s.nextLine(lines.end); next < len(s.text); next = s.nextLine(next) {
		line := s.slice(s.lineAt(next))
		text := strings.TrimLeft(line, " ")
		if text == "" || text[0] == '#' {
			continue
		}
		if len(line)-len(text) < u.parent.Column && text[0] != ']' && text[0] != '}' {
			break
		}
		lines.end = s.lineAt(next).end
	}
	return lines
}

func (s *source) encodeUnit(u *yamlUnit) (string, error) {
	// The comments above and below the unit stay in the file, outside its lines.
	for nodes := range slices.Chunk(u.nodes, width(u.parent)) {
		nodes[0].HeadComment = ""
		for ; len(nodes) > 0; nodes = nodes[len(nodes)-1].Content {
			nodes[max(len(nodes)-2, 0)].FootComment = ""
			nodes[len(nodes)-1].FootComment = ""
		}
	}
	text, err := EncodeYAML(&yamlv3.Node{Kind: u.parent.Kind, Content: u.nodes})
	return strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", s.eol()+strings.Repeat(" ", max(u.parent.Column-1, 0))), err
}

// EncodeYAML writes a node, indenting by two.
func EncodeYAML(n *yamlv3.Node) (string, error) {
	var text strings.Builder
	encoder := yamlv3.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(n), encoder.Close())
	return text.String(), err
}
