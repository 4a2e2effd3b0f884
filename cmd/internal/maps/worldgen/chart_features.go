package worldgen

import (
	"cmp"
	"image"
	"slices"
	"sync"
)

// furthestMove is how many tiles a town or a place may stand from where a chart has it.
const furthestMove = 200

// nearby lists the steps from a node to those around it, nearest first.
var nearby = sync.OnceValue(func() []image.Point {
	steps := slices.Collect(points(around(image.Point{}, furthestMove/nodeTiles)))
	slices.SortStableFunc(steps, func(a, b image.Point) int { return a.X*a.X + a.Y*a.Y - b.X*b.X - b.Y*b.Y })
	return steps
})

// nearest returns the nearest node of open land within reach of a tile that passes a test, or -1.
func (g *generator) nearest(at image.Point, reach float64, test func(node int) bool) int {
	start := g.ground.index(at)
	inner := image.Rectangle{Max: g.size}.Inset(cellTiles)
	for _, step := range nearby() {
		if distance(step, image.Point{})*nodeTiles > reach {
			break
		}
		if node := g.ground.beside(start, step); node >= 0 && g.room.v[node] > 0 && g.ground.centre(node).In(inner) && test(node) {
			return node
		}
	}
	return -1
}

// chartTowns sites the largest first. One that has too little room is made smaller, and at last a lesser kind.
func (g *generator) chartTowns() {
	c := g.charted
	rankOf := func(t Town) rank { return rank(max(slices.Index(TownKinds, t.Kind), 0)) }
	for _, t := range slices.SortedStableFunc(slices.Values(c.Towns), func(a, b Town) int { return int(rankOf(a) - rankOf(b)) }) {
		var s *settlement
		for r := rankOf(t); r <= hamlet && s == nil; r++ {
			for _, percent := range []int{100, 80, 62} {
				if s == nil && (r < hamlet || percent == 100) {
					s = g.siteTown(t, r, ranks[r].radius*percent/100, c.Spacing*0.35+float64(ranks[r].radius)/2, true)
				}
			}
		}
		if s == nil {
			s = g.siteTown(t, hamlet, ranks[hamlet].radius*2/3, 1.5*c.Spacing, false)
		}
		if s == nil {
			c.omitted.Towns = append(c.omitted.Towns, t.Name)
			continue
		}
		g.settlements = append(g.settlements, s)
		c.entrances[t.At] = s.node
	}
}

// siteTown finds a town its node and its charter, or returns nil. A port keeps to the shore if it can.
func (g *generator) siteTown(t Town, r rank, radius int, reach float64, roomy bool) *settlement {
	// Streets run a little past a settlement's edge, and a road must fit between two.
	const gap = 36
	s := &settlement{disc: disc{name: t.Name, radius: radius}, rank: r}
	rivals := slices.DeleteFunc(slices.Clone(g.settlements), func(other *settlement) bool {
		return distance(other.at, t.At) > reach+float64(radius+other.radius+gap+nodeTiles)
	})
	fits := func(node int) bool {
		at := g.ground.centre(node)
		crowded := slices.ContainsFunc(rivals, func(other *settlement) bool { return distance(at, other.at) < float64(radius+other.radius+gap) })
		if crowded || g.room.v[node] < float32(ranks[r].square+10) || !around(at, radius+cellTiles).In(image.Rectangle{Max: g.size}) {
			return false
		}
		return !roomy || g.dryShare(at, radius) >= 0.6 && g.waysOut(s, node) >= 1
	}
	onCoast := func(node int) bool {
		return g.toSea.v[node] < float32(radius) && g.wayToWater(g.ground.centre(node), radius*3/4+10, terrain.salt) != image.Point{}
	}
	s.node = -1
	if t.Port {
		s.node = g.nearest(t.At, reach, func(node int) bool { return onCoast(node) && fits(node) })
	}
	if s.node < 0 {
		s.node = g.nearest(t.At, reach, fits)
		if s.node < 0 {
			return nil
		}
	}
	s.at = g.ground.centre(s.node)
	s.charter = charter{g.realms.at(s.at), "plain", "farming"}
	switch {
	case onCoast(s.node) && (t.Port || r >= village):
		s.site = "coast"
		s.trade = "fishing"
	case g.toRock.v[s.node] < float32(radius+24):
		s.site = "rise"
		s.trade = "mining"
	case g.toRiver.v[s.node] < float32(radius)*0.6+16:
		s.site = "river"
	case g.hills.at(s.at) > -4*cellTiles:
		s.site = "rise"
	}
	if r <= marketTown && s.trade != "mining" {
		s.trade = "market"
	}
	return s
}

func (g *generator) dryShare(at image.Point, radius int) float64 {
	dry := 0.0
	all := 0.0
	for i := range g.ground.within(around(at, radius)) {
		dry += truth(g.room.v[i] > 0)
		all++
	}
	return dry / all
}

// chartWays routes each way from one town or junction to the next, over ground that is cheapest along its line.
func (g *generator) chartWays() {
	c := g.charted
	g.weighGround()
	onLine := make([]bool, len(g.effort))
	meetings := map[image.Point]int{}
	for _, w := range c.Ways {
		eachStep(w.Points, func(at image.Point) {
			for node := range g.ground.within(around(at, 2*nodeTiles)) {
				onLine[node] = true
			}
		})
		for _, p := range w.Points {
			meetings[p]++
		}
	}
	for node, on := range onLine {
		g.effort[node] *= float32(1 + truth(!on))
	}
	kindOf := func(w Way) roadKind { return highway + roadKind(max(slices.Index(WayKinds, w.Kind), 0)) }
	for _, w := range slices.SortedStableFunc(slices.Values(c.Ways), func(a, b Way) int { return cmp.Compare(kindOf(a), kindOf(b)) }) {
		last := -1
		for i, p := range w.Points {
			if _, isTown := c.entrances[p]; !isTown && meetings[p] < 2 && i > 0 && i < len(w.Points)-1 {
				continue
			}
			node := g.waypoint(p)
			if node >= 0 && last >= 0 && node != last && !g.route(last, node, kindOf(w), 2.5) {
				c.omitted.Stretches++
			}
			if node >= 0 {
				last = node
			}
		}
	}
}

// waypoint returns the node for a way's point: a settlement that has grown over it, a road close by, or open ground.
func (g *generator) waypoint(at image.Point) int {
	if node, isTown := g.charted.entrances[at]; isTown {
		return node
	}
	for _, s := range g.settlements {
		if distance(at, s.at) < float64(s.radius+2*nodeTiles) {
			return s.node
		}
	}
	if node := g.nearest(at, g.charted.Spacing/3, func(node int) bool { return g.paved[node] && !g.taken.v[node] }); node >= 0 {
		return node
	}
	return g.nearest(at, g.charted.Spacing, func(node int) bool { return g.room.v[node] > nodeTiles && !g.taken.v[node] })
}

// chartPlaces gives each place the nearest ground that suits its kind, and each farming settlement its farmsteads.
func (g *generator) chartPlaces() {
	c := g.charted
	known := places()
	g.toRoad = g.distanceTo(func(node int) bool { return g.paved[node] })
	crowd := g.distanceTo(func(node int) bool { return g.taken.v[node] })
	random := g.random("markers")
	var trailheads []spotRoom
	put := func(wanted Place, reach float64, strict bool) bool {
		p, node := g.sitePlace(wanted, known, reach, strict, crowd, random.IntN(1<<20))
		if node >= 0 {
			g.addMarker(p, node, crowd)
			if random.Float64() < p.trail {
				trailheads = append(trailheads, spotRoom{node, p.room})
			}
		}
		return node >= 0
	}
	for _, wanted := range c.Places {
		if !put(wanted, furthestMove, false) {
			c.omitted.Places = append(c.omitted.Places, wanted.Kind)
		}
	}
	for _, s := range g.settlements {
		for i := 0; s.trade != "fishing" && s.trade != "mining" && i <= int(hamlet-s.rank)/2; i++ {
			put(Place{Kind: "farmstead", At: s.at.Add(pick(random, directions[:4]).Mul(s.radius + 20))}, 40, true)
		}
	}
	for _, head := range trailheads {
		g.treadTrail(head)
	}
}

// sitePlace chooses a variety of a place and its node. It asks for all that the variety likes close by, then for less.
func (g *generator) sitePlace(wanted Place, known []place, reach float64, strict bool, crowd grid[float32], turn int) (place, int) {
	varieties := slices.DeleteFunc(slices.Clone(known), func(p place) bool {
		given := -1
		if p.keys != nil {
			given = slices.Index(wanted.Keys, p.keys[0])
		}
		return p.kind != wanted.Kind || given >= 0 && given%2 == 0 && wanted.Keys[given+1] != p.keys[1]
	})
	if len(varieties) == 0 {
		varieties = []place{{kind: wanted.Kind, room: 12}}
	}
	for attempt := range 3 {
		for i := range varieties {
			p := varieties[(turn+i)%len(varieties)]
			if isDug(p.kind) { // there may be only one, so it must have a face that the camera sees
				p.needs = allOf(p.needs, belowRock)
			}
			node := g.nearest(wanted.At, reach*float64(min(attempt+1, 2))/2, func(node int) bool {
				return g.hasRoomFor(p, node, crowd, 2) && (attempt > 0 || p.likes.holds(g, node)) && (attempt > 1 && !strict || p.needs.holds(g, node))
			})
			if node < 0 {
				continue
			}
			if p.keys == nil || slices.Contains(wanted.Keys, p.keys[0]) {
				p.keys = nil
			}
			p.keys = slices.Concat(p.keys, wanted.Keys)
			return p, node
		}
	}
	return place{}, -1
}

func belowRock(g *generator, node int) bool {
	return g.all(around(g.ground.centre(node).Sub(image.Pt(0, 2*nodeTiles)), 2), func(t terrain) bool { return t == mountain })
}
