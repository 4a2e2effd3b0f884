package lang

import (
	"maps"
	"math"
	"slices"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// need is what a rule wants of a key.
type need int

const (
	anyKey need = iota
	namedKey
	namedLayer
	numberLayer
)

// key looks a key up in this world, after checking that some world has it and that it is of the right sort.
func (l *linker) key(w Word, need need) *Key {
	k := l.vocabulary.Key(w.Text)
	if l.vocabulary.World == nil || w.Text == "" || w.Text == "stage" {
		return k
	}
	legend, isLayer := l.declared.legends[w.Text]
	switch {
	case l.declared.values[w.Text] == nil:
		l.fault(Undeclared, diag.Error, w.Text, w.Pos, "no world has a layer or key %q", w.Text).Suggest(w.Text, l.conditionNames())
	case need == numberLayer && (legend || !isLayer), need == anyKey && legend:
		l.fault(Malformed, diag.Error, w.Text, w.Pos, "%s is not a number layer", w.Text)
	case need == namedKey && isLayer && !legend:
		l.fault(Malformed, diag.Error, w.Text, w.Pos, "%s is a number layer, and has no names", w.Text).Hintf("test it with a range, such as {min: 0.5}")
	case need == namedLayer && !legend:
		l.fault(Malformed, diag.Error, w.Text, w.Pos, "%s is not the terrain or a layer with a legend", w.Text)
	}
	return k
}

// conditionNames returns all that can be a key of `where`: the language's own conditions, and the worlds' layers and keys.
func (l *linker) conditionNames() []string {
	names := slices.Collect(maps.Keys(l.declared.values))
	for _, c := range grammar.Conditions() {
		if c.Test != grammar.Near && !slices.Contains(names, c.Name) {
			names = append(names, c.Name)
		}
	}
	return names
}

// checkValues reports names that no world has. A legend lists all that a layer can hold, so there a stray name is
// an error. A world may well have no marker of some kind yet, so that is a warning.
func (l *linker) checkValues(name string, words []Word) {
	known := l.declared.values[name]
	switch name {
	case "site":
		known = l.siteNames
	case "ground":
		known = map[string]bool{"land": true, "water": true, "rock": true}
	}
	legend, isLayer := l.declared.legends[name]
	for _, w := range words {
		if known == nil || known[w.Text] || w.Text == anyValue || w.Text == "" || isLayer && !legend {
			continue
		}
		severity := diag.Warning
		format := "no world has the %s %q"
		if legend || name == "ground" {
			severity = diag.Error
		} else if name == "site" {
			severity = diag.Error
			format = "no `at` rule places the %s %q"
		}
		d := l.fault(Undeclared, severity, w.Text, w.Pos, format, name, w.Text)
		if names := slices.Collect(maps.Keys(known)); name == string(Markers) && diag.Nearest(w.Text, names) == "" {
			d.Hintf("add one under markers in world.yaml, or as a point of that class in a Tiled map")
		} else if name == string(Paths) && l.declared.values["terrain"][w.Text] {
			d.Hintf("%[1]s is a terrain: for a road that is painted, write {terrain: %[1]s}", w.Text)
		} else {
			d.Suggest(w.Text, names)
		}
	}
}

func (l *linker) amount(a Amount) Amount {
	if a.Distance != nil {
		return l.distance(a)
	}
	if a.Layer.Text == "" {
		return a
	}
	// A world that lacks the layer has it at 0 everywhere.
	a.Key = l.key(a.Layer, numberLayer)
	if !a.Key.IsNumber() && l.vocabulary.World != nil {
		return Amount{From: a.From, To: a.From}
	}
	return a
}

// most returns a linked amount at its greatest, or 0 if the scope's conditions keep to where it is 0.
func (l *linker) most(a Amount, s *scope) int64 {
	if a.Key == nil || min(a.From, a.To) > 0 {
		return a.Most()
	}
	if a.Distance != nil {
		if s.flaw == nil && !l.possible(s, a.whereNotZero()) {
			return 0
		}
		return a.Most()
	}
	const step = 1.0 / NumberMax
	above := &Cond{Op: InRange, Name: a.Key.Name, Key: a.Key, Min: float64(a.Lo+1)*step + step/2, Max: unbounded}
	if a.To == 0 {
		above.Min = -unbounded
		above.Max = float64(a.Hi-1) * step
	}
	if s.flaw == nil && !l.possible(s, above) {
		return 0
	}
	return a.Most()
}

func (l *linker) cond(parsed *Cond) *Cond {
	if parsed == nil {
		return nil
	}
	if own := l.yielded(parsed); own != nil {
		parsed = own
	}
	c := *parsed
	c.Parts = nil
	for _, part := range parsed.Parts {
		c.Parts = append(c.Parts, l.cond(part))
	}
	slices.SortStableFunc(c.Parts, func(a, b *Cond) int { return a.cost() - b.cost() })
	switch {
	case c.Op != Is && c.sourceLayer() != "":
		c.Key = l.key(Word{c.sourceLayer(), c.Pos}, numberLayer)
		c.setRange()
	case c.Op == InRange:
		c.Key = l.key(Word{c.Name, c.Pos}, anyKey)
		c.setRange()
	case c.Declared == grammar.World:
		l.world(&c)
	case c.Op == Is && c.Name == "stage":
		l.fault(Malformed, diag.Error, c.Name, c.Pos, "stage is a placeholder, not a condition")
		c.Key = newKey(c.Name)
	case c.Op == Is:
		c.Key = l.key(Word{c.Name, c.Pos}, namedKey)
		l.allow(&c, c.Name)
	case c.Op == Near:
		l.near(&c)
		c.setOn()
	}
	return &c
}

// cost ranks conditions so that the cheap ones are tested first.
func (c *Cond) cost() (cost int) {
	for _, part := range c.Parts {
		cost += part.cost()
	}
	if c.Op == Near {
		return 4 + c.Within
	}
	return cost + 1
}

func (c *Cond) setRange() {
	c.Lo = int(math.Ceil(max(c.Min, 0) * NumberMax))
	c.Hi = int(min(c.Max, 1) * NumberMax)
	for bit := min(c.Lo, NumberMax+1) / 1024; bit <= c.Hi/1024; bit++ {
		c.Classes |= 1 << bit
	}
	for _, value := range c.Key.Values {
		c.Allowed = append(c.Allowed, c.passes(value))
	}
}

// allow fills in which of the key's values pass. A test of the ground becomes one of the terrain.
func (l *linker) allow(c *Cond, name string) {
	l.checkValues(name, c.Values)
	values := c.Key.Values
	if name == "ground" && l.vocabulary.World != nil {
		c.Key = l.vocabulary.Key("terrain")
		values = nil
		for _, class := range c.Key.Layer.Legend {
			values = append(values, string(class.Ground))
		}
	}
	c.Allowed = make([]bool, len(values))
	for i, value := range values {
		c.Allowed[i] = Accepts(c.Values, value) != c.Outside
		if c.Allowed[i] {
			c.Classes |= 1 << (i % 64)
		}
	}
}

func (l *linker) near(c *Cond) {
	switch c.Declared {
	case grammar.NearSite:
		l.checkValues("site", c.Values)
		c.Allowed = []bool{l.hasSite(c.Values)}
		c.Unseen = l.laterSites(c.Values)
		l.noteLook(c)
	case grammar.NearProp:
		c.Props = l.propSet(c.Values, false)
		c.Allowed = []bool{!l.unplaced[c.Props.key]}
		l.noteLook(c)
	case grammar.NearArea:
		l.area(c)
	case grammar.NearSolid:
	case grammar.NearBuilding:
		c.Key = l.vocabulary.kinds[Buildings]
		l.allow(c, "role")
	case grammar.NearMarker:
		c.Key = l.vocabulary.kinds[Markers]
		l.allow(c, c.Name)
	default:
		c.Key = l.vocabulary.Key(c.Name)
		l.allow(c, c.Name)
	}
}

// setOn gives a linked condition that has sides its test for a tile of the thing.
func (c *Cond) setOn() {
	if c.Sides == nil {
		return
	}
	on := *c
	on.Sides = nil
	on.Within = 0
	c.On = &on
}

// hasSite reports whether one of the named sites can already stand when the rule being linked is placed.
func (l *linker) hasSite(names []Word) bool {
	return slices.ContainsFunc(l.liveSites, func(site *scope) bool {
		return (site.rule.Index < l.linking.Index || l.linking.Verb.SeesAllSites) && slices.ContainsFunc(site.subjects, func(f *world.Feature) bool {
			return f.Kind == anyValue || NamesSite(names, site.rule.Name, f.Kind)
		})
	})
}

// laterSites returns the rules that can make one of the named sites, and that come after the rule being linked.
func (l *linker) laterSites(names []Word) (rules []string) {
	for i, r := range l.book.rules {
		if i > l.linking.Index && l.linking.Verb != nil && !l.linking.Verb.SeesAllSites && r.makesSite(names) {
			rules = append(rules, r.Name)
		}
	}
	return rules
}

// makesSite reports whether a rule is one of the verb `at` that can make one of the named sites.
func (r *Rule) makesSite(names []Word) bool {
	isNamed := func(kind Word) bool { return kind.Text == anyValue || NamesSite(names, r.Name, kind.Text) }
	return r.Verb == grammar.At && slices.ContainsFunc(r.Subject.Kinds, isNamed)
}

// NamesSite reports whether the names match the site that a rule placed at a feature of some kind.
func NamesSite(names []Word, rule, kind string) bool {
	return Accepts(names, requests.Fold(rule)) || Accepts(names, requests.Fold(kind))
}
