package lang

import (
	"fmt"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

func init() {
	meanings[grammar.Scatter] = meaning{fields: (*Rule).scatterFields, check: (*Rule).checkScatter, link: (*linker).scatter}
}

// ScatterKeys are the keys of `scatter`.
type ScatterKeys struct {
	Density Amount
	Drift   Drift
	Spacing int
}

// Drift gathers a scatter into patches. Its Size is 0 if there is none.
type Drift struct {
	Name  string
	Size  int
	Cover dice.Chance
}

func (r *Rule) scatterFields() fields {
	r.Face = ToCamera
	return fields{
		"scatter": &r.Place,
		"density": r.parseDensity,
		"drift":   r.Drift.fields(),
		"spacing": &r.Spacing,
		"glade":   &r.Glade,
		"face":    choiceInto(&r.Face, faces),
		"each":    &r.Each,
	}
}

func (r *Rule) parseDensity(n *yaml.Node, form grammar.Form) {
	r.Density = parseAmount(n, form, dice.One)
}

func (d *Drift) fields() fields { return fields{"size": &d.Size, "cover": &d.Cover, "name": &d.Name} }

func (r *Rule) checkScatter(n *yaml.Node) {
	onlyIf(n, r.AtLeast > 0 || r.AtMost > 0, "with at_least or at_most", "each")
}

// Fills reports whether a linked rule scatters lone props region by region.
// A rule with at_most does not, since only the plan sees the whole world.
func (r *Rule) Fills() bool {
	return r.Verb == grammar.Scatter && r.Place != nil && r.Place.Sorts&^Planned != 0 && r.Density.Most() > 0 && r.AtMost == 0
}

// Plans reports whether a linked rule can take ground in the plan.
func (r *Rule) Plans() bool {
	if r.Verb == grammar.Scatter {
		return r.Place != nil && (r.Place.Sorts&Planned != 0 || r.AtLeast > 0 || r.AtMost > 0)
	}
	return !r.Verb.ClaimsNothing
}

// sampled links the density of a rule that samples tiles.
func (l *linker) sampled(r *Rule, s *scope) *scope {
	r.Density = l.amount(r.Density)
	if r.AtLeast == 0 {
		s = s.unless(l.most(r.Density, s) == 0, r.Pos, l.whyZero("density", r.Density))
		s = s.unless(r.Drift.Size > 0 && r.Drift.Cover == 0, r.Pos, "its drifts cover none of the ground")
		s = l.unlessTooThin(s, r, float64(r.Density.Most())/dice.One)
	}
	return s
}

// unlessTooThin takes away the proof of a rule whose density would leave this world empty for 99 seeds in 100,
// even if every tile suited it. A bake still tries such a rule.
func (l *linker) unlessTooThin(s *scope, r *Rule, density float64) *scope {
	const fewestExpected = 0.01
	w := l.vocabulary.World
	if !l.prove || w == nil || w.Tiles() == 0 {
		return s
	}
	if r.Drift.Size > 0 {
		density *= float64(r.Drift.Cover) / dice.One
	}
	if density*float64(w.Tiles()) >= fewestExpected {
		return s
	}
	return s.killed(Zero, r.Pos, fmt.Sprintf("its density is too small to place anything on %d tiles", w.Tiles()))
}

func (l *linker) scatter(r *Rule, s *scope) {
	r.Place = l.pick(r.Place, l.sampled(r, s).with(func(s *scope) {
		s.turns = r.Face.turns()
		s.clutter = true
		s.onSpot = true
	}))
}
