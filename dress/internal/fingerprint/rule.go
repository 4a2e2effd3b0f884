package fingerprint

import (
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/grammar"
)

// Rule is what a bake must know of a rule to tell where its results can have changed.
type Rule struct {
	Sum uint64
	// AsksSites is set if one of its conditions, however deep in its picks, asks for a site.
	AsksSites bool
	// Sight is how far from a spot the rule reads the world or the sites, at most.
	Sight int
}

// fixedSight covers the conditions that look a fixed way, such as `rise`, and a plot that is cut from a tract.
const fixedSight = grammar.MaxExtent

// OfRule hashes a linked rule.
func OfRule(r *lang.Rule) Rule {
	var h Hasher
	f := Rule{Sum: h.Of(r)}
	within := 0
	for _, c := range h.Conds {
		f.AsksSites = f.AsksSites || c.Declared == grammar.NearSite
		within = max(within, c.Within)
	}
	f.Sight = fixedSight + within + r.Spacing + r.Distance.Hi
	return f
}
