package land

import (
	"image"
	"image/color"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// Vary applies a rule's `vary` and `jitter` to a static that has its place. The die is the rule's own.
// Each trait has its own roll, so adding one leaves the others as they were.
func Vary(s *statics.Static, p *lang.Prop, r *lang.Rule, die dice.Die) {
	if !r.HasJitter && !r.Vary.IsSet() {
		return
	}
	d := die.For("vary").At(int(s.X), int(s.Y)).With(p.Salt)
	s.Look = lookOf(p, &r.Vary, d)
	if r.HasJitter {
		offset := offsetOf(s, p, r, d.For("jitter"))
		s.OffsetX = int8(offset.X)
		s.OffsetY = int8(offset.Y)
	}
}

func lookOf(p *lang.Prop, v *lang.Vary, d dice.Die) (look statics.Look) {
	const asDrawn = 100
	look.Flip = v.Flip && !p.Faces() && d.For("flip").Below(2) == 1
	if scale := v.Scale.Roll(d.For("scale")); scale != asDrawn && !p.Joins() {
		look.Scale = uint16(scale)
	}
	if len(v.Tints) > 0 {
		look.Tint = v.Tints[d.For("tint").Below(len(v.Tints))]
	}
	if look.Tint == (color.NRGBA{R: 255, G: 255, B: 255, A: 255}) {
		look.Tint = color.NRGBA{}
	}
	return look
}

// offsetOf returns a static's offset under a rule that gives `jitter`.
func offsetOf(s *statics.Static, p *lang.Prop, r *lang.Rule, d dice.Die) image.Point {
	most := r.Jitter
	// Such a verb has leant the prop against a wall or against its neighbours, which a new roll would undo.
	isArranged := r.Verb == grammar.Against || r.Verb == grammar.Compose
	isPatch := p.Sort&lang.Planned != 0 && p.Blocks != requests.BlocksYes
	if isArranged || isPatch || p.Joins() || p.OnGrid || p.On == requests.OnWall {
		limited := func(offset int8) int { return min(max(int(offset), -most), most) }
		return image.Pt(limited(s.OffsetX), limited(s.OffsetY))
	}
	return image.Pt(d.With(0).Between(-most, most), d.With(1).Between(-most, most))
}
