package lang

import (
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// oneKeyOf finds which of the names a map has as a key. It must have exactly one.
func oneKeyOf(n *yaml.Node, what string, names []string) (index int, ok bool) {
	var found []yaml.Entry
	for _, e := range n.Entries() {
		if i := slices.Index(names, e.Name); i >= 0 {
			index = i
			found = append(found, e)
		}
	}
	if len(found) > 1 {
		found[1].Key.Errorf("a %s cannot have both %q and %q", what, found[0].Name, found[1].Name)
	}
	if len(found) > 0 {
		return index, len(found) == 1
	}
	for _, e := range n.Entries() {
		if meant := diag.Nearest(e.Name, names); meant != "" {
			e.Key.Errorf("unknown key %q", e.Name).Hintf("did you mean %q?", meant)
			return 0, false
		}
	}
	n.Errorf("a %s needs one of: %s", what, strings.Join(names, ", "))
	return 0, false
}

func parseRule(e yaml.Entry) *Rule {
	n := e.Value
	verb, ok := oneKeyOf(n, "rule", verbNames)
	if !ok {
		return nil
	}
	r := &Rule{Name: e.Name, Pos: e.Key.Pos, Verb: Verb(verb), Chance: dice.One}
	keys := yaml.Keys{
		"where": into(&r.Where, parseWhere), "priority": intInto(&r.Priority, -1e6, 1e6), "at_least": intInto(&r.AtLeast, 0, 100_000),
	}
	if r.Verb != Scatter && r.Verb != Detail {
		keys["chance"] = into(&r.Chance, parseChance)
	}
	if r.Verb <= Border {
		keys["place"] = into(&r.Place, parsePick)
	}
	own := []func() yaml.Keys{r.againstKeys, r.atKeys, r.alongKeys, r.borderKeys, r.plotKeys, r.composeKeys, r.scatterKeys, r.ambientKeys, r.detailKeys}
	maps.Copy(keys, own[verb]())
	n.Read(keys)
	r.checkKeys(n)
	return r
}

func (r *Rule) scatterKeys() yaml.Keys {
	r.Face = ToCamera
	return yaml.Keys{
		"scatter": into(&r.Place, parsePick),
		"density": r.parseDensity, "drift": r.parseDrift,
		"spacing": intInto(&r.Spacing, 0, 256), "glade": intInto(&r.Glade, 0, MaxExtent),
		"face": into(&r.Face, parseFace), "each": into(&r.Each, (*yaml.Node).Bool),
	}
}

func (r *Rule) parseDensity(n *yaml.Node) { r.Density = parseAmount(n, 1, dice.One) }

func (r *Rule) parseDrift(n *yaml.Node) {
	n.Read(yaml.Keys{
		"size": intInto(&r.Drift.Size, 2, 4096), "cover": into(&r.Drift.Cover, parseChance),
		"name": into(&r.Drift.Name, (*yaml.Node).Text),
	})
	n.Require("size", "cover")
}

func parseFace(n *yaml.Node) Face {
	return Face(n.OneOf("way to face", "drawn", "camera", "any", "rock", "water", "path"))
}

func (r *Rule) atKeys() yaml.Keys {
	r.Reach = 16
	r.Approach.Width = 1
	return yaml.Keys{
		"at": func(n *yaml.Node) {
			if n.Kind != yaml.Map {
				r.subjectFrom(Markers)(n)
			} else if _, ok := oneKeyOf(n, "site", []string{"marker", "settlement"}); ok {
				n.Read(yaml.Keys{"marker": r.subjectFrom(Markers), "settlement": r.subjectFrom(Settlements)})
			}
		},
		"reach": intInto(&r.Reach, 0, MaxExtent), "distance": spanInto(&r.Distance, 0, 1024),
		"glade": intInto(&r.Glade, 0, MaxExtent), "trample": into(&r.Trample, (*yaml.Node).Bool),
		"face": into(&r.Face, parseFace), "bare": intInto(&r.Bare, 0, MaxExtent), "sightline": intInto(&r.Sightline, 0, MaxExtent),
		"back_to": func(n *yaml.Node) {
			r.Face = ToRock + Face(n.OneOf("thing to back onto", "rock", "water", "path"))
			r.BackTo = true
		},
		"approach": func(n *yaml.Node) {
			a := &r.Approach
			n.Read(yaml.Keys{"length": intInto(&a.Length, 1, MaxExtent), "width": intInto(&a.Width, 1, 16), "prop": into(&a.Cover, parsePick)})
			n.Require("length")
		},
	}
}

func (r *Rule) borderKeys() yaml.Keys {
	side := func(n *yaml.Node) *Cond {
		if n.Kind == yaml.Map {
			return parseWhere(n)
		}
		return &Cond{Pos: n.Pos, Op: Is, Name: "terrain", Values: parseWords(n)}
	}
	return yaml.Keys{"border": into(&r.From, side), "meets": into(&r.Meets, side), "corner": into(&r.Corner, parsePick)}
}

func (r *Rule) plotKeys() yaml.Keys {
	r.Size = [2]Span{{8, 16}, {6, 12}}
	r.Step = [2]int{1, 1}
	r.TrackWidth = 1
	r.Fence.Gaps = Span{1, 1}
	r.FenceChance = dice.One
	return yaml.Keys{
		"plots": into(&r.Place, parsePick), "size": spansInto(&r.Size, 2, 64), "step": stepInto(&r.Step),
		"stages": into(&r.Stages, parseWords), "extra": into(&r.Extra, parsePick),
		"harvested": func(n *yaml.Node) {
			r.Harvested.parse(n, "chance", into(&r.Harvested.Chance, parseChance))
			n.Require("chance")
		},
		"track": func(n *yaml.Node) { r.Track.parse(n, "width", intInto(&r.TrackWidth, 1, 8)) },
		"fence": func(n *yaml.Node) {
			if n.Get("prop") == nil {
				r.Fence.Prop = parsePick(n)
				return
			}
			keys := r.Fence.keys()
			keys["prop"] = into(&r.Fence.Prop, parsePick)
			keys["chance"] = into(&r.FenceChance, parseChance)
			n.Read(keys)
		},
	}
}

func (c *Cover) parse(n *yaml.Node, key string, read reader) {
	n.Read(yaml.Keys{"prop": into(&c.Prop, parsePick), "extra": into(&c.Extra, parsePick), "density": into(&c.Density, parseChance), key: read})
	if c.Extra != nil {
		n.Require("density")
	}
}

func (r *Rule) alongKeys() yaml.Keys {
	r.Spot = Intervals
	r.LongestSpan = 48
	return yaml.Keys{
		"along": r.subjectFrom(Paths),
		"every": spanInto(&r.Every, 1, 1<<20),
		"spot":  func(n *yaml.Node) { r.Spot = PathSpot(n.OneOf("spot", "junction", "end", "ford")) },
		"crossing": func(n *yaml.Node) {
			r.Spot = Crossings
			r.Crossing = parseWord(n)
		},
		"side":   func(n *yaml.Node) { r.Side = PathSide(n.OneOf("side", "either", "both", "left", "right", "on")) },
		"offset": intInto(&r.Offset, 0, 64), "span": intInto(&r.LongestSpan, 1, 1024),
		"parapet": into(&r.Parapet, parsePick), "pier": into(&r.Pier, parsePick),
	}
}

func (r *Rule) againstKeys() yaml.Keys {
	r.Walls = Front | Side | Back
	r.Rows = 1
	r.Arc = 240
	r.Every = Span{3, 3}
	return yaml.Keys{
		"against": r.parseAgainst,
		"count":   spanInto(&r.Count, 0, 1024), "rows": intInto(&r.Rows, 0, 16),
		"arc": intInto(&r.Arc, 1, 360), "every": spanInto(&r.Every, 1, 256),
		"wall": func(n *yaml.Node) {
			r.Walls = 0
			for _, walls := range parseEach(n, parseWall) {
				r.Walls |= walls
			}
			if r.Walls&Body != 0 && r.Walls != Body {
				n.Errorf("body cannot be listed with other walls").Hintf("give it a rule of its own")
			}
		},
	}
}

func parseWall(n *yaml.Node) Walls {
	names := []string{"front", "side", "back", "door", "window", "between", "street", "body", "any"}
	if i := n.OneOf("wall", names...); names[i] != "any" {
		return 1 << i
	}
	return Front | Side | Back
}

func (r *Rule) parseAgainst(n *yaml.Node) {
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

// checkKeys reports keys that are missing, and keys that the rest of the rule would leave without effect.
func (r *Rule) checkKeys(n *yaml.Node) {
	only := func(applies bool, when string, keys ...string) {
		for _, e := range n.Entries() {
			if !applies && slices.Contains(keys, e.Name) {
				e.Key.Errorf("%q has an effect only %s", e.Name, when)
			}
		}
	}
	switch r.Verb {
	case Scatter:
		n.Require("density")
		only(r.AtLeast > 0, "with at_least", "each")
		return
	case Plots:
		return
	case Compose:
		n.Require("anchor", "pieces")
		return
	case Ambient:
		only(r.Home == OnGround, "without a home", "density", "drift", "spacing")
		r.checkAmbient(n)
		return
	case Detail:
		only(r.Place != nil, "with props", "density", "drift", "blend", "sway")
		if r.Place != nil {
			n.Require("density")
		} else {
			n.Require("footstep")
		}
		return
	case At:
		only(r.Subject.List != Markers, "at a settlement", "distance")
		only(r.Glade > 0, "with a glade", "sightline")
		only(n.Get("back_to") == nil, "without back_to", "face")
	case Along:
		if n.Require("place") {
			oneKeyOf(n, "rule along a path", []string{"every", "spot", "crossing"})
		}
		only(r.Spot == Fords, "with spot: ford", "parapet", "pier", "span")
		only(r.Spot != Fords, "away from fords", "side", "offset")
	case Against:
		r.Counted = n.Get("count") != nil
		only(r.Subject.List == Buildings, "against a building", "wall")
		only(r.Subject.List == Squares, "against a square", "rows", "arc", "every")
	}
	n.Require("place")
}
