package lang

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// truth is what is known of a condition while some keys are undecided. This is Kleene's three-valued logic:
// in this order, "and" is the minimum, "or" is the maximum, and "not" is yes minus the value.
type truth int

const (
	no truth = iota
	maybe
	yes
)

// solver decides from legends and feature lists alone whether any spot could meet some conditions.
// It is a backtracking search over the values of the keys that they mention, so it finds that "forest and not forest" never holds.
type solver struct {
	vocabulary *Vocabulary
	conds      []*Cond
	subject    *world.Feature
	// values holds the decided keys. "" is no value.
	values map[string]string
	// town is the settlement around the spot, once values has the key "settlement". Its keys go together.
	town  *world.Settlement
	steps int
}

func (s *solver) solve() bool {
	const patience = 20_000 // after this many steps it answers yes, and leaves the question to a bake
	result := yes
	for _, c := range s.conds {
		result = min(result, s.judge(c))
	}
	s.steps++
	if result != maybe || s.steps > patience {
		return result != no
	}
	name := s.undecided(s.conds)
	if name == "" {
		return true
	}
	if _, decided := s.values["settlement"]; !decided && s.vocabulary.World != nil && s.vocabulary.Key(name).ofSettlement() {
		return s.solveInEachTown()
	}
	defer delete(s.values, name)
	return slices.ContainsFunc(s.choices(name), func(value string) bool {
		s.values[name] = value
		return s.solve()
	})
}

func (k *Key) ofSettlement() bool {
	return k.Layer == nil && (k.OnSettlements || k.Name == "settlement")
}

func (s *solver) solveInEachTown() bool {
	defer delete(s.values, "settlement")
	s.town = nil
	s.values["settlement"] = ""
	if s.solve() {
		return true
	}
	towns := s.vocabulary.World.Settlements
	for i := range towns {
		s.town = &towns[i]
		s.values["settlement"] = requests.Fold(towns[i].Kind)
		if s.solve() {
			return true
		}
	}
	return false
}

// value returns a key's value, if it is decided or follows from what is.
func (s *solver) value(name string) (string, bool) {
	if value, ok := s.values[name]; ok {
		return value, true
	}
	k := s.vocabulary.Key(name)
	if name == "ground" && s.vocabulary.World != nil {
		terrain := s.vocabulary.Key("terrain")
		if i := terrain.Index(s.values["terrain"]); i != None {
			return string(terrain.Layer.Legend[i].Ground), true
		}
	}
	return subjectValue(s.subject, name, k)
}

func subjectValue(f *world.Feature, name string, k *Key) (string, bool) {
	if f != nil && f.Kind != anyValue {
		if value, ok := f.Keys[name]; ok {
			return requests.Fold(value), true
		} else if k.Name == "kind" || k.Name == "role" {
			return requests.Fold(f.Kind), true
		}
	}
	return "", false
}

func (s *solver) undecided(conds []*Cond) string {
	for _, c := range conds {
		if name := s.undecided(c.Parts); name != "" {
			return name
		}
		name := c.atom()
		if name == "ground" && s.vocabulary.World != nil {
			name = "terrain"
		}
		if _, decided := s.value(name); name != "" && !decided {
			return name
		}
	}
	return ""
}

// atom names what a simple condition depends on. Nearness and the like are each a key that is true or false.
func (c *Cond) atom() string {
	switch c.Op {
	case All, Any, Not:
		return ""
	case Is, InRange:
		return c.Name
	}
	return "?" + c.String()
}

func (s *solver) choices(name string) []string {
	k := s.vocabulary.Key(name)
	switch {
	case name[0] == '?':
		return []string{"true", "false"}
	case name == "ground":
		return k.Values
	case s.vocabulary.World == nil || k.IsNumber() || name == "slope":
		return s.mentioned(s.conds, name, []string{"0", "1"})
	case k.Layer != nil:
		return k.Values
	case name == "path":
		return append([]string{""}, k.Values...)
	case s.town == nil || !k.OnSettlements:
		return []string{""}
	}
	values := []string{requests.Fold(s.town.Keys[name])}
	for _, quarter := range s.town.Quarters {
		if name == "quarter" {
			values = append(values, requests.Fold(quarter.Name))
		}
	}
	return values
}

// mentioned adds the values that the conditions name for a key, and numbers on both sides of their bounds.
func (s *solver) mentioned(conds []*Cond, name string, values []string) []string {
	const nudge = 1e-6
	for _, c := range conds {
		values = s.mentioned(c.Parts, name, values)
		if c.atom() != name {
			continue
		}
		for _, w := range c.Values {
			values = append(values, w.Text)
		}
		for _, v := range []float64{c.Min - nudge, c.Min, c.Max, c.Max + nudge} {
			if c.Op == InRange && (v >= 0 && v <= 1 || !s.vocabulary.Key(name).IsNumber()) {
				values = append(values, fmt.Sprint(v))
			}
		}
	}
	return values
}

func (s *solver) judge(c *Cond) truth {
	switch c.Op {
	case All, Any:
		lowest := yes
		highest := no
		for _, part := range c.Parts {
			t := s.judge(part)
			lowest = min(lowest, t)
			highest = max(highest, t)
		}
		if c.Op == All {
			return lowest
		}
		return highest
	case Not:
		return yes - s.judge(c.Parts[0])
	}
	value, decided := s.value(c.atom())
	switch {
	case s.vocabulary.lacks(c):
		return no
	case s.standsOn(c), c.Declared == grammar.World && c.Allowed != nil:
		return yes
	case !decided:
		return maybe
	case c.passes(value):
		return yes
	}
	return no
}

// standsOn reports whether a condition asks for nearness to the very terrain that the spot has.
func (s *solver) standsOn(c *Cond) bool {
	own := s.values["terrain"]
	return c.Op == Near && c.Name == "terrain" && c.Sides == nil && own != "" && Accepts(c.Values, own) != c.Outside
}

func (c *Cond) passes(value string) bool {
	switch c.Op {
	case Is:
		return value != "" && Accepts(c.Values, value)
	case InRange:
		v, err := strconv.ParseFloat(value, 64)
		return err == nil && v >= c.Min && v <= c.Max
	}
	return value == "true"
}

// lacks reports whether a simple condition asks for something that the world has none of.
func (v *Vocabulary) lacks(c *Cond) bool {
	switch {
	case c.Declared == grammar.NearSite || c.Declared == grammar.NearProp:
		return !c.Allowed[0]
	case v.World == nil || c.Name == "stage":
		return false
	case c.Declared == grammar.World:
		return !c.Allowed[0]
	case c.Declared == grammar.NearArea && c.Outside:
		return false
	case c.sourceLayer() != "":
		return !v.Key(c.sourceLayer()).IsNumber()
	case c.Declared != nil && c.Declared.List != "":
		return len(v.subjects[FeatureList(c.Declared.List)]) == 0
	case c.Declared == grammar.Solid || c.Declared == grammar.NearSolid:
		return !slices.ContainsFunc(v.World.Reserved, func(r world.Reserve) bool { return r.Solid })
	case c.Op == Flag:
		return false
	case c.Op == InRange && c.Key.IsNumber():
		return false
	}
	return !slices.Contains(c.Allowed, true)
}

// possible reports whether some spot of the scope's rule could meet its conditions and the extra ones.
func (l *linker) possible(s *scope, extra ...*Cond) bool {
	solver := solver{vocabulary: l.vocabulary, conds: append(slices.Clip(s.conds), extra...), values: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(s.values)) {
		if name == "stage" || l.vocabulary.World == nil && name != "kind" && name != "role" {
			solver.values[name] = s.values[name]
		} else {
			solver.conds = append(solver.conds, is(name, s.values[name]))
		}
	}
	return slices.ContainsFunc(s.subjects, func(f *world.Feature) bool {
		solver.subject = f
		solver.steps = 0
		return solver.solve()
	})
}

// is makes the condition that a key has a value.
func is(name, value string) *Cond {
	return &Cond{Op: Is, Name: name, Values: []Word{{Text: value}}, Allowed: []bool{true}}
}

// whyNot words what makes a scope impossible, given that its last condition or value did.
func (l *linker) whyNot(c *Cond) string {
	var lacking *Cond
	c.Mentions(func(part *Cond) bool {
		if part.atom() != "" && l.vocabulary.lacks(part) {
			lacking = cmp.Or(lacking, part)
		}
		return false
	})
	switch {
	case lacking == nil:
		return "no spot of this rule can have " + c.String()
	case lacking.Name == "site":
		return "no earlier rule places the site " + joinWords(lacking.Values)
	case lacking.Declared == grammar.World:
		return "it is only for the world " + joinWords(lacking.Values) + ", where it can place no such prop"
	case lacking.Props != nil:
		return "nothing places the " + joinWords(lacking.Values) + " that it must be near"
	}
	return "no world has " + lacking.String()
}
