// Package plan is the first pass of a bake. For the whole world, rule by rule in order of priority, it places
// all that a region cannot settle by itself: sites, towns, roadsides, borders, plots, scattered vignettes and
// big props, and the spots of at_least.
//
// A rule's jobs are done on all cores (sidebyside.go), and what they read and did is remembered (memory.go).
// So the next plan does again only the jobs that an edit can reach.
package plan

import (
	"cmp"
	"context"
	"image"
	"sync"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/fingerprint"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/internal/parallel"
)

// Plan is the ground that has been reserved, and what stands on it. It does not change once it is made.
type Plan struct {
	Sites []statics.Site
	// Outcomes is by rule.
	Outcomes []Outcome

	// Prints has each rule's fingerprint.
	Prints []fingerprint.Rule
	// Memory is for the next plan. Changes is known only if there was a last one.
	Memory  Memory
	Changes Changes

	ledger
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

// Input is what a plan is made from.
type Input struct {
	Land  *land.Land
	Rules []*lang.Rule
	// Samplers has, by rule index, a sampler for each rule that takes its tiles by density. The others are nil.
	Samplers []*sampler.Rule
	Seed     dice.Die
	Workers  int
	// Notes is set if tiles will be explained.
	Notes bool
	// Last, if set, is the memory of a plan that had the same Seed, Notes, props and world, apart from the Edited tiles.
	Last   *Memory
	Edited []image.Rectangle
	// Preview returns what the fill will scatter around a plan before a stage.
	Preview func(*Input, *Plan, lang.Stage) Preview
}

// planner does jobs. The main planner goes through the rules, and hands their jobs to its workers.
type planner struct {
	*Plan
	*survey
	registry
	in   Input
	land *land.Land
	// Outcomes is the plan's own in the main planner. A worker's has only what its task has counted.
	Outcomes []Outcome
	// task is the one under way, and job is the tile of its latest job.
	task *task
	job  image.Point

	// Only the main planner has these.
	isMain   bool
	workers  []planner
	recall   *recall
	sequence sequence

	hasher   fingerprint.Hasher
	cursor   sampler.Cursor
	composer composer
	flood    flood
	layout   layout
	// siteLayouts has one for each turn.
	siteLayouts [4]layout

	// standing and units say which pieces and units of the attempt stand.
	standing, units []bool
	// cuts is set once the attempt has blocked free ground or a side, and so might wall something in.
	cuts    bool
	culprit culprit
	// excused is set if the attempt does without a piece that was moved by hand.
	excused bool
	// lifted lists the attempt's pieces that such a pin stands for.
	lifted []int
	// groups counts the rule's groups at each origin, to keep their ids apart.
	groups map[image.Point]uint64
}

// survey is what is worked out from the world alone, once, when a rule first needs it.
type survey struct {
	// openings has the doors, windows and kept-clear spots of each region.
	openings  map[int][]image.Point
	meetings  chan []meeting
	junctions []junction
	terraces  func() map[*world.Building]uint64
}

// Make plans a world.
func Make(ctx context.Context, in Input) (*Plan, error) {
	p := newMainPlanner(in)
	for _, r := range in.Rules {
		if prepare := placers[r.Verb].prepare; prepare != nil {
			prepare(p, ctx, r)
		}
	}
	for _, r := range inTurn(in.Rules) {
		p.beforeRule(r)
		clear(p.groups)
		if err := cmp.Or(ctx.Err(), placers[r.Verb].place(p, ctx, r)); err != nil {
			return nil, err
		}
		p.endSerialStep(r)
	}
	p.afterRules()
	p.dropStepsBefore(len(p.recall.steps))
	return p.Plan, nil
}

func newMainPlanner(in Input) *planner {
	plan := &Plan{
		Outcomes: make([]Outcome, len(in.Rules)),
		Prints:   make([]fingerprint.Rule, len(in.Rules)),
		Changes:  Changes{land: in.Land, chunks: make([]uint64, in.Land.Regions())},
		ledger:   ledger{land: in.Land, regions: make([]history, in.Land.Regions()), pinned: map[pinKey]int{}},
	}
	props := fingerprint.OfProps(in.Land.Props)
	parallel.Each(len(in.Rules), func(i int) { plan.Prints[i] = fingerprint.OfRule(in.Rules[i], props) })
	shared := &survey{terraces: sync.OnceValue(func() map[*world.Building]uint64 { return findTerraces(in.Land.Buildings, in.Seed) })}
	p := newPlanner(plan, shared, in)
	p.Outcomes = plan.Outcomes
	p.isMain = true
	p.recall = newRecall(in.Last)
	for range in.Workers {
		p.workers = append(p.workers, *newPlanner(plan, shared, in))
	}
	return p
}

func newPlanner(plan *Plan, shared *survey, in Input) *planner {
	return &planner{
		Plan:     plan,
		survey:   shared,
		registry: registry{land: in.Land, base: &plan.ledger, drafts: make([]*draft, in.Land.Regions())},
		in:       in,
		land:     in.Land,
		Outcomes: make([]Outcome, len(in.Rules)),
		task:     &task{},
		cursor:   sampler.Cursor{Spot: land.Spot{Land: in.Land}},
		groups:   map[image.Point]uint64{},
	}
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
