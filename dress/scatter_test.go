package dress_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/propmaster/propmaster/dress/statics"
)

func TestDensityIsTheChanceOfATileAndWeightsAreShares(t *testing.T) {
	b := newProject(400, 400, "", `rules: {cover: {scatter: {fern: 6, "wheat_*": 3, moss: 1}, density: 0.25}}`).bake(t)
	for id, want := range map[string]float64{"fern": 24000, "wheat_young": 6000, "wheat_ripe": 6000, "moss": 4000} {
		if got := float64(b.count(id)); math.Abs(got-want) > 4*math.Sqrt(want) {
			t.Errorf("%.0f of %s, want about %.0f", got, id, want)
		}
	}
}

func TestSpacingHolds(t *testing.T) {
	const spacing = 5
	list := newProject(600, 60, "", `rules: {cover: {scatter: fern, density: 0.5, spacing: 5}}`).bake(t).list
	if most := 600 * 60 / (math.Pi * spacing * spacing); float64(len(list)) < 0.9*most {
		t.Errorf("%d stand, want about %.0f", len(list), most)
	}
	for i, a := range list {
		for _, b := range list[:i] {
			if math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) < spacing {
				t.Fatalf("%v and %v", a.Bounds().Min, b.Bounds().Min)
			}
		}
	}
}

func TestADriftGathersPropsIntoPatches(t *testing.T) {
	b := newProject(512, 512, "", `rules: {cover: {scatter: daisy, density: 1, drift: {size: 24, cover: 0.15}}}`).bake(t)
	has := map[image.Point]bool{}
	beside := 0.0
	for _, s := range b.list {
		has[s.Bounds().Min] = true
	}
	for at := range has {
		if has[at.Add(image.Pt(1, 0))] {
			beside++
		}
	}
	if share := float64(len(has)) / 512 / 512; share < 0.09 || share > 0.16 || beside/float64(len(has)) < 0.75 {
		t.Errorf("they cover %.3f, and %.2f have a neighbour", share, beside/float64(len(has)))
	}
}

func TestOnlyPropsFromFortyCentimetresCastShadows(t *testing.T) {
	b := newProject(16, 16, "", `rules: {cover: {scatter: [daisy, fern], density: 1}}`).bake(t)
	for _, s := range b.list {
		if casts := s.Flags&statics.Shadow != 0; casts != (b.id(s) == "fern") {
			t.Fatalf("%s: %v", b.id(s), casts)
		}
	}
}

func TestAFieldWithRoomForAPlotGetsOne(t *testing.T) {
	// Two of the fields lie across the border of a sector.
	fields := []image.Rectangle{image.Rect(5, 5, 14, 13), image.Rect(30, 3, 35, 8), image.Rect(508, 20, 517, 26), image.Rect(490, 2, 540, 8)}
	p := newProject(560, 30, "", `rules: {fields: {plots: wheat_ripe, where: {terrain: farm}, size: [5..8, 5..8]}}`)
	for _, field := range append(fields, image.Rect(60, 3, 64, 20)) {
		p.paint(field, farm)
	}
	for p.options.Seed = range 20 {
		sown := 0
		b := p.bake(t)
		for _, field := range fields {
			plants := slices.DeleteFunc(b.of("wheat"), func(s statics.Static) bool { return !s.Bounds().In(field) })
			sown += len(plants)
			if len(plants) < 25 {
				t.Errorf("seed %d: the field %v has %d plants", p.options.Seed, field, len(plants))
			}
		}
		if sown != len(b.list) || len(b.Violations) > 0 {
			t.Errorf("seed %d: %d plants are in the field that is too narrow, with %v", p.options.Seed, len(b.list)-sown, b.Violations)
		}
	}
}
