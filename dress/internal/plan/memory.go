package plan

import (
	"image"
	"math/bits"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/fingerprint"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
)

// Memory is how a plan was made, step by step. The next plan of the same world keeps the tasks that no edit has reached.
//
// The next plan compares each of its steps with the same step here, and adds the chunks in which they differ to a set.
// So a chunk that is not in that set is, at every step, just as it was at that step of the last plan.
type Memory struct{ Steps []*step }

// step is some tasks of one rule, which all start from the same ledger.
type step struct {
	Key   stepKey
	Print fingerprint.Rule
	// Listed is set if the jobs came in a list, and not from a search.
	Listed bool
	Tasks  []*task

	rule *lang.Rule
}

// stepKey finds a step in the next plan. It has the priority and the stage, so that a rule which moves counts as a new one.
type stepKey struct {
	Rule     string
	Priority int
	Stage    lang.Stage
	Kind     stepKind
	// Number counts the rule's earlier steps of that kind.
	Number int
}

type stepKind int

const (
	// serial is what the main planner did by itself. It is done again in every plan.
	serial stepKind = iota
	sideBySide
)

// Changes says where a plan may differ from the last one.
type Changes struct {
	// chunks has a set for each region.
	chunks []uint64
	land   *land.Land
	// Sites has the tile of each site that came or went.
	Sites []image.Rectangle
}

// MayDiffer reports whether the plan may differ from the last one on some of the tiles.
func (p *Plan) MayDiffer(tiles image.Rectangle) bool {
	for region, chunks := range chunksOf(p.land, tiles) {
		if p.Changes.chunks[region]&chunks != 0 {
			return true
		}
	}
	return false
}

// recall is the last plan's memory, and how far this plan has come in it.
type recall struct {
	steps  []*step
	places map[stepKey]int
	next   int
	// numbers counts this plan's steps, by a key without a number.
	numbers map[stepKey]int
}

func newRecall(last *Memory) *recall {
	r := &recall{places: map[stepKey]int{}, numbers: map[stepKey]int{}}
	if last != nil {
		r.steps = last.Steps
	}
	for i, s := range r.steps {
		r.places[s.Key] = i
	}
	return r
}

// beginStep adds a step to the plan's memory. It also returns the same step of the last plan, or nil.
func (p *planner) beginStep(r *lang.Rule, kind stepKind) (now, last *step) {
	key := stepKey{Rule: r.Name, Priority: r.Priority, Stage: plannedStage(r), Kind: kind}
	now = &step{Key: key, Print: p.Prints[r.Index], rule: r}
	now.Key.Number = p.recall.numbers[key]
	p.recall.numbers[key]++
	p.Memory.Steps = append(p.Memory.Steps, now)
	place, found := p.recall.places[now.Key]
	if !found || place < p.recall.next {
		return now, nil
	}
	p.dropStepsBefore(place)
	p.recall.next++
	return now, p.recall.steps[place]
}

// dropStepsBefore counts all that some steps of the last plan did as changed, since this plan does not have them there.
func (p *planner) dropStepsBefore(place int) {
	for ; p.recall.next < place; p.recall.next++ {
		p.Changes.compare(p.recall.steps[p.recall.next], &step{})
	}
}

func (p *planner) endStep(now, last *step, tasks []*task) {
	now.Tasks = tasks
	p.enter(now.rule, tasks)
	if last == nil {
		last = &step{}
	}
	if p.in.Last != nil {
		p.Changes.compare(last, now)
	}
}

// endSerialStep enters what the main planner has done into the ledger, where the workers can see it.
func (p *planner) endSerialStep(r *lang.Rule) {
	now, last := p.beginStep(r, serial)
	t := p.closeTask(r)
	t.Reads = nil // it is never kept
	p.endStep(now, last, []*task{t})
}

// staleRegions returns the regions from which a rule can see an edit of the world, or a site that came or went.
func (p *planner) staleRegions(r *lang.Rule) *land.RegionSet {
	stale := p.land.NewRegionSet()
	rule := p.Prints[r.Index]
	stale.AddAround(p.in.Edited, rule.Sight)
	if rule.AsksSites {
		stale.AddAround(p.Changes.Sites, rule.Sight)
	}
	return stale
}

// isUntouched reports whether all that a task read is as it was.
func (p *planner) isUntouched(t *task, stale *land.RegionSet) bool {
	for _, read := range t.Reads {
		if read.Chunks&p.Changes.chunks[read.Region] != 0 || stale.Has(int(read.Region)) {
			return false
		}
	}
	return !slices.ContainsFunc(t.Sources, func(s source) bool { return stale.Has(s.Region) })
}

// compare adds the differences between two versions of a step.
func (c *Changes) compare(last, now *step) {
	gone, come := unshared(last.Tasks, now.Tasks)
	before := map[int32]*effect{}
	for _, t := range gone {
		for i := range t.Effects {
			before[t.Effects[i].Region] = &t.Effects[i]
		}
	}
	for _, t := range come {
		for i := range t.Effects {
			e := &t.Effects[i]
			c.add(before[e.Region], e, last.Print, now.Print)
			delete(before, e.Region)
		}
	}
	for _, e := range before {
		c.addAll(e)
	}
	siteOf := func(made madeSite) statics.Site { return made.Site }
	lost, won := unshared(mapped(sitesOf(gone), siteOf), mapped(sitesOf(come), siteOf))
	for _, site := range slices.Concat(lost, won) {
		c.Sites = append(c.Sites, land.TileAt(image.Pt(site.X, site.Y)))
	}
}

// unshared returns what only the first list has, and what only the second has.
func unshared[T comparable](a, b []T) (onlyA, onlyB []T) {
	sides := make(map[T]int, len(a))
	for _, item := range a {
		sides[item] |= 1
	}
	for _, item := range b {
		sides[item] |= 2
	}
	isShared := func(item T) bool { return sides[item] == 3 }
	return slices.DeleteFunc(slices.Clone(a), isShared), slices.DeleteFunc(slices.Clone(b), isShared)
}

func mapped[A, B any](list []A, convert func(A) B) []B {
	converted := make([]B, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// add compares two effects on one region. The first may be nil.
func (c *Changes) add(was, is *effect, wasOf, isOf fingerprint.Rule) {
	if was == nil || !isComparable(was, is, wasOf, isOf) {
		c.addAll(was)
		c.addAll(is)
		return
	}
	for rest := was.Chunks | is.Chunks; rest != 0; rest &= rest - 1 {
		if place := uint32(bits.TrailingZeros64(rest)); !slices.Equal(was.patchesOf(place), is.patchesOf(place)) {
			c.chunks[is.Region] |= 1 << place
		}
	}
	if !slices.Equal(was.Statics.Items, is.Statics.Items) || !slices.Equal(was.Statics.Kinds, is.Statics.Kinds) {
		for _, s := range differing(c.staticsOf(was), c.staticsOf(is)) {
			c.addTiles(s.Bounds())
		}
	}
	for _, s := range differing(was.Shares, is.Shares) {
		c.addTiles(land.TileAt(s.Cell))
	}
}

// isComparable reports whether two effects can differ only where their patches, statics or shares do.
// Other rules read a static's row of the order, and the creatures of a home depend on all of its rule.
func isComparable(was, is *effect, wasOf, isOf fingerprint.Rule) bool {
	if len(was.Homes)+len(is.Homes) > 0 && (wasOf != isOf || fingerprint.Of(was.Homes) != fingerprint.Of(is.Homes)) {
		return false
	}
	return wasOf.Props == isOf.Props && slices.Equal(was.Regroups, is.Regroups)
}

func (c *Changes) addAll(e *effect) {
	if e == nil {
		return
	}
	c.chunks[e.Region] |= e.Chunks
	for _, s := range c.staticsOf(e) {
		if s.W > 1 || s.H > 1 { // its corner is in one of those chunks
			c.addTiles(s.Bounds())
		}
	}
}

func (c *Changes) staticsOf(e *effect) []statics.Static {
	return e.Statics.appendTo(nil, c.land.RegionBounds(int(e.Region)).Min, 0)
}

func (c *Changes) addTiles(tiles image.Rectangle) {
	for region, chunks := range chunksOf(c.land, tiles) {
		c.chunks[region] |= chunks
	}
}

// differing returns what only one of two lists has. If what they share is not in the same order, it returns everything.
func differing[T comparable](a, b []T) []T {
	if slices.Equal(a, b) {
		return nil
	}
	onlyA, onlyB := unshared(a, b)
	if !slices.Equal(without(a, onlyA), without(b, onlyB)) {
		return slices.Concat(a, b)
	}
	return append(onlyA, onlyB...)
}

// without returns a list without some of its items, which are given in its own order.
func without[T comparable](list, items []T) (rest []T) {
	for _, item := range list {
		if len(items) > 0 && item == items[0] {
			items = items[1:]
		} else {
			rest = append(rest, item)
		}
	}
	return rest
}
