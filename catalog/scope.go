package catalog

import (
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// Selection picks the sprites that have any of the groups, tags or patterns. An empty one picks all.
type Selection struct {
	Groups  []string `yaml:"group,omitempty"`
	Tags    []string `yaml:"tag,omitempty"`
	Sprites []string `yaml:"sprites,omitempty"`
}

// All reports whether the selection is empty, and so picks everything.
func (s Selection) All() bool { return len(s.Groups)+len(s.Tags)+len(s.Sprites) == 0 }

// Chosen is a selected sprite with its companion maps, by suffix.
type Chosen struct {
	*Sprite
	Companions map[string]*Sprite
}

// Select returns the sprites that a selection picks. One whose id is another's and a companion suffix goes
// with that other. A group or tag that the order lacks is an error.
func (c *Catalog) Select(s Selection, spec Spec) ([]Chosen, Diagnostics) {
	sc := newScope(c, spec)
	var chosen []Chosen
	for _, sprite := range c.Sprites {
		if sc.base(sprite) != sprite || !sc.picks(s, sprite) {
			continue
		}
		maps := map[string]*Sprite{}
		for _, suffix := range spec.Companions {
			if companion := c.Find(sprite.ID + suffix); companion != nil {
				maps[suffix] = companion
			}
		}
		chosen = append(chosen, Chosen{sprite, maps})
	}
	return chosen, s.check(spec.Order, diag.Error, diag.Pos{})
}

// check reports the groups and tags that no prop has: a typo there would switch a rule off unnoticed.
func (s Selection) check(order *requests.Order, severity diag.Severity, at diag.Pos) (diags diag.List) {
	groups := map[string]string{}
	tags := map[string]string{}
	if order != nil && !s.All() {
		for _, p := range order.Props {
			groups[requests.Fold(p.Group)] = p.Group
			for _, tag := range p.Tags {
				tags[requests.Fold(tag)] = tag
			}
		}
	}
	check := func(kind string, names []string, known map[string]string) {
		for _, name := range names {
			if _, ok := known[requests.Fold(name)]; !ok {
				var spellings []string
				for _, spelling := range known {
					spellings = append(spellings, spelling)
				}
				diags.Addf(severity, at, "no ordered prop has the %s %q", kind, name).Suggest(name, spellings)
			}
		}
	}
	check("group", s.Groups, groups)
	check("tag", s.Tags, tags)
	return diags
}

// scope is a catalog as an order sees it.
type scope struct {
	*Catalog
	Spec
	answers map[*requests.Prop][]*Sprite
	props   map[*Sprite]*requests.Prop
}

func newScope(c *Catalog, spec Spec) *scope {
	sc := &scope{Catalog: c, Spec: spec, answers: c.Answers(spec.Order)}
	sc.props = make(map[*Sprite]*requests.Prop, len(sc.answers))
	for prop, sprites := range sc.answers {
		for _, s := range sprites {
			if other := sc.props[s]; other == nil || prop.ID < other.ID {
				sc.props[s] = prop
			}
		}
	}
	return sc
}

// base returns the sprite that a companion map goes with, and any other sprite itself.
func (sc *scope) base(s *Sprite) *Sprite {
	for _, suffix := range sc.Companions {
		if id, ok := strings.CutSuffix(requests.Fold(s.ID), requests.Fold(suffix)); ok && suffix != "" && sc.byKey[id] != nil {
			return sc.byKey[id]
		}
	}
	return s
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return requests.Fold(n) == requests.Fold(name) })
}

// picksProp reports whether a prop, which may be nil, has one of the selection's groups or tags.
func (s Selection) picksProp(p *requests.Prop) bool {
	return p != nil && (hasName(s.Groups, p.Group) || slices.ContainsFunc(p.Tags, func(tag string) bool { return hasName(s.Tags, tag) }))
}

func (sc *scope) picks(sel Selection, s *Sprite) bool {
	s = sc.base(s)
	if sel.picksProp(sc.props[s]) {
		return true
	}
	return sel.All() || slices.ContainsFunc(sel.Sprites, func(pattern string) bool {
		return ids.Matches(requests.Fold(pattern), requests.Fold(s.ID)) || hasName([]string{pattern}, s.ID) ||
			slices.ContainsFunc(s.version.Animations, func(cel record.Cel) bool { return hasName([]string{pattern}, cel.Name) })
	})
}

// delivered reports whether a prop has real art.
func (sc *scope) delivered(p *requests.Prop) bool {
	return slices.ContainsFunc(sc.answers[p], func(s *Sprite) bool { return !s.Blockout })
}

// lacking returns the props that are wanted and have no real art.
func (sc *scope) lacking() []*requests.Prop {
	if sc.Order == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(sc.Order.Props), func(p *requests.Prop) bool { return p.Cut || sc.delivered(p) })
}
