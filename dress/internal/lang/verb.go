package lang

import (
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// meaning is what this package knows of one verb. The verb's own file adds it to meanings.
type meaning struct {
	// fields gives a rule the verb's defaults, and says where each of the verb's own keys is stored.
	fields func(*Rule) fields
	// idle, if set, reports the keys that the rest of the rule leaves without effect.
	// It runs before the required keys are checked.
	idle func(*Rule, *yaml.Node)
	// check, if set, reports any other fault that depends on several keys. It runs last.
	check func(*Rule, *yaml.Node)
	// link links each of the rule's picks, in a scope that says where its props can stand and how they can be turned.
	// That is how the gate learns what the verb can place.
	link func(*linker, *Rule, *scope)
	turn linkTurn
}

// linkTurn says whether a verb's rules are linked before or after those of the other verbs.
type linkTurn int

const (
	linkFirst linkTurn = -1
	linkUsual linkTurn = 0
	linkLast  linkTurn = 1
)

var meanings = map[*grammar.Verb]meaning{}

func parseRule(e yaml.Entry) *Rule {
	n := e.Value
	var names []string
	for _, verb := range grammar.Verbs() {
		names = append(names, verb.Name)
	}
	i, ok := oneKeyOf(n, "rule", names)
	if !ok {
		return nil
	}
	r := &Rule{Name: e.Name, Pos: e.Key.Pos, Verb: grammar.Verbs()[i], Chance: dice.One}
	m := meanings[r.Verb]
	readKeys(n, r.Verb.Form, r.commonFields().with(m.fields(r)))
	if m.idle != nil {
		m.idle(r, n)
	}
	n.Require(r.Verb.Form.Required()...)
	if r.AtMost > 0 && r.AtMost < r.AtLeast {
		n.Get("at_most").Errorf("at_most is below at_least, which is %d", r.AtLeast)
	}
	if m.check != nil {
		m.check(r, n)
	}
	return r
}

// commonFields has the keys that mean the same in every verb that declares them.
func (r *Rule) commonFields() fields {
	return fields{
		"where":    &r.Where,
		"priority": &r.Priority,
		"at_least": &r.AtLeast,
		"at_most":  &r.AtMost,
		"chance":   &r.Chance,
		"place":    &r.Place,
	}.with(r.staticFields())
}

// subjectFrom reads the kinds of feature that the rule dresses, from one of the world's lists.
func (r *Rule) subjectFrom(list FeatureList) reader {
	return func(n *yaml.Node, _ grammar.Form) { r.Subject = Subject{List: list, Kinds: parseWords(n)} }
}

// onlyIf reports each of some keys that a rule has, unless they have an effect.
func onlyIf(n *yaml.Node, haveEffect bool, when string, keys ...string) {
	for _, e := range n.Entries() {
		if !haveEffect && slices.Contains(keys, e.Name) {
			e.Key.Errorf("%q has an effect only %s", e.Name, when)
		}
	}
}
