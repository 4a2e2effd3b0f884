// Package schema describes the YAML files that users type, as JSON Schemas, so that editors complete and check them.
//
// A schema knows keys and the forms of values. What one key means for another is left to the decoders. The schema of
// rules is derived from package grammar, and the others are written here. The tests
// probe each decoder with every word in its source, so a key, a word or a limit that only one side has fails them.
package schema

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
)

// Kind is a kind of file.
type Kind string

// The kinds. Features is a file that a world includes, and Mapping says what its live map means.
const (
	Settings  Kind = "propmaster"
	Rules     Kind = "rules"
	World     Kind = "world"
	Features  Kind = "features"
	Mapping   Kind = "mapping"
	Overrides Kind = "overrides"
	Batch     Kind = "batch"
	Tracking  Kind = "tracking"
)

var roots = map[Kind]func() node{
	Settings: settingsFile, Rules: rulesFile, World: worldFile, Features: featuresFile, Mapping: mappingFile,
	Overrides: overridesFile, Batch: batchFile, Tracking: trackingFile,
}

// Kinds lists the kinds of file.
func Kinds() []Kind { return slices.Sorted(maps.Keys(roots)) }

// JSON returns a kind's schema.
func (k Kind) JSON() []byte {
	root := roots[k]()
	root.Draft = "http://json-schema.org/draft-07/schema#"
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	_ = encoder.Encode(root) // nodes hold only text and numbers
	return text.Bytes()
}

// node is the part of JSON Schema that is used here.
type node struct {
	Draft       string `json:"$schema,omitempty"`
	Ref         string `json:"$ref,omitempty"`
	Description string `json:"description,omitempty"`

	Type     []string `json:"type,omitempty"`
	Enum     []string `json:"enum,omitempty"`
	Pattern  string   `json:"pattern,omitempty"`
	Examples []string `json:"examples,omitempty"`
	Minimum  *float64 `json:"minimum,omitempty"`
	Maximum  *float64 `json:"maximum,omitempty"`

	Items    *node `json:"items,omitempty"`
	MinItems int   `json:"minItems,omitempty"`
	MaxItems int   `json:"maxItems,omitempty"`

	Properties keys     `json:"properties,omitempty"`
	Required   []string `json:"required,omitempty"`
	// Others is false, or the node for the values of other keys.
	Others any `json:"additionalProperties,omitempty"`

	AnyOf []node `json:"anyOf,omitempty"`
	AllOf []node `json:"allOf,omitempty"`
	If    *node  `json:"if,omitempty"`
	Then  *node  `json:"then,omitempty"`
	Else  *node  `json:"else,omitempty"`

	Definitions keys `json:"definitions,omitempty"`
}

type keys map[string]node

func (k keys) with(more ...keys) keys {
	all := maps.Clone(k)
	for _, m := range more {
		maps.Copy(all, m)
	}
	return all
}

// is gives a node its description.
func (n node) is(description string) node {
	if n.Ref != "" { // nothing beside a reference is read
		n = node{AllOf: []node{n}}
	}
	n.Description = description
	return n
}

func ref(name string) node { return node{Ref: "#/definitions/" + name} }

// text takes what YAML would read as a number or a truth too, since the decoders take it as it was written.
func text() node { return node{Type: []string{"string", "number", "boolean"}} }

func matching(pattern, example string) node {
	return node{Type: []string{"string"}, Pattern: pattern, Examples: []string{example}}
}

func oneOf(words ...string) node { return node{Enum: words} }

func truth() node {
	return either(node{Type: []string{"boolean"}}, matching("^([Yy]es|[Nn]o|YES|NO)$", "yes"))
}

func whole(lo, hi float64) node { return node{Type: []string{"integer"}, Minimum: &lo, Maximum: &hi} }

func number(lo, hi float64) node { return node{Type: []string{"number"}, Minimum: &lo, Maximum: &hi} }

func either(forms ...node) node { return node{AnyOf: forms} }

// list, and the maps below, may be left empty, as they are while they are being typed.
func list(item node) node { return node{Type: []string{"array", "null"}, Items: &item} }

func oneOrMore(item node) node { return either(item, list(item)) }

func pair(item node) node {
	return node{Type: []string{"array"}, Items: &item, MinItems: 2, MaxItems: 2}
}

func object(own keys, required ...string) node {
	n := node{Type: []string{"object", "null"}, Properties: own, Required: required, Others: false}
	if len(required) > 0 {
		n.Type = n.Type[:1]
	}
	return n
}

// open is an object that also takes keys which users name.
func open(own keys, others node, required ...string) node {
	n := object(own, required...)
	n.Others = others
	return n
}

func named(value node) node { return open(nil, value) }

// when takes one form if a map has a key, and otherwise another. Editors then tell what is wrong with that form alone.
func when(key string, then, otherwise node) node {
	return node{If: &node{Type: []string{"object"}, Required: []string{key}}, Then: &then, Else: &otherwise}
}

// byKey is a map whose keys depend on which of some leading keys it has. Each form requires its leading key first.
func byKey(forms ...node) node {
	n := node{Type: []string{"object"}, Properties: keys{}}
	for _, form := range forms {
		lead := form.Required[0]
		n.Properties[lead] = node{Description: form.Properties[lead].Description}
		n.AnyOf = append(n.AnyOf, node{Required: []string{lead}})
		n.AllOf = append(n.AllOf, node{If: &node{Required: []string{lead}}, Then: &form})
	}
	return n
}

// file is the map at the top of a file.
func file(description string, own keys) node {
	return object(own.with(keys{"version": whole(1, 1).is("The format's version.")})).is(description)
}
