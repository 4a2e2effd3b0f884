// Package yaml is the one YAML decoder. It keeps positions, reports every fault in one run,
// and refuses what yaml.v3 would bend or drop: unknown and repeated keys, 2.9 as a whole number,
// empty list items and second documents.
package yaml

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	yamlv3 "gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/internal/diag"
)

const (
	maxBytes = 64 << 20
	maxDepth = 64
	maxNodes = 1_000_000
)

// ReadFile parses a file of fsys. It returns nil, with a diagnostic, if the file cannot be read or is no YAML.
func ReadFile(fsys fs.FS, name string, diags *diag.List) *Node {
	f, err := fsys.Open(name)
	if err != nil {
		diags.Errorf(diag.Pos{File: name}, "%s", diag.Cause(err))
		return nil
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxBytes+1))
	if err != nil {
		diags.Errorf(diag.Pos{File: name}, "%s", diag.Cause(err))
		return nil
	}
	return Parse(name, data, diags)
}

// Parse reads one YAML document. It returns nil, with a diagnostic, if the text is no YAML.
// Faults that the nodes find later go to the same list.
func Parse(file string, data []byte, diags *diag.List) *Node {
	if len(data) > maxBytes {
		diags.Errorf(diag.Pos{File: file}, "the file is over the limit of 64 MiB for YAML")
		return nil
	}
	if len(data) > 2*maxNodes && roughNodes(data) > maxNodes+maxNodes/4 {
		diags.Errorf(diag.Pos{File: file}, "past the limit of 1,000,000 YAML nodes")
		return nil
	}
	doc := onlyDocument(file, data, diags)
	if doc == nil {
		return nil
	}
	w := walker{file: file, diags: diags}
	root := w.walk(doc, 0)
	if w.failed {
		return nil
	}
	return root
}

// roughNodes counts items and keys by their marks, since the library would build its whole tree before the limit is seen.
func roughNodes(data []byte) (nodes int) {
	brackets := 0
	for line := range bytes.Lines(data) {
		line = bytes.TrimSpace(line)
		if bytes.HasPrefix(line, []byte("#")) {
			continue
		}
		if bytes.HasPrefix(line, []byte("-")) {
			nodes++
		}
		if bytes.Contains(line, []byte(": ")) || bytes.HasSuffix(line, []byte(":")) {
			nodes += 2
		}
		for _, c := range line {
			switch {
			case c == '[' || c == '{':
				brackets++
			case c == ']' || c == '}':
				brackets = max(brackets-1, 0)
			case c == ',' && brackets > 0:
				nodes++
			}
		}
	}
	return nodes
}

func onlyDocument(file string, data []byte, diags *diag.List) *yamlv3.Node {
	var found *yamlv3.Node
	for decoder := yamlv3.NewDecoder(bytes.NewReader(data)); ; {
		var doc yamlv3.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF) && found == nil:
			return &yamlv3.Node{Kind: yamlv3.ScalarNode, Tag: "!!null", Line: 1, Column: 1}
		case errors.Is(err, io.EOF):
			return found
		case err != nil:
			syntaxError(file, data, err, diags)
			return nil
		case len(doc.Content) == 0 || doc.Content[0].Tag == "!!null":
		case found != nil:
			diags.Errorf(diag.Pos{File: file, Line: doc.Line}, "a second YAML document").
				Hintf("remove the --- line, or move what follows it to a file of its own")
			return nil
		default:
			found = doc.Content[0]
		}
	}
}

var (
	errorLine = regexp.MustCompile(`^yaml: (?:line \d+: )?`)
	hardSpace = regexp.MustCompile(`(?m)(?:^[ -]*|:)\x{a0}`)
	tabIndent = regexp.MustCompile(`(?m)^ *\t[ \t]*[^\s#]`)
)

func syntaxError(file string, data []byte, err error, diags *diag.List) {
	message := errorLine.ReplaceAllString(err.Error(), "")
	text := data
	if !utf8.Valid(data) { // yaml.v3 also reads UTF-16
		text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	found := findSlip(string(text))
	d := diags.Errorf(diag.Pos{File: file, Line: found.line}, "not valid YAML: %s", message)
	tab := tabIndent.FindIndex(data)
	hard := hardSpace.FindIndex(data)
	switch {
	case tab != nil && (strings.Contains(message, "tab") || strings.Contains(message, "any token")):
		d.Line = bytes.Count(data[:tab[0]], []byte("\n")) + 1
		d.Hintf("indent with spaces, not tabs")
	case hard != nil && bytes.Count(data[:hard[0]], []byte("\n")) < found.line:
		d.Line = bytes.Count(data[:hard[0]], []byte("\n")) + 1
		d.Hintf("this line has a no-break space, as pasted text often does: type a plain one")
	case bytes.HasPrefix(data, []byte("```")):
		d.Hintf("take out the ``` lines around it")
	case strings.Contains(message, "UTF-8"):
		d.Hintf("save the file as UTF-8")
	case bytes.Contains(data, []byte("\n<<<<<<< ")) || bytes.HasPrefix(data, []byte("<<<<<<< ")):
		d.Hintf("the file holds git conflict markers")
	case found.remedy != "":
		d.Hintf("%s", found.remedy)
	case strings.Contains(message, "expected ','") || strings.Contains(message, "anchor") || strings.Contains(message, "alphabetic"):
		d.Hintf("close every bracket, and quote names that hold { or start with *")
	}
}

// walker copies yaml.v3's tree into Nodes, with aliases and merge keys resolved, within the limits.
type walker struct {
	file   string
	diags  *diag.List
	nodes  int
	failed bool
}

func (w *walker) walk(y *yamlv3.Node, depth int) *Node {
	n := &Node{Pos: diag.Pos{File: w.file, Line: y.Line, Column: y.Column}, diags: w.diags}
	if !w.within(n, depth) {
		return n
	}
	switch y.Kind {
	case yamlv3.AliasNode:
		return w.walk(y.Alias, depth+1)
	case yamlv3.SequenceNode:
		n.Kind = List
		for _, item := range y.Content {
			n.items = append(n.items, w.walk(item, depth+1))
		}
	case yamlv3.MappingNode:
		w.keyed(n, y, depth)
	default:
		if y.Tag != "!!null" {
			n.Kind = Scalar
			n.value = y.Value
			n.typed = y.Tag != "!!str"
		}
	}
	return n
}

func (w *walker) within(n *Node, depth int) bool {
	w.nodes++
	switch {
	case w.failed:
	case depth > maxDepth:
		n.Errorf("nested past the limit of %d levels", maxDepth)
		w.failed = true
	case w.nodes > maxNodes:
		n.Errorf("past the limit of 1,000,000 YAML nodes, aliases included")
		w.failed = true
	}
	return !w.failed
}

func (w *walker) keyed(n *Node, y *yamlv3.Node, depth int) {
	n.Kind = Map
	seen := make(map[string]*Node, len(y.Content)/2)
	var merged []Entry
	for i := 0; i+1 < len(y.Content); i += 2 {
		key := w.walk(y.Content[i], depth+1)
		value := w.walk(y.Content[i+1], depth+1)
		switch first := seen[key.value]; {
		case w.failed:
			return
		case y.Content[i].Tag == "!!merge":
			for _, source := range value.OneOrMore() {
				merged = append(merged, source.Entries()...)
			}
		case key.Kind != Scalar:
			key.Errorf("a key must be text, not %s", key.Kind).Hintf("quote names that start with { or [")
		case first != nil:
			key.Errorf("%q is given twice", key.value).Hintf("it is also on line %d", first.Pos.Line)
		default:
			seen[key.value] = key
			n.entries = append(n.entries, Entry{Name: key.value, Key: key, Value: value})
		}
	}
	for _, e := range merged {
		if seen[e.Name] == nil {
			seen[e.Name] = e.Key
			n.entries = append(n.entries, e)
		}
	}
}
