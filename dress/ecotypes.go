package dress

import (
	"cmp"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
)

// ecotype describes a detail rule, so that a game can grow it without the rules.
func (p *Plan) ecotype(r *lang.Rule) statics.Ecotype {
	const whole = 1 << 24
	e := statics.Ecotype{Name: r.Name, Terrains: []string{}, Footstep: r.Footstep, Density: r.PerTile, Blend: r.Blend, Sway: r.Sway, Props: []statics.Weight{}}
	if r.Drift.Size > 0 {
		e.Drift = &statics.Drift{Name: cmp.Or(r.Drift.Name, r.Name), Size: r.Drift.Size, Cover: float64(r.Drift.Cover) / dice.One}
	}
	allowed, _ := p.land.Terrains(r.Where)
	for i, class := range p.land.Terrain.Legend {
		if allowed[i] {
			e.Terrains = append(e.Terrains, class.Name)
		}
	}
	weights := map[uint32]uint32{}
	shareOut(r.Place, whole, weights)
	for _, prop := range slices.Sorted(maps.Keys(weights)) {
		e.Props = append(e.Props, statics.Weight{Prop: prop, Weight: weights[prop]})
	}
	return e
}

// shareOut divides a share among the props under a pick, by their weights.
func shareOut(p *lang.Pick, share int64, weights map[uint32]uint32) {
	if p == nil || p.Sorts == 0 {
		return
	}
	if p.Prop != nil {
		weights[uint32(p.Prop.Index)] += uint32(max(share, 1))
	}
	var total int64
	for _, option := range p.Options {
		total += option.Weight.From
	}
	for _, option := range p.Options {
		shareOut(option, share*option.Weight.From/total, weights)
	}
}
