package plan

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/sector"
	"github.com/propmaster/propmaster/dress/statics"
)

// Preview is what the fill will scatter before some stage. It is safe for use by several goroutines.
//
// A late rule looks for scattered props, so it is planned on top of the preview and takes only the ground that is left.
// The fill adds its claims only when it comes to that stage. So the props that it found still stand.
type Preview interface {
	land.PropFinder
	// Chunk returns the chunk at a corner.
	Chunk(corner image.Point) Chunk
}

// ChunkSide is the side of a Chunk.
const ChunkSide = chunkSide

// Chunk is the tiles of an aligned square, row by row.
type Chunk = [chunkTiles]land.Tile

// sequence is how far the planner is with the rules that wait for others.
type sequence struct {
	done map[*lang.Rule]bool
	// unshown has the sets whose planned props the land does not know yet.
	unshown []*lang.PropSet
	ended   bool
}

// inTurn returns the rules in the order in which they are planned.
func inTurn(rules []*lang.Rule) []*lang.Rule {
	rules = slices.Clone(rules)
	slices.SortStableFunc(rules, func(a, b *lang.Rule) int { return turnOfVerb(a.Verb) - turnOfVerb(b.Verb) })
	rules = lang.InTurn(rules, lang.Planned)
	slices.SortStableFunc(rules, func(a, b *lang.Rule) int {
		return cmp.Or(turnOfVerb(a.Verb)-turnOfVerb(b.Verb), plannedStage(a).Compare(plannedStage(b)))
	})
	return rules
}

func plannedStage(r *lang.Rule) lang.Stage {
	if r.Late() {
		return r.Stage
	}
	return lang.Stage{}
}

// beforeRule gives a rule what it waits for.
func (p *planner) beforeRule(r *lang.Rule) {
	if p.sequence.done == nil {
		p.sequence.done = map[*lang.Rule]bool{}
		p.sequence.unshown = slices.Clone(p.land.PropSets)
	}
	switch {
	case r.Verb.ClaimsNothing:
		p.afterRules()
	case r.Late() && r.Stage != p.stage:
		p.showPlanned()
		p.beginStage(r.Stage)
	case r.Waits != nil:
		p.showPlanned()
	}
	p.sequence.done[r] = true
}

// afterRules is called when all the rules that take ground are placed.
func (p *planner) afterRules() {
	if p.sequence.ended {
		return
	}
	p.sequence.ended = true
	p.showPlanned()
	p.preview = nil
	p.stage = lang.Stage{}
	if slices.ContainsFunc(p.land.PropSets, func(set *lang.PropSet) bool { return set.Scattered }) {
		p.land.Scattered = p.in.Preview(&p.in, p.Plan, lang.Stage{Wave: math.MaxInt})
	}
}

func (p *planner) beginStage(stage lang.Stage) {
	p.stage = stage
	p.preview = p.in.Preview(&p.in, p.Plan, stage)
	p.land.Scattered = p.preview
}

// showPlanned tells the land where the planned props stand, for each set whose rules are all done.
func (p *planner) showPlanned() {
	isPlanned := func(s lang.Source) bool { return s.Sorts&lang.Planned != 0 }
	isToCome := func(s lang.Source) bool { return isPlanned(s) && !p.sequence.done[s.Rule] }
	p.sequence.unshown = slices.DeleteFunc(p.sequence.unshown, func(set *lang.PropSet) bool {
		if slices.ContainsFunc(set.Sources, isToCome) {
			return false
		}
		if slices.ContainsFunc(set.Sources, isPlanned) {
			p.show(set)
		}
		return true
	})
}

func (p *planner) show(set *lang.PropSet) {
	isSource := make([]bool, len(p.in.Rules))
	for _, source := range set.Sources {
		isSource[source.Rule.Index] = true
	}
	belongs := func(s *statics.Static, r *lang.Rule) bool {
		return isSource[r.Index] && (set.Has(int(s.Prop)) || s.Group != 0 && set.HasPiece(r.Index, int(s.Prop)))
	}
	for s := range p.staticsOf(belongs) {
		p.land.AddProp(set, s.Bounds())
	}
}

// readWindow writes all that the ledger knows of a rectangle whose corners are on chunks. The terrain is only a buffer.
func (l *ledger) readWindow(area image.Rectangle, tiles []land.Tile, terrain []uint8) {
	l.land.Fill(area, tiles, terrain)
	if l.preview != nil {
		for _, part := range sector.Cut(area.Intersect(l.land.Bounds), chunkSide) {
			chunk := l.preview.Chunk(part.Min)
			first := part.Min.Sub(area.Min)
			for y := range chunkSide {
				copy(tiles[(first.Y+y)*area.Dx()+first.X:], chunk[y*chunkSide:][:chunkSide])
			}
		}
	}
	l.OverlayStage(l.stage, area, tiles)
}
