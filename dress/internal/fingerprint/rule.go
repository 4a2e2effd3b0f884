package fingerprint

import (
	"slices"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/grammar"
)

// Rule is what a bake must know of a rule to tell where its results can have changed.
type Rule struct {
	// Sum covers the rule and its props, and Props covers those alone.
	Sum, Props uint64
	// AsksSites is set if one of its conditions, however deep in its picks, asks for a site.
	AsksSites bool
	// Sight is how far from a spot the rule reads the world or the sites, at most.
	Sight int
}

// fixedSight covers the conditions that look a fixed way, such as `rise`, and a plot that is cut from a tract.
const fixedSight = grammar.MaxExtent

// OfProps hashes each of a program's props.
func OfProps(props []*lang.Prop) (sums []uint64) {
	var h Hasher
	for _, p := range props {
		sums = append(sums, h.Of([]any{p.Index, *p.Prop, *p}))
	}
	return sums
}

// OfRule hashes a linked rule, given the sums of all props.
func OfRule(r *lang.Rule, props []uint64) Rule {
	var h Hasher
	f := Rule{Sum: h.Of(r)}
	for _, p := range h.props {
		f.Props += props[p.Index]
		for _, twin := range slices.Concat(p.Twins, p.Turned[:]) {
			f.Props += props[twin.Index]
		}
	}
	f.Sum += f.Props
	within := 0
	for _, c := range h.conds {
		f.AsksSites = f.AsksSites || c.Declared == grammar.NearSite
		within = max(within, c.Within)
	}
	f.Sight = fixedSight + within + r.Spacing + r.Distance.Hi
	return f
}
