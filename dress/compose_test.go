package dress_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/propmaster/propmaster/dress/world"
)

func TestFacadesAndTerracesHaveTheirBacksToAWall(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, _ *rand.Rand) {
		b := p.withRules(`rules: {lined: {compose: [facade, terrace], anchor: well, pieces: [bench, daisy, sign], priority: 2}}`).bake(t)
		for _, s := range b.list {
			behind := s.Bounds().Sub(steps[s.Facing])
			along := image.Pt(1-int(s.Facing)%2, int(s.Facing)%2)
			behind = behind.Add(along).Union(behind.Sub(along)) // it may stand one tile past a corner
			touches := func(house world.Building) bool { return house.Bounds.Overlaps(behind) }
			if b.rule(s) == "lined" && !slices.ContainsFunc(b.world.Buildings, touches) {
				t.Fatalf("%s at %v has no wall behind it", b.id(s), s.Bounds().Min)
			}
		}
	})
}

func TestATerraceRepeatsItsPiecesAtEachHouse(t *testing.T) {
	for name, houses := range map[string]string{
		"on the cells": `[{role: h, at: [2, 2], size: [6, 4], door: [4, 6]}, {role: h, at: [10, 2], size: [6, 4], door: [12, 6]}, {role: h, at: [18, 2], size: [6, 4], door: [20, 6]}]`,
		"across cells": `[{role: h, at: [2, 2], size: [6, 3], door: [4, 5]}, {role: h, at: [10, 2], size: [6, 3], door: [12, 5]}, {role: h, at: [18, 2], size: [6, 3], door: [20, 5]}]`,
	} {
		o := newProject(28, 12, "buildings: "+houses, `rules:
  bodies: {against: any, wall: body, place: house}
  row: {compose: terrace, anchor: well, pieces: barrel, count: 2}`).checked(t)
		places := map[int32]int{}
		for _, s := range o.of("barrel") {
			places[s.X%8]++
		}
		if len(o.of("well")) != 1 || len(o.of("barrel")) != 6 || len(places) != 2 {
			t.Errorf("%s: there are %d wells, and barrels at %v", name, len(o.of("well")), places)
		}
	}
}

func TestTheGateKnowsWhatFacadesAndTerracesPlace(t *testing.T) {
	forRandomProjects(t, func(t *testing.T, p *project, _ *rand.Rand) {
		p.rules = map[string]string{"rules.yaml": `rules:
  wall: {compose: facade, anchor: well, pieces: [sign, daisy], count: 1..3}
  row: {compose: terrace, anchor: pillar, pieces: [bench, log], count: 1..2, priority: 1}`}
		checkRules(t, p)
	})
}
