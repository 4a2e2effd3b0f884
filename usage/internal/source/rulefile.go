package source

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/propmaster/propmaster/internal/grammar"
)

// isRuleFile recognises placement rules of ours. The gate follows those that are in use, so these were put aside.
//
// One whole rule is enough, whatever else the file has. Without one, all of the file must have the shape of a rule
// file, because a game's own data may also have a key such as "sets".
func isRuleFile(document *yaml.Node) bool {
	return slices.ContainsFunc(document.Content, func(top *yaml.Node) bool {
		rules := yamlValue(top, "rules")
		if rules.Kind == yaml.MappingNode && slices.ContainsFunc(rules.Content, isRule) {
			return true
		}
		return top.Kind == yaml.MappingNode && hasShape(top, grammar.File())
	})
}

// isRule reports whether a node has a verb, and the keys that the verb needs.
func isRule(n *yaml.Node) bool {
	has := func(key string) bool { return yamlValue(n, key).Kind != 0 }
	lacks := func(key string) bool { return !has(key) }
	return slices.ContainsFunc(grammar.Verbs(), func(v *grammar.Verb) bool {
		if slices.ContainsFunc(v.Form.Required(), lacks) {
			return false
		}
		return v.NeedsAny == nil || slices.ContainsFunc(v.NeedsAny, has)
	})
}

var definitions = sync.OnceValue(grammar.Definitions)

// hasShape reports whether a node has only the keys and the kinds of value that a form allows.
// It does not check limits or missing keys, since a rule file that was put aside may have such faults.
func hasShape(n *yaml.Node, f grammar.Form) bool {
	if n.Kind == yaml.AliasNode || n.Tag == "!!null" {
		return true
	}
	switch f.Kind {
	case grammar.Ref:
		return hasShape(n, definitions()[f.Name])
	case grammar.Either:
		return slices.ContainsFunc(f.Of, func(form grammar.Form) bool { return hasShape(n, form) })
	case grammar.When:
		if yamlValue(n, f.Name).Kind != 0 {
			return hasShape(n, f.Of[0])
		}
		return hasShape(n, f.Of[1])
	case grammar.ByKey:
		return slices.ContainsFunc(f.Of, func(form grammar.Form) bool {
			led := yamlValue(n, form.Keys[0].Name).Kind != 0 || yamlValue(n, mergeKey).Kind != 0
			return led && hasShape(n, form)
		})
	case grammar.List, grammar.Pair:
		misfit := func(item *yaml.Node) bool { return !hasShape(item, f.Of[0]) }
		return n.Kind == yaml.SequenceNode && !slices.ContainsFunc(n.Content, misfit)
	case grammar.Object:
		return n.Kind == yaml.MappingNode && hasOnlyKeysOf(n, f)
	case grammar.Whole, grammar.Number:
		_, err := strconv.ParseFloat(strings.TrimSpace(n.Value), 64)
		return err == nil
	}
	return n.Kind == yaml.ScalarNode
}

// mergeKey is YAML's key for taking in the entries of another map.
const mergeKey = "<<"

func hasOnlyKeysOf(n *yaml.Node, f grammar.Form) bool {
	for entry := range slices.Chunk(n.Content, 2) {
		name := entry[0].Value
		if name == mergeKey {
			continue
		}
		key, known := f.Key(name)
		if !known && f.Others == nil {
			return false
		}
		if !known {
			key = *f.Others
		}
		if !hasShape(entry[1], key.Form) {
			return false
		}
	}
	return true
}
