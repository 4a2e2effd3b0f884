package lang

import (
	"math"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/street"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

func init() {
	meanings[grammar.Compose] = meaning{fields: (*Rule).composeFields, link: (*linker).compose}
}

// ComposeKeys are the keys of `compose`. The rule's Place is the pieces, and its Count how many.
type ComposeKeys struct {
	Spaces   Spaces
	Anchor   *Pick
	Activity Activity
	Tries    int
	// Imbalance is the leftover to aim at, in thousandths of the group's radius.
	Imbalance int
}

// Spaces is a set of the kinds of space among buildings.
type Spaces int

// The kinds of space.
const (
	Courtyard Spaces = 1 << iota
	Lane
	Facade
	Terrace

	// AlongWalls are those whose props have their backs to a wall.
	AlongWalls = Facade | Terrace
)

var spaces = map[string]Spaces{"courtyard": Courtyard, "lane": Lane, "facade": Facade, "terrace": Terrace}

// Activity is where a space wants its group.
type Activity int

// The places for a group.
const (
	InTheMiddle Activity = iota
	ByWalls
	ByDoors
	ByStreets
)

var activities = map[string]Activity{"middle": InTheMiddle, "wall": ByWalls, "door": ByDoors, "street": ByStreets}

func (r *Rule) composeFields() fields {
	r.Subject = Subject{List: Buildings, Kinds: []Word{{Text: anyValue}}}
	r.Count = Span{2, 5}
	r.Tries = 30
	r.Imbalance = 150
	return fields{
		"compose":   func(n *yaml.Node, form grammar.Form) { r.Spaces = parseChoices(n, form, spaces) },
		"beside":    r.subjectFrom(Buildings),
		"anchor":    &r.Anchor,
		"pieces":    &r.Place,
		"count":     &r.Count,
		"tries":     &r.Tries,
		"imbalance": func(n *yaml.Node, form grammar.Form) { r.Imbalance = int(math.Round(parseNumber(n, form) * 1000)) },
		"activity":  choiceInto(&r.Activity, activities),
	}
}

func (l *linker) compose(r *Rule, s *scope) {
	s = l.narrow(s, is("ground", "land")).facing(allFacings).with(func(s *scope) { s.onSpot = true })
	s = s.with(func(s *scope) { s.walls = r.Spaces&AlongWalls != 0 })
	if r.Spaces == Terrace && !l.someRow(r) {
		s = s.killed(Absent, r.Pos, "no world has such buildings in a row")
	}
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

// someRow reports whether two of the rule's buildings stand in a row. With no world, it is taken on trust.
func (l *linker) someRow(r *Rule) bool {
	w := l.vocabulary.World
	if w == nil {
		return true
	}
	var buildings []*world.Building
	for i := range w.Buildings {
		if r.Subject.Matches(&w.Buildings[i].Feature) {
			buildings = append(buildings, &w.Buildings[i])
		}
	}
	return len(street.Rows(buildings)) < len(buildings)
}
