package lang

import (
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

func init() {
	meanings[grammar.Against] = meaning{fields: (*Rule).againstFields, idle: (*Rule).idleAgainstKeys, link: (*linker).against}
}

// AgainstKeys are the keys of `against`.
type AgainstKeys struct {
	Walls Walls
	Count Span
	// Counted is set if the rule gives a count.
	Counted   bool
	Rows, Arc int
}

// Walls is a set of places around a building.
type Walls int

// The places around a building.
const (
	Front Walls = 1 << iota
	Side
	Back
	Door
	Window
	Between
	Street
	Body
)

var walls = map[string]Walls{
	"front": Front, "side": Side, "back": Back, "any": Front | Side | Back,
	"door": Door, "window": Window, "between": Between, "street": Street, "body": Body,
}

func (r *Rule) againstFields() fields {
	r.Walls = Front | Side | Back
	r.Rows = 1
	r.Arc = 240
	r.Every = Span{3, 3}
	return fields{
		"against": r.parseAgainst,
		"count":   r.parseCount,
		"rows":    &r.Rows,
		"arc":     &r.Arc,
		"every":   &r.Every,
		"wall":    r.parseWalls,
	}
}

func (r *Rule) parseCount(n *yaml.Node, form grammar.Form) {
	r.Count = parseSpan(n, form)
	r.Counted = true
}

func (r *Rule) parseWalls(n *yaml.Node, form grammar.Form) {
	r.Walls = parseChoices(n, form, walls)
	if r.Walls&Body != 0 && r.Walls != Body {
		n.Errorf("body cannot be listed with other walls").Hintf("give it a rule of its own")
	}
}

func (r *Rule) parseAgainst(n *yaml.Node, _ grammar.Form) {
	if n.Kind != yaml.Map {
		r.Subject = Subject{List: Buildings, Kinds: parseWords(n)}
		return
	}
	if len(n.Entries()) != 1 {
		n.Errorf("expected building roles, {square: KINDS} or one kind of kept-clear spot, such as {npc: merchant}")
		return
	}
	e := n.Entries()[0]
	r.Subject = Subject{List: KeptClear, SpotKind: parseWord(e.Key), Kinds: parseWords(e.Value)}
	if requests.Fold(e.Name) == string(Squares) {
		r.Subject.List = Squares
	}
}

func (r *Rule) idleAgainstKeys(n *yaml.Node) {
	onlyIf(n, r.Subject.List == Buildings, "against a building", "wall")
	onlyIf(n, r.Subject.List == Squares, "against a square", "rows", "arc", "every")
}

func (l *linker) against(r *Rule, s *scope) {
	s = s.facing(allFacings).with(func(s *scope) { s.walls = r.Subject.List == Buildings })
	onlyAtOpenings := r.Subject.List == Buildings && r.Walls&^(Door|Window) == 0
	hasOpening := func(b *world.Building) bool {
		return r.Walls&Door != 0 && len(b.Doors) > 0 || r.Walls&Window != 0 && len(b.Windows) > 0
	}
	if onlyAtOpenings && !l.someBuilding(r, hasOpening) {
		s = s.killed(Absent, r.Pos, "no building of the rule has the door or window that it needs")
	}
	r.Place = l.pick(r.Place, s.unless(r.Count.Hi == 0 && r.Counted, r.Pos, "its count is 0"))
}
