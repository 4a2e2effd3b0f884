package lang

import (
	"maps"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// Some conditions came after worlds could have a layer or a key of the same name. Such a layer or key keeps its meaning.

// yielded returns what to link in place of a parsed condition that yields, or nil to link it as it is.
func (l *linker) yielded(c *Cond) *Cond {
	if c.Op == Not && c.Parts[0].Pos == c.Pos { // this is how a flag with false is parsed
		c = c.Parts[0]
	}
	if c.Declared == nil || !c.Declared.Yields {
		return nil
	}
	own := &Cond{Pos: c.Pos, Op: Is, Name: c.Name, Values: c.Values}
	isTaken := l.declared.values[c.Name] != nil
	switch c.Declared {
	case grammar.Area:
		return l.areaOrOwn(own, isTaken)
	case grammar.Solid:
		isTaken = l.vocabulary.World != nil && l.vocabulary.Key(c.Name).Index(c.Values[0].Text) != None
	}
	if isTaken {
		return own
	}
	return nil
}

// areaOrOwn tests the areas for the names that they have, and a layer or key that is called "area" for its names.
func (l *linker) areaOrOwn(own *Cond, isTaken bool) *Cond {
	shapes := &Cond{Pos: own.Pos, Op: Near, Name: own.Name, Declared: grammar.NearArea, Values: own.Values}
	if !isTaken {
		return shapes
	}
	areas := l.areaNames()
	isArea := func(w Word) bool { return areas[w.Text] || w.Text == anyValue && len(areas) > 0 }
	shapes.Values = slices.DeleteFunc(slices.Clone(own.Values), func(w Word) bool { return !isArea(w) })
	own.Values = slices.DeleteFunc(slices.Clone(own.Values), func(w Word) bool {
		return areas[w.Text] && !l.declared.values[own.Name][w.Text]
	})
	switch {
	case len(shapes.Values) == 0:
		return own
	case len(own.Values) == 0:
		return shapes
	}
	return &Cond{Pos: own.Pos, Op: Any, Parts: []*Cond{own, shapes}}
}

// areaNames returns the names of all the worlds' areas.
func (l *linker) areaNames() map[string]bool {
	names := map[string]bool{}
	for _, v := range l.vocabularies {
		for _, name := range v.Areas.Values {
			names[name] = true
		}
	}
	return names
}

// area links a condition that looks for an area.
func (l *linker) area(c *Cond) {
	c.Key = l.vocabulary.Areas
	known := l.areaNames()
	c.Allowed = make([]bool, len(c.Key.Values))
	for i, name := range c.Key.Values {
		c.Allowed[i] = Accepts(c.Values, name)
	}
	for _, w := range c.Values {
		isDeclared := l.declared.values[c.Name][w.Text] && !l.declared.legends[c.Name]
		if known[w.Text] || isDeclared || w.Text == anyValue || w.Text == "" || l.vocabulary.World == nil {
			continue
		}
		d := l.fault(Undeclared, diag.Error, w.Text, w.Pos, "no world has the area %q", w.Text)
		if meant := diag.Nearest(w.Text, slices.Collect(maps.Keys(known))); meant != "" {
			d.Hintf("did you mean %q?", meant)
		} else {
			d.Hintf("add it under areas in world.yaml; for a shape in a map, add {name: %s, as: area} under objects in the mapping", w.Text)
		}
	}
}

// world links a test of the world's name, which is a flag that has one value on every tile.
func (l *linker) world(c *Cond) {
	c.Op = Flag
	if l.vocabulary.World == nil {
		return
	}
	c.Allowed = []bool{Accepts(c.Values, requests.Fold(l.vocabulary.World.Name))}
	var names []string
	for _, v := range l.vocabularies {
		names = append(names, requests.Fold(v.World.Name))
	}
	for _, w := range c.Values {
		if !slices.Contains(names, w.Text) && w.Text != anyValue && w.Text != "" {
			l.fault(Undeclared, diag.Error, w.Text, w.Pos, "no world is called %q", w.Text).Suggest(w.Text, names)
		}
	}
}
