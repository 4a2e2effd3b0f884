package dress

import (
	"image"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/plan"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// manifest describes a bake, but for its counts.
func (p *Plan) manifest(area image.Rectangle) *statics.Manifest {
	d := p.dresser
	o := p.options
	m := &statics.Manifest{
		World: d.world.Name, Seed: o.Seed, SeedGiven: o.Seed != d.world.Seed, Width: d.world.Bounds.Dx(), Height: d.world.Bounds.Dy(),
		Area: [4]int{area.Min.X, area.Min.Y, area.Dx(), area.Dy()}, Inputs: o.Inputs, Budget: o.Budget, Sites: []statics.Site{},
		Props: slices.Clone(p.props), Day: o.life().Day, Ecotypes: []statics.Ecotype{}, PinData: p.plan.PinData(area),
	}
	for i, r := range d.program.Rules {
		rule := statics.Rule{Name: r.Name, Verb: r.Verb.String(), Short: p.plan.Outcomes[i].Short}
		rule.OnSolid = r.AsksForSolid()
		rule.Varies = r.Vary.IsSet()
		rule.MaxScale = float64(r.Vary.Scale.Hi) / 100
		if r.Data != "" {
			rule.Data = []byte(r.Data)
		}
		if outcome := &p.plan.Outcomes[i]; outcome.Qualified {
			rule.AtLeast = max(r.AtLeast-outcome.Removed, 0)
		}
		m.Rules = append(m.Rules, rule)
		if r.Verb == grammar.Detail {
			m.Ecotypes = append(m.Ecotypes, p.ecotype(r))
		}
	}
	for _, site := range p.Sites {
		if image.Pt(site.X, site.Y).In(area) {
			m.Sites = append(m.Sites, site)
		}
	}
	return m
}

// resourceOf reads the tag resource:KIND, or the tag resource alone, whose kind is the prop's family.
func resourceOf(p *lang.Prop) string {
	for _, tag := range p.Tags {
		if name, kind, hasKind := strings.Cut(tag, ":"); requests.Fold(name) == "resource" && hasKind {
			return strings.TrimSpace(kind)
		} else if requests.Fold(name) == "resource" {
			return p.Family
		}
	}
	return ""
}

func (d *Dresser) nameHashes() (props, rules []uint64) {
	for _, p := range d.program.Props {
		props = append(props, p.Salt)
	}
	for _, r := range d.program.Rules {
		rules = append(rules, dice.Name(r.Name))
	}
	return props, rules
}

func addCounts(m *statics.Manifest, p *plan.Plan, placed totals, tallies []land.Tally) {
	for i := range m.Rules {
		r := &m.Rules[i]
		r.Placed = placed.Rules[i]
		addTally(r, &p.Outcomes[i].Tally)
		addTally(r, &tallies[i])
		r.Imbalance = float64(p.Outcomes[i].Imbalance/max(r.Spots, 1)) / 1000
	}
	m.Creatures = placed.Creatures
	for i, n := range placed.Props {
		m.Props[i].Count = n
	}
	for i := range p.Outcomes {
		for _, prop := range p.Outcomes[i].Offered {
			m.Props[prop.Index].Count = max(m.Props[prop.Index].Count, 1)
		}
	}
}

func addTally(r *statics.Rule, tally *land.Tally) {
	for reason, n := range tally {
		r.Tried += n
		if reason == int(land.Placed) {
			r.Spots += n
		} else if n > 0 {
			if r.Rejected == nil {
				r.Rejected = map[string]int{}
			}
			r.Rejected[land.Reason(reason).Key()] += n
		}
	}
}

// Rejection is one reason for which a rule's spots were rejected.
type Rejection struct {
	// Key is the reason's name in a manifest, and Why words it.
	Key, Why string
	Count    int
}

// Rejections returns a rule's rejections, commonest first.
func Rejections(r statics.Rule) (list []Rejection) {
	for reason := range land.Reasons {
		if n := r.Rejected[reason.Key()]; n > 0 {
			list = append(list, Rejection{reason.Key(), reason.String(), n})
		}
	}
	slices.SortStableFunc(list, func(a, b Rejection) int { return b.Count - a.Count })
	return list
}
