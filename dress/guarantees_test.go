package dress_test

import (
	"flag"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/dress/statics"
)

var worlds = flag.Uint64("worlds", 14, "how many random worlds each property is tried on")

// forRandomProjects names each run by its seed, so that -run can repeat one.
func forRandomProjects(t *testing.T, check func(t *testing.T, p *project, r *rand.Rand)) {
	t.Parallel()
	for seed := range *worlds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { check(t, randomProject(seed), rand.New(rand.NewPCG(seed, 2))) })
	}
}

func randomArea(r *rand.Rand, in image.Rectangle, longest int) image.Rectangle {
	corner := image.Pt(r.IntN(in.Dx()), r.IntN(in.Dy()))
	return image.Rectangle{corner, corner.Add(image.Pt(1+r.IntN(longest), 1+r.IntN(longest)))}.Intersect(in)
}

func TestNothingOverlapsBlocksTheWayOrIsWalledIn(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, _ *rand.Rand) {
		b := p.bake(t)
		o := newOracle(t, b)
		o.checkTiles(t)
		o.checkConnected(t)
		if len(b.Violations) > 0 {
			t.Errorf("the audit found %v", b.Violations)
		}
	})
}

func TestAVignetteIsWholeOrAbsent(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, _ *rand.Rand) {
		b := p.withRules(`rules: {small: {scatter: $camp, density: 0.05, priority: 1}}`).bake(t)
		groups := map[uint64][]string{}
		for _, s := range b.list {
			if b.rule(s) == "small" && b.id(s) != "fern" {
				groups[s.Group] = append(groups[s.Group], b.id(s)[:4])
			}
		}
		for _, ids := range groups {
			slices.Sort(ids)
			if strings.Join(ids, " ") != "barr benc well" {
				t.Fatalf("a camp has %v", ids)
			}
		}
		if len(groups) != b.outcome("small").Spots {
			t.Errorf("%d camps stand, and %d are reported", len(groups), b.outcome("small").Spots)
		}
	})
}

func TestHigherPriorityWins(t *testing.T) {
	for first, second := range map[string]string{"a": "b", "b": "a"} {
		b := newProject(9, 9, "markers: [{kind: m, at: [4, 4]}]",
			fmt.Sprintf(`rules: {%s: {at: m, place: giant, reach: 0, priority: 1}, %s: {at: m, place: well, reach: 0}}`, first, second)).bake(t)
		if len(b.list) != 1 || b.rule(b.list[0]) != first || b.outcome(second).Rejected["occupied"] != 1 {
			t.Errorf("%s should win: %v", first, b.Rules)
		}
	}
}

func TestAtLeastIsMetAndBudgetsAreKept(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		p = p.withRules(`rules: {rare: {scatter: clover, density: 0, at_least: 3, priority: 9}}`)
		full := p.bake(t)
		p.options.Budget = 50 + r.IntN(1500)
		b := p.bake(t)
		if len(b.of("clover")) != 3 || len(b.Violations) > 0 {
			t.Fatalf("%d clovers, and %v", len(b.of("clover")), b.Violations)
		}
		costs := map[image.Point]int{}
		spare := map[image.Point]bool{}
		for _, s := range b.list {
			region := s.Bounds().Min.Div(statics.RegionSize)
			costs[region] += s.Cost()
			spare[region] = spare[region] || s.Flags&(statics.Blocks|statics.Spared) == 0
		}
		for region, cost := range costs {
			if spare[region] && cost > p.options.Budget*statics.FullCost {
				t.Errorf("region %v costs %d quarters, with a budget of %d", region, cost, p.options.Budget)
			}
		}
		gone, come := differences(full, b)
		if len(come) > 0 || slices.ContainsFunc(gone, func(n named) bool { return n.Flags&statics.Blocks != 0 || n.Group != 0 }) {
			t.Errorf("a budget only thins lone cover, but brought %v and took %v", come, gone)
		}
	})
}

func TestABudgetThinsTheLowestPriorityFirst(t *testing.T) {
	p := newProject(64, 64, "", `rules: {ferns: {scatter: fern, density: 0.1, priority: 1}, daisies: {scatter: daisy, density: 0.5}}`)
	ferns := len(p.bake(t).of("fern"))
	p.options.Budget = ferns + 10
	if b := p.bake(t); len(b.of("fern")) != ferns || len(b.of("daisy")) != 10 {
		t.Errorf("%d of %d ferns and %d daisies are left", len(b.of("fern")), ferns, len(b.of("daisy")))
	}
}

func TestAtLeastIsWaivedOnlyWithoutGround(t *testing.T) {
	p := newProject(8, 8, "", `rules: {rare: {scatter: lily, density: 0, at_least: 3}}`)
	if b := p.bake(t); len(b.Violations) > 0 {
		t.Errorf("with no water: %v", b.Violations)
	}
	if b := p.paint(image.Rect(0, 0, 2, 1), lake).bake(t); len(b.Violations) != 1 || b.Violations[0].Guarantee != 7 {
		t.Errorf("with room for two: %v", b.Violations)
	}
}

func TestTheDigestIgnoresWorkersAndFiles(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		p.options.Workers = 1
		want := p.bake(t)
		got := p.edited(func(shuffled *project) {
			shuffled.options.Workers = 3
			shuffled.rules = map[string]string{}
			for _, name := range slices.Sorted(maps.Keys(p.rules)) {
				shuffled.rules[fmt.Sprint(r.Uint64(), ".yaml")] = p.rules[name]
			}
		}).bake(t)
		if got.Digest != want.Digest || got.LifeDigest != want.LifeDigest {
			t.Error("the digests differ")
		}
		p.options.Seed++
		if len(want.list) > 100 && p.bake(t).Digest == want.Digest {
			t.Error("another seed gives the same digest")
		}
	})
}

// The value is what amd64 gives. TestConsumerOtherProcessors runs this test on the others.
func TestTheDigestIsTheSameOnEveryProcessor(t *testing.T) {
	var got []string
	for seed := range uint64(6) {
		b := randomProject(seed).bake(t)
		got = append(got, b.Digest[:8]+"/"+b.LifeDigest[:8])
	}
	const want = "860c2a6f/c1c2959f 1bc68f66/1ca31ac6 c6b509fb/63e3813a da8c0248/a827916e 4db9c02f/1137047e d23c7a23/fca3c7fe"
	if strings.Join(got, " ") != want {
		t.Errorf("the digests are %s; if placement was meant to change, raise placerVersion in cmd/internal/bake too", strings.Join(got, " "))
	}
}

func TestAPartEqualsThatPartOfTheWhole(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		whole := p.bake(t)
		p.options.Area = randomArea(r, p.terrain.Rect, 150)
		part := p.bake(t)
		gone, come := differences(whole, part)
		gone = slices.DeleteFunc(gone, func(n named) bool { return !n.Bounds().Min.In(p.options.Area) })
		if len(gone)+len(come)+len(part.Violations) > 0 {
			t.Errorf("in %v the part lacks %v, adds %v, and has %v", p.options.Area, gone, come, part.Violations)
		}
		want := slices.DeleteFunc(whole.creatures(t), func(c statics.Creature) bool { return !image.Pt(c.HomeX, c.HomeY).In(p.options.Area) })
		if got := part.creatures(t); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("the part has other creatures: %d against %d", len(got), len(want))
		}
	})
}

func TestARuleThatPlacesNothingChangesNothing(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, _ *rand.Rand) {
		idle := p.withRules(`rules:
  aaa: {scatter: giant, density: 0, priority: 99}
  mmm: {scatter: clover, density: 1, where: {terrain: lake}}
  zzz: {at: place, place: $pen, chance: 0, glade: 9}`)
		if idle.bake(t).Digest != p.bake(t).Digest {
			t.Error("the digest changed")
		}
	})
}

func TestAPropAddedToASetChangesOnlyItsOwnTiles(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, _ *rand.Rand) {
		p = p.withoutWaits().withRules(`rules: {carpet: {scatter: $floor, density: 0.4}}`)
		added := p.edited(func(p *project) {
			p.rules["rules.yaml"] = strings.Replace(testDefinitions, "fern: 3,", "clover: 2, fern: 3,", 1)
		})
		gone, come := differences(p.bake(t), added.bake(t))
		clover := map[image.Point]bool{}
		for _, n := range come {
			clover[n.Bounds().Min] = true
			if n.prop != "clover" {
				t.Fatalf("%v is new", n)
			}
		}
		for _, n := range gone {
			if !clover[n.Bounds().Min] {
				t.Fatalf("%v is gone, and no clover is in its place", n)
			}
		}
	})
}

// A displaced blocker can free the ground or the 2x2 cell of another, a few times over.
func TestANewRuleChangesOnlyItsSurroundings(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, _ *rand.Rand) {
		p = p.local()
		after := p.withRules(`rules: {newcomer: {scatter: [pillar, clover], density: 0.0005, priority: 3}}`).bake(t)
		gone, come := differences(p.bake(t), after)
		for _, n := range append(gone, come...) {
			if !slices.ContainsFunc(after.list, func(s statics.Static) bool {
				return after.rule(s) == "newcomer" && s.Bounds().Inset(-16).Overlaps(n.Bounds())
			}) {
				t.Fatalf("%v changed, far from the new rule's props", n)
			}
		}
	})
}

func TestRepaintingChangesOnlyItsSurroundings(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		p = p.local()
		patch := randomArea(r, p.terrain.Rect, 6)
		gone, come := differences(p.bake(t), p.edited(func(p *project) { p.paint(patch, uint8(r.IntN(crag+1))) }).bake(t))
		for _, n := range append(gone, come...) {
			if !n.Bounds().Overlaps(patch.Inset(-statics.RegionSize)) {
				t.Fatalf("%v changed when %v was repainted", n, patch)
			}
		}
	})
}
