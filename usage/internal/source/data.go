package source

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/lazy"
)

// stamp is near the top of a file that Propmaster wrote, wherever that has been moved to.
var stamp = lazy.Regexp(`(?i)(?:written|made|generated|exported) by:? propmaster|"(?:app|generator)"(?::| content=) *"propmaster|"propmaster_atlas"|^x,y,prop,rule,group,|^.*\w \(auto\)"?[,;\t]` +
	`|^\[gd_resource type="SpriteFrames".*\n\n\[ext_resource .* path="\.\./.*\.sprites/`)

func madeByUs(text string) bool {
	top := text[:min(len(text), 1024)]
	// The regular expression is slow, and few files have any of its words.
	for _, word := range []string{"ropmaster", "x,y,prop", "(auto)", ".sprites/"} {
		if strings.Contains(top, word) {
			return stamp().MatchString(top)
		}
	}
	return false
}

// readJSON takes keys as well as values, since {"oak": 3} is how weights are written. Comments are allowed.
func readJSON(f *file) error {
	top := topKeys(f.text)
	switch {
	case top["layers"] && top["tilesets"] && json.Valid([]byte(f.text)):
		return readTiled(f)
	case top["jsonVersion"] && top["defs"], top["layerInstances"] && top["identifier"]:
		return readLDtk(f)
	case top["meta"] && (top["frames"] || top["textures"]), top["pages"] && top["sprites"], top["diagnostics"],
		top["runs"] && top["$schema"], top["anims"] && (len(top) == 1 || top["globalTimeScale"]),
		top["tiles"] && top["tilewidth"]:
		return Listing
	}
	return jsonish.read(f)
}

// readYAML goes to the library itself: these are the game's files, which may hold what ours may not, such as several documents.
func readYAML(f *file) error {
	f.addYAMLComments()
	for decoder := yaml.NewDecoder(strings.NewReader(f.text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("it is not valid YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
		}
		if isRuleFile(&document) {
			f.addYAML(&document, "", "a rule file that is outside the rules folder")
		} else {
			f.addYAML(&document, "", "")
		}
	}
}

// addYAMLComments reads only the lines that have a #.
func (f *file) addYAMLComments() {
	whole := f.text
	start := 0
	for line := range strings.Lines(whole) {
		if strings.Contains(line, "#") {
			f.text = whole[:start+len(line)]
			yamlComments.lex(f, start)
		}
		start += len(line)
	}
	f.text = whole
}

// yamlValue returns a blank node if the key is not there.
func yamlValue(n *yaml.Node, key string) *yaml.Node {
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return n.Content[i+1]
		}
	}
	return &yaml.Node{}
}

// addYAML adds a node that is the value of a key, or an item of that value.
func (f *file) addYAML(n *yaml.Node, key, inert string) {
	if n.Kind == yaml.ScalarNode && n.Value != "" {
		at := diag.Pos{File: f.name, Line: n.Line, Column: n.Column}
		f.found = append(f.found, Text{Value: n.Value, Pos: at, Inert: inert, Slot: Slot{Key: key}})
	}
	for i, child := range n.Content {
		switch {
		case n.Kind != yaml.MappingNode:
			f.addYAML(child, key, inert)
		case isRemark(n.Content[i&^1].Value):
			f.addYAML(child, "", InComment)
		case i%2 == 0:
			f.addYAML(child, "", inert)
		default:
			f.addYAML(child, n.Content[i-1].Value, inert)
		}
	}
}

// languageHeader is that of a table of translations: a column of keys, and then one for each language, of which one is English.
var languageHeader = lazy.Regexp(`^"?\w*"?(?:[,;\t]"?[a-z]{2}(?:[_-]\w+)?"?)*[,;\t]"?en(?:[_-]\w+)?"?(?:[,;\t]"?[a-z]{2}(?:[_-]\w+)?"?)*\s*$`)

// readCells reads a table, or a list with a name on each line. Lines that start with # or // are comments.
func readCells(f *file) error {
	headers := map[int]string{}
	var comma rune
	offset := 0
	for line := range strings.Lines(f.text) {
		start := offset
		offset += len(line)
		if trimmed := strings.TrimLeft(line, " \t\""); strings.HasPrefix(trimmed, "#") || strings.HasPrefix(trimmed, "//") {
			f.addComment(start, offset)
			continue
		}
		isHeader := comma == 0
		if isHeader && languageHeader().MatchString(line) {
			return Translation
		}
		for _, c := range "\t;," {
			if comma == 0 && strings.ContainsRune(line, c) {
				comma = c
			}
		}
		for column, cell := range cells(line, comma) {
			if isRemark(headers[column]) || isHeader && isRemark(cell) {
				f.add(cell, start, InComment)
			} else {
				f.addTo(Slot{Key: headers[column]}, cell, start, "")
			}
			if isHeader && comma != 0 {
				headers[column] = cell
			}
		}
	}
	return nil
}

func cells(line string, comma rune) []string {
	r := csv.NewReader(strings.NewReader(line))
	r.LazyQuotes = true
	if comma != 0 {
		r.Comma = comma
	}
	row, _ := r.Read() // with lazy quotes, only a blank line fails
	for i := range row {
		row[i] = strings.TrimSpace(row[i])
	}
	return row
}

// element is a node of an XML file.
type element struct {
	name     string
	attrs    map[string]string
	text     string
	offset   int
	children []*element
}

// parseXML returns the root, and adds the comments to the file.
func parseXML(f *file) (*element, error) {
	const deepest = 256
	decoder := xml.NewDecoder(strings.NewReader(f.text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // open has decoded it
	open := []*element{{}}
	texts := [][]byte{nil}
	for {
		offset := int(decoder.InputOffset())
		last := len(open) - 1
		t, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && len(open[0].children) > 0:
			return open[0].children[0], nil
		case err != nil:
			return nil, fmt.Errorf("it is not valid XML: %w", err)
		case last > deepest:
			return nil, fmt.Errorf("it is over the limit of %d levels of XML", deepest)
		}
		switch t := t.(type) {
		case xml.StartElement:
			e := &element{name: t.Name.Local, attrs: map[string]string{}, offset: offset}
			for _, a := range t.Attr {
				e.attrs[a.Name.Local] = a.Value
			}
			open[last].children = append(open[last].children, e)
			open = append(open, e)
			texts = append(texts, nil)
		case xml.EndElement:
			open[last].text = strings.TrimSpace(string(texts[last]))
			open = open[:last]
			texts = texts[:last]
		case xml.CharData:
			texts[last] = append(texts[last], t...)
		case xml.Comment:
			f.addComment(offset, int(decoder.InputOffset()))
		}
	}
}

func readXML(f *file) error {
	root, err := parseXML(f)
	switch {
	case err != nil:
		return err
	case root.name == "map" && (extension(f.name) == ".tmx" || root.attrs["tilewidth"] != ""):
		return readTiled(f)
	case root.name == "tileset", root.name == "TextureAtlas", root.name == "testsuites",
		root.name == "plist" && strings.Contains(f.text, "<key>frames</key>"):
		return Listing
	}
	f.addXML(root)
	return nil
}

func (f *file) addXML(e *element) {
	add := func(key, value string) {
		if isRemark(key) {
			f.add(value, e.offset, InComment)
		} else {
			f.addTo(Slot{Key: key}, value, e.offset, "")
		}
	}
	add(e.name, e.text)
	for _, key := range slices.Sorted(maps.Keys(e.attrs)) {
		add(key, e.attrs[key])
	}
	for _, child := range e.children {
		f.addXML(child)
	}
}

// readTSX tells a Tiled tileset from TypeScript, which has the same extension.
func readTSX(f *file) error {
	if start := strings.TrimSpace(f.text); strings.HasPrefix(start, "<?xml") || strings.HasPrefix(start, "<tileset") {
		return Listing
	}
	return javaScript.read(f)
}
