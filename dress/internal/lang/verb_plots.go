package lang

import (
	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

func init() {
	meanings[grammar.Plots] = meaning{fields: (*Rule).plotFields, link: (*linker).plots}
}

// PlotKeys are the keys of `plots`.
type PlotKeys struct {
	Size      [2]Span
	Step      [2]int
	Stages    []Word
	Harvested Cover
	Track     Cover
	// TrackWidth is the gap between plots.
	TrackWidth  int
	Fence       Fence
	FenceChance dice.Chance
	Extra       *Pick
}

// Cover is a prop on every tile, with another here and there.
type Cover struct {
	Chance      dice.Chance
	Prop, Extra *Pick
	Density     dice.Chance
}

// Fence is what goes around a plot or a yard.
type Fence struct {
	Prop, Corner, Gate *Pick
	Gaps               Span
}

func (r *Rule) plotFields() fields {
	r.Size = [2]Span{{8, 16}, {6, 12}}
	r.Step = [2]int{1, 1}
	r.TrackWidth = 1
	r.Fence.Gaps = Span{1, 1}
	r.FenceChance = dice.One
	return fields{
		"plots":     &r.Place,
		"size":      &r.Size,
		"step":      &r.Step,
		"stages":    &r.Stages,
		"extra":     &r.Extra,
		"harvested": r.Harvested.reader(fields{"chance": &r.Harvested.Chance}),
		"track":     r.Track.reader(fields{"width": &r.TrackWidth}),
		"fence":     r.parseFence,
	}
}

// reader reads the keys that every cover has, and some of its own.
func (c *Cover) reader(own fields) reader {
	return func(n *yaml.Node, form grammar.Form) {
		readKeys(n, form, own.with(fields{"prop": &c.Prop, "extra": &c.Extra, "density": &c.Density}))
		if c.Extra != nil {
			n.Require("density")
		}
		n.Require(form.Required()...)
	}
}

func (r *Rule) parseFence(n *yaml.Node, form grammar.Form) {
	if n.Get("prop") == nil {
		r.Fence.Prop = parsePick(n)
		return
	}
	readMap(n, form.As(grammar.Object), r.Fence.fields().with(fields{"chance": &r.FenceChance}))
}

func (f *Fence) fields() fields {
	return fields{"prop": &f.Prop, "corner": &f.Corner, "gate": &f.Gate, "gaps": &f.Gaps}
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
	s = s.unless(c.Density == 0, s.rule.Pos, "its density is 0")
	c.Extra = l.pick(c.Extra, l.unlessTooThin(s, s.rule, float64(c.Density)/dice.One))
}

func (l *linker) fence(f *Fence, s *scope) {
	f.Prop = l.pick(f.Prop, s)
	f.Corner = l.pick(f.Corner, s)
	f.Gate = l.pick(f.Gate, s)
}
