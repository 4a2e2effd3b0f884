package lang

import (
	"strings"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// pinnedRule is the name under which a world's pins stand among the rules.
const pinnedRule = "(pinned)"

// Pin is a world's pin, linked.
type Pin struct {
	*world.Pin
	Pick *Pick
}

// Removal is a world's removal, linked. With no Props, it takes any.
type Removal struct {
	*world.Removal
	Props []*Prop
}

// pinned links the world's pins as one rule.
func (l *linker) pinned(index int) *Rule {
	pins := l.vocabulary.World.Pins
	r := &Rule{Name: pinnedRule, Pos: diag.Pos{File: pins[0].Pos.File}, Index: index, Verb: Pinned, Chance: certain}
	for i := range pins {
		s := &scope{rule: r, turns: only(South), walls: true, subjects: []*world.Feature{nil}, step: &step{Step: Step{Kind: "rule", Name: r.Name, Pos: pins[i].Pos}}}
		named := newPick(pins[i].Pos)
		named.Name = pins[i].Prop
		named.Salt = dice.Name(requests.Fold(pins[i].Prop))
		r.Pins = append(r.Pins, Pin{&pins[i], l.pick(named, s)})
	}
	return r
}

func (l *linker) removals(w *world.World) (removals []Removal) {
	for i, r := range w.Removals {
		var props []*Prop
		if w.Live() != nil && r.Pos.File != "" && r.Pos.Line == 0 { // it is from the map's list of what was deleted
			props = l.deleted(r.Prop)
		} else if r.Prop != "" {
			props = l.named(Word{requests.Fold(r.Prop), r.Pos})
		}
		removals = append(removals, Removal{&w.Removals[i], props})
	}
	return removals
}

// named returns the props of an id, family, glob, tag or set that is looked for, which is no proof that they are placed.
func (l *linker) named(w Word) []*Prop { return l.namedOnce(w, map[*definition]bool{}) }

func (l *linker) namedOnce(w Word, seen map[*definition]bool) (props []*Prop) {
	name, isDefinition := strings.CutPrefix(w.Text, "$")
	switch d := l.book.defs[name]; {
	case !isDefinition || d == nil:
		props = l.lookUp(w)
		if len(props) == 0 {
			l.unknown(&Pick{Pos: w.Pos, Name: w.Text}, w.Text, &scope{})
		}
	case d.vignette != nil:
		l.fault(Malformed, diag.Error, name, w.Pos, "%s is a vignette", w.Text).Hintf("name one of its props")
	case !seen[d]:
		seen[d] = true
		d.set.Walk(func(p *Pick) {
			if p.Name != "" {
				props = append(props, l.namedOnce(Word{requests.Fold(p.Name), p.Pos}, seen)...)
			}
		})
	}
	return props
}

// deleted returns what must not come back where a prop was deleted from a live map: with another seed, any of its family would
// look like the same prop. Edge blockers of one family share tiles, so there it is the prop alone. One that has left the order removes nothing.
func (l *linker) deleted(id string) []*Prop {
	props, how := l.props.find(requests.Fold(id))
	switch {
	case how != byID:
		return []*Prop{}
	case props[0].Blocks == requests.BlocksEdge:
		return props
	}
	return l.props.families[props[0].Family]
}
