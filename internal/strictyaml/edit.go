package yaml

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/propmaster/propmaster/internal/diag"
)

// Walk visits a node and all the values below it, each with the node that holds it. The first has none.
func (n *Node) Walk(visit func(node, parent *Node)) { n.walk(nil, visit) }

func (n *Node) walk(parent *Node, visit func(node, parent *Node)) {
	visit(n, parent)
	for _, item := range n.items {
		item.walk(n, visit)
	}
	for _, e := range n.entries {
		e.Value.walk(n, visit)
	}
}

// ReplaceName changes the name that starts at a place of a file, and nothing else. It reports false if another text is there.
// Several names may take its place. InList says whether the old one is an item of a list already.
func ReplaceName(data []byte, at diag.Pos, old string, names []string, inList bool) ([]byte, bool) {
	lines := bytes.SplitAfter(data, []byte("\n"))
	if at.Line < 1 || at.Line > len(lines) || !utf8.Valid(data) {
		return nil, false
	}
	line := []rune(string(lines[at.Line-1]))
	start := at.Column - 1
	if len(line) > 0 && line[0] == '\ufeff' {
		start++
	}
	end := start + utf8.RuneCountInString(old)
	quoted := start < len(line) && (line[start] == '"' || line[start] == '\'')
	if quoted {
		end += 2
	}
	if end > len(line) || !sameName(strings.Trim(string(line[start:end]), `"'`), old) {
		return nil, false
	}
	before := string(line[:start])
	after := string(line[end:])
	var texts []string
	for _, name := range names {
		texts = append(texts, quote(name, quoted))
	}
	text := strings.Join(texts, ", ")
	switch {
	case len(names) == 1:
	case !inList:
		text = "[" + text + "]"
	case strings.TrimSpace(before) == "-" && strings.HasSuffix(after, "\r\n"):
		text = strings.Join(texts, "\r\n"+before)
	case strings.TrimSpace(before) == "-":
		text = strings.Join(texts, "\n"+before)
	}
	lines[at.Line-1] = []byte(before + text + after)
	return bytes.Join(lines, nil), true
}

func quote(name string, always bool) string {
	isNull := slices.Contains([]string{"null", "~"}, strings.ToLower(name))
	if always || isNull || strings.HasPrefix(name, "*") || strings.ContainsAny(name, ",:#[]{}&!|>'\"%@`?") {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(name) + `"`
	}
	return name
}

// sameName compares as ids are compared: letter case makes no difference, and a space equals an underscore.
func sameName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, " ", "_"), strings.ReplaceAll(b, " ", "_"))
}
