package dress_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/propmaster/propmaster/dress/detail"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/requests"
)

const oneHouse = "buildings: [{role: house, at: [14, 14], size: [5, 4], door: [16, 18], windows: [[19, 15]]}]\n"

const yardRule = `rules: {yards: {compose: courtyard, anchor: [well, oak], pieces: [barrel, bench, daisy], count: 3..6}}`

func TestAGroupNeedsABuildingBesideIt(t *testing.T) {
	if b := newProject(32, 32, "", yardRule).bake(t); len(b.list) > 0 {
		t.Errorf("open ground has %d statics", len(b.list))
	}
	b := newProject(32, 32, oneHouse, yardRule).bake(t)
	if anchors := len(b.of("well")) + len(b.of("oak")); anchors != 1 || len(b.list) < 4 || b.outcome("yards").Spots != 1 {
		t.Errorf("with a house: %d anchors among %d statics", anchors, len(b.list))
	}
}

func TestALaneIsBetweenTwoWalls(t *testing.T) {
	const lanes = `rules: {lanes: {compose: lane, anchor: barrel, pieces: daisy}}`
	if b := newProject(32, 32, oneHouse, lanes).bake(t); b.outcome("lanes").Rejected["no_space"] != 1 {
		t.Errorf("a lone house: %v", b.Rules)
	}
	b := newProject(32, 32, "buildings: [{role: house, at: [6, 10], size: [5, 9]}, {role: house, at: [14, 10], size: [5, 9]}]", lanes).bake(t)
	if barrels := b.of("barrel"); len(barrels) != 1 || !barrels[0].Bounds().In(image.Rect(11, 10, 14, 19)) {
		t.Errorf("two houses: %v", barrels)
	}
}

func TestAPropThatStandsBecomesTheAnchorAndGetsNoRival(t *testing.T) {
	p := newProject(32, 32, oneHouse+"markers: [{kind: tree, at: [22, 16]}]", yardRule).
		withRules(`rules: {old_tree: {at: tree, place: oak}, woods: {scatter: pillar, density: 1}}`)
	b := p.bake(t)
	if len(b.of("oak")) != 1 || len(b.of("well")) > 0 || b.outcome("yards").Placed < 3 {
		t.Fatalf("%d oaks, %d wells and %d pieces", len(b.of("oak")), len(b.of("well")), b.outcome("yards").Placed)
	}
	for _, s := range b.list {
		if near := s.Bounds().In(image.Rect(20, 14, 25, 19)); b.rule(s) == "woods" && near || b.rule(s) == "yards" && !s.Bounds().In(image.Rect(19, 13, 26, 20)) {
			t.Errorf("%s by %s is at %v", b.id(s), b.rule(s), s.Bounds().Min)
		}
	}
}

func TestAHeavySpaceIsLeftEmpty(t *testing.T) {
	p := newProject(32, 32, oneHouse+"markers: [{kind: rock, at: [22, 15]}]", yardRule).paint(image.Rect(0, 0, 32, 32), lake).paint(image.Rect(19, 10, 28, 22), meadow)
	if b := p.withRules(`rules: {rock: {at: rock, place: giant}}`).bake(t); b.outcome("yards").Rejected["left_empty"] != 1 {
		t.Errorf("%v", b.outcome("yards"))
	}
}

// village has a house in every 20x20 tiles.
func village(rules string) *project {
	var houses []string
	for _, at := range tilesOf(image.Rect(0, 0, 8, 8)) {
		houses = append(houses, fmt.Sprintf("{role: house, at: [%d, %d], size: [5, 4], door: [%d, %d]}", 20*at.X+7, 20*at.Y+7, 20*at.X+9, 20*at.Y+11))
	}
	return newProject(160, 160, "buildings: ["+strings.Join(houses, ", ")+"]", rules)
}

// imbalance measures a group from its statics, as docs/reference/life.md defines it.
func imbalance(b *baked, group []statics.Static) float64 {
	centre := func(s statics.Static) complex128 {
		return complex(float64(s.X)+float64(s.W)/2+float64(s.OffsetX)/16, float64(s.Y)+float64(s.H)/2+float64(s.OffsetY)/16)
	}
	anchor := centre(group[slices.IndexFunc(group, func(s statics.Static) bool { return b.id(s) == "well" || b.id(s)[:3] == "oak" })])
	var moment complex128
	var total, radius float64
	for _, s := range group {
		mass := float64(s.W*s.H) * min(max(*b.order.Find(b.id(s)).Height, 0.3), 2.4)
		way := centre(s) - anchor
		moment += way * complex(mass, 0)
		total += mass
		radius = max(radius, math.Hypot(real(way), imag(way))+float64(max(s.W, s.H))/2)
	}
	return math.Hypot(real(moment), imag(moment)) / total / radius
}

func TestGroupsAimAtTheImbalance(t *testing.T) {
	for _, target := range []float64{0.05, 0.15, 0.25} {
		b := village(strings.Replace(yardRule, "count:", fmt.Sprintf("imbalance: %g, count:", target), 1)).bake(t)
		groups := map[uint64][]statics.Static{}
		mean := 0.0
		for _, s := range b.list {
			groups[s.Group] = append(groups[s.Group], s)
		}
		for _, group := range groups {
			mean += imbalance(b, group) / float64(len(groups))
		}
		if reported := b.outcome("yards").Imbalance; len(groups) != 64 || math.Abs(mean-target) > 0.05 || math.Abs(mean-reported) > 0.015 {
			t.Errorf("aiming at %g, %d groups have a mean of %.3f, reported as %.3f", target, len(groups), mean, reported)
		}
	}
}

func TestCreaturesKeepToTheirGroundAndLeash(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, _ *rand.Rand) {
		p.options.Leash = 12
		b := p.bake(t)
		o := newOracle(t, b)
		for _, c := range b.creatures(t) {
			first := c.At(0)
			last := image.Pt(first.X, first.Y)
			swims := b.Props[c.Props[0]].On == "water"
			for clock := int64(0); clock <= int64(c.Period); clock += 50 {
				pose := c.At(clock)
				at := image.Pt(pose.X, pose.Y)
				from := last.Div(statics.Unit)
				tile := at.Div(statics.Unit)
				switch way := at.Sub(last); {
				case o.blocked[tile], !swims && !o.isFree(tile), swims && (o.ground(tile) != requests.OnWater || o.deck[tile]):
					t.Fatalf("a %s is on %v", b.Props[c.Props[0]].ID, tile)
				case o.fenced[[2]image.Point{from, tile}], max(way.X, -way.X, way.Y, -way.Y) > statics.Unit/8:
					t.Fatalf("a creature leaps from %v to %v", last, at)
				case !c.InReach(clock, c.HomeX*statics.Unit+statics.Unit/2, c.HomeY*statics.Unit+statics.Unit/2):
					t.Fatalf("a creature of %d,%d is off its leash at %v", c.HomeX, c.HomeY, tile)
				}
				last = at
			}
		}
	})
}

func TestNothingDependsOnCreaturesOrDetail(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, _ *rand.Rand) {
		lively := p.withRules(`rules:
  herd: {ambient: cat, density: 0.004, range: 30, priority: 99, routine: [{do: roam}]}
  stones: {detail: pebble, density: 1, where: {near: {terrain: lake}}, priority: 99}`)
		if lively.bake(t).Digest != p.bake(t).Digest {
			t.Error("the statics changed")
		}
	})
}

func TestPeopleMeetAndTradeLines(t *testing.T) {
	b := newProject(32, 32, oneHouse+"markers: [{kind: well, at: [24, 24]}]", `rules:
  wells: {at: well, place: well}
  folk:
    ambient: person
    home: {prop: well}
    count: 2
    range: 14
    routine: [{do: sweep, at: door, for: 10}, {do: talk, at: {prop: well}, for: 18, lines: [Rain., Sun.]}]`).bake(t)
	folk := b.creatures(t)
	if len(folk) != 2 || folk[0].Party != folk[1].Party || folk[0].ID == folk[1].ID {
		t.Fatalf("%v", folk)
	}
	talk := folk[0].Steps[slices.IndexFunc(folk[0].Steps, func(s statics.Step) bool { return s.Activity == "talk" })]
	var heard []string
	for t0 := 0; t0 < 18_000; t0 += statics.LineTime {
		for _, late := range []int{0, statics.LineTime - 1} {
			clock := int64(talk.Start - folk[0].Phase + t0 + late)
			a := folk[0].At(clock)
			b := folk[1].At(clock)
			heard = append(heard, a.Line+"|"+b.Line)
			if !image.Pt(b.X, b.Y).Div(statics.Unit).In(around(image.Pt(24, 24))) || b.Activity != "talk" {
				t.Errorf("the second is not at the well: %v", b)
			}
		}
	}
	if got := strings.Join(heard, " "); got != strings.Repeat("Rain.| Rain.| |Sun. |Sun. ", 2)[:len(got)] && got != strings.Repeat("Sun.| Sun.| |Rain. |Rain. ", 2)[:len(got)] {
		t.Errorf("they say %s", got)
	}
	if !slices.ContainsFunc(folk[0].Steps, func(s statics.Step) bool {
		return s.Activity == "sweep" && image.Pt(s.X, s.Y).Div(statics.Unit) == image.Pt(16, 18)
	}) {
		t.Errorf("nobody sweeps the doorstep: %v", folk[0].Steps)
	}
}

func TestNamesLooksAndHoursGoByTheRule(t *testing.T) {
	p := village(`rules:
  folk:
    ambient: person
    home: {door: house}
    hours: 20..4
    names: [Ada Lee, Bo]
    looks: {hat: {prop: cap, chance: 0.5}, palette: "of {terrain}"}
    routine: [{do: sit, for: 5}]`).paint(image.Rect(0, 0, 160, 80), forest)
	p.options.Day = 24 * time.Minute
	seen := map[string]bool{}
	shortest := 100
	tallest := 100
	for _, c := range p.bake(t).creatures(t) {
		seen[c.Name] = true
		seen["hat "+c.Looks["hat"]] = true
		shortest = min(shortest, c.Height)
		tallest = max(tallest, c.Height)
		if want := map[bool]string{true: "of forest", false: "of meadow"}[c.HomeY < 80]; c.Looks["palette"] != want {
			t.Errorf("at %d,%d the palette is %q", c.HomeX, c.HomeY, c.Looks["palette"])
		}
		for hour, want := range map[int64]bool{3: true, 5: false, 19: false, 21: true, 24 + 22: true, -1: true} {
			if clock := hour * time.Minute.Milliseconds(); c.At(clock).Out != want || c.InReach(clock, c.Steps[0].X, c.Steps[0].Y) != want {
				t.Fatalf("at hour %d it is not as wanted: %v", hour, want)
			}
		}
	}
	if fmt.Sprint(seen) != "map[Ada Lee:true Bo:true hat :true hat cap:true]" || shortest < 86 || shortest > 90 || tallest > 114 || tallest < 110 {
		t.Errorf("%v, and heights from %d to %d", seen, shortest, tallest)
	}
}

func TestAmbientAndDetailPropsCountWhereTheyQualify(t *testing.T) {
	p := newProject(32, 32, "", `rules:
  ducks: {ambient: duck, density: 0.000001, routine: [{do: drift}]}
  pond: {detail: [lily, grass], density: 1}`)
	if b := p.bake(t); b.count("duck")+b.count("lily") != 0 || b.count("grass") != 1 {
		t.Errorf("with no water: %v", b.Props)
	}
	if b := p.paint(image.Rect(4, 4, 6, 6), lake).bake(t); b.count("duck") != 1 || b.count("lily") != 1 || b.Statics != 0 {
		t.Errorf("with a pond: %v", b.Props)
	}
}

func TestDetailGrowsOnlyOnOpenGround(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, _ *rand.Rand) {
		b := p.withRules(`rules: {stones: {detail: pebble, density: 0.7, where: {terrain: meadow}, blend: 8}}`).bake(t)
		o := newOracle(t, b)
		for object, err := range detail.New(b.Bake).In(b.Bounds(), 1) {
			at := image.Pt(int(object.X), int(object.Y))
			if err != nil || o.blocked[at] || o.path[at] || o.clearing[at] || o.building[at] || o.reserved[at] || string(o.ground(at)) != b.Props[object.Prop].On {
				t.Fatalf("%s at %v: %v", b.Props[object.Prop].ID, at, err)
			}
		}
	})
}

func lawn(t *testing.T) (*baked, *detail.Field) {
	b := newProject(256, 128, "paths: [{kind: road, points: [[0, 5], [255, 5]]}]", `rules:
  lawn: {detail: {grass: 3, daisy: 1}, density: 2.5, where: {terrain: meadow}, blend: 2, footstep: grass}
  roads: {detail: [], where: {path: any}, footstep: gravel, priority: 1}`).paint(image.Rect(192, 0, 256, 128), forest).bake(t)
	return b, detail.New(b.Bake)
}

func TestDetailFollowsItsDensityWeightsAndSoftBorder(t *testing.T) {
	b, field := lawn(t)
	columns := map[int]float64{}
	daisies := 0.0
	all := 0.0
	for o, err := range field.In(image.Rect(0, 8, 256, 128), 1) {
		if err != nil {
			t.Fatal(err)
		}
		columns[int(o.X)] += 1.0 / 120
		all++
		if b.Props[o.Prop].ID == "daisy" {
			daisies++
		}
	}
	for x, want := range map[int]float64{10: 2.5, 189: 2.5, 191: 2.5 * 0.625, 192: 2.5 * 0.375, 194: 0} {
		if math.Abs(columns[x]-want) > 0.25 {
			t.Errorf("column %d has %.2f a tile, want %.2f", x, columns[x], want)
		}
	}
	if math.Abs(daisies/all-0.25) > 0.01 {
		t.Errorf("%.3f are daisies", daisies/all)
	}
	for at, want := range map[image.Point]string{{9, 9}: "grass", {9, 5}: "gravel", {250, 90}: "", {-1, 0}: "", {999, 0}: ""} {
		if got, err := field.Footstep(at.X, at.Y); got != want || err != nil {
			t.Errorf("the footstep at %v is %q, %v", at, got, err)
		}
	}
}

func TestALowerDensityOrBudgetGivesASubset(t *testing.T) {
	_, field := lawn(t)
	var larger map[detail.Object]bool
	for i, view := range []detail.View{{Density: 1}, {Density: 1, Budget: 2000}, {Density: 0.4, Budget: 2000}, {Density: 0.1}} {
		view.X = 60.5
		view.Y = 60.5
		view.Radius = 20
		objects, err := field.AppendView(nil, view)
		want := min(2.5*math.Pi*400*view.Density, float64(max(view.Budget, 9999*(1-min(view.Budget, 1)))))
		if err != nil || math.Abs(float64(len(objects))/want-1) > 0.12 {
			t.Fatalf("%+v gives %d objects, want about %.0f: %v", view, len(objects), want, err)
		}
		set := map[detail.Object]bool{}
		for _, o := range objects {
			set[o] = true
			if i > 0 && !larger[o] || math.Hypot(o.X-view.X, o.Y-view.Y) > view.Radius {
				t.Fatalf("%+v has %v", view, o)
			}
		}
		larger = set
	}
}

func TestAWalkingCameraReusesItsBlocks(t *testing.T) {
	b, field := lawn(t)
	view := detail.View{X: 40, Y: 40, Radius: 32, Density: 1}
	worst := 1.0
	for step := range 300 {
		reusedBefore, grownBefore := field.Blocks()
		view.X += 0.4
		view.Y += 0.15 // a brisk walk, at four views a second
		got, _ := field.AppendView(nil, view)
		if reused, grown := field.Blocks(); step > 0 {
			worst = min(worst, float64(reused-reusedBefore)/float64(reused-reusedBefore+grown-grownBefore))
		}
		if step%100 == 0 {
			if want, _ := detail.New(b.Bake).AppendView(nil, view); len(want) == 0 || !slices.Equal(got, want) {
				t.Fatalf("the cache changes the view at step %d", step)
			}
		}
	}
	reused, grown := field.Blocks()
	t.Logf("%d reused, %d grown, %.3f at the worst step", reused, grown, worst)
	if worst < 0.95 {
		t.Fail()
	}
}

func TestTheWindVariesWithPlaceAndTime(t *testing.T) {
	here := detail.Sway(3, 4, 1000)
	if here == detail.Sway(5, 4, 1000) || here == detail.Sway(3, 4, 1500) {
		t.Error("the wind is the same elsewhere, or later")
	}
	for clock := int64(0); clock < 130_000; clock += 16 {
		if now := detail.Sway(3, 4, clock); math.Abs(now) > 1 || math.Abs(now-detail.Sway(3, 4, clock+16)) > 0.06 {
			t.Fatalf("it jumps at %d ms", clock)
		}
	}
}
