package lang

import (
	"image/color"
	"math"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/internal/mapping"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// StaticKeys are the keys of every verb that leaves statics. None of them changes where a prop stands.
type StaticKeys struct {
	Vary Vary
	// Jitter is the largest offset, in sixteenths of a tile. It counts only if HasJitter is set.
	Jitter    int
	HasJitter bool
	// Data is a JSON object, or "".
	Data string
}

// Vary says how the sprites of a rule's statics differ.
type Vary struct {
	Flip bool
	// Scale is in hundredths. It is zero if it was not given.
	Scale Span
	Tints []color.NRGBA
}

// IsSet reports whether any sprite can differ from how it was drawn.
func (v *Vary) IsSet() bool { return v.Flip || v.Scale.Hi != 0 || len(v.Tints) > 0 }

func (k *StaticKeys) staticFields() fields {
	return fields{
		"vary":   fields{"flip": &k.Vary.Flip, "scale": k.Vary.parseScale, "tint": into(&k.Vary.Tints, parseTints)},
		"jitter": k.parseJitter,
		"data":   into(&k.Data, (*yaml.Node).JSON),
	}
}

func (v *Vary) parseScale(n *yaml.Node, form grammar.Form) {
	limits := form.As(grammar.Number)
	v.Scale = parseScaledSpan(n, 100, limits.Min, limits.Max, form.As(grammar.Matching).Example)
	if v.Scale.Lo > v.Scale.Hi {
		n.Errorf("the range %s runs backwards", n.Text())
	}
}

func parseTints(n *yaml.Node) []color.NRGBA {
	return parseEach(n, func(n *yaml.Node) color.NRGBA {
		tint := mapping.ReadColour(n)
		if tint.A != 255 {
			n.Errorf("a tint cannot be transparent").Hintf(`write a colour such as "#ffe0c0"`)
		}
		return tint
	})
}

func (k *StaticKeys) parseJitter(n *yaml.Node, form grammar.Form) {
	const largestOffset = 7 // that a bake can store
	tiles := parseNumber(n, form)
	k.HasJitter = true
	k.Jitter = min(int(math.Round(tiles*16)), largestOffset)
	if tiles > 0 {
		k.Jitter = max(k.Jitter, 1)
	}
}

// Joins reports whether a prop's sprite must meet its neighbours, as a fence's or a deck's must. It is never scaled.
func (p *Prop) Joins() bool { return p.Blocks == requests.BlocksEdge || p.On == requests.OnDeck }

// Faces reports whether a mirror would turn a prop away from the side that the bake says it faces. It is never flipped.
func (p *Prop) Faces() bool { return p.Joins() || len(p.Twins) > 1 || p.On == requests.OnWall }

// idleLooks warns of each rule that asks for a flip or a scale, and has only props that take none.
func (l *linker) idleLooks(rules []*Rule) (diags diag.List) {
	propsOf := map[string][]*Prop{}
	for _, p := range l.placings {
		if r := p.scope.rule; r.Vary.IsSet() {
			propsOf[r.Name] = append(propsOf[r.Name], p.props...)
		}
	}
	for _, r := range rules {
		props := propsOf[r.Name]
		all := func(are func(*Prop) bool) bool {
			return len(props) > 0 && !slices.ContainsFunc(props, func(p *Prop) bool { return !are(p) })
		}
		if r.Vary.Flip && all((*Prop).Faces) {
			diags.Warnf(r.Pos, "flip has no effect in the rule %s: edge blockers, decks, twins and props on walls are never flipped", r.Name)
		}
		if r.Vary.Scale.Hi != 0 && all((*Prop).Joins) {
			diags.Warnf(r.Pos, "scale has no effect in the rule %s: edge blockers and decks are never scaled", r.Name)
		}
	}
	return diags
}
