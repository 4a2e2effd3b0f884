// Package plan is the first pass of a bake. For the whole world, rule by rule in order of priority, it places
// all that a region cannot settle by itself: sites, towns, roadsides, borders, plots, scattered vignettes and
// big props, and the spots of at_least.
package plan

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/life"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/dress/internal/sector"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
)

// Plan is the ground that has been reserved, and what stands on it. It does not change once it is made.
type Plan struct {
	Sites []statics.Site
	// Outcomes is by rule.
	Outcomes []Outcome

	registry
	statics [][]statics.Static
	homes   map[int][]life.Home
	// pinnedStatics are in the order in which they were placed.
	pinnedStatics []pinnedStatic
}

// Outcome is what the plan did for one rule.
type Outcome struct {
	Tally land.Tally
	// Qualified is set if the world has some spot for the rule, so that its at_least holds.
	Qualified bool
	// Short names what `each` found too few spots for.
	Short []string
	// Removed counts the spots that lost a piece by hand, which at_least does not make up for.
	Removed int
	// Imbalance sums that of the composed groups, in thousandths.
	Imbalance int
	// Offered has the ambient and detail props that qualify somewhere.
	Offered []*lang.Prop
}

// Statics returns what the plan placed in a tile's region.
func (p *Plan) Statics(at image.Point) []statics.Static { return p.statics[p.land.RegionIndex(at)] }

// Overlay writes the plan's claims over what Land.Fill wrote for a rectangle whose corners are multiples of 8.
func (p *Plan) Overlay(area image.Rectangle, tiles []land.Tile) { p.overlay(area, tiles) }

// Tile returns what the world and the plan say of a tile. Unlike the other methods, it is for one goroutine at a time.
func (p *Plan) Tile(at image.Point) land.Tile { return p.at(at) }

// Input is what a plan is made from.
type Input struct {
	Land  *land.Land
	Rules []*lang.Rule
	// Samplers has, by rule index, a sampler for each rule that takes its tiles by density. The others are nil.
	Samplers []*sampler.Rule
	Seed     dice.Die
	Workers  int
	Watch    *Watch
}

type planner struct {
	*Plan
	in      Input
	watch   *Watch
	cursors []sampler.Cursor
	sectors []image.Rectangle
	flood   flood
	layout  layout
	// siteLayouts has one for each turn.
	siteLayouts [4]layout

	// standing and units say which pieces and units of the attempt stand.
	standing, units []bool
	// cuts is set once the attempt has blocked free ground or a side, and so might wall something in.
	cuts    bool
	culprit culprit
	// excused is set if the attempt does without a piece that was moved by hand.
	excused bool
	// pinned has each lone pin's index among its region's statics.
	pinned map[pinKey]int
	// lifted lists the attempt's pieces that such a pin stands for.
	lifted []int
	// groups counts the rule's groups at each origin, to keep their ids apart.
	groups map[image.Point]uint64

	// borders and fields wait for the jobs of each border and plots rule.
	borders map[int]func() ([]job[borderSides], error)
	fields  map[int]func() ([]job[image.Rectangle], error)
	// openings has the doors, windows and kept-clear spots of each region.
	openings    map[int][]image.Point
	meetings    chan []meeting
	junctions   []junction
	terraces    map[*world.Building]uint64
	sharedCells map[image.Point]uint64
}

// Make plans a world.
func Make(ctx context.Context, in Input) (*Plan, error) {
	p := newPlanner(in)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for _, r := range in.Rules {
		if prepare := placers[r.Verb].prepare; prepare != nil {
			prepare(p, ctx, r)
		}
	}
	rules := slices.Clone(in.Rules)
	slices.SortStableFunc(rules, func(a, b *lang.Rule) int { return turnOfVerb(a.Verb) - turnOfVerb(b.Verb) })
	for _, r := range rules {
		p.groups = map[image.Point]uint64{}
		if err := cmp.Or(ctx.Err(), placers[r.Verb].place(p, ctx, r)); err != nil {
			return nil, err
		}
	}
	return p.Plan, nil
}

func newPlanner(in Input) *planner {
	plan := &Plan{
		Outcomes: make([]Outcome, len(in.Rules)),
		statics:  make([][]statics.Static, in.Land.Regions()),
		homes:    map[int][]life.Home{},
	}
	plan.land = in.Land
	plan.regions = make([]*[chunksPerSide * chunksPerSide]*chunk, in.Land.Regions())
	p := &planner{
		Plan:        plan,
		in:          in,
		watch:       in.Watch,
		sectors:     sector.All(in.Land.Bounds),
		sharedCells: map[image.Point]uint64{},
		pinned:      map[pinKey]int{},
		borders:     map[int]func() ([]job[borderSides], error){},
		fields:      map[int]func() ([]job[image.Rectangle], error){},
	}
	p.cursors = p.newCursors(in.Workers)
	return p
}

// placer is how the rules of one verb are placed. The verb's own file adds it to placers.
type placer struct {
	// prepare, if set, is called for each rule before any is placed. It may start work that reads only the world.
	prepare func(*planner, context.Context, *lang.Rule)
	place   func(*planner, context.Context, *lang.Rule) error
}

var placers = map[*grammar.Verb]placer{}

// turnOfVerb puts pins before all rules, and the verbs that claim no ground after them, whatever their priority.
func turnOfVerb(v *grammar.Verb) int {
	switch {
	case v == lang.Pinned:
		return -1
	case v.ClaimsNothing:
		return 1
	}
	return 0
}

func (p *planner) die(r *lang.Rule) dice.Die { return p.in.Seed.For(r.Name) }

func (p *planner) count(r *lang.Rule, reason land.Reason) { p.Outcomes[r.Index].Tally[reason]++ }

func (p *planner) placed(r *lang.Rule) int { return p.Outcomes[r.Index].Tally[land.Placed] }

// job is a spot that meets a rule's conditions. T is what else its verb needs to know of it.
type job[T any] struct {
	at      image.Point
	feature *world.Feature
	// reserve is set if the spot is only for at_least to fall back on.
	reserve bool
	detail  T
}

// run does the jobs whose chance comes up, in order of place, and then as many of the others as at_least needs.
func run[T any](ctx context.Context, p *planner, r *lang.Rule, jobs []job[T], do func(j *job[T], d dice.Die)) error {
	slices.SortStableFunc(jobs, func(a, b job[T]) int {
		return cmp.Or(p.land.RegionIndex(a.at)-p.land.RegionIndex(b.at), land.ByRows(a.at, b.at))
	})
	p.Outcomes[r.Index].Qualified = len(jobs) > 0
	die := p.die(r)
	dieOf := func(j *job[T]) dice.Die { return die.At(j.at.X, j.at.Y) }
	var skipped []*job[T]
	for i := range jobs {
		if i%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		j := &jobs[i]
		hits := !j.reserve && dieOf(j).Hits(r.Chance)
		if p.watch != nil && !j.reserve {
			p.watch.noteJob(r, nearestJob{j.at, !hits})
		}
		if hits {
			do(j, dieOf(j))
		} else if r.AtLeast > 0 {
			skipped = append(skipped, j)
		}
	}
	slices.SortStableFunc(skipped, func(a, b *job[T]) int { return cmp.Compare(dieOf(a), dieOf(b)) })
	for i := 0; i < len(skipped) && p.placed(r) < r.AtLeast; i++ {
		do(skipped[i], dieOf(skipped[i]))
	}
	return nil
}

// qualifies reports whether a rule's conditions hold on a tile of the map, for a feature.
func (p *planner) qualifies(r *lang.Rule, at image.Point, f *world.Feature) bool {
	return at.In(p.land.Bounds) && (r.Where == nil || p.land.SpotAt(at, f).Holds(r.Where))
}

// kindMatcher tests features against a rule's subject, folding each kind only once.
func kindMatcher(r *lang.Rule) func(*world.Feature) bool {
	known := map[string]bool{}
	return func(f *world.Feature) bool {
		matches, ok := known[f.Kind]
		if !ok {
			matches = r.Subject.Matches(f)
			known[f.Kind] = matches
		}
		return matches
	}
}

// alignment says which part of a layout goes on a spot.
type alignment int

const (
	onOrigin alignment = iota
	onBack
	onFront
)

// single lays out what a rule places on a spot, turned to a facing, and returns the attempt that puts it there.
func (p *planner) single(r *lang.Rule, spot *land.Spot, c land.Choice, facing lang.Facing, align alignment, d dice.Die) (*layout, *attempt) {
	l := p.layout.reset(spot)
	l.put(c, image.Point{}, byCentre, facing, frame{}, d)
	a := &attempt{rule: r, origin: spot.Point, avoid: keepOff}
	switch align {
	case onBack:
		a.origin = a.origin.Sub(land.Middle(land.Side(l.extent(), opposite(facing))))
	case onFront:
		a.origin = a.origin.Sub(land.Middle(land.Side(l.extent(), facing)))
	}
	return l, a
}

// chooseFor chooses among what can stand on a spot's ground.
func chooseFor(spot *land.Spot, pick *lang.Pick, d dice.Die) land.Choice {
	return spot.Choose(pick, d, lang.SortsOn(spot.Land.GroundOf(spot.Terrain)))
}
