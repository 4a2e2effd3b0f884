package lang

import (
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Walk visits a pick and all the picks under it, but for those inside vignettes.
func (p *Pick) Walk(visit func(*Pick)) {
	if p == nil {
		return
	}
	visit(p)
	for _, under := range slices.Concat(p.Options, p.Cases) {
		under.Walk(visit)
	}
}

// lonePick links a pick that must give single props. unfit says what is wrong with a prop, or returns "".
func (l *linker) lonePick(parsed *Pick, s *scope, unfit func(*Prop) string) *Pick {
	linked := l.pick(parsed, s)
	linked.Walk(func(p *Pick) {
		switch {
		case p.Vignette != nil:
			l.fault(Malformed, diag.Error, p.Name, p.Pos, "%s takes props, and %s is a vignette", s.rule.Verb, p.Vignette.Name)
		case p.Prop != nil && unfit(p.Prop) != "":
			l.fault(Malformed, diag.Error, p.Prop.ID, p.Pos, "%s cannot place %s, which %s", s.rule.Verb, p.Prop.ID, unfit(p.Prop))
		}
	})
	return linked
}

func (l *linker) compose(r *Rule, s *scope) {
	s = l.narrow(s, is("ground", "land")).facing(allFacings).with(func(s *scope) { s.onSpot = true })
	unfit := func(p *Prop) string {
		if p.Blocks == requests.BlocksEdge {
			return "blocks an edge"
		}
		return ""
	}
	first := len(l.reach.found)
	r.Anchor = l.lonePick(r.Anchor, s, unfit)
	middle := len(l.reach.found)
	r.Place = l.lonePick(r.Place, s, unfit)
	// A group needs both, so neither is proof without the other.
	for _, ways := range [][]found{l.reach.found[first:middle], l.reach.found[middle:]} {
		if !slices.ContainsFunc(ways, func(w found) bool { return w.flaw == nil }) {
			l.reach.kill(first, &flaw{Absent, r.Pos, "its group lacks an anchor or pieces that can stand"})
		}
	}
}

func mustNotBlock(p *Prop) string {
	if p.Blocks != requests.BlocksNo {
		return "blocks"
	} else if p.On == requests.OnDeck {
		return "is a deck"
	}
	return ""
}

func (l *linker) ambient(r *Rule, s *scope) {
	switch r.Home {
	case OnGround:
		s = l.sampled(r, s).with(func(s *scope) { s.onSpot = true })
	case AtDoor:
		if !l.someBuilding(r, func(b *world.Building) bool { return len(b.Doors) > 0 }) {
			s = s.killed(Absent, r.Pos, "no building of the rule has a door")
		}
	case ByProp:
		r.HomeProp = l.sought(r.HomeProp)
		if l.prove && !l.isPlaced(r.HomeProp) {
			s = s.killed(Absent, r.Pos, "no rule plans the "+joinWords(r.HomeProp.Names)+" that is its home")
		}
	}
	r.Place = l.lonePick(r.Place, s.facing(allFacings), mustNotBlock)
	r.Names = l.words(r.Names)
	r.Looks = slices.Clone(r.Looks)
	r.Routine = slices.Clone(r.Routine)
	for i := range r.Looks {
		r.Looks[i].Pick = l.words(r.Looks[i].Pick)
	}
	for i := range r.Routine {
		stop := &r.Routine[i]
		stop.Where = l.cond(stop.Where)
		stop.Prop = l.sought(stop.Prop)
	}
}

// sought takes in the twins of what it names, since a rule may have turned them.
func (l *linker) sought(s Sought) Sought {
	if s.Names != nil {
		s.Has = make([]bool, len(l.props.sorted))
	}
	for _, name := range s.Names {
		for _, prop := range l.named(name) {
			for _, twin := range prop.Turned {
				s.Has[twin.Index] = true
			}
		}
	}
	return s
}

// isPlaced reports whether the plan can place one of some props in this world.
func (l *linker) isPlaced(s Sought) bool {
	return slices.ContainsFunc(l.reach.found[l.firstFound:], func(w found) bool {
		r := w.scope.rule
		lone := r.Verb == Scatter && w.scope.onSpot && w.prop.Sort&Planned == 0 && r.AtLeast == 0
		return w.flaw == nil && s.Has[w.prop.Index] && !lone && r.Verb != Ambient
	})
}

// words links a pick whose leaves are plain words, which keep their spelling.
func (l *linker) words(parsed *Pick) *Pick {
	if parsed == nil {
		return nil
	}
	p := *parsed
	p.Weight = l.amount(p.Weight)
	p.Where = l.cond(p.Where)
	p.Options = nil
	p.Sorts = AllSorts
	for _, option := range parsed.Options {
		p.Options = append(p.Options, l.words(option))
	}
	if m := placeholder.FindStringSubmatch(p.Name); m != nil {
		p.Key = l.key(Word{requests.Fold(m[1]), p.Pos}, namedKey)
		for _, value := range p.Key.Values {
			filled := newPick(p.Pos)
			filled.Name = strings.ReplaceAll(p.Name, m[0], strings.NewReplacer("{", "", "}", "").Replace(value))
			if l.spend(filled) {
				filled = l.words(filled)
			}
			p.Cases = append(p.Cases, filled)
		}
	}
	return &p
}

func (l *linker) detail(r *Rule, s *scope) {
	s = s.unless(r.PerTile == 0, r.Pos, "its density is 0").unless(r.Drift.Size > 0 && r.Drift.Cover == 0, r.Pos, "its drifts cover none of the ground")
	r.Place = l.lonePick(r.Place, s.with(func(s *scope) {
		s.clutter = true
		s.onSpot = true
	}), mustNotBlock)
	// A game chooses among them, and it has neither the layers nor the features.
	r.Place.Walk(func(p *Pick) {
		if p.Key != nil || p.Where != nil || p.Weight.Layer.Text != "" || p.Chance != certain {
			l.fault(Malformed, diag.Error, p.Name, p.Pos, "detail takes props with plain weights, and no placeholder, where, chance or layer").
				Hintf("give each case a rule of its own")
		}
	})
}
