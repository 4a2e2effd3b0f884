package lang

import (
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

func init() {
	meanings[grammar.Border] = meaning{fields: (*Rule).borderFields, link: (*linker).border}
}

// BorderKeys are the keys of `border`.
type BorderKeys struct {
	From, Meets *Cond
	Corner      *Pick
}

func (r *Rule) borderFields() fields {
	return fields{
		"border": into(&r.From, parseBorderSide),
		"meets":  into(&r.Meets, parseBorderSide),
		"corner": &r.Corner,
	}
}

// parseBorderSide reads conditions, or the names of terrains.
func parseBorderSide(n *yaml.Node) *Cond {
	if n.Kind == yaml.Map {
		return parseWhere(n)
	}
	return &Cond{Pos: n.Pos, Op: Is, Name: grammar.Terrain.Name, Declared: grammar.Terrain, Values: parseWords(n)}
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
