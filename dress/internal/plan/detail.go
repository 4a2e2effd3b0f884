package plan

import (
	"context"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() { placers[grammar.Detail] = placer{place: (*planner).detail} }

// detail places nothing: a game grows it. The plan only finds out whether it has any ground.
func (p *planner) detail(ctx context.Context, r *lang.Rule) error {
	grounds := lang.Land | lang.Water | lang.Rock
	if r.Place != nil {
		grounds = r.Place.Sorts.Grounds()
	}
	found, qualified, err := p.findSpots(ctx, spotSearch{want: max(r.AtLeast, 1), where: r.Where, grounds: grounds, try: func(*land.Spot, dice.Die) bool { return true }})
	p.Outcomes[r.Index].Tally[land.Placed] = found
	p.Outcomes[r.Index].Qualified = qualified
	if err != nil || !qualified || r.PerTile == 0 || r.Drift.Size > 0 && r.Drift.Cover == 0 {
		return err
	}
	return p.offerWhereQualified(ctx, r, func(prop *lang.Prop) []*lang.Prop { return []*lang.Prop{prop} })
}
