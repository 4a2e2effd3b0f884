package dress

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/fill"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/life"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/parallel"
)

// staleness finds the regions whose chunk may differ from the last bake's.
//
// A region is made from the world, the plan and the scatter rules, each within some reach of it and of its creatures' ground.
type staleness struct {
	*Plan
	last *lastBake
	// reach is how far around some tiles the fill reads the plan, and tries its rules.
	reach int
	// seen has the regions from which a condition can see an edit of the world, or of a site.
	seen *land.RegionSet
	// tried has the regions in which a scatter rule tried a tile, which has now changed or gone.
	tried *land.RegionSet
	// fresh has the scatter rules that are new or have changed.
	fresh []*lang.Rule
}

func (p *Plan) staleRegions(last *lastBake) *land.RegionSet {
	s := &staleness{Plan: p, last: last, seen: p.land.NewRegionSet(), tried: p.land.NewRegionSet()}
	s.reach = max(last.Reach, fill.Reach(p.input.Rules))
	s.findSeen()
	s.compareRules()
	isStale := make([]bool, p.land.Regions())
	wide := (p.land.Bounds.Dx() + statics.RegionSize - 1) / statics.RegionSize
	parallel.Each(len(isStale)/wide, func(row int) {
		for i := row * wide; i < (row+1)*wide; i++ {
			isStale[i] = s.isStale(p.land.RegionBounds(i))
		}
	})
	stale := p.land.NewRegionSet()
	for i := range isStale {
		if isStale[i] {
			stale.Add(p.land.RegionBounds(i))
		}
	}
	return stale
}

func (s *staleness) findSeen() {
	sight := 0
	siteSight := -1
	for i, r := range s.input.Rules {
		if !r.Fills() && !r.Verb.ClaimsNothing {
			continue
		}
		rule := s.plan.Prints[i]
		sight = max(sight, rule.Sight)
		if rule.AsksSites {
			siteSight = max(siteSight, rule.Sight)
		}
	}
	s.seen.AddAround(s.edits.all, sight)
	if siteSight >= 0 {
		s.seen.AddAround(s.plan.Changes.Sites, siteSight)
	}
}

func (s *staleness) compareRules() {
	changed := make([]bool, len(s.last.Rules))
	same := make([]bool, len(s.input.Rules))
	for i, old := range s.last.Rules {
		if now := s.last.rules[i]; now != gone && old.Sum == s.plan.Prints[now].Sum {
			same[now] = true
		} else {
			changed[i] = old.Fills
		}
	}
	for i, r := range s.input.Rules {
		if r.Fills() && !same[i] {
			s.fresh = append(s.fresh, r)
		}
	}
	for region, tries := range s.last.Tries {
		if slices.ContainsFunc(tries, func(c fill.Count) bool { return changed[c.Rule] }) {
			s.tried.Add(s.land.RegionBounds(region))
		}
	}
}

func (s *staleness) isStale(region image.Rectangle) bool {
	// Only a fill can tell whether a removal finds something to remove.
	if s.land.HasRemovals(land.Reach(region.Min)) || s.isAffected(region) {
		return true
	}
	settings := s.options.life()
	return slices.ContainsFunc(s.plan.Homes(region.Min), func(home life.Home) bool { return s.isAffected(settings.Range(&home).Bounds()) })
}

func (s *staleness) isAffected(tiles image.Rectangle) bool {
	around := tiles.Inset(-s.reach).Intersect(s.land.Bounds)
	if s.plan.MayDiffer(around) || s.seen.Overlaps(around) || s.tried.Overlaps(around) {
		return true
	}
	return slices.ContainsFunc(s.fresh, func(r *lang.Rule) bool { return s.input.Samplers[r.Index].May(s.land, around) })
}
