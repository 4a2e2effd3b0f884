package blockout

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

const (
	batchPrefix  = "blockout-"
	settingsFile = "batch.yaml"
	newSettings  = `# Stand-ins from propmaster order blockout. Paint over one and it becomes real art, which is never overwritten.
version: 1
`
)

// batch is one group's folder. Its batch.yaml is the ledger of what was drawn there.
type batch struct {
	dir, label string
	settings   []byte
	// files are by folded name: those that the ledger lists, and those that are wanted now.
	files map[string]*file
}

// file is one PNG of a batch.
type file struct {
	batch *batch
	name  string
	// listed is the hash that it had when it was last drawn, if it ever was.
	listed string
	wanted bool

	outcome outcome
	hash    string
	anchor  [2]int
}

type outcome int

const (
	drawn outcome = iota
	unchanged
	kept
	removed
	gone
)

func (f *file) path() string { return filepath.Join(f.batch.dir, filepath.FromSlash(f.name)+".png") }

// batchName gives a group's folder a name that any system allows.
func batchName(group string) string {
	words := strings.FieldsFunc(requests.Fold(group), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	if len(words) == 0 {
		return batchPrefix + "props"
	}
	name := []rune(strings.Join(words, "-"))
	return batchPrefix + string(name[:min(len(name), 60)])
}

// storable reports whether a sprite's name can be a file inside its batch, where a merge will find it.
func storable(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || part[0] == '.' || len(part) > 240 {
			return false
		}
	}
	return filepath.IsLocal(name) && safefile.Portable(name+".png") == nil
}

func openBatch(dir, label string, diags *diag.List) *batch {
	b := &batch{dir: dir, label: label, files: map[string]*file{}}
	at := diag.Pos{File: path.Join(label, settingsFile)}
	var err error
	b.settings, err = os.ReadFile(filepath.Join(dir, settingsFile))
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			diags.Errorf(at, "%s", diag.Cause(err))
		}
		return b
	}
	var settings struct {
		Version               int `yaml:"version"`
		catalog.BatchSettings `yaml:",inline"`
	}
	if root := yaml.Parse(at.File, b.settings, diags); root != nil && root.CheckVersion(1) {
		root.Decode(&settings)
	}
	for name, hash := range settings.Blockouts {
		if storable(name) {
			b.files[requests.Fold(name)] = &file{batch: b, name: name, listed: hash}
		}
	}
	return b
}

// want returns the file with a name. One that is there already keeps its spelling.
func (b *batch) want(name string) *file {
	key := requests.Fold(name)
	if b.files[key] == nil {
		b.files[key] = &file{batch: b, name: name}
	}
	b.files[key].wanted = true
	return b.files[key]
}

func (b *batch) sorted() []*file {
	return slices.SortedFunc(maps.Values(b.files), func(f, g *file) int { return strings.Compare(f.name, g.name) })
}

// ledger returns the new batch.yaml. What a modeller added stays: other keys, and the anchors of their own art.
func (b *batch) ledger() ([]byte, error) {
	var doc yamlv3.Node
	if yamlv3.Unmarshal(b.settings, &doc) != nil || len(doc.Content) == 0 || doc.Content[0].Kind != yamlv3.MappingNode {
		if err := yamlv3.Unmarshal([]byte(newSettings), &doc); err != nil {
			return nil, err
		}
	}
	root := doc.Content[0]
	anchors := b.theirs(value(root, "anchors"))
	hashes := b.theirs(value(root, "blockouts"))
	for _, f := range b.sorted() {
		if f.outcome != drawn && f.outcome != unchanged {
			continue
		}
		at := &yamlv3.Node{Kind: yamlv3.SequenceNode, Style: yamlv3.FlowStyle}
		for _, n := range f.anchor {
			at.Content = append(at.Content, &yamlv3.Node{Kind: yamlv3.ScalarNode, Value: strconv.Itoa(n)})
		}
		anchors.Content = append(anchors.Content, text(f.name), at)
		hashes.Content = append(hashes.Content, text(f.name), text(f.hash))
		if strings.Contains(f.name, "/") {
			*value(root, "ids") = *text("path")
		}
	}
	var out bytes.Buffer
	encoder := yamlv3.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&doc), encoder.Close())
	return out.Bytes(), err
}

// theirs strips a map of the entries for stand-ins, and leaves those for real art.
func (b *batch) theirs(m *yamlv3.Node) *yamlv3.Node {
	if m.Alias != nil {
		m.Content = m.Alias.Content
	}
	var rest []*yamlv3.Node
	for pair := range slices.Chunk(m.Content, 2) {
		if f := b.files[requests.Fold(pair[0].Value)]; f == nil || f.outcome == kept {
			rest = append(rest, pair...)
		}
	}
	*m = yamlv3.Node{Kind: yamlv3.MappingNode, Content: rest}
	return m
}

// value returns the value of a map's key, adding the key if it is missing.
func value(m *yamlv3.Node, key string) *yamlv3.Node {
	for pair := range slices.Chunk(m.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	m.Content = append(m.Content, text(key), &yamlv3.Node{})
	return m.Content[len(m.Content)-1]
}

func text(s string) *yamlv3.Node {
	return &yamlv3.Node{Kind: yamlv3.ScalarNode, Tag: "!!str", Value: s}
}
