package lang

import (
	"maps"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
)

const certain = dice.Chance(dice.One)

// facings is a set of the four compass points.
type facings uint8

const allFacings facings = 15

func only(f Facing) facings { return 1 << f }

// turnedBy returns each of the facings under each of the turns.
func (fs facings) turnedBy(turns facings) (result facings) {
	for i := range Facing(16) {
		f := i / 4
		turn := i % 4
		if fs&only(f) != 0 && turns&only(turn) != 0 {
			result |= only(f ^ turn)
		}
	}
	return result
}

// scope is what is known on the way from a rule to a prop. Scopes are never changed, only copied.
type scope struct {
	rule     *Rule
	subjects []*world.Feature
	conds    []*Cond
	// values holds the placeholders that have been filled in.
	values map[string]string
	// turns has the ways in which a prop here may be turned.
	turns facings
	// forced has the facings that a prop is given before it is turned. With none, it keeps its own.
	forced facings
	// clutter is set where a name also stands for all of its prop's twins.
	clutter bool
	// onSpot is set if props stand on the same tile that the conditions are tested on.
	onSpot bool
	// walls is set where there is a wall to hang something on.
	walls bool
	// guessed is set below a placeholder value that comes from a prop's name and from no world.
	guessed bool
	step    *step
	// flaw says why nothing here can be placed, or is nil.
	flaw *flaw
}

// step is a link in the chain back to the rule.
type step struct {
	Step
	def      *definition
	previous *step
}

type flaw struct {
	kind Flaw
	pos  diag.Pos
	why  string
}

func (s *scope) with(change func(*scope)) *scope {
	changed := *s
	change(&changed)
	return &changed
}

func (s *scope) through(kind, name string, at diag.Pos) *scope {
	return s.with(func(s *scope) { s.step = &step{Step: Step{Kind: kind, Name: name, Pos: at}, previous: s.step} })
}

// killed returns a scope in which nothing can be placed. The first reason for that is kept.
func (s *scope) killed(kind Flaw, at diag.Pos, why string) *scope {
	if s.flaw != nil {
		return s
	}
	return s.with(func(s *scope) { s.flaw = &flaw{kind, at, why} })
}

// unless kills the scope if a weight, chance or count is zero.
func (s *scope) unless(zero bool, at diag.Pos, why string) *scope {
	if zero {
		return s.killed(Zero, at, why)
	}
	return s
}

func (s *scope) facing(forced facings) *scope {
	return s.with(func(s *scope) {
		s.forced = forced
		s.clutter = false
	})
}

// given applies a facing that a pick or a part asks for.
func (s *scope) given(f Facing) *scope {
	switch {
	case f == Natural:
		return s
	case f <= West:
		return s.facing(only(f))
	}
	return s.facing(allFacings)
}

func (s *scope) assuming(name, value string) *scope {
	return s.with(func(s *scope) {
		values := map[string]string{name: value}
		maps.Copy(values, s.values)
		s.values = values
	})
}

// narrow adds a condition, and kills the scope if no spot can then meet them all.
func (l *linker) narrow(s *scope, c *Cond) *scope {
	if c == nil {
		return s
	}
	s = s.with(func(s *scope) { s.conds = append(slices.Clip(s.conds), c) })
	if s.flaw == nil && !l.possible(s) {
		if c.Pos.File == "" {
			return s.killed(WrongGround, s.rule.Pos, l.whyNot(c))
		}
		return s.killed(Absent, c.Pos, l.whyNot(c))
	}
	return s
}
