package worldgen

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/internal/parallel"
)

type path struct {
	kind   string
	width  int
	points []image.Point
}

// roadKind is how a link between two nodes is paved. Where routes share a link, the first to take it decides.
type roadKind uint8

const (
	streetRoad roadKind = iota // laid by a settlement, which has drawn it already
	highway
	road
	trail
)

var roadKinds = [...]path{highway: {kind: "highway", width: 3}, road: {kind: "road", width: 2}, trail: {kind: "trail", width: 1}}

// network is the roads as links between nodes, so that routes which meet share their way and part at junctions.
type network struct {
	links map[int][]link
	paved []bool
	// gates are the outer ends of main streets: the only nodes of a settlement where a road may start.
	gates map[int]bool
	// effort is the cost of a tile of new road at each node.
	effort []float32
	// What one search knows of each node. It holds only where visit is that search's number.
	visit, from []int32
	cost        []float32
	searches    int32
}

type link struct {
	to   int
	kind roadKind
}

func newNetwork(nodes int) network {
	return network{
		links: map[int][]link{}, gates: map[int]bool{}, paved: make([]bool, nodes), effort: make([]float32, nodes),
		visit: make([]int32, nodes), from: make([]int32, nodes), cost: make([]float32, nodes),
	}
}

func (n *network) linked(a, b int) bool {
	return n.paved[a] && n.paved[b] && slices.ContainsFunc(n.links[a], func(l link) bool { return l.to == b })
}

func (n *network) link(a, b int, kind roadKind) {
	if !n.linked(a, b) {
		n.links[a] = append(n.links[a], link{b, kind})
		n.links[b] = append(n.links[b], link{a, kind})
		n.paved[a] = true
		n.paved[b] = true
	}
}

// joinSettlements links the towns by highways, then the villages by roads and the hamlets by trails.
func (g *generator) joinSettlements() {
	g.weighGround()
	group := make([]int, len(g.settlements))
	for i := range group {
		group[i] = i
	}
	for _, tier := range []struct {
		smallest rank
		kind     roadKind
	}{{marketTown, highway}, {village, road}, {hamlet, trail}} {
		for _, p := range g.pairs(tier.smallest) {
			a := group[p.a]
			b := group[p.b]
			wanted := a != b || p.neighbours && g.settlements[p.b].rank == tier.smallest
			detour := 2.0
			if a != b && tier.kind == trail {
				detour = 6 // this is the last chance to join them at all
			}
			if wanted && g.route(g.settlements[p.a].node, g.settlements[p.b].node, tier.kind, detour) {
				for i := range group {
					if group[i] == b {
						group[i] = a
					}
				}
			}
		}
	}
}

func (g *generator) weighGround() {
	wander := g.noise("wander", 110, 27, 0.75)
	rough := setOf(swamp, ashLands, snow, glacier, beach, elderwood)
	parallel.Each(g.ground.h, func(y int) {
		for i := y * g.ground.w; i < (y+1)*g.ground.w; i++ {
			if g.room.v[i] == 0 {
				continue
			}
			at := g.ground.centre(i)
			effort := 0.9 + 1.6*ramp(wander(float64(at.X), float64(at.Y)), -0.6, 0.8) + 0.7*ramp(g.hills.at(at), -10, 30) + 4/float64(g.room.v[i])
			if g.ground.v[i]&rough != 0 {
				effort++
			}
			g.effort[i] = float32(effort)
		}
	})
}

// pair is two settlements that a road might join. They are neighbours if no third lies between them.
type pair struct {
	a, b       int
	length     float64
	neighbours bool
}

// pairs returns each settlement down to a rank with the nearest few others on its side of the strait, shortest first.
func (g *generator) pairs(smallest rank) []pair {
	const few = 6
	found := map[[2]int]pair{}
	for a, s := range g.settlements {
		var near []pair
		for b, other := range g.settlements {
			if a != b && max(s.rank, other.rank) <= smallest && (s.realm == isles) == (other.realm == isles) {
				near = append(near, pair{a: a, b: b, length: distance(s.at, other.at)})
			}
		}
		slices.SortStableFunc(near, func(p, q pair) int { return cmp.Compare(p.length, q.length) })
		for i, p := range near[:min(few, len(near))] {
			p.neighbours = !slices.ContainsFunc(near[:i], func(q pair) bool {
				return distance(g.settlements[q.b].at, g.settlements[p.b].at) < p.length
			})
			p.a, p.b = min(p.a, p.b), max(p.a, p.b)
			found[[2]int{p.a, p.b}] = p
		}
	}
	return slices.SortedFunc(maps.Values(found), func(p, q pair) int { return cmp.Or(cmp.Compare(p.length, q.length), p.a-q.a, p.b-q.b) })
}

// route lays the cheapest way between two nodes, unless it would stray by more than some times their distance.
func (g *generator) route(start, goal int, kind roadKind, detour float64) bool {
	from := g.ground.centre(start)
	to := g.ground.centre(goal)
	longest := detour*distance(from, to) + 300
	return g.search(start, kind, func(node int) (float64, bool) {
		at := g.ground.centre(node)
		left := distance(at, to)
		return left * 0.7, distance(from, at)+left < longest
	}, func(node int) bool { return node == goal })
}

// search is A*. It links the nodes from the start to the first that ends it, and reports whether there is one.
func (g *generator) search(start int, kind roadKind, estimate func(node int) (left float64, allowed bool), ends func(node int) bool) bool {
	g.searches += 2
	seen := g.searches - 1
	settled := g.searches
	g.visit[start] = seen
	g.cost[start] = 0
	for open := (queue{{0, start}}); len(open) > 0; {
		node := open.pop()
		if ends(node) {
			for ; node != start; node = int(g.from[node]) {
				g.link(node, int(g.from[node]), kind)
			}
			return true
		}
		if g.visit[node] == settled {
			continue
		}
		g.visit[node] = settled
		for _, d := range directions {
			next, cost := g.move(node, d)
			cost += g.cost[node]
			if next < 0 || g.visit[next] == settled || g.visit[next] == seen && cost >= g.cost[next] {
				continue
			}
			if left, allowed := estimate(next); allowed {
				g.visit[next] = seen
				g.cost[next] = cost
				g.from[next] = int32(node)
				open.push(next, float64(cost)+left)
			}
		}
	}
	return false
}

// move returns where a step leads, or -1, and its cost. Road that is there already is cheap, and a bridge dear.
func (g *generator) move(node int, d image.Point) (next int, cost float32) {
	next = g.step(node, d)
	if next < 0 {
		return -1, 0
	}
	length := float32(distance(g.ground.centre(node), g.ground.centre(next)))
	diagonal := d.X != 0 && d.Y != 0
	switch {
	case g.linked(node, next):
		return next, length * 0.6
	case g.taken.v[next] && !g.gates[next], g.taken.v[node] && !g.gates[node]:
		return -1, 0
	case diagonal && (g.taken.v[node+d.X] || g.taken.v[next-d.X] || g.linked(node+d.X, next-d.X)):
		return -1, 0
	case !diagonal && length > nodeTiles:
		for between := g.ground.beside(node, d); between != next; between = g.ground.beside(between, d) {
			if g.taken.v[between] {
				return -1, 0
			}
		}
		return next, 40 + 4*length
	}
	return next, length * g.effort[next]
}
