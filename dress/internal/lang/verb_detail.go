package lang

import (
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

func init() {
	meanings[grammar.Detail] = meaning{fields: (*Rule).detailFields, check: (*Rule).checkDetail, link: (*linker).detail}
}

// MaxEcotypes is how many `detail` rules there may be: a tile has a bit for each.
const MaxEcotypes = 64

// DetailKeys are the keys of `detail`, besides Drift.
type DetailKeys struct {
	PerTile, Blend, Sway float64
	Footstep             string
}

func (r *Rule) detailFields() fields {
	r.Blend = 1.5
	return fields{
		"detail":   r.parseDetail,
		"density":  &r.PerTile,
		"drift":    r.Drift.fields(),
		"blend":    &r.Blend,
		"sway":     &r.Sway,
		"footstep": &r.Footstep,
	}
}

// parseDetail takes an empty list too, since an ecotype may be a footstep alone.
func (r *Rule) parseDetail(n *yaml.Node, _ grammar.Form) {
	if n.Kind != yaml.List || len(n.Items()) > 0 {
		r.Place = parsePick(n)
	}
}

func (r *Rule) checkDetail(n *yaml.Node) {
	onlyIf(n, false, "in a rule that has spots, and detail has none", "at_most")
	onlyIf(n, r.Place != nil, "with props", "density", "drift", "blend", "sway")
	if r.Place != nil {
		n.Require("density")
	} else {
		n.Require("footstep")
	}
}

func (l *linker) detail(r *Rule, s *scope) {
	s = s.unless(r.PerTile == 0, r.Pos, "its density is 0").unless(r.Drift.Size > 0 && r.Drift.Cover == 0, r.Pos, "its drifts cover none of the ground")
	s = l.unlessTooThin(s, r, r.PerTile)
	r.Place = l.lonePick(r.Place, s.with(func(s *scope) {
		s.clutter = true
		s.onSpot = true
	}), mustNotBlock)
	// A game chooses among them, and it has neither the layers nor the features.
	r.Place.Walk(func(p *Pick) {
		if p.Key != nil || p.Where != nil || p.Weight.Layer.Text != "" || p.Weight.Distance != nil || p.Chance != certain {
			l.fault(Malformed, diag.Error, p.Name, p.Pos, "detail takes props with plain weights, and no placeholder, where, chance or layer").
				Hintf("give each case a rule of its own")
		}
	})
}
