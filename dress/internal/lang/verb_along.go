package lang

import (
	"slices"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

func init() {
	meanings[grammar.Along] = meaning{fields: (*Rule).alongFields, check: (*Rule).checkAlong, link: (*linker).along}
}

// AlongKeys are the keys of `along`.
type AlongKeys struct {
	// Painted, if set, holds on the tiles of a road that is painted as terrain. The rule then has no Subject.
	Painted *Cond
	Spot    PathSpot
	// Every is also the gap between the spots of a square's arc.
	Every         Span
	Crossing      Word
	CrossingKey   *Key
	Side          PathSide
	Offset        int
	Parapet, Pier *Pick
	LongestSpan   int
}

// PathSpot says where along a path a rule places.
type PathSpot int

// The spots along a path.
const (
	Junctions PathSpot = iota
	Ends
	Fords
	Intervals
	Crossings
	Bends
)

var pathSpots = map[string]PathSpot{"junction": Junctions, "corner": Bends, "end": Ends, "ford": Fords}

// PathSide is a side of a path, seen from its first point.
type PathSide int

// The sides of a path.
const (
	EitherSide PathSide = iota
	BothSides
	LeftSide
	RightSide
	OnPath
)

var pathSides = map[string]PathSide{
	"either": EitherSide, "both": BothSides, "left": LeftSide, "right": RightSide, "on": OnPath,
}

func (r *Rule) alongFields() fields {
	r.Spot = Intervals
	r.LongestSpan = 48
	return fields{
		"along":    r.parseAlong,
		"every":    &r.Every,
		"spot":     choiceInto(&r.Spot, pathSpots),
		"crossing": r.parseCrossing,
		"side":     choiceInto(&r.Side, pathSides),
		"offset":   &r.Offset,
		"span":     &r.LongestSpan,
		"parapet":  &r.Parapet,
		"pier":     &r.Pier,
	}
}

func (r *Rule) parseAlong(n *yaml.Node, form grammar.Form) {
	if n.Kind != yaml.Map {
		r.subjectFrom(Paths)(n, form)
		return
	}
	r.Painted = &Cond{Pos: n.Pos, Op: Is, Name: grammar.Terrain.Name, Declared: grammar.Terrain}
	readMap(n, form.As(grammar.Object), fields{"terrain": &r.Painted.Values})
}

func (r *Rule) parseCrossing(n *yaml.Node, _ grammar.Form) {
	r.Spot = Crossings
	r.Crossing = parseWord(n)
}

func (r *Rule) checkAlong(n *yaml.Node) {
	if n.Get("place") != nil {
		oneKeyOf(n, "rule along a path", []string{"every", "spot", "crossing"})
	}
	if r.Painted != nil && r.Spot == Fords {
		n.Get("spot").Errorf("a painted road has no fords, since a tile is either road or water").Hintf("draw a path across the water")
	}
	onlyIf(n, r.Spot == Fords, "with spot: ford", "parapet", "pier", "span")
	onlyIf(n, r.Spot != Fords, "away from fords", "side", "offset")
}

func (l *linker) along(r *Rule, s *scope) {
	s = s.facing(allFacings).with(func(s *scope) { s.onSpot = r.Side == OnPath })
	r.Painted = l.cond(r.Painted)
	s = l.narrow(s, r.Painted)
	switch r.Spot {
	case Crossings:
		r.CrossingKey = l.key(r.Crossing, namedLayer)
		if l.vocabulary.World != nil && len(r.CrossingKey.Values) < 2 {
			s = s.killed(Absent, r.Crossing.Pos, "no world has two values of "+r.Crossing.Text)
		}
	case Junctions:
		if w := l.vocabulary.World; w != nil && r.Painted == nil && len(w.Paths) == 1 && len(w.Paths[0].Points) < 4 {
			s = s.killed(Absent, r.Pos, "no world has paths that meet")
		}
	case Bends:
		hasBend := func(p world.Path) bool { return len(p.Points) > 2 && r.Subject.Matches(&p.Feature) }
		if w := l.vocabulary.World; w != nil && r.Painted == nil && !slices.ContainsFunc(w.Paths, hasBend) {
			s = s.killed(Absent, r.Pos, "no world has such a path with a corner")
		}
	case Fords:
		s = l.narrow(s, is("ground", "water"))
		r.Parapet = l.pick(r.Parapet, s)
		r.Pier = l.pick(r.Pier, s.facing(only(South)|only(East)))
		s = s.facing(only(South) | only(East)).with(func(s *scope) { s.onSpot = true })
	}
	r.Place = l.pick(r.Place, s)
}
