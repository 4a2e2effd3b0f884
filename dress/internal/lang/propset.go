package lang

import (
	"image"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// PropSet is the props that a condition or a stop looks for, and where they can come from in one world.
type PropSet struct {
	// Index is the set's place in its program.
	Index int
	// Sources are the rules that can place one of the props, in the program's order.
	Sources []Source
	// Scattered is set if one of those rules scatters it as a lone prop.
	Scattered bool
	// ByHand has the tiles on which the world itself has one.
	ByHand []image.Rectangle

	// has says for each prop's index whether it is one of them.
	has []bool
	// vignettes are those whose pieces count, and pieces the index of each rule and prop that can be such a piece.
	vignettes []*definition
	pieces    map[[2]int]bool
	// unplanned leaves out what the plan places.
	unplanned bool
	key       string
}

// Source is a rule that can place a prop which is looked for.
type Source struct {
	Rule *Rule
	// Sorts has Planned if the plan places the prop, and Blockers or Covers if it is scattered as one of those.
	Sorts Sorts
}

// Has reports whether a prop belongs to the set, wherever it stands.
func (s *PropSet) Has(prop int) bool { return s.has[prop] }

// HasPiece reports whether a rule places a prop as a piece of one of the set's vignettes.
func (s *PropSet) HasPiece(rule, prop int) bool { return s.pieces[[2]int{rule, prop}] }

// seeking is what the linker notes of the rules that look for what others place.
type seeking struct {
	propSets []*PropSet
	looks    []look
	placings []placing
	// unplaced has the keys of the sets of which nothing can place a prop in this world.
	unplaced map[string]bool
	// mentions are the places that look for a prop by its id.
	mentions []mention
}

// look is a linked condition that looks for props or sites, and the index of its rule.
type look struct {
	rule int
	*Cond
}

// placing is the props that one name in a rule can place.
type placing struct {
	props []*Prop
	scope *scope
}

type mention struct {
	prop *Prop
	at   diag.Pos
}

func (l *linker) noteLook(c *Cond) { l.looks = append(l.looks, look{l.linking.Index, c}) }

// lookUp returns the props of a name that is looked for. A placeholder in it stands for any value.
func (l *linker) lookUp(w Word) []*Prop {
	props, how := l.props.find(placeholder.ReplaceAllString(w.Text, "*"))
	if how == byID {
		l.mentions = append(l.mentions, mention{props[0], w.Pos})
	}
	return props
}

// propSet returns the set of some names. Equal lists of names share one set.
func (l *linker) propSet(names []Word, unplanned bool) *PropSet {
	set := &PropSet{Index: len(l.propSets), has: make([]bool, len(l.props.sorted)), unplanned: unplanned, key: joinWords(names)}
	seen := map[*definition]bool{}
	for _, name := range names {
		l.addName(set, name, seen)
	}
	for _, known := range l.propSets {
		if known.key == set.key && known.unplanned == unplanned {
			return known
		}
	}
	l.propSets = append(l.propSets, set)
	return set
}

// addName adds what a name stands for. That includes the twins of its props, since a rule may have turned them.
func (l *linker) addName(set *PropSet, name Word, seen map[*definition]bool) {
	glob, isDefinition := strings.CutPrefix(placeholder.ReplaceAllString(name.Text, "*"), "$")
	if isDefinition {
		l.addDefinitions(set, name, glob, seen)
		return
	}
	props := l.lookUp(name)
	for _, prop := range props {
		for _, twin := range prop.Turned {
			set.has[twin.Index] = true
		}
	}
	isNamed := func(own world.OwnProp) bool { return l.isOwnPropAmong(own, glob, props) }
	if w := l.vocabulary.World; w != nil {
		for _, own := range w.Props() {
			if isNamed(own) {
				set.ByHand = append(set.ByHand, own.Tiles...)
			}
		}
	}
	hasIt := func(v *Vocabulary) bool { return v.World != nil && slices.ContainsFunc(v.World.Props(), isNamed) }
	if len(props) == 0 && !slices.ContainsFunc(l.vocabularies, hasIt) {
		l.unknown(&Pick{Pos: name.Pos, Name: name.Text}, name.Text, &scope{})
	}
}

func (l *linker) addDefinitions(set *PropSet, name Word, glob string, seen map[*definition]bool) {
	found := false
	for _, defName := range l.defNames {
		d := l.book.defs[defName]
		if !matchGlob(glob, defName) {
			continue
		}
		found = true
		if seen[d] {
			continue
		}
		seen[d] = true
		if d.vignette != nil {
			set.vignettes = append(set.vignettes, d)
		}
		for _, inner := range d.set.names() {
			l.addName(set, inner, seen)
		}
	}
	if !found {
		l.unknown(&Pick{Pos: name.Pos, Name: name.Text}, name.Text, &scope{})
	}
}

// isOwnPropAmong reports whether a prop of the map's own has a name that matches, or is one of some ordered props.
func (l *linker) isOwnPropAmong(own world.OwnProp, glob string, props []*Prop) bool {
	return slices.ContainsFunc(own.Names, func(name string) bool {
		name = requests.Fold(name)
		return matchGlob(glob, name) || slices.ContainsFunc(props, func(p *Prop) bool { return p.Folded == name || p.Family == name })
	})
}

// findSources tells each set which of the linked rules can place its props.
func (l *linker) findSources(rules []*Rule) {
	for _, set := range l.propSets {
		sorts := make([]Sorts, len(rules))
		set.pieces = map[[2]int]bool{}
		for _, p := range l.placings {
			r := rules[p.scope.rule.Index]
			sorts[r.Index] |= set.sortsOf(p, r)
		}
		for i, r := range rules {
			if set.unplanned {
				sorts[i] &^= Planned
			}
			if sorts[i] != 0 {
				set.Sources = append(set.Sources, Source{r, sorts[i]})
				set.Scattered = set.Scattered || sorts[i]&^Planned != 0
			}
		}
	}
}

// sortsOf returns the ways in which a placing of a rule can give one of the set's props, and notes the pieces of its vignettes.
func (s *PropSet) sortsOf(p placing, r *Rule) (sorts Sorts) {
	if r.Verb.ClaimsNothing {
		return 0
	}
	isPiece := s.holdsScope(p.scope)
	for _, named := range p.props {
		for _, prop := range named.Turned {
			if isPiece {
				s.pieces[[2]int{r.Index, prop.Index}] = true
			} else if !s.has[prop.Index] {
				continue
			}
			lone := r.Fills() && p.scope.onSpot && prop.Sort&Planned == 0
			if !lone || r.AtLeast > 0 {
				sorts |= Planned
			}
			if lone {
				sorts |= prop.Sort
			}
		}
	}
	return sorts
}

// holdsScope reports whether a scope lies within one of the set's vignettes.
func (s *PropSet) holdsScope(in *scope) bool {
	for st := in.step; st != nil && s.vignettes != nil; st = st.previous {
		if slices.Contains(s.vignettes, st.def) {
			return true
		}
	}
	return false
}

// findUnplaced notes the sets that no live way leads to, and reports whether it found a new one.
func (l *linker) findUnplaced() (more bool) {
	for _, set := range l.propSets {
		placesIt := func(w found) bool {
			return w.flaw == nil && !w.scope.rule.Verb.ClaimsNothing && (set.has[w.prop.Index] || set.holdsScope(w.scope))
		}
		if set.unplanned || l.unplaced[set.key] || set.ByHand != nil || slices.ContainsFunc(l.reach.found[l.firstFound:], placesIt) {
			continue
		}
		l.unplaced[set.key] = true
		more = true
	}
	return more
}
