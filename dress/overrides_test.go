package dress_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/propmaster/propmaster/dress/statics"
)

func layoutOf(b *baked) (lines []string) {
	for _, s := range b.list {
		lines = append(lines, fmt.Sprint(b.id(s), s.Bounds(), s.Edges))
	}
	slices.Sort(lines)
	return lines
}

const campAndBarn = "markers: [{kind: camp, at: [8, 8]}, {kind: farm, at: [24, 8]}]"

const campRules = testDefinitions + `  row: {map: "bwbBb", key: {b: barrel, w: well, B: bench_s}}
rules:
  camps: {at: camp, place: $pen}
  rows: {at: farm, place: $row, priority: 1}
  barns: {at: farm, place: giant}`

func TestPinningAPropWhereItStandsChangesNothing(t *testing.T) {
	p := newProject(32, 20, campAndBarn, campRules)
	before := p.bake(t)
	for _, s := range before.list {
		for _, removal := range []string{"", "remove: [{prop: %[1]s, at: [%[2]d, %[3]d]}]"} {
			p.overrides = fmt.Sprintf("pin: [{prop: %s, at: [%d, %d]}]\n"+removal, before.id(s), s.X, s.Y)
			if after := p.bake(t); !slices.Equal(layoutOf(before), layoutOf(after)) || after.outcome("(pinned)").Placed != 1 || len(after.Violations) > 0 {
				t.Errorf("%s gives %v, %v", p.overrides, layoutOf(after), after.Violations)
			}
		}
	}
}

func TestMovingAPropByATileLeavesOneOfIt(t *testing.T) {
	p := newProject(32, 20, campAndBarn, campRules)
	barn := p.bake(t).of("giant")[0]
	p.overrides = fmt.Sprintf("pin: [{prop: giant, at: [%d, %d]}]\nremove: [{prop: giant, at: [%d, %[2]d]}]", barn.X+1, barn.Y, barn.X)
	if barns := p.bake(t).of("giant"); len(barns) != 1 || barns[0].X != barn.X+1 {
		t.Errorf("%v", barns)
	}
}

func TestPinsKeepTheGuaranteesOrAreRefused(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		before := p.bake(t)
		planned := slices.DeleteFunc(before.list, func(s statics.Static) bool { return s.Flags&statics.Spared == 0 })
		for i := 0; i < 4 && len(planned) > 0; i++ {
			s := planned[r.IntN(len(planned))]
			pinned := p.overrides
			p.overrides = cmp.Or(pinned, "pin:\n") + fmt.Sprintf("  - {prop: %s, at: [%d, %d]}\n", before.id(s), int(s.X)+r.IntN(3)/2, s.Y)
			l, _ := p.link(t)
			if _, err := l.dresser.Plan(context.Background(), p.options); err != nil {
				p.overrides = pinned
			}
		}
		after := p.bake(t)
		o := newOracle(t, after)
		o.checkTiles(t)
		o.checkConnected(t)
		if pins := len(after.world.Pins); len(after.Violations) > 0 || pins > 0 && after.outcome("(pinned)").Placed != pins {
			t.Errorf("%s gives %v", p.overrides, after.Violations)
		}
	})
}

func TestARemovalTakesOneThingAndMovesNothing(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, r *rand.Rand) {
		p = p.withoutWaits()
		before := p.bake(t)
		if len(before.list) == 0 {
			return
		}
		s := before.list[r.IntN(len(before.list))]
		p.overrides = fmt.Sprintf("remove: [{prop: %s, at: [%d, %d]}]", before.id(s), s.X, s.Y)
		want := slices.DeleteFunc(slices.Clone(before.list), func(other statics.Static) bool { return other.Prop == s.Prop && s.Bounds().Min.In(other.Bounds()) })
		before.list = want
		if got := layoutOf(p.bake(t)); !slices.Equal(got, layoutOf(before)) {
			t.Errorf("%s leaves %d of %d", p.overrides, len(got), len(want))
		}
	})
}

// pinAll gives what moving a whole export to the layer Pinned does.
func pinAll(b *baked) string {
	var items strings.Builder
	for _, s := range b.list {
		fmt.Fprintf(&items, "{prop: %s, at: [%d, %d]},\n  ", b.id(s), s.X, s.Y)
	}
	return fmt.Sprintf("pin: [%s]\nremove: [%[1]s]", items.String())
}

func TestPinningWholeGroupsDoublesNone(t *testing.T) {
	p := newProject(32, 24, oneHouse+campAndBarn, campRules).withRules(`rules: {bodies: {against: any, wall: body, place: house}}`)
	before := p.bake(t)
	p.overrides = pinAll(before)
	if after := p.bake(t); !slices.Equal(layoutOf(before), layoutOf(after)) || len(after.Violations) > 0 {
		t.Errorf("%v became %v, with %v", layoutOf(before), layoutOf(after), after.Violations)
	}
}

func TestAllThatABakePlacesCanBePinned(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, _ *rand.Rand) {
		before := p.bake(t)
		p.overrides = pinAll(before)
		if after := p.bake(t); len(after.Violations) > 0 || len(before.list) > 0 && after.outcome("(pinned)").Placed != len(before.list) {
			t.Errorf("of %d: %v, with %v", len(before.list), after.outcome("(pinned)"), after.Violations)
		}
	})
}
