package dress_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
)

// tilesUnder returns the tiles of the statics whose ids start with one of some prefixes.
func (b *baked) tilesUnder(prefixes ...string) map[image.Point]bool {
	tiles := map[image.Point]bool{}
	for _, prefix := range prefixes {
		for _, s := range b.of(prefix) {
			mark(tiles, s.Bounds())
		}
	}
	return tiles
}

func isNear(tiles map[image.Point]bool, at image.Point, within int) bool {
	disc := world.Disc{At: at, Radius: within}
	return slices.ContainsFunc(tilesOf(disc.Bounds()), func(p image.Point) bool { return tiles[p] && disc.Contains(p) })
}

// The conditions of meaningRules are stated here again, over the finished bake.
func TestWhatARuleFoundStillStands(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		p.addMeaning(r)
		b := p.bake(t)
		near := func(within int, prefixes ...string) func(image.Point) bool {
			tiles := b.tilesUnder(prefixes...)
			return func(at image.Point) bool { return isNear(tiles, at, within) }
		}
		cairns := b.tilesUnder("cairn")
		hasCompany := near(4, "oak", "well")
		holds := map[string]func(image.Point) bool{
			"toadstools": near(2, "oak"),
			"slugs":      near(3, "toadstool", "seedling"),
			"stumps":     near(7, "oak"),
			"cairns":     near(5, "seedling", "stump"),
			"candles":    near(2, "idol", "barrel", "well", "bench", "fern"),
			"chests":     near(4, "seedling"),
			"lichens":    func(at image.Point) bool { return cairns[at.Sub(steps[0])] || cairns[at.Sub(steps[1])] },
			"loners":     func(at image.Point) bool { return !hasCompany(at) },
		}
		byOak := near(3, "oak")
		for _, s := range b.list {
			test := holds[b.rule(s)]
			if b.id(s) == "idol" {
				test = byOak
			}
			if test != nil && !test(s.Bounds().Min) {
				t.Fatalf("%s by %s at %v does not meet its condition", b.id(s), b.rule(s), s.Bounds().Min)
			}
		}
		if len(b.of("chest")) > 3 || len(b.Violations) > 0 {
			t.Errorf("%d chests, and %v", len(b.of("chest")), b.Violations)
		}
	})
}

// A quadrant is 256 tiles wide, so this world has seams in both directions if any halo is too narrow.
func TestRulesThatWaitLeaveNoSeams(t *testing.T) {
	p := newProject(300, 300, "areas: [{name: a, at: [128, 128], radius: 40}]", testDefinitions)
	p.rules["meaning.yaml"] = strings.Replace(meaningDefinitions, "0.03", "0.02", 1)
	for i, rule := range meaningRules {
		p.rules[fmt.Sprint(i, ".yaml")] = "rules:\n  " + strings.ReplaceAll(rule, "#", "0.2")
	}
	whole := p.bake(t)
	for _, id := range []string{"toadstool", "slug", "stump", "cairn", "lichen", "idol", "candle", "chest"} {
		if whole.count(id) == 0 {
			t.Errorf("there is no %s", id)
		}
	}
	for _, area := range []image.Rectangle{image.Rect(64, 64, 128, 128), image.Rect(128, 192, 192, 256), image.Rect(192, 64, 256, 192)} {
		p.options.Area = area
		gone, come := differences(whole, p.bake(t))
		gone = slices.DeleteFunc(gone, func(n named) bool { return !n.Bounds().Min.In(area) })
		if len(gone)+len(come) > 0 {
			t.Errorf("in %v the part lacks %v and adds %v", area, gone, come)
		}
	}
}

// Each region is baked alone, so it must find props that are farther away than the usual halo.
func TestEveryTileNearAPropQualifies(t *testing.T) {
	const within = 45
	for _, sought := range []string{"stump", "fern"} {
		p := newProject(512, 40, "", fmt.Sprintf(`rules:
  sought: {scatter: %s, density: 0.0005}
  under: {scatter: moss, where: {near: {prop: %[1]s, within: %d}}, density: 1}`, sought, within))
		props := p.bake(t).of(sought)
		for x := 0; x < 512; x += statics.RegionSize {
			p.options.Area = image.Rect(x, 0, x+statics.RegionSize, 40)
			moss := p.bake(t).tilesUnder("moss")
			for _, at := range tilesOf(p.options.Area) {
				isBy := func(s statics.Static) bool { return world.Disc{At: s.Bounds().Min, Radius: within}.Contains(at) }
				isOn := func(s statics.Static) bool { return at.In(s.Bounds()) }
				if want := slices.ContainsFunc(props, isBy) && !slices.ContainsFunc(props, isOn); moss[at] != want {
					t.Fatalf("near a %s, moss at %v: %v", sought, at, moss[at])
				}
			}
		}
	}
}

func TestARuleThatWaitsMovesNothingThatItLooksFor(t *testing.T) {
	p := newProject(120, 120, "", `rules: {trees: {scatter: oak, density: 0.1}, ferns: {scatter: fern, density: 0.1}}`)
	before := p.bake(t)
	for rule, kept := range map[string]string{
		`{scatter: stump, where: {near: {prop: oak}}, density: 0.2, priority: 9}`:               "oak",
		`{scatter: giant, where: {near: {prop: oak, within: 3}}, density: 0.1, glade: 6}`:       "oak",
		`{scatter: boulder, where: {near: {prop: fern, within: 2}}, density: 0.2, priority: 9}`: "fern",
	} {
		gone, come := differences(before, p.withRules("rules: {late: "+rule+"}").bake(t))
		if len(come) == 0 || slices.ContainsFunc(gone, func(n named) bool { return strings.HasPrefix(n.prop, kept) }) {
			t.Errorf("%s brought %d and took %v", rule, len(come), gone)
		}
	}
}

func TestCoverNearATreeKeepsItsPriority(t *testing.T) {
	b := newProject(40, 40, "", `rules:
  carpet: {scatter: moss, density: 1}
  trees: {scatter: oak, density: 0.02}
  under: {scatter: toadstool, where: {near: {prop: oak}}, density: 1, priority: 1}`).bake(t)
	oaks := b.tilesUnder("oak")
	if slices.ContainsFunc(b.of("moss"), func(s statics.Static) bool { return isNear(oaks, s.Bounds().Min, 1) }) || len(oaks) == 0 {
		t.Error("moss has taken a tile beside an oak")
	}
}

func TestNothingIsNearARemovedProp(t *testing.T) {
	p := newProject(40, 40, "", `rules:
  trees: {scatter: oak, density: 0.01, spacing: 9}
  under: {scatter: toadstool, where: {near: {prop: oak}}, density: 1}`)
	felled := p.bake(t).of("oak")[0].Bounds().Min
	p.overrides = fmt.Sprintf("remove: [{at: [%d, %d]}]", felled.X, felled.Y)
	if isNear(p.bake(t).tilesUnder("toadstool"), felled, 1) {
		t.Error("toadstools are left around the removed oak")
	}
}

func TestCreaturesStopAtScatteredProps(t *testing.T) {
	b := newProject(300, 40, "", `rules:
  ferns: {scatter: fern, density: 0.01}
  cats: {ambient: cat, density: 0.01, range: 8, routine: [{do: roam}, {do: sniff, at: {prop: fern}}]}`).bake(t)
	ferns := b.tilesUnder("fern")
	sniffs := 0
	for _, c := range b.creatures(t) {
		for _, stop := range c.Steps {
			if stop.Activity != "sniff" {
				continue
			}
			sniffs++
			if at := image.Pt(stop.X, stop.Y).Div(statics.Unit); !isNear(ferns, at, 1) {
				t.Fatalf("a cat sniffs at %v, far from any fern", at)
			}
		}
	}
	if sniffs < 50 {
		t.Errorf("only %d cats stop at a fern", sniffs)
	}
}

func TestADensityFollowsADistance(t *testing.T) {
	const high = 4000
	p := newProject(16, high, "", `rules: {reeds: {scatter: reed, density: {distance: {terrain: lake}, between: [2, 10], from: 0.8, to: 0}}}`)
	var columns [16]float64
	for _, s := range p.paint(image.Rect(0, 0, 1, high), lake).bake(t).list {
		columns[s.X]++
	}
	for x := 1; x < len(columns); x++ {
		want := high * 0.8 * float64(10-min(max(x, 2), 10)) / 8
		if math.Abs(columns[x]-want) > 4*math.Sqrt(want) {
			t.Errorf("%.0f stand %d tiles from the lake, want about %.0f", columns[x], x, want)
		}
	}
}

func TestAtMostLimitsEveryVerb(t *testing.T) {
	limited := 0
	for seed := range uint64(4) {
		p := randomProject(seed)
		free := p.bake(t)
		for name, text := range p.rules {
			if name != "rules.yaml" && !strings.Contains(text, "detail:") {
				p.rules[name] = strings.TrimSuffix(text, "}") + ", at_most: 2}"
			}
		}
		b := p.bake(t)
		for i, r := range b.Rules {
			if r.Spots > 2 || len(b.Violations) > 0 {
				t.Errorf("world %d: %s has %d spots, with %v", seed, r.Name, r.Spots, b.Violations)
			}
			if free.Rules[i].Spots > 2 && r.Spots == 2 {
				limited++
			}
		}
	}
	if limited < 20 {
		t.Errorf("only %d rules met their limit", limited)
	}
}

func TestAtLeastWithAtMostIsExact(t *testing.T) {
	for _, density := range []string{"0", "0.0002", "1"} {
		b := newProject(600, 60, "", `rules:
  chests: {scatter: chest, density: `+density+`, spacing: 12, at_least: 3, at_most: 3}
  pairs: {scatter: [idol, lamp], density: `+density+`, at_least: 2, at_most: 2, each: true}`).bake(t)
		if b.count("chest") != 3 || b.count("idol") != 2 || b.count("lamp") != 2 || len(b.Violations) > 0 {
			t.Errorf("density %s: %d chests, %d idols, %d lamps, %v", density, b.count("chest"), b.count("idol"), b.count("lamp"), b.Violations)
		}
	}
}

func TestWaitingForPropsChangesNoRulesViewOfSites(t *testing.T) {
	p := newProject(40, 20, "markers: [{kind: a, at: [10, 10]}, {kind: b, at: [14, 10]}]", `rules:
  trees: {scatter: oak, density: 0.1}
  first: {at: a, place: idol, where: {near: {prop: oak, within: 6}}, priority: 3}
  second: {at: b, place: well, where: {near: {site: first, within: 9}}, priority: 2}
  early: {at: a, place: chest, where: {near: {prop: well, site: second, within: 9}}, priority: 4}
  stones: {scatter: cairn, where: {near: {site: second, within: 4}}, density: 0.2}`)
	checkRules(t, p)
	b := p.bake(t)
	if b.count("idol") != 1 || b.count("well") != 1 || b.count("cairn") == 0 || b.count("chest") != 0 {
		t.Errorf("%d idols, %d wells, %d cairns and %d chests", b.count("idol"), b.count("well"), b.count("cairn"), b.count("chest"))
	}
}

func TestDetailAndGroupsCanLookForScatteredProps(t *testing.T) {
	b := newProject(300, 32, oneHouse, `rules:
  ferns: {scatter: fern, density: 0.02}
  stumps: {scatter: stump, density: 0.03}
  yards: {compose: [courtyard, lane, facade], where: {near: {prop: stump, within: 20}}, anchor: well, pieces: barrel}
  turf: {detail: grass, where: {near: {prop: fern, within: 3}}, density: 1}`).bake(t)
	if b.count("well") == 0 || len(b.Violations) > 0 {
		t.Errorf("%d wells, and %v", b.count("well"), b.Violations)
	}
	ferns := b.tilesUnder("fern")
	for region := range 5 {
		ground, err := b.Ground(region, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, at := range tilesOf(image.Rect(0, 0, statics.RegionSize, 32).Add(image.Pt(region*statics.RegionSize, 0)).Intersect(b.world.Bounds)) {
			if grows := ground[at.Y*statics.RegionSize+at.X%statics.RegionSize].Ecotypes != 0; grows != isNear(ferns, at, 3) {
				t.Fatalf("turf at %v: %v", at, grows)
			}
		}
	}
}
