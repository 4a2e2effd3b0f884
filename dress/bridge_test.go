package dress_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/propmaster/propmaster/dress/statics"
)

// checked bakes a project, and holds it to the oracle and the audit.
func (p *project) checked(t *testing.T) *oracle {
	t.Helper()
	o := newOracle(t, p.bake(t))
	o.checkTiles(t)
	o.checkConnected(t)
	if len(o.Violations) > 0 {
		t.Fatalf("the audit found %v", o.Violations)
	}
	return o
}

func TestDecksOfAnySizeCoverAllOfAPathsWater(t *testing.T) {
	t.Parallel()
	for seed := range *worlds * 10 {
		r := rand.New(rand.NewPCG(seed, 3))
		deck := []string{"deck", "span", "slab", "raft", "stage"}[seed%5]
		ends := [2]image.Point{{6, 6 + r.IntN(36)}, {41, 6 + r.IntN(36)}}
		river := image.Rect(20, 0, 21+r.IntN(7), 48)
		if r.IntN(2) == 0 {
			ends = [2]image.Point{{14 + r.IntN(6), 6}, {22 + r.IntN(10), 41}}
		}
		road := fmt.Sprintf("paths: [{kind: road, width: %d, points: [[%d, %d], [%d, %d]]}]", 1+r.IntN(5), ends[0].X, ends[0].Y, ends[1].X, ends[1].Y)
		rule := fmt.Sprintf("rules: {b: {along: road, spot: ford, place: %s, parapet: rail}}", deck)
		o := newProject(48, 48, road, rule).paint(river, lake).checked(t)
		for at := range o.path {
			if o.isWater(at) && !o.deck[at] {
				t.Fatalf("%v has no %s, with %s over %v", at, deck, road, river)
			}
		}
		for _, s := range o.of("rail") {
			at := s.Bounds().Min
			if beyond := at.Add(steps[s.Facing]); o.deck[at] == o.deck[beyond] {
				t.Fatalf("the railing at %v is not at the edge of the %s, with %s over %v", at, deck, road, river)
			}
		}
	}
}

func TestALongDeckRestsOnTheBankOnlyWhereItMust(t *testing.T) {
	for wide, want := range map[int]int{2: 1, 3: 1, 4: 2, 6: 2, 7: 3} {
		p := newProject(24, 9, "paths: [{kind: road, points: [[0, 4], [23, 4]]}]", "rules: {b: {along: road, spot: ford, place: span}}")
		if got := len(p.paint(image.Rect(8, 0, 8+wide, 9), lake).checked(t).list); got != want {
			t.Errorf("%d tiles of water have %d decks of 3 tiles, and should have %d", wide, got, want)
		}
	}
}

func TestAPathWithOnlyItsEdgeInWaterGetsDecksThere(t *testing.T) {
	p := newProject(24, 9, "paths: [{kind: road, width: 3, points: [[0, 4], [23, 4]]}]", "rules: {b: {along: road, spot: ford, place: deck}}")
	if got := len(p.paint(image.Rect(8, 5, 12, 9), lake).checked(t).list); got != 4 {
		t.Errorf("4 tiles of water have %d decks", got)
	}
}

func TestAVignetteLaysOneDeckOnATile(t *testing.T) {
	p := newProject(9, 9, "markers: [{kind: m, at: [4, 0]}]", `
vignettes:
  cross: {parts: [{rows: deck, at: [0, 3], size: [1, 5], step: [1, 1]}, {rows: deck, at: [0, 3], size: [5, 1], step: [1, 1]}, {prop: deck, at: [0, 3]}]}
rules: {r: {at: m, place: $cross}}`)
	if got := len(p.paint(image.Rect(0, 1, 9, 9), lake).checked(t).list); got != 9 {
		t.Errorf("a cross of 9 tiles has %d decks", got)
	}
}

func TestARailingAloneLeavesWaterAsItIs(t *testing.T) {
	const road = "paths: [{kind: road, points: [[0, 4], [15, 4]]}]"
	for name, c := range map[string]struct{ rules, overrides string }{
		"on a border":       {rules: "rules: {r: {border: lake, place: rail}}"},
		"in place of decks": {rules: "rules: {r: {along: road, spot: ford, place: rail}}"},
		"pinned":            {rules: "rules: {}", overrides: "pin: [{prop: rail_x, at: [7, 4]}]"},
		"its deck removed":  {"rules: {r: {along: road, spot: ford, place: deck, parapet: rail}}", "remove: [{prop: deck_x, at: [7, 4]}]"},
	} {
		p := newProject(16, 9, road, c.rules).paint(image.Rect(7, 0, 8, 9), lake)
		p.overrides = c.overrides
		b := p.checked(t)
		if len(b.of("rail")) == 0 {
			t.Errorf("%s: there is no railing", name)
		}
		for _, s := range b.list {
			if s.Flags&statics.Deck != 0 {
				t.Errorf("%s: %s makes %v walkable", name, b.id(s), s.Bounds().Min)
			}
		}
	}
}
