package lang

import (
	"fmt"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Program is a book linked to an order and one world.
type Program struct {
	// Rules are in the order in which they claim ground.
	Rules      []*Rule
	Props      []*Prop
	Vocabulary *Vocabulary
	Removals   []Removal
}

// Link prepares a book for baking one of the worlds. Rules may name what only the others have.
func Link(b *Book, order *requests.Order, w *world.World, others []*world.World) (*Program, diag.List) {
	l := newLinker(b, order, append([]*world.World{w}, others...))
	program := &Program{Rules: l.linkRules(l.vocabularies[0]), Props: l.props.sorted, Vocabulary: l.vocabulary, Removals: l.removals(w)}
	l.linkUnused()
	var diags diag.List
	for _, f := range l.reach.Faults {
		if f.Kind != UnusedDefinition {
			diags = append(diags, f.Diagnostic)
		}
	}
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
		if r.Verb == At {
			l.siteNames[requests.Fold(r.Name)] = true
			for _, kind := range r.Subject.Kinds {
				l.siteNames[kind.Text] = true
			}
		}
	}
	return l
}

// turnOfLinking has the verbs that are linked before or after the others. Any rule may ask to be near a site,
// and creatures live by what the rest have placed.
var turnOfLinking = map[Verb]int{At: -1, Ambient: 1}

func (l *linker) linkRules(v *Vocabulary) (rules []*Rule) {
	l.vocabulary = v
	l.picks = 0
	l.firstFound = len(l.reach.found)
	l.liveSites = nil
	rules = make([]*Rule, len(l.book.rules))
	if v.World != nil && len(v.World.Pins) > 0 {
		rules = append(rules, l.pinned(len(rules)))
	}
	for turn := -1; turn <= 1; turn++ {
		for i, r := range l.book.rules {
			if turnOfLinking[r.Verb] == turn {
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
	switch r.Verb {
	case Scatter:
		l.scatter(&r, s)
	case At:
		l.site(&r, s)
	case Border:
		l.border(&r, s)
	case Plots:
		l.plots(&r, s)
	case Along:
		l.along(&r, s)
	case Against:
		l.against(&r, s)
	case Compose:
		l.compose(&r, s)
	case Ambient:
		l.ambient(&r, s)
	case Detail:
		l.detail(&r, s)
	}
	return &r
}

// sampled links the density of a rule that samples tiles.
func (l *linker) sampled(r *Rule, s *scope) *scope {
	r.Density = l.amount(r.Density)
	if r.AtLeast == 0 {
		s = s.unless(l.most(r.Density, s) == 0, r.Pos, "its density is 0")
		s = s.unless(r.Drift.Size > 0 && r.Drift.Cover == 0, r.Pos, "its drifts cover none of the ground")
	}
	return s
}

func (l *linker) scatter(r *Rule, s *scope) {
	r.Place = l.pick(r.Place, l.sampled(r, s).with(func(s *scope) {
		s.turns = r.Face.turns()
		s.clutter = true
		s.onSpot = true
	}))
}

func (l *linker) site(r *Rule, s *scope) {
	if r.Distance.Hi == 0 {
		s = l.narrow(s, is("ground", "land")) // a marker moves to open ground
	}
	r.Place = l.pick(r.Place, s.with(func(s *scope) { s.turns = r.Face.turns() }))
	r.Approach.Cover = l.pick(r.Approach.Cover, s.facing(r.Face.turns()).unless(r.Place != nil && r.Place.Sorts == 0, r.Pos, "the site itself places nothing"))
	if s.flaw == nil && r.Place != nil && r.Place.Sorts != 0 {
		l.liveSites = append(l.liveSites, s)
	}
}

func (l *linker) border(r *Rule, s *scope) {
	if r.From == nil {
		return
	}
	if r.Meets == nil {
		r.Meets = &Cond{Pos: r.From.Pos, Op: Not, Parts: []*Cond{r.From}}
	}
	r.From = l.cond(r.From)
	r.Meets = l.cond(r.Meets)
	if beyond := (&Cond{Op: All, Parts: []*Cond{r.Meets, {Op: Not, Parts: []*Cond{r.From}}}}); s.flaw == nil && !l.possible(&scope{subjects: s.subjects}, beyond) {
		s = s.killed(Absent, r.Meets.Pos, l.whyNot(beyond))
	}
	s = l.narrow(s, r.From).facing(allFacings).with(func(s *scope) { s.onSpot = true })
	r.Place = l.pick(r.Place, s)
	r.Corner = l.pick(r.Corner, s.facing(only(South)))
}

func (l *linker) plots(r *Rule, s *scope) {
	s = l.narrow(s, is("ground", "land")).with(func(s *scope) { s.onSpot = true })
	rows := s.facing(only(South) | only(East))
	anyWay := s.facing(allFacings)
	r.Place = l.pick(r.Place, rows.unless(r.Harvested.Chance == certain, r.Pos, "every plot is harvested"))
	l.cover(&r.Harvested, rows.unless(r.Harvested.Chance == 0, r.Pos, "the chance of a harvested plot is 0"))
	l.cover(&r.Track, rows)
	l.fence(&r.Fence, anyWay.unless(r.FenceChance == 0, r.Pos, "the chance of a fence is 0"))
	r.Extra = l.pick(r.Extra, rows)
}

func (l *linker) cover(c *Cover, s *scope) {
	c.Prop = l.pick(c.Prop, s)
	c.Extra = l.pick(c.Extra, s.unless(c.Density == 0, s.rule.Pos, "its density is 0"))
}

func (l *linker) fence(f *Fence, s *scope) {
	f.Prop = l.pick(f.Prop, s)
	f.Corner = l.pick(f.Corner, s)
	f.Gate = l.pick(f.Gate, s)
}

func (l *linker) along(r *Rule, s *scope) {
	s = s.facing(allFacings).with(func(s *scope) { s.onSpot = r.Side == OnPath })
	switch r.Spot {
	case Crossings:
		r.CrossingKey = l.key(r.Crossing, namedLayer)
		if l.vocabulary.World != nil && len(r.CrossingKey.Values) < 2 {
			s = s.killed(Absent, r.Crossing.Pos, "no world has two values of "+r.Crossing.Text)
		}
	case Junctions:
		if w := l.vocabulary.World; w != nil && len(w.Paths) == 1 && len(w.Paths[0].Points) < 4 {
			s = s.killed(Absent, r.Pos, "no world has paths that meet")
		}
	case Fords:
		s = l.narrow(s, is("ground", "water"))
		r.Parapet = l.pick(r.Parapet, s)
		r.Pier = l.pick(r.Pier, s.facing(only(South)|only(East)))
		s = s.facing(only(South) | only(East)).with(func(s *scope) { s.onSpot = true })
	}
	r.Place = l.pick(r.Place, s)
}

func (l *linker) against(r *Rule, s *scope) {
	s = s.facing(allFacings).with(func(s *scope) { s.walls = r.Subject.List == Buildings })
	if r.Subject.List == Buildings && r.Walls&^(Door|Window) == 0 && !l.someBuilding(r, func(b *world.Building) bool {
		return r.Walls&Door != 0 && len(b.Doors) > 0 || r.Walls&Window != 0 && len(b.Windows) > 0
	}) {
		s = s.killed(Absent, r.Pos, "no building of the rule has the door or window that it needs")
	}
	r.Place = l.pick(r.Place, s.unless(r.Count.Hi == 0 && r.Counted, r.Pos, "its count is 0"))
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

func (f Face) turns() facings {
	switch f {
	case AsDrawn:
		return only(South)
	case ToCamera:
		return only(South) | only(East)
	}
	return allFacings
}
