package lang

import (
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

func init() {
	// Sites are linked first, because any rule may ask to be near one.
	meanings[grammar.At] = meaning{fields: (*Rule).atFields, idle: (*Rule).idleAtKeys, link: (*linker).site, turn: linkFirst}
}

// SiteKeys are the keys of `at`. Scattered vignettes take Face and Glade too.
type SiteKeys struct {
	Face      Face
	BackTo    bool
	Glade     int
	Sightline int
	Bare      int
	Trample   bool
	Reach     int
	Distance  Span
	Approach  Approach
}

// Face says how a site is turned.
type Face int

// The ways to turn a site.
const (
	AsDrawn Face = iota
	ToCamera
	AnyWay
	ToRock
	ToWater
	ToPath
)

var faces = map[string]Face{
	"drawn": AsDrawn, "camera": ToCamera, "any": AnyWay, "rock": ToRock, "water": ToWater, "path": ToPath,
}

// Approach is the strip in front of a site.
type Approach struct {
	Length, Width int
	Cover         *Pick
	// To has the kinds of path that it leads to. Length is then how far away they may be.
	To []Word
}

// Winds reports whether the approach finds its own way to a path.
func (a *Approach) Winds() bool { return len(a.To) > 0 }

func (r *Rule) atFields() fields {
	r.Reach = 16
	r.Approach.Width = 1
	return fields{
		"at":        r.parseAt,
		"reach":     &r.Reach,
		"distance":  &r.Distance,
		"glade":     &r.Glade,
		"trample":   &r.Trample,
		"face":      choiceInto(&r.Face, faces),
		"bare":      &r.Bare,
		"sightline": &r.Sightline,
		"back_to":   r.parseBackTo,
		"approach":  fields{"length": &r.Approach.Length, "width": &r.Approach.Width, "prop": &r.Approach.Cover, "to": &r.Approach.To},
	}
}

func (r *Rule) parseAt(n *yaml.Node, form grammar.Form) {
	if n.Kind != yaml.Map {
		r.subjectFrom(Markers)(n, form)
		return
	}
	form = form.As(grammar.Object)
	if _, ok := oneKeyOf(n, "site", form.Names()); ok {
		readMap(n, form, fields{"marker": r.subjectFrom(Markers), "settlement": r.subjectFrom(Settlements)})
	}
}

func (r *Rule) parseBackTo(n *yaml.Node, form grammar.Form) {
	r.Face = parseChoice(n, form, faces)
	r.BackTo = true
}

func (r *Rule) idleAtKeys(n *yaml.Node) {
	onlyIf(n, r.Subject.List != Markers, "at a settlement", "distance")
	onlyIf(n, r.Glade > 0, "with a glade", "sightline")
	onlyIf(n, n.Get("back_to") == nil, "without back_to", "face")
}

func (l *linker) site(r *Rule, s *scope) {
	if r.Distance.Hi == 0 {
		s = l.narrow(s, is("ground", "land")) // a marker moves to open ground
	}
	l.checkValues(l.vocabulary.kinds[Paths].Name, r.Approach.To)
	r.Place = l.pick(r.Place, s.with(func(s *scope) { s.turns = r.Face.turns() }))
	r.Approach.Cover = l.pick(r.Approach.Cover, s.facing(r.Face.turns()).unless(r.Place != nil && r.Place.Sorts == 0, r.Pos, "the site itself places nothing"))
	if s.flaw == nil && r.Place != nil && r.Place.Sorts != 0 {
		l.liveSites = append(l.liveSites, s)
	}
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
