package dress_test

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"strings"
)

const testDefinitions = `sets:
  floor: {fern: 3, moss: 2, bush: 1}
vignettes:
  camp:
    map: |
      b..w
      ....
      B.f.
    key: {b: barrel, w: well, B: bench, f: {prop: fern, chance: 0.5}}
  pen: {parts: [{prop: well}, {yard: fence, corner: fence_corner, size: [5..8, 5..7]}, {loose: barrel, radius: 4, count: 2..5}]}
  ruin: {parts: [{rooms: pillar, size: [7..13, 7..11], rubble: moss}, {loose: boulder, radius: 7, count: 3}]}
  hall: {parts: [{rooms: fence, size: [6..12, 6..12], broken: 0.1}]}
  jetty: {parts: [{prop: deck}, {rows: [deck, span, raft], size: [5, 3], step: [1, 1], optional: true}, {loose: [barrel, rail], radius: 2, count: 3}]}
  circle: {parts: [{ring: pillar, radius: 2..4, count: 6..14}, {prop: $camp, at: [8, 0], optional: true}]}
`

// randomRules has every verb. A # stands for a chance or density, which is often high, to crowd the world.
var randomRules = []string{
	`trees: {scatter: {oak: 3, boulder: 1, log: 1, sapling: 1}, where: {terrain: [forest, meadow]}, density: #}`,
	`thicket: {scatter: [oak, barrel], density: #, drift: {size: 12, cover: 0.4}, priority: 2}`,
	`undergrowth: {scatter: $floor, where: {terrain: forest}, density: #}`,
	`flowers: {scatter: daisy, where: {not: {terrain: forest}}, density: #, priority: -1}`,
	`giants: {scatter: giant, density: 0.02, spacing: 7}`,
	`banks: {scatter: [fern, oak], where: {near: {terrain: lake, within: 2}}, density: #}`,
	`lilies: {scatter: [lily, outcrop], density: #}`,
	`camps: {scatter: [$camp, $circle, $hall], density: 0.003, glade: 4}`,
	`places: {at: place, place: [$pen, $ruin, $hall, $circle], glade: 7, face: any, approach: {length: 4, prop: moss}}`,
	`cliffs: {border: crag, place: cliff, corner: cliff_corner}`,
	`hedges: {border: forest, meets: meadow, place: fence}`,
	`pillars: {border: farm, place: pillar, chance: #}`,
	`fields: {plots: "wheat_{stage}", stages: [young, ripe], where: {terrain: farm}, size: [3..8, 3..6], fence: {prop: [fence, pillar]}, extra: well}`,
	`posts: {along: any, every: 1..4, side: both, place: [pillar, fence, log]}`,
	`bridges: {along: road, spot: ford, place: [deck, span, slab, raft, stage], parapet: [rail, long_rail], pier: lily}`,
	`bodies: {against: any, wall: body, place: house, priority: 5}`,
	`stores: {against: any, count: 2..9, place: [barrel, bench, log, sign, fence]}`,
	`stalls: {against: {square: any}, rows: 2, every: 2, place: bench}`,
	`yards: {compose: [courtyard, lane], anchor: [well, oak], pieces: [barrel, bench, daisy, log], count: 2..8}`,
	`cats: {ambient: cat, home: {door: any}, count: 1..2, range: 9, routine: [{do: sleep, at: home}, {do: prowl}, {do: hunt}]}`,
	`ducks: {ambient: [duck, cat], density: 0.002, count: 1..4, flock: true, range: 14, routine: [{do: dabble}, {do: drift}, {do: preen}]}`,
	`folk: {ambient: person, home: {prop: well}, count: 2..3, range: 12, routine: [{do: sweep, at: door}, {do: rest}, {do: talk, at: home, lines: [a, b]}]}`,
	`turf: {detail: [grass, lily], density: 1.5, blend: 3}`,
	`fronts: {compose: [facade, terrace], anchor: [well, sign], pieces: [barrel, bench, daisy, log, sign], count: 1..4, priority: 1}`,
	`huts: {at: place, place: [$pen, $camp], face: any, approach: {to: road, length: 20, width: 2, prop: moss}, priority: -1}`,
	`railings: {border: lake, place: [rail, long_rail], chance: #}`,
	`jetties: {scatter: [$jetty, raft, span], density: 0.01}`,
}

// randomProject is the same for the same seed on every processor. Some of its worlds are wider than one quadrant of the bake.
func randomProject(seed uint64) *project {
	r := rand.New(rand.NewPCG(seed, 1))
	size := image.Pt(20+r.IntN(130), 20+r.IntN(80))
	if r.IntN(4) == 0 {
		size = image.Pt(530+r.IntN(60), 16+r.IntN(20))
	}
	p := newProject(size.X, size.Y, randomFeatures(r, size), testDefinitions)
	for range r.IntN(size.X * size.Y / 150) {
		corner := image.Pt(r.IntN(size.X), r.IntN(size.Y))
		p.paint(image.Rectangle{corner, corner.Add(image.Pt(1+r.IntN(24), 1+r.IntN(24)))}, uint8(r.IntN(crag+1)))
	}
	for i, rule := range randomRules {
		if share := []string{"0.03", "0.2", "0.6", "1"}[r.IntN(4)]; r.IntN(3) > 0 {
			p.rules[fmt.Sprintf("%02d.yaml", i)] = "rules:\n  " + strings.ReplaceAll(rule, "#", share)
		}
	}
	p.options.Seed = r.Int64()
	if seed > 5 && seed%3 != 0 {
		p.addMeaning(rand.New(rand.NewPCG(seed, 3)))
	}
	if seed > 5 && seed%2 == 1 { // the first worlds keep their digests
		p.vary(r)
	}
	return p
}

// meaningRules use the keys that look at the surroundings. Between them, they wait for every sort of prop.
// The rule "seeds" is always there, so that they have something to find.
var meaningRules = []string{
	`toadstools: {scatter: toadstool, where: {near: {prop: oak, within: 2}}, density: #}`,
	`slugs: {scatter: slug, where: {near: {prop: [toadstool, seedling], within: 3}}, density: #, priority: 4}`,
	`stumps: {scatter: [stump, mat], where: {near: {prop: "oak_*", within: 7}}, density: #}`,
	`cairns: {scatter: cairn, where: {near: {prop: [seedling, stump], within: 5}}, density: #, spacing: 3}`,
	`lichens: {scatter: lichen, where: {near: {prop: cairn, side: [s, e]}}, density: #}`,
	`loners: {scatter: thistle, where: {not: {near: {prop: [oak, well], within: 4}}}, density: #}`,
	`altars: {scatter: $altar, where: {near: {prop: oak, within: 3}}, density: 0.01}`,
	`candles: {scatter: candle, where: {near: {prop: [idol, $camp], within: 2}}, density: #}`,
	`lamps: {along: road, every: 5, place: lamp, where: {near: {prop: [well, house], within: 12}}, priority: 7}`,
	`reeds: {scatter: reed, density: {distance: {ground: water}, between: [1, 6], from: #, to: 0}}`,
	`scree: {scatter: {reed: 1, thistle: {distance: {prop: oak}, between: [0, 5], from: 4, to: 0}}, where: {near: {solid: true}}, density: #}`,
	`chests: {scatter: chest, where: {near: {prop: seedling, within: 4}}, density: #, at_most: 3}`,
	`owls: {ambient: cat, where: {near: {prop: oak}}, density: 0.01, routine: [{do: perch, at: {prop: seedling}}, {do: hunt}]}`,
	`groves: {scatter: [thistle, lichen], where: {area: any, world: main}, density: {distance: {not: {area: any}}, between: [0, 6], from: 0, to: #}}`,
	`webs: {scatter: [lichen, lamp], where: {any: [{corner: true}, {dead_end: true}]}, density: #}`,
	`kerbs: {along: {terrain: farm}, every: 3..7, place: [lamp, cairn], chance: #}`,
	`forks: {along: {terrain: [farm, forest]}, spot: junction, place: lamp}`,
	`turns: {along: any, spot: corner, side: both, place: lamp}`,
}

const meaningDefinitions = `vignettes:
  altar: {parts: [{prop: idol}, {loose: mat, radius: 2, count: 2}]}
rules:
  seeds: {scatter: [seedling, oak], density: 0.03}`

func (p *project) addMeaning(r *rand.Rand) {
	p.rules["meaning.yaml"] = meaningDefinitions
	if !strings.Contains(p.features, "areas:") {
		size := p.terrain.Rect.Size()
		tile := func() string { return fmt.Sprintf("[%d, %d]", r.IntN(size.X), r.IntN(size.Y)) }
		const shapes = "areas: [{name: a, at: %s, radius: 9}, {name: b, at: %s, size: [70, 9]}, {name: b, points: [%s, %s, %s]}]\n"
		p.features = fmt.Sprintf(shapes, tile(), tile(), tile(), tile(), tile()) + p.features
	}
	for _, rule := range meaningRules {
		name, _, _ := strings.Cut(rule, ":")
		if share := []string{"0.03", "0.2", "0.6", "1"}[r.IntN(4)]; r.IntN(5) > 0 {
			p.rules[name+".yaml"] = "rules:\n  " + strings.ReplaceAll(rule, "#", share)
		}
	}
}

// local returns the project without its rule that has at_most, whose spots an edit may move to anywhere.
func (p *project) local() *project {
	return p.edited(func(p *project) { delete(p.rules, "chests.yaml") })
}

// withoutWaits returns the project without the rules that look for props, which follow a prop when that is moved or removed.
func (p *project) withoutWaits() *project {
	return p.edited(func(p *project) {
		maps.DeleteFunc(p.rules, func(_, text string) bool {
			return strings.Contains(text, "near: {prop") || strings.Contains(text, "distance: {prop")
		})
	})
}

func randomFeatures(r *rand.Rand, size image.Point) string {
	var text strings.Builder
	tile := func() string { return fmt.Sprintf("[%d, %d]", r.IntN(size.X), r.IntN(size.Y)) }
	list := func(key string, most int, item func() string) {
		fmt.Fprintf(&text, "%s: [\n", key)
		for range r.IntN(most + 1) {
			fmt.Fprintf(&text, "  {%s},\n", item())
		}
		text.WriteString("  ]\n")
	}
	list("paths", 4, func() string {
		return fmt.Sprintf("kind: road, width: %d, points: [%s, %s, %s]", 1+r.IntN(3), tile(), tile(), tile())
	})
	list("buildings", 12, func() string {
		w := 3 + r.IntN(4)
		h := 3 + r.IntN(4)
		x := 1 + r.IntN(size.X-w-2)
		y := 1 + r.IntN(size.Y-h-2)
		house := func(x int) string {
			return fmt.Sprintf("role: house, at: [%d, %d], size: [%d, %d], door: [%d, %d], windows: [[%d, %d]]", x, y, w, h, x+1, y+h, x+w, y+1)
		}
		row := []string{house(x)}
		for next := x + w + r.IntN(4); next+w+1 < size.X && r.IntN(3) == 0; next += w + r.IntN(4) {
			row = append(row, house(next))
		}
		return strings.Join(row, "},\n  {")
	})
	list("settlements", 1, func() string {
		at := tile()
		return fmt.Sprintf("kind: village, at: %s, radius: 20, squares: [{at: %s, radius: 7}]", at, at)
	})
	list("markers", 6, func() string { return "kind: place, at: " + tile() })
	list("keep_clear", 3, func() string { return "kind: gate, at: " + tile() })
	list("clearings", 2, func() string { return fmt.Sprintf("at: %s, radius: %d", tile(), r.IntN(8)) })
	list("reserved", 4, func() string {
		return fmt.Sprintf("at: %s, size: [%d, %d], solid: %v", tile(), 1+r.IntN(6), 1+r.IntN(6), r.IntN(2) == 0)
	})
	return text.String()
}
