package worldgen

import (
	"image"
	"math/rand/v2"
	"slices"
)

func (g *generator) placeMarkers() {
	g.toRoad = g.distanceTo(func(node int) bool { return g.paved[node] })
	// crowd is how much room a marker could have at each node, for the settlements and markers so far.
	crowd := g.distanceTo(func(node int) bool { return g.taken.v[node] })
	random := g.random("markers")
	var trailheads []spotRoom
	for _, p := range places() {
		for nth := range g.count(p.full, p.least) {
			node := g.siteMarker(p, nth+len(g.markers), crowd, random)
			if node < 0 {
				break
			}
			g.addMarker(p, node, crowd)
			if random.Float64() < p.trail {
				trailheads = append(trailheads, spotRoom{node, p.room})
			}
		}
	}
	for _, head := range trailheads {
		g.treadTrail(head)
	}
	for nth := range g.count(90, 6) {
		g.treadFootpath(uint8(nth)%isles, random)
	}
}

// addMarker puts a place at a node, and keeps roads and other places off its ground.
func (g *generator) addMarker(p place, node int, crowd grid[float32]) {
	at := g.ground.centre(node)
	for i := range crowd.within(around(at, p.room+widestGap)) {
		crowd.v[i] = min(crowd.v[i], float32(distance(at, crowd.centre(i)))-float32(p.room))
		g.taken.v[i] = g.taken.v[i] || distance(at, crowd.centre(i)) < float64(p.room) && !g.paved[i]
	}
	g.markers = append(g.markers, spot{p.kind, g.edgeward(at, p), p.keys})
}

// hasRoomFor reports whether a place at a node would be clear of water, rock and roads, and a gap away from all else.
func (g *generator) hasRoomFor(p place, node int, crowd grid[float32], gap float32) bool {
	room := float32(p.room)
	if p.kind == "dungeon" && (atFoot(g, node) || onShore(g, node)) {
		room = nodeTiles // its back is to the rock or the sea
	}
	return g.room.v[node] >= room && g.toRoad.v[node] >= max(float32(p.room), 12) && crowd.v[node] >= float32(p.room)+gap
}

// widestGap is the most room that a marker asks for beyond its own, so that places are not found side by side.
const widestGap = 90

const longestTrail = 200

// spotRoom is a marker's node, and the ground that it keeps around it.
type spotRoom struct{ node, room int }

// siteMarker finds a marker its node, or -1. It asks for a wide gap and all that the place likes, then for less.
func (g *generator) siteMarker(p place, nth int, crowd grid[float32], random *rand.Rand) int {
	start := random.IntN(len(g.sites) + 1)
	gap := float32(min(g.span()/100, widestGap/2))
	fits := func(node int, gap float32) bool { return g.hasRoomFor(p, node, crowd, gap) && p.needs.holds(g, node) }
	inFields := on(farmland)
	onIce := on(glacier)
	attempts := []func(node int) bool{
		func(node int) bool {
			return fits(node, gap) && p.likes.holds(g, node) && !onIce(g, node) && (p.needs != nil || p.likes != nil || !inFields(g, node))
		},
		func(node int) bool { return fits(node, 2) && p.likes.holds(g, node) },
		func(node int) bool { return fits(node, 2) },
	}
	// Where markers are few, chance alone could leave a realm's style with none.
	if g.count(p.full, p.least) == p.least {
		first := attempts[0]
		realm := inRealm(uint8(nth/2) % anyRealm)
		attempts = slices.Insert(attempts, 0, func(node int) bool { return realm(g, node) && first(node) })
	}
	for _, attempt := range attempts {
		if node := g.findSite(start, attempt); node >= 0 {
			return node
		}
	}
	return -1
}

// edgeward moves a marker that belongs beside rock or water up to a few tiles from it.
func (g *generator) edgeward(at image.Point, p place) image.Point {
	if p.room > nodeTiles {
		return at
	}
	for reach := range 2 * nodeTiles {
		for _, d := range directions[:4] {
			if !g.terrainAt(at.Add(d.Mul(reach))).land() {
				if moved := at.Add(d.Mul(max(reach-5, 0))); g.dry(around(moved, 1)) {
					return moved
				}
				return at
			}
		}
	}
	return at
}

// treadTrail runs a trail from the edge of a marker's ground to the nearest road, if one is near.
func (g *generator) treadTrail(head spotRoom) {
	at := g.ground.centre(head.node)
	start := -1
	for node := range g.ground.within(around(at, head.room+nodeTiles)) {
		open := g.room.v[node] > 0 && !g.taken.v[node] && distance(at, g.ground.centre(node)) < float64(head.room+nodeTiles/2)
		if open && (start < 0 || g.toRoad.v[node] < g.toRoad.v[start]) {
			start = node
		}
	}
	if start < 0 || g.toRoad.v[start] > longestTrail*0.7 {
		return
	}
	g.tread(start, func(node int) bool { return g.paved[node] })
}

// tread runs a trail from a node to the nearest that passes a test.
func (g *generator) tread(start int, ends func(node int) bool) bool {
	from := g.ground.centre(start)
	return g.search(start, trail, func(node int) (float64, bool) {
		return 0, distance(from, g.ground.centre(node)) < longestTrail
	}, ends)
}

// treadFootpath leads a trail from a road, over a brook, to whatever lies beyond. Routes shun bridges, so
// without these a small world could have no ford.
func (g *generator) treadFootpath(realm uint8, random *rand.Rand) {
	d := pick(random, directions[:4])
	beyond := -1
	bank := g.findSite(random.IntN(len(g.sites)+1), func(node int) bool {
		if g.toRoad.v[node] < 16 || g.toRoad.v[node] > longestTrail/2 || g.paved[node] || g.ground.v[g.ground.beside(node, d)]&notLand != setOf(brook) {
			return false
		}
		beyond, _ = g.move(node, d)
		return beyond >= 0 && !g.paved[beyond] && g.toRoad.v[beyond] > g.toRoad.v[node] && inRealm(realm)(g, node)
	})
	if bank < 0 || !g.tread(bank, func(node int) bool { return g.paved[node] }) {
		return
	}
	g.link(bank, beyond, trail)
	g.tread(beyond, func(node int) bool {
		return g.toRoad.v[node] > g.toRoad.v[beyond] && slices.ContainsFunc(slices.Collect(g.taken.neighbours(node, 4)), func(n int) bool { return g.taken.v[n] })
	})
}
