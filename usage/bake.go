package usage

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Bake is one world's bake.
type Bake struct {
	// File is where findings about the bake point.
	File     string
	Manifest *statics.Manifest
	// Changed names the inputs that differ from those that were baked. A bake with any is refused.
	Changed []string
}

// baked is the sum of several worlds' bakes.
type baked struct {
	placed map[*requests.Prop]int
	rules  map[string]statics.Rule
}

// freshBakes adds up the bakes that are whole and up to date, and refuses the others. It is nil if none is left,
// or none was asked for.
func (g *gate) freshBakes() (sum *baked) {
	const remedy = "run propmaster bake"
	if !g.Baked {
		return nil
	}
	if len(g.Bakes) == 0 {
		g.add(staleBake, "", diag.Error, diag.Pos{}, "there is no bake").Hintf(remedy)
	}
	for _, b := range g.Bakes {
		m := b.Manifest
		at := (diag.Pos{File: b.File})
		switch {
		case len(b.Changed) > 0:
			g.add(staleBake, m.World, diag.Error, at, "the bake is out of date; changed since: %s", diag.Some(b.Changed)).Hintf(remedy)
		case m.Bounds() != image.Rect(0, 0, m.Width, m.Height):
			g.add(staleBake, m.World, diag.Error, at, "the bake covers only a region of the world").Hintf(remedy + " without --region")
		default:
			sum = cmp.Or(sum, &baked{map[*requests.Prop]int{}, map[string]statics.Rule{}})
			sum.add(m, g.Order)
		}
	}
	return sum
}

func (b *baked) add(m *statics.Manifest, order *requests.Order) {
	for _, prop := range m.Props {
		b.placed[order.Find(prop.ID)] += prop.Count
	}
	for _, r := range m.Rules {
		sum := b.rules[r.Name]
		if sum.Rejected == nil {
			sum.Rejected = map[string]int{}
		}
		for reason, n := range r.Rejected {
			sum.Rejected[reason] += n
		}
		sum.Tried += r.Tried
		sum.Spots += r.Spots
		b.rules[r.Name] = sum
	}
}

// excuse says why a rule placed none of some prop, as far as the rule's counts tell.
func (b *baked) excuse(rule string) string {
	r := b.rules[rule]
	var parts []string
	if r.Spots > 0 {
		parts = append(parts, "it took "+diag.Count(r.Spots, "spot")+", all without this prop")
	}
	if rejections := dress.Rejections(r); len(rejections) > 0 {
		parts = append(parts, fmt.Sprintf("the main reason for rejection (%d of %d tried): %s", rejections[0].Count, r.Tried, rejections[0].Why))
	}
	return cmp.Or(strings.Join(parts, ", and "), "it found no spot to try")
}
