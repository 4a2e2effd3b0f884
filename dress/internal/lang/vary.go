package lang

import (
	"image/color"
	"math"

	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/internal/mapping"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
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
