package lang

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

func init() {
	// Creatures are linked last, because they may live by what the other rules place.
	meanings[grammar.Ambient] = meaning{
		fields: (*Rule).ambientFields, idle: (*Rule).idleAmbientKeys, check: (*Rule).checkAmbient,
		link: (*linker).ambient, turn: linkLast,
	}
}

func (r *Rule) ambientFields() fields {
	r.Home = OnGround
	r.Count = Span{1, 1}
	r.Range = 6
	r.Speed = 1
	r.Hours = Span{0, 24}
	return fields{
		"ambient": &r.Place,
		"home":    r.parseHome,
		"count":   &r.Count,
		"density": r.parseDensity,
		"drift":   r.Drift.fields(),
		"spacing": &r.Spacing,
		"range":   &r.Range,
		"speed":   &r.Speed,
		"flock":   &r.Flock,
		"hours":   r.parseHours,
		"height":  r.parseHeight,
		"names":   &r.Names,
		"looks":   r.parseLooks,
		"routine": r.parseRoutine,
	}
}

var homes = map[string]Home{"door": AtDoor, "yard": InYard, "prop": ByProp, "square": AtSquare, "marker": AtMarker}

func (r *Rule) parseHome(n *yaml.Node, form grammar.Form) {
	if n.Kind != yaml.Map {
		n.Errorf("expected a place and its kinds, such as {door: inn} or {prop: well}")
		return
	}
	names := form.Names()
	i, ok := oneKeyOf(n, "home", names)
	if !ok {
		return
	}
	r.Home = meaningOf(names[i], homes)
	readMap(n, form, fields{
		"door":   r.subjectFrom(Buildings),
		"yard":   r.subjectFrom(Buildings),
		"square": r.subjectFrom(Squares),
		"marker": r.subjectFrom(Markers),
		"prop":   &r.HomeProp.Names,
	})
}

func (r *Rule) parseHours(n *yaml.Node, form grammar.Form) {
	r.Hours = parseScaledSpan(n, 1, 0, 24, form.Example)
}

func (r *Rule) parseHeight(n *yaml.Node, form grammar.Form) {
	limits := form.As(grammar.Number)
	r.Height = parseScaledSpan(n, 100, limits.Min, limits.Max, form.As(grammar.Matching).Example)
}

// parseScaledSpan reads a number or a range that may run backwards, in units of 1/scale.
func parseScaledSpan(n *yaml.Node, scale, lo, hi float64, example string) Span {
	first, last, isRange := strings.Cut(n.Text(), "..")
	if !isRange {
		last = first
	}
	var ends [2]int
	for i, text := range []string{first, last} {
		v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		ends[i] = int(math.Round(v * scale))
		if err != nil || !(v >= lo && v <= hi) || scale == 1 && float64(ends[i]) != v {
			n.Errorf("expected a range such as %s, within %g to %g, not %q", example, lo, hi, n.Text())
			return Span{}
		}
	}
	return Span{ends[0], ends[1]}
}

func (r *Rule) parseLooks(n *yaml.Node, _ grammar.Form) {
	for _, e := range n.Entries() {
		r.Looks = append(r.Looks, Trait{e.Name, parsePick(e.Value)})
	}
}

func (r *Rule) parseRoutine(n *yaml.Node, form grammar.Form) {
	const mostStops = 64
	r.Routine = parseEach(n, func(n *yaml.Node) Stop { return parseStop(n, form.As(grammar.Object)) })
	if len(r.Routine) > mostStops {
		n.Errorf("a routine has at most %d stops", mostStops)
	}
	salted := salts{}
	for i := range r.Routine {
		r.Routine[i].Salt = salted.distinct(r.Routine[i].Salt)
	}
}

func parseStop(n *yaml.Node, form grammar.Form) Stop {
	s := Stop{Chance: dice.One, Seconds: Span{5, 15}}
	readMap(n, form, fields{
		"do":     &s.Activity,
		"for":    &s.Seconds,
		"where":  &s.Where,
		"chance": &s.Chance,
		"lines":  &s.Lines,
		"at":     s.parsePlace,
	})
	s.Salt = dice.Name(s.Activity)
	return s
}

var stopPlaces = map[string]StopPlace{"anywhere": Anywhere, "home": AtHome, "door": AtSomeDoor}

func (s *Stop) parsePlace(n *yaml.Node, form grammar.Form) {
	if n.Kind != yaml.Map {
		s.Place = parseChoice(n, form.As(grammar.Choice), stopPlaces)
		return
	}
	s.Place = AtProp
	readMap(n, form.As(grammar.Object), fields{"prop": &s.Prop.Names})
}

func (r *Rule) idleAmbientKeys(n *yaml.Node) {
	onlyIf(n, r.Home == OnGround, "without a home", "density", "drift", "spacing")
}

func (r *Rule) checkAmbient(n *yaml.Node) {
	if n.Get("home") == nil && n.Get("density") == nil {
		n.Errorf("creatures need a home or a density").Hintf("write for example home: {door: house}, or density: 0.001")
	}
	if hours := n.Get("hours"); hours != nil && r.Hours.Lo == r.Hours.Hi && r.Hours.Lo != 0 || hours != nil && hours.Text() == "0" {
		hours.Errorf("hours are a range, such as 6..20, or 20..4 for the night")
	}
	switch {
	case r.Height.Lo > r.Height.Hi:
		n.Get("height").Errorf("the range %s runs backwards", n.Get("height").Text())
	case r.Height.Hi == 0 && len(r.Looks) > 0:
		r.Height = Span{86, 114}
	case r.Height.Hi == 0:
		r.Height = Span{100, 100}
	}
}

func (l *linker) ambient(r *Rule, s *scope) {
	switch r.Home {
	case OnGround:
		s = l.sampled(r, s).with(func(s *scope) { s.onSpot = true })
	case AtDoor:
		if !l.someBuilding(r, func(b *world.Building) bool { return len(b.Doors) > 0 }) {
			s = s.killed(Absent, r.Pos, "no building of the rule has a door")
		}
	case ByProp:
		r.HomeProp = l.sought(r.HomeProp)
		if l.prove && !l.isPlaced(r.HomeProp) {
			s = s.killed(Absent, r.Pos, "no rule plans the "+joinWords(r.HomeProp.Names)+" that is its home")
		}
	}
	r.Place = l.lonePick(r.Place, s.facing(allFacings), mustNotBlock)
	r.Names = l.words(r.Names)
	r.Looks = slices.Clone(r.Looks)
	r.Routine = slices.Clone(r.Routine)
	for i := range r.Looks {
		r.Looks[i].Pick = l.words(r.Looks[i].Pick)
	}
	for i := range r.Routine {
		stop := &r.Routine[i]
		stop.Where = l.cond(stop.Where)
		stop.Prop = l.sought(stop.Prop)
		if stop.Place == AtProp {
			stop.Loose = l.propSet(stop.Prop.Names, true)
			l.noteLook(&Cond{Pos: r.Pos, Props: stop.Loose, Within: 1})
		}
	}
}

// sought includes the twins of the props that it names, since a rule may have turned them.
func (l *linker) sought(s Sought) Sought {
	if s.Names != nil {
		s.Has = make([]bool, len(l.props.sorted))
	}
	for _, name := range s.Names {
		for _, prop := range l.named(name) {
			for _, twin := range prop.Turned {
				s.Has[twin.Index] = true
			}
		}
	}
	return s
}

// isPlaced reports whether the plan can place one of some props in this world.
func (l *linker) isPlaced(s Sought) bool {
	return slices.ContainsFunc(l.reach.found[l.firstFound:], func(w found) bool {
		r := w.scope.rule
		lone := r.Verb == grammar.Scatter && w.scope.onSpot && w.prop.Sort&Planned == 0 && r.AtLeast == 0 && r.AtMost == 0
		return w.flaw == nil && s.Has[w.prop.Index] && !lone && r.Verb != grammar.Ambient
	})
}

// words links a pick whose leaves are plain words, which keep their spelling.
func (l *linker) words(parsed *Pick) *Pick {
	if parsed == nil {
		return nil
	}
	p := *parsed
	p.Weight = l.amount(p.Weight)
	p.Where = l.cond(p.Where)
	p.Options = nil
	p.Sorts = AllSorts
	for _, option := range parsed.Options {
		p.Options = append(p.Options, l.words(option))
	}
	if m := placeholder.FindStringSubmatch(p.Name); m != nil {
		p.Key = l.key(Word{requests.Fold(m[1]), p.Pos}, namedKey)
		for _, value := range p.Key.Values {
			filled := newPick(p.Pos)
			filled.Name = strings.ReplaceAll(p.Name, m[0], strings.NewReplacer("{", "", "}", "").Replace(value))
			if l.spend(filled) {
				filled = l.words(filled)
			}
			p.Cases = append(p.Cases, filled)
		}
	}
	return &p
}
