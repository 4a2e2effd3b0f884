package worldgen

import (
	"image"
	"maps"
	"math"
	"slices"
)

// traceRoads turns the network into paths: one for each stretch between junctions, smoothed and simplified.
func (g *generator) traceRoads() {
	wind := g.sway("winding", 48, 8)
	done := map[[2]int]bool{}
	for _, node := range slices.Sorted(maps.Keys(g.links)) {
		for _, l := range g.links[node] {
			if l.kind == streetRoad || g.passesThrough(node) || done[[2]int{node, l.to}] {
				continue
			}
			nodes := g.follow(node, l.to)
			done[[2]int{nodes[len(nodes)-1], nodes[len(nodes)-2]}] = true
			p := roadKinds[l.kind]
			p.points = g.simplify(g.smooth(nodes, wind))
			g.paths = append(g.paths, p)
		}
	}
}

// passesThrough reports whether a node is in the middle of a stretch.
func (g *generator) passesThrough(node int) bool {
	links := g.links[node]
	return len(links) == 2 && links[0].kind == links[1].kind
}

func (g *generator) follow(from, to int) []int {
	nodes := []int{from, to}
	for g.passesThrough(to) {
		next := g.links[to][0].to
		if next == from {
			next = g.links[to][1].to
		}
		from = to
		to = next
		nodes = append(nodes, next)
	}
	return nodes
}

// smooth winds a road a little and eases its corners, wherever the way stays clear. The ends of a bridge stay put,
// since the way between them is not clear.
func (g *generator) smooth(nodes []int, wind func(point) point) []image.Point {
	line := make([]point, len(nodes))
	for i, node := range nodes {
		line[i] = pointOf(g.ground.centre(node))
	}
	shift := func(i int, to point) {
		passes := func(p point) bool { return g.clear(line[i-1].tile(), p.tile()) && g.clear(p.tile(), line[i+1].tile()) }
		if passes(line[i]) && passes(to) {
			line[i] = to
		}
	}
	for i := 2; i < len(line)-2; i++ {
		shift(i, wind(line[i]))
	}
	for range 4 {
		for i := 1; i < len(line)-1; i++ {
			shift(i, line[i].towards(line[i-1].towards(line[i+1], 0.5), 0.6))
		}
	}
	tiles := make([]image.Point, len(line))
	for i, p := range line {
		tiles[i] = p.tile()
	}
	return tiles
}

// clear reports whether the widest road can run straight between two tiles, on dry land that is not taken.
func (g *generator) clear(a, b image.Point) bool {
	steps := math.Ceil(distance(a, b))
	for i := 0.0; i <= steps; i++ {
		at := pointOf(a).towards(pointOf(b), i/max(steps, 1)).tile()
		if g.room.at(at) < 2*nodeTiles && !g.dry(around(at, 2)) {
			return false
		}
		for node := range g.taken.within(around(at, 1)) {
			if g.taken.v[node] {
				return false
			}
		}
	}
	return true
}

// simplify drops the points that a straight line passes close by (Douglas and Peucker's method).
func (g *generator) simplify(line []image.Point) []image.Point {
	const tolerance = 1.1
	first := line[0]
	last := line[len(line)-1]
	furthest := len(line) / 2
	most := 0.0
	for i, p := range line {
		a := last.Sub(first)
		b := p.Sub(first)
		if off := math.Abs(float64(a.X*b.Y-a.Y*b.X)) / max(distance(first, last), 1); off > most {
			furthest = i
			most = off
		}
	}
	if len(line) == 2 || first != last && most <= tolerance && g.clear(first, last) {
		return []image.Point{first, last}
	}
	return append(g.simplify(line[:furthest+1]), g.simplify(line[furthest:])[1:]...)
}
