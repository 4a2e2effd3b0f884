package lang

import (
	"fmt"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// Program is a book linked to an order and one world.
type Program struct {
	// Rules are in the order in which they claim ground.
	Rules      []*Rule
	Props      []*Prop
	Vocabulary *Vocabulary
	Removals   []Removal
	// PropSets has all that the rules look for among the props that stand, by index.
	PropSets []*PropSet
}

// Link prepares a book for baking one of the worlds. Rules may name what only the others have.
func Link(b *Book, order *requests.Order, w *world.World, others []*world.World) (*Program, diag.List) {
	l := newLinker(b, order, append([]*world.World{w}, others...))
	l.props.hangOnRock(w)
	program := &Program{Rules: l.linkRules(l.vocabularies[0]), Props: l.props.sorted, Vocabulary: l.vocabulary, Removals: l.removals(w)}
	program.PropSets = slices.Clip(l.propSets)
	diags := l.idleLooks(program.Rules)
	l.linkUnused()
	for _, f := range l.reach.Faults {
		if f.Kind != UnusedDefinition {
			diags = append(diags, f.Diagnostic)
		}
	}
	warnOfCrowding(program.Rules, &diags)
	return program, diags.Sorted()
}

// linker walks from each rule to its props.
type linker struct {
	book         *Book
	props        *propIndex
	vocabularies []*Vocabulary
	declared     declared
	defNames     []string
	siteNames    map[string]bool

	vocabulary *Vocabulary
	linking    Rule
	liveSites  []*scope
	visited    map[*definition]bool
	picks      int
	reach      Reach
	// firstFound is where the ways found in this world start.
	firstFound int
	reported   map[faultKey]bool
	// prove is set if the ways to each prop are wanted.
	prove bool
	// tooLarge says that the rules have been refused for their size, so no pick is followed.
	tooLarge bool

	seeking
}

func newLinker(b *Book, order *requests.Order, worlds []*world.World) *linker {
	l := &linker{
		book: b, props: newPropIndex(order), defNames: slices.Sorted(maps.Keys(b.defs)), siteNames: map[string]bool{},
		visited: map[*definition]bool{}, reported: map[faultKey]bool{},
	}
	for _, w := range worlds {
		l.vocabularies = append(l.vocabularies, newVocabulary(w))
	}
	l.declared = declaredIn(l.vocabularies)
	if len(worlds) == 0 {
		l.vocabularies = []*Vocabulary{newVocabulary(nil)}
	}
	for _, r := range b.rules {
		if r.Verb == grammar.At {
			l.siteNames[requests.Fold(r.Name)] = true
			for _, kind := range r.Subject.Kinds {
				l.siteNames[kind.Text] = true
			}
		}
	}
	l.refuseIfTooLarge()
	return l
}

// linkRules links all the rules to one world. A rule that is near a prop which nothing can place is no proof.
// That shows only when all are linked, so they are then linked again.
func (l *linker) linkRules(v *Vocabulary) []*Rule {
	l.vocabulary = v
	l.firstFound = len(l.reach.found)
	l.unplaced = map[string]bool{}
	for {
		rules := l.linkEachRule(v)
		l.findSources(rules)
		if !l.prove || !l.findUnplaced() {
			l.takeTurns(rules)
			return rules
		}
		l.reach.found = l.reach.found[:l.firstFound]
	}
}

func (l *linker) linkEachRule(v *Vocabulary) (rules []*Rule) {
	l.picks = 0
	l.liveSites = nil
	l.propSets = nil
	l.looks = nil
	l.placings = nil
	rules = make([]*Rule, len(l.book.rules))
	if v.World != nil && len(v.World.Pins) > 0 {
		rules = append(rules, l.pinned(len(rules)))
	}
	for _, turn := range []linkTurn{linkFirst, linkUsual, linkLast} {
		for i, r := range l.book.rules {
			if meanings[r.Verb].turn == turn {
				l.linking = *r
				l.linking.Index = i
				rules[i] = l.rule(l.linking)
			}
		}
	}
	return rules
}

// linkUnused looks into the sets and vignettes that no rule reaches, for their faults and to say why their props are unplaced.
func (l *linker) linkUnused() {
	if l.tooLarge {
		return
	}
	var unused []*definition
	for _, name := range l.defNames {
		if d := l.book.defs[name]; !l.visited[d] {
			unused = append(unused, d)
		}
	}
	for _, d := range unused {
		why := fmt.Sprintf("no rule uses the %s %s", d.kind(), d.name)
		l.fault(UnusedDefinition, diag.Warning, d.name, d.pos, "%s", why)
		s := &scope{subjects: []*world.Feature{nil}, turns: only(South), rule: &Rule{}}
		l.definition(d, newPick(d.pos), s.killed(Unused, d.pos, why))
	}
}

func (l *linker) rule(r Rule) *Rule {
	s := &scope{rule: &r, turns: only(South), subjects: l.subjects(&r), step: &step{Step: Step{Kind: "rule", Name: r.Name, Pos: r.Pos}}}
	if len(s.subjects) == 0 {
		s = s.killed(Absent, r.Pos, "no world has "+r.Subject.String())
	}
	if r.AtLeast == 0 {
		s = s.unless(r.Chance == 0, r.Pos, "its chance is 0")
	}
	r.Where = l.cond(r.Where)
	s = l.narrow(s, r.Where)
	meanings[r.Verb].link(l, &r, s)
	return &r
}

// someBuilding reports whether one of the rule's buildings passes a test. With no world, it is taken on trust.
func (l *linker) someBuilding(r *Rule, test func(*world.Building) bool) bool {
	w := l.vocabulary.World
	for i := 0; w != nil && i < len(w.Buildings); i++ {
		if b := &w.Buildings[i]; test(b) && r.Subject.Matches(&b.Feature) {
			return true
		}
	}
	return w == nil
}

// subjects returns one feature for each distinct thing that the rule dresses, or a nil one if it dresses the ground.
func (l *linker) subjects(r *Rule) (features []*world.Feature) {
	subject := &r.Subject
	if subject.List == "" {
		return []*world.Feature{nil}
	}
	name := l.vocabulary.kinds[subject.List].Name
	if subject.List == KeptClear {
		l.checkValues(name, []Word{subject.SpotKind})
		name = "role"
	}
	l.checkValues(name, subject.Kinds)
	if l.vocabulary.World == nil {
		for _, kind := range subject.Kinds {
			features = append(features, &world.Feature{Kind: kind.Text})
		}
	}
	for _, f := range l.vocabulary.subjects[subject.List] {
		if subject.Matches(f) {
			features = append(features, f)
		}
	}
	return features
}

func (s Subject) String() string {
	kinds := joinWords(s.Kinds)
	switch s.List {
	case Buildings:
		return "a building with the role " + kinds
	case KeptClear:
		return fmt.Sprintf("a kept-clear %s with the role %s", s.SpotKind.Text, kinds)
	case Squares:
		return "a square in a settlement of the kind " + kinds
	}
	return fmt.Sprintf("a %s of the kind %s", s.List, kinds)
}
