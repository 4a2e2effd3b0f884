package lang

import (
	"fmt"
	"strings"

	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// parseNear reads one entry of `near`. It gives a condition for each kind of thing that the entry names.
func parseNear(n *yaml.Node) []*Cond {
	within := 1
	conds := parseThings(n, grammar.NearForm(), fields{"within": &within})
	for _, c := range conds {
		c.Within = within
		if within == 0 && c.Sides != nil {
			n.Get("side").Errorf("with within: 0 the spot is on the thing, and on no side of it")
		}
	}
	return conds
}

// parseThings reads what `near` or `distance` looks for, and any more keys that the map has.
func parseThings(n *yaml.Node, form grammar.Form, more fields) (conds []*Cond) {
	if n.Kind == yaml.Scalar {
		n.Errorf("near what kind of thing?").
			Hintf("write for example {terrain: %s, within: 2}; or prop, path, marker, site, building or settlement", n.Text())
		return nil
	}
	if n.Get("collision") != nil {
		n.Errorf("unknown key %q", "collision").Hintf("a map's collision is solid: true")
		return nil
	}
	var sides []Facing
	keys := thingFields(&conds, false).with(more).with(fields{
		"not": thingFields(&conds, true),
		"side": func(n *yaml.Node, form grammar.Form) {
			sides = parseEach(n, func(n *yaml.Node) Facing { return parseChoice(n, form.As(grammar.Choice), facingWords) })
		},
	})
	readMap(n, form, keys)
	for _, c := range conds {
		c.Sides = sides
	}
	if len(conds) == 0 && hasOnlyKeysOf(n, form) {
		n.Errorf("near what?").Hintf("write for example {terrain: river, within: 2}")
	}
	return conds
}

func hasOnlyKeysOf(n *yaml.Node, form grammar.Form) bool {
	for _, e := range n.Entries() {
		if _, known := form.Key(e.Name); !known {
			return false
		}
	}
	return true
}

// thingFields has a reader for each kind of thing, which adds its condition to a list.
func thingFields(conds *[]*Cond, outside bool) fields {
	keys := fields{}
	for _, declared := range grammar.Conditions() {
		if declared.Test != grammar.Near {
			continue
		}
		keys[declared.Name] = func(n *yaml.Node, _ grammar.Form) {
			c := &Cond{Pos: n.Pos, Op: Near, Name: declared.Name, Declared: declared, Outside: outside}
			c.Values = parseThingNames(n, declared)
			*conds = append(*conds, c)
		}
	}
	return keys
}

func parseThingNames(n *yaml.Node, kind *grammar.Condition) []Word {
	switch kind {
	case grammar.NearProp:
		return parsePick(n).names()
	case grammar.NearSolid:
		if isTruth(n) && !n.Bool() {
			n.Errorf("near takes only solid: true").Hintf("to keep away from it, write not: {near: {solid: true}}")
		}
		n.Bool()
		return nil
	}
	return parseWords(n)
}

// names returns all the names in a parsed pick, whatever their weights and conditions.
func (p *Pick) names() (names []Word) {
	p.Walk(func(p *Pick) {
		if p.Name != "" {
			names = append(names, Word{requests.Fold(p.Name), p.Pos})
		}
	})
	return names
}

// Things words what a condition of the kind Near looks for, or what each of its parts does.
func (c *Cond) Things() string {
	if c.Op != Near {
		var parts []string
		for _, part := range c.Parts {
			parts = append(parts, part.Things())
		}
		return strings.Join(parts, ", or ")
	}
	thing := c.Name + " " + joinWords(c.Values)
	if c.Declared == grammar.NearSolid {
		thing = "solid ground"
	}
	if c.Outside {
		thing = "the edge of " + thing
	}
	return thing
}

// nearness words a condition of the kind Near.
func (c *Cond) nearness() string {
	thing := c.Things()
	if c.Declared == grammar.NearArea && c.Within == 0 && !c.Outside {
		return thing
	}
	if c.Sides == nil {
		return fmt.Sprintf("%s within %d", thing, c.Within)
	}
	var ways []string
	for _, side := range c.Sides {
		ways = append(ways, [...]string{South: "north", East: "west", North: "south", West: "east"}[side])
	}
	return fmt.Sprintf("%s within %d straight to its %s", thing, c.Within, strings.Join(ways, " or "))
}
