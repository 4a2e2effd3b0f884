package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// spend counts a pick, and reports whether the rules are still within the limit. Placeholders can pass it where the first measure did not.
func (l *linker) spend(p *Pick) bool {
	if l.tooLarge {
		return false
	}
	l.picks++
	if l.picks > maxPicks {
		l.fault(Malformed, diag.Error, "", diag.Pos{File: p.Pos.File}, "the rules unfold past the limit of 2,000,000 choices")
	}
	return l.picks <= maxPicks
}

func (l *linker) pick(parsed *Pick, s *scope) *Pick {
	if parsed == nil {
		return nil
	}
	p := *parsed
	p.Options = nil
	if !l.spend(&p) {
		return &p
	}
	p.Weight = l.amount(p.Weight)
	p.Where = l.cond(p.Where)
	s = l.narrow(s, p.Where).given(p.Facing)
	s = s.unless(l.most(p.Weight, s) == 0, p.Pos, l.whyZero("weight", p.Weight)).unless(p.Chance == 0, p.Pos, "its chance is 0")
	if p.Name != "" {
		l.name(&p, requests.Fold(p.Name), s)
	}
	for _, option := range parsed.Options {
		p.add(l.pick(option, s))
	}
	if p.Weight.Most() == 0 {
		p.Sorts = 0
	}
	return &p
}

// add makes a pick one of the options, unless all that it named is cut.
func (p *Pick) add(option *Pick) {
	if option.Sorts != 0 {
		p.Options = append(p.Options, option)
		p.Sorts |= option.Sorts
	}
}

// name fills a pick with what a folded name stands for.
func (l *linker) name(p *Pick, name string, s *scope) {
	if placeholder.MatchString(name) {
		l.expand(p, name, s)
		return
	}
	if defName, ok := strings.CutPrefix(name, "$"); ok {
		if d := l.book.defs[defName]; d != nil {
			l.definition(d, p, s)
		} else {
			l.unknown(p, name, s)
		}
		return
	}
	props, how := l.props.find(name)
	if len(props) == 0 {
		l.unknown(p, name, s)
		return
	}
	if how != byID {
		s = s.through(how, name, p.Pos)
	}
	l.members(p, props, s)
}

func (l *linker) unknown(p *Pick, name string, s *scope) {
	const placeholderHint = "order it, or narrow the rule with where"
	switch {
	case s.guessed:
	case name != requests.Fold(p.Name):
		l.fault(UnknownProp, diag.Error, name, p.Pos, "%q becomes %q, and nothing has that name", p.Name, name).Hintf(placeholderHint)
	case strings.HasPrefix(name, "$"):
		l.fault(UnknownProp, diag.Error, p.Name, p.Pos, "no set or vignette is called %q", p.Name[1:]).Suggest(name[1:], l.defNames)
	case strings.ContainsAny(name, "*?{"):
		l.fault(EmptyPattern, diag.Error, p.Name, p.Pos, "%q matches no prop in the order", p.Name)
	case l.book.defs[name] != nil:
		l.fault(UnknownProp, diag.Error, p.Name, p.Pos, "%q is not in the order", p.Name).Hintf("did you mean %q?", "$"+p.Name)
	default:
		if d := l.fault(UnknownProp, diag.Error, p.Name, p.Pos, "%q is not in the order", p.Name); d.Message != "" {
			const mostComparisons = 1_000_000 // with the wrong order file, every name would be compared with every prop
			if len(l.reach.Faults)*len(l.props.order.Props) > mostComparisons {
				return
			} else if meant := diag.Nearest(name, l.props.names()); meant != "" {
				d.Hintf("did you mean %q?", meant)
			}
		}
	}
}

func (l *linker) members(p *Pick, props []*Prop, s *scope) {
	var members []*Prop
	for _, prop := range props {
		switch {
		case prop.Cut:
		case max(prop.W, prop.H) > MaxFootprint:
			l.fault(Malformed, diag.Error, prop.ID, prop.Pos, "%s is over the limit of %d tiles a side for a placed prop", prop.ID, MaxFootprint)
		case s.clutter:
			members = append(members, prop.Twins...)
		default:
			members = append(members, prop)
		}
	}
	slices.SortFunc(members, func(a, b *Prop) int { return a.Index - b.Index })
	members = slices.Compact(members)
	l.reached(members, props, p, s)
	if !l.hasWalls(s) {
		members = slices.DeleteFunc(members, func(prop *Prop) bool { return prop.On == requests.OnWall })
	}
	l.placings = append(l.placings, placing{members, s})
	for _, prop := range members {
		member := newPick(p.Pos)
		member.Prop = prop
		member.Salt = prop.Salt
		member.Sorts = prop.Sort
		p.add(member)
		l.noteStages(prop, s)
	}
	p.Members = len(members) > 1
	if len(members) == 1 {
		p.Prop = members[0]
		p.Options = nil
	}
}

// noteStages records a crop's other stages: the ids that differ from its own in the stage alone.
func (l *linker) noteStages(prop *Prop, s *scope) {
	stage := s.values["stage"]
	at := strings.LastIndex(prop.Folded, stage)
	if stage == "" || at < 0 || s.guessed || prop.Stages != nil {
		return
	}
	for _, other := range s.rule.Stages {
		before := prop.Folded[:at] + other.Text
		found, _ := l.props.find(before + prop.Folded[at+len(stage):])
		if len(found) == 0 {
			found, _ = l.props.find(before)
		}
		if len(found) > 0 {
			prop.Stages = append(prop.Stages, found[0].ID)
		}
	}
}

func (l *linker) definition(d *definition, p *Pick, s *scope) {
	if l.cycles(d, p, s) {
		return
	}
	l.visited[d] = true
	s = s.through(d.kind(), d.name, d.pos)
	s.step.def = d
	if d.set != nil {
		p.add(l.pick(d.set, s))
		return
	}
	p.Vignette, p.Sorts = l.vignette(d.vignette, s)
}

func (l *linker) cycles(d *definition, p *Pick, s *scope) bool {
	names := []string{d.name}
	for st := s.step; st != nil; st = st.previous {
		if st.def != nil {
			names = append(names, st.def.name)
		}
		if st.def != d {
			continue
		}
		// One cycle is met from each of its members; the one that sorts first reports it.
		slices.Reverse(names)
		if !s.guessed {
			first := l.book.defs[requests.Fold(slices.Min(names))]
			l.fault(Malformed, diag.Error, first.name, first.pos, "the %s %s holds itself", first.kind(), first.name).
				Hintf("%s, at %s", strings.Join(names, " -> "), p.Pos)
		}
		return true
	}
	return false
}

// vignette links a vignette, and returns its sorts: it can be scattered on the ground of any of its parts.
func (l *linker) vignette(parsed *Vignette, s *scope) (*Vignette, Sorts) {
	s = s.with(func(s *scope) {
		s.turns = cmp.Or(s.forced, only(South)).turnedBy(s.turns)
		s.forced = 0
		s.clutter = false
		s.onSpot = false
		s.walls = true
	})
	first := len(l.reach.found)
	v := &Vignette{Name: s.step.Name, Parts: l.parts(parsed.Parts, s)}
	common := l.reach.obstacle(v.Parts)
	parts := v.Parts
	for _, variant := range parsed.Variants {
		start := len(l.reach.found)
		variant.Parts = l.parts(variant.Parts, s.unless(variant.Weight == 0, s.step.Pos, fmt.Sprintf("the weight of the variant %s is 0", variant.Name)))
		l.reach.kill(start, l.reach.obstacle(variant.Parts))
		v.Variants = append(v.Variants, variant)
		parts = append(slices.Clip(parts), variant.Parts...)
	}
	l.reach.kill(first, common)
	var grounds Grounds
	for _, part := range parts {
		if part.Prop != nil {
			grounds |= part.Prop.Sorts.Grounds()
		}
	}
	return v, Planned & SortsOn(grounds)
}

func (l *linker) parts(parsed []Part, s *scope) []Part {
	parts := slices.Clone(parsed)
	for i := range parts {
		p := &parts[i]
		p.Where = l.cond(p.Where)
		s := l.narrow(s, p.Where).given(p.Facing).unless(p.Chance == 0, p.Pos, "its chance is 0").unless(p.Fill == 0, p.Pos, "its fill is 0")
		s = s.unless(p.Count.Hi == 0 && (p.Shape == Ring || p.Shape == Arc || p.Shape == Loose), p.Pos, "its count is 0")
		p.found[0] = len(l.reach.found)
		if p.Shape == Yard || p.Shape == Rooms {
			s = s.facing(allFacings)
			l.fence(&p.Fence, s.unless(p.Shape == Rooms && p.Broken == certain, p.Pos, "all of its wall is broken"))
		} else {
			p.Prop = l.pick(p.Prop, s)
		}
		p.found[1] = len(l.reach.found)
		p.Floor = l.pick(p.Floor, s)
		p.Rubble = l.pick(p.Rubble, s.unless(p.Broken == 0, p.Pos, "none of its wall is broken"))
	}
	return parts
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

func mustNotBlock(p *Prop) string {
	if p.Blocks != requests.BlocksNo {
		return "blocks"
	} else if p.On == requests.OnDeck {
		return "is a deck"
	}
	return ""
}

// hasWalls reports whether a prop could find a wall to hang on: one of its rule's, or the collision of the world's map.
func (l *linker) hasWalls(s *scope) bool {
	w := l.vocabulary.World
	return s.walls || w != nil && len(w.Collision) > 0
}
