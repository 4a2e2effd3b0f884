package lang

import (
	"math"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/dress/internal/dice"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

func floatInto(field *float64, lo, hi float64) reader {
	return func(n *yaml.Node) { *field = n.FloatIn(lo, hi) }
}

func (r *Rule) subjectFrom(list FeatureList) reader {
	return func(n *yaml.Node) { r.Subject = Subject{List: list, Kinds: parseWords(n)} }
}

func (r *Rule) composeKeys() yaml.Keys {
	r.Subject = Subject{List: Buildings, Kinds: []Word{{Text: anyValue}}}
	r.Count = Span{2, 5}
	r.Tries = 30
	r.Imbalance = 150
	return yaml.Keys{
		"compose": func(n *yaml.Node) {
			for _, item := range parseEach(n, func(n *yaml.Node) int { return n.OneOf("space", "courtyard", "lane") }) {
				r.Spaces |= 1 << item
			}
		},
		"beside": r.subjectFrom(Buildings), "anchor": into(&r.Anchor, parsePick), "pieces": into(&r.Place, parsePick),
		"count": spanInto(&r.Count, 1, 24), "tries": intInto(&r.Tries, 1, 1000),
		"imbalance": func(n *yaml.Node) { r.Imbalance = int(math.Round(n.FloatIn(0, 1) * 1000)) },
		"activity": func(n *yaml.Node) {
			r.Activity = Activity(n.OneOf("place for activity", "middle", "wall", "door", "street"))
		},
	}
}

var homeNames = []string{"door", "yard", "prop", "square", "marker"}

func (r *Rule) ambientKeys() yaml.Keys {
	r.Home = OnGround
	r.Count = Span{1, 1}
	r.Range = 6
	r.Speed = 1
	r.Hours = Span{0, 24}
	return yaml.Keys{
		"ambient": into(&r.Place, parsePick), "home": r.parseHome, "count": spanInto(&r.Count, 1, 64),
		"density": r.parseDensity, "drift": r.parseDrift, "spacing": intInto(&r.Spacing, 0, 256),
		"range": intInto(&r.Range, 0, MaxRange), "speed": floatInto(&r.Speed, 0.01, 100), "flock": into(&r.Flock, (*yaml.Node).Bool),
		"hours":  func(n *yaml.Node) { r.Hours = parseScaledSpan(n, 1, 0, 24, "6..20") },
		"height": func(n *yaml.Node) { r.Height = parseScaledSpan(n, 100, 0.1, 10, "0.86..1.14") },
		"names":  into(&r.Names, parsePick),
		"looks": func(n *yaml.Node) {
			for _, e := range n.Entries() {
				r.Looks = append(r.Looks, Trait{e.Name, parsePick(e.Value)})
			}
		},
		"routine": func(n *yaml.Node) {
			const mostStops = 64
			r.Routine = parseEach(n, parseStop)
			if len(r.Routine) > mostStops {
				n.Errorf("a routine has at most %d stops", mostStops)
			}
			salted := salts{}
			for i := range r.Routine {
				r.Routine[i].Salt = salted.distinct(r.Routine[i].Salt)
			}
		},
	}
}

func (r *Rule) parseHome(n *yaml.Node) {
	if n.Kind != yaml.Map {
		n.Errorf("expected a place and its kinds, such as {door: inn} or {prop: well}")
		return
	}
	if home, ok := oneKeyOf(n, "home", homeNames); ok {
		r.Home = Home(home)
		n.Read(yaml.Keys{
			"door": r.subjectFrom(Buildings), "yard": r.subjectFrom(Buildings), "square": r.subjectFrom(Squares), "marker": r.subjectFrom(Markers),
			"prop": into(&r.HomeProp.Names, parseWords),
		})
	}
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

func parseStop(n *yaml.Node) Stop {
	s := Stop{Chance: dice.One, Seconds: Span{5, 15}}
	n.Read(yaml.Keys{
		"do": into(&s.Activity, (*yaml.Node).Text), "for": spanInto(&s.Seconds, 1, 3600),
		"where": into(&s.Where, parseWhere), "chance": into(&s.Chance, parseChance),
		"lines": func(n *yaml.Node) { s.Lines = parseEach(n, (*yaml.Node).Text) },
		"at": func(n *yaml.Node) {
			if n.Kind != yaml.Map {
				s.Place = StopPlace(n.OneOf("place to stop", "anywhere", "home", "door"))
				return
			}
			s.Place = AtProp
			n.Read(yaml.Keys{"prop": into(&s.Prop.Names, parseWords)})
			n.Require("prop")
		},
	})
	n.Require("do")
	s.Salt = dice.Name(s.Activity)
	return s
}

func (r *Rule) checkAmbient(n *yaml.Node) {
	n.Require("routine")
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

func (r *Rule) detailKeys() yaml.Keys {
	r.Blend = 1.5
	return yaml.Keys{
		"detail": func(n *yaml.Node) {
			if n.Kind != yaml.List || len(n.Items()) > 0 { // an ecotype may be a footstep alone
				r.Place = parsePick(n)
			}
		},
		"density": floatInto(&r.PerTile, 0, 64), "drift": r.parseDrift, "blend": floatInto(&r.Blend, 0, 8),
		"sway": floatInto(&r.Sway, 0, 1), "footstep": into(&r.Footstep, (*yaml.Node).Text),
	}
}
