package dress_test

import (
	"image"
	"slices"
	"testing"

	"github.com/propmaster/propmaster/internal/mapping"
)

// paintRoad paints farmland with a square brush through some points.
func (p *project) paintRoad(width int, points ...image.Point) *project {
	for i := range len(points) - 1 {
		mapping.Walk(points[i], points[i+1], func(at image.Point) {
			p.paint(image.Rect(0, 0, width, width).Add(at).Sub(image.Pt(width/2, width/2)), farm)
		})
	}
	return p
}

const roadShapeRules = `rules:
  junctions: {along: {terrain: farm}, spot: junction, side: on, place: daisy}
  corners: {along: {terrain: farm}, spot: corner, side: on, place: moss}
  ends: {along: {terrain: farm}, spot: end, side: on, place: clover}`

// The crossroads lies on the border of two sectors.
func TestEachShapeOfAPaintedRoadHasOneSpot(t *testing.T) {
	pt := image.Pt
	for width := 1; width <= 8; width++ {
		b := newProject(620, 120, "", roadShapeRules).
			paintRoad(width, pt(430, 0), pt(430, 50), pt(600, 50)).
			paintRoad(width, pt(512, 15), pt(512, 90)).
			paintRoad(width, pt(560, 50), pt(560, 119)).bake(t)
		for id, want := range map[string][]image.Point{
			"daisy":  {pt(512, 50), pt(560, 50)},
			"moss":   {pt(430, 50)},
			"clover": {pt(600, 50), pt(512, 15), pt(512, 90)},
		} {
			tiles := b.tilesUnder(id)
			if len(tiles) != len(want) || slices.ContainsFunc(want, func(at image.Point) bool { return !isNear(tiles, at, (width+1)/2) }) {
				t.Errorf("width %d: %s is at %v, want about %v", width, id, tiles, want)
			}
		}
	}
}

func TestASlantingOrRaggedRoadHasNoFalseShapes(t *testing.T) {
	pt := image.Pt
	for width := 1; width <= 5; width++ {
		p := newProject(200, 100, "", roadShapeRules).paintRoad(width, pt(-5, 10), pt(60, 30), pt(100, 70), pt(205, 70))
		for x := 120; x < 190; x += 9 {
			p.paint(image.Rect(x, 69-width/2, x+1+x%2, 70), farm)
		}
		if b := p.bake(t); len(b.list) > 0 {
			t.Errorf("width %d: %v", width, b.set())
		}
	}
}

func TestSpotsAlongAPaintedRoadKeepTheirGaps(t *testing.T) {
	b := newProject(700, 12, "", `rules: {lamps: {along: {terrain: farm}, every: 6..10, side: left, place: daisy}}`).
		paintRoad(3, image.Pt(0, 5), image.Pt(699, 5)).bake(t)
	gaps := map[int32]bool{}
	for i, s := range b.list[1:] {
		gaps[s.X-b.list[i].X] = true
		if gap := s.X - b.list[i].X; gap < 6 || gap > 10 || s.Y != 3 {
			t.Errorf("a lamp at %d,%d is %d from the last", s.X, s.Y, gap)
		}
	}
	if len(b.list) < 85 || len(gaps) != 5 {
		t.Errorf("%d lamps, with the gaps %v", len(b.list), gaps)
	}
}
