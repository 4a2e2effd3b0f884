package requests

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/internal/format/table"
)

const newTracking = "# Owners, due dates and verdicts that the order has no column for.\nversion: 1\nprops:\n"

func (e *entry) isEmpty() bool {
	return len(e.values) == 0 && e.review == Review{} && len(e.aliases) == 0
}

func (e *entry) differs(old *entry) bool {
	if old == nil {
		return !e.isEmpty()
	}
	return e.id != old.id || e.review != old.review || !maps.Equal(e.values, old.values) || !slices.Equal(e.aliases, old.aliases)
}

// writeTracking changes entries, which are keyed by the folded id that they have in the file, and sorts them all.
// It works on the file's own nodes, so that people's comments stay.
func writeTracking(data []byte, changed map[string]*entry) ([]byte, error) {
	doc, props, err := trackingNodes(data)
	if err != nil {
		return nil, err
	}
	pairs := map[string][]*yaml.Node{}
	for pair := range slices.Chunk(props.Content, 2) {
		pairs[Fold(pair[0].Value)] = pair
	}
	updated := map[string][]*yaml.Node{}
	for key, e := range changed {
		if e != nil && !e.isEmpty() {
			updated[Fold(e.id)] = e.nodes(pairs[key])
		}
		delete(pairs, key)
	}
	maps.Copy(pairs, updated)
	*props = yaml.Node{Kind: yaml.MappingNode}
	for _, key := range slices.Sorted(maps.Keys(pairs)) {
		props.Content = append(props.Content, pairs[key]...)
	}
	return encodeTracking(doc, data)
}

const newLoggedTracking = `# Commands keep owners, due dates and verdicts in the log folder beside this file.
# A value that you write or change here holds over the log's, until a command sets another.
version: 2
props:
`

// raiseVersion returns the tracking file as one that has a log.
func raiseVersion(data []byte) ([]byte, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return []byte(newLoggedTracking), nil
	}
	doc, _, err := trackingNodes(data)
	if err != nil {
		return nil, err
	}
	table.SetYAML(doc.Content[0], "version", &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!int", Value: strconv.Itoa(logVersion)})
	return encodeTracking(doc, data)
}

// encodeTracking keeps the line endings of the old file.
func encodeTracking(doc *yaml.Node, old []byte) ([]byte, error) {
	text, err := table.EncodeYAML(doc)
	if bytes.Contains(old, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text), err
}

func trackingNodes(data []byte) (doc, props *yaml.Node, err error) {
	doc = &yaml.Node{}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	if err := yaml.Unmarshal(data, doc); err != nil {
		return nil, nil, err
	}
	if len(doc.Content) == 0 || doc.Content[0].Kind != yaml.MappingNode {
		return trackingNodes([]byte(newTracking))
	}
	root := doc.Content[0]
	root.Style = 0
	for pair := range slices.Chunk(root.Content, 2) {
		if pair[0].Value == "props" {
			return doc, pair[1], nil
		}
	}
	props = &yaml.Node{Kind: yaml.MappingNode}
	table.SetYAML(root, "props", props)
	return doc, props, nil
}

// nodes updates the key and value that the file has for the entry, or makes them.
func (e *entry) nodes(pair []*yaml.Node) []*yaml.Node {
	if pair == nil {
		pair = []*yaml.Node{table.YAMLText(e.id), {}}
	}
	pair[0].Value = e.id
	pair[0].Tag = "!!str"
	if pair[1].Kind != yaml.MappingNode {
		pair[1] = &yaml.Node{Kind: yaml.MappingNode}
	}
	others := maps.Clone(e.values)
	for _, f := range fields {
		if f.tracked {
			table.SetYAML(pair[1], strings.ToLower(f.name), table.YAMLText(e.values[f.name]))
			delete(others, f.name)
		}
	}
	table.SetYAML(pair[1], "verdict", table.YAMLText(string(e.review.Verdict)))
	table.SetYAML(pair[1], "hash", table.YAMLText(e.review.Hash))
	table.SetYAML(pair[1], "review", table.YAMLText(e.review.Note))
	table.SetYAML(pair[1], "retakes", table.YAMLText(strings.TrimPrefix(strconv.Itoa(e.review.Retakes), "0")))
	var aliases, columns *yaml.Node
	for _, alias := range e.aliases {
		aliases = cmp.Or(aliases, &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle})
		aliases.Content = append(aliases.Content, table.YAMLText(alias))
	}
	for _, name := range slices.Sorted(maps.Keys(others)) {
		columns = cmp.Or(columns, &yaml.Node{Kind: yaml.MappingNode})
		table.SetYAML(columns, name, table.YAMLText(others[name]))
	}
	table.SetYAML(pair[1], "aliases", aliases)
	table.SetYAML(pair[1], "columns", columns)
	return pair
}
