package lang

import (
	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// mostBlockers is the share of the tiles that lone blockers can take, since a 2x2 cell holds only one.
const mostBlockers = 0.25

// warnOfCrowding reports the scatter rules that ask for more blockers than can stand.
func warnOfCrowding(rules []*Rule, diags *diag.List) {
	for _, r := range rules {
		// With these, a high density means "wherever there is such a spot", and the spots are far apart.
		isSparse := r.Spacing > 1 || r.AtMost > 0 || r.Where.Mentions(func(c *Cond) bool {
			return c.Declared == grammar.Corner || c.Declared == grammar.DeadEnd
		})
		if r.Verb != grammar.Scatter || isSparse {
			continue
		}
		const slack = 0.005
		if asked := float64(r.Density.Most()) / dice.One * r.Place.blockingShare(); asked > mostBlockers+slack {
			diags.Warnf(r.Pos, "the rule %s asks for blockers on %.0f%% of its tiles, and they can take at most 25%%", r.Name, 100*asked).
				Hintf("a 2x2 cell holds one blocker, so lower the density, or add props that do not block")
		}
	}
}

// blockingShare returns the share of a linked pick's choices that are lone blockers. Where that varies from tile to tile,
// it counts each choice at its greatest weight, and takes the greatest case of a placeholder.
func (p *Pick) blockingShare() (share float64) {
	if p == nil {
		return 0
	}
	if p.Prop != nil && p.Prop.Blocks == requests.BlocksYes {
		share = 1
	}
	for _, filled := range p.Cases {
		share = max(share, filled.blockingShare())
	}
	var blocking, all float64
	for _, option := range p.Options {
		weight := float64(option.Weight.Most())
		blocking += weight * option.blockingShare()
		all += weight
	}
	if all > 0 {
		share = blocking / all
	}
	return share * float64(p.Chance) / dice.One
}
