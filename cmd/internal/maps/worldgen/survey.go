package worldgen

import (
	"image"
	"slices"
)

// survey is the terrain as builders see it, in nodes.
type survey struct {
	// ground has a bit for each terrain in a node.
	ground grid[terrains]
	// The distances are in tiles. room is to anything that is not land.
	room, toSea, toRiver, toLake, toRock, toRoad grid[float32]
	// sites are the nodes that are all land, shuffled.
	sites []int
	// heartland is the nodes of the mainland that roads can join: not islets, or shores behind cliffs.
	heartland []bool
	// taken nodes hold a settlement or a marker, and roads go round them.
	taken grid[bool]
}

// terrains is a set of them.
type terrains uint32

func setOf(list ...terrain) (set terrains) {
	for _, t := range list {
		set |= 1 << t
	}
	return set
}

const notLand = terrains(1<<(mountain+1) - 1)

func (g *generator) surveyGround() {
	g.ground = newGrid[terrains](g.size, nodeTiles)
	g.taken = newGrid[bool](g.size, nodeTiles)
	const pixels = nodeTiles / pixelTiles
	for y := range g.terrain.Rect.Dy() {
		nodes := g.ground.v[y/pixels*g.ground.w:]
		for x, t := range g.terrain.Pix[y*g.terrain.Stride:][:g.terrain.Stride] {
			nodes[x/pixels] |= 1 << t
		}
	}
	to := func(set terrains) grid[float32] {
		return g.distanceTo(func(i int) bool { return g.ground.v[i]&set != 0 })
	}
	g.room = to(notLand)
	g.toSea = to(setOf(sea, shallows))
	g.toRock = to(setOf(mountain))
	g.toRiver = to(setOf(river))
	g.toLake = to(setOf(lake))
	for _, i := range g.random("sites").Perm(len(g.ground.v)) {
		if g.room.v[i] > 0 && g.ground.centre(i).In(image.Rectangle{Max: g.size}.Inset(cellTiles)) {
			g.sites = append(g.sites, i)
		}
	}
	g.findHeartland()
}

func (g *generator) findHeartland() {
	part := make([]int32, len(g.ground.v))
	sizes := []int{0}
	for _, start := range g.sites {
		if part[start] != 0 || g.realms.at(g.ground.centre(start)) == isles {
			continue
		}
		part[start] = int32(len(sizes))
		nodes := []int{start}
		for i := 0; i < len(nodes); i++ {
			for _, d := range directions[:4] {
				if next := g.step(nodes[i], d); next >= 0 && part[next] == 0 {
					part[next] = part[start]
					nodes = append(nodes, next)
				}
			}
		}
		sizes = append(sizes, len(nodes))
	}
	largest := int32(slices.Index(sizes, slices.Max(sizes)))
	g.heartland = make([]bool, len(part))
	for i := range part {
		g.heartland[i] = part[i] == largest
	}
}

func (g *generator) distanceTo(is func(node int) bool) grid[float32] {
	d := newGrid[float32](g.size, nodeTiles)
	for i := range d.v {
		if !is(i) {
			d.v[i] = far
		}
	}
	spread(d)
	return d
}

// findSite returns a node that passes a test, or -1. It starts at a place of the caller's choosing, so
// that searches do not all try the same nodes first.
func (g *generator) findSite(start int, test func(node int) bool) int {
	for k := range g.sites {
		if node := g.sites[(start+k)%len(g.sites)]; test(node) {
			return node
		}
	}
	return -1
}

// longestBridge is the most water that a path crosses, in tiles.
const longestBridge = 20

// fords reports whether a path along x or y, between two dry tiles, crosses one stream cleanly: from
// bank to bank over its whole width, and not along it.
func (g *generator) fords(from, direction image.Point, length int) bool {
	shortest := length
	longest := 0
	for _, side := range []int{-2, 0, 2} {
		wet := 0
		banks := 0
		at := from.Add(across(direction).Mul(side))
		for range length {
			next := at.Add(direction)
			t := g.terrainAt(next)
			if t.stream() {
				wet++
			} else if !t.land() {
				return false
			}
			if t.stream() != g.terrainAt(at).stream() {
				banks++
			}
			at = next
		}
		if banks != 2 {
			return false
		}
		shortest = min(shortest, wet)
		longest = max(longest, wet)
	}
	return longest <= longestBridge && longest-shortest <= 4
}

// step returns the node that a road reaches by going one way from another, over a bridge if need be, or -1.
func (g *generator) step(node int, d image.Point) int {
	next := g.ground.beside(node, d)
	if d.X != 0 && d.Y != 0 {
		if next < 0 || g.room.v[next] == 0 || g.room.v[node+d.X] == 0 || g.room.v[next-d.X] == 0 {
			return -1
		}
		return next
	}
	for nodes := 1; next >= 0 && nodes <= 4; nodes, next = nodes+1, g.ground.beside(next, d) {
		if g.room.v[next] == 0 {
			continue
		}
		if nodes == 1 || g.fords(g.ground.centre(node), d, nodes*nodeTiles) {
			return next
		}
		break
	}
	return -1
}
