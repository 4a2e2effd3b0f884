package worldgen

import (
	"image"
	"math"
	"slices"
)

// waters is where the rain goes.
type waters struct {
	// downstream is the cell that each land cell drains into, and -1 at sea.
	downstream []int
	// flow is the rain that passes through a cell, in units of what starts a brook.
	flow  []float64
	lakes field
}

// riverFlow is the flow at which a brook becomes a river.
const riverFlow = 4

// catchment is the cells of average rain that start a brook. They are further apart in a larger world, but not in proportion.
func (g *generator) catchment() float64 { return g.span() / 42 }

func (g *generator) drain() {
	order := g.findOutlets()
	g.flow = make([]float64, len(g.height.v))
	for _, i := range slices.Backward(order) {
		g.flow[i] += (0.25 + 0.9*ramp(g.warmth.v[i], 0.04, 0.2)*(0.5+g.wetness.v[i])) / g.catchment()
		g.flow[g.downstream[i]] += g.flow[i]
	}
	g.fillLakes()
	// Where a stream leaves a hollow it cuts through the rim, so that it never climbs.
	for _, i := range slices.Backward(order) {
		if next := g.downstream[i]; g.flow[i] >= 1 {
			g.height.v[next] = min(g.height.v[next], g.height.v[i])
		}
	}
	g.cutValleys()
}

// findOutlets floods the land from the sea, lowest cell first; each drains to the one that reached it.
// It returns the land's cells, each after its outlet.
func (g *generator) findOutlets() (order []int) {
	random := g.random("meanders")
	g.downstream = make([]int, len(g.height.v))
	reached := make([]bool, len(g.height.v))
	var open queue
	for i := range reached {
		g.downstream[i] = -1
		if !g.land(i) {
			reached[i] = true
			if g.coast.v[i] > -2*cellTiles {
				open.push(i, g.coast.v[i])
			}
		}
	}
	for len(open) > 0 {
		i := open.pop()
		for j := range g.height.neighbours(i, 8) {
			if !reached[j] {
				reached[j] = true
				g.downstream[j] = i
				order = append(order, j)
				open.push(j, g.height.v[j]+0.012*random.Float64())
			}
		}
	}
	return order
}

// fillLakes dams some streams. Each lake takes the lowest ground around its dam.
func (g *generator) fillLakes() {
	random := g.random("lakes")
	wet := g.newField(func(int, float64, float64) float64 { return 0 })
	var dams []image.Point
	for _, i := range random.Perm(len(wet.v)) {
		if len(dams) == g.count(70, 5) {
			break
		}
		at := wet.centre(i)
		crowded := func(dam image.Point) bool { return distance(at, dam) < 160+g.span()/40 }
		if g.flow[i] < 1.3 || g.coast.v[i] < 90 || g.mountains.v[i] > -30 || g.warmth.v[i] < 0.12 || slices.ContainsFunc(dams, crowded) {
			continue
		}
		dams = append(dams, at)
		size := random.Float64()
		g.floodLake(wet, i, 12+int(size*size*size*g.span()/40))
	}
	g.lakes = wet.blurred(1).inside(0.42)
}

func (g *generator) floodLake(wet field, dam, cells int) {
	open := queue{{0, dam}}
	level := g.height.v[dam]
	for len(open) > 0 && cells > 0 {
		i := open.pop()
		if wet.v[i] > 0 || g.coast.v[i] < 60 {
			continue
		}
		wet.v[i] = 1
		g.height.v[i] = min(g.height.v[i], level)
		cells--
		for j := range wet.neighbours(i, 4) {
			open.push(j, math.Abs(g.height.v[j]-level)+distance(wet.centre(j), wet.centre(dam))/g.span()/5)
		}
	}
}

// cutValleys pulls the mountains back from the streams, and from the dry gullies that feed them.
func (g *generator) cutValleys() {
	toStream := g.newField(func(i int, _, _ float64) float64 {
		if g.flow[i] >= 1 {
			return 0
		}
		if g.flow[i]*g.catchment() >= 6+g.span()/700 {
			return 12 // as if a stream were that far off, which makes the valley narrower
		}
		return far
	})
	spread(toStream.grid)
	for i, d := range toStream.v {
		g.mountains.v[i] = min(g.mountains.v[i], d-23, -g.lakes.v[i]-10)
	}
}

// paintStreams draws each stream as curves from the middle of one step to the middle of the next, so that
// it bends smoothly and tributaries join at a slant.
func (g *generator) paintStreams() {
	random := g.random("bends")
	bends := make([]point, len(g.flow))
	meander := g.sway("meanders", 42, 9)
	fed := make([]bool, len(g.flow))
	for i := range bends {
		bends[i] = pointOf(g.height.centre(i)).plus(point{random.Float64() - 0.5, random.Float64() - 0.5}.times(9))
		if g.flow[i] >= 1 && g.downstream[i] >= 0 {
			fed[g.downstream[i]] = true
		}
	}
	for i, next := range g.downstream {
		if next < 0 || g.flow[i] < 1 {
			continue
		}
		from := bends[i].towards(bends[next], 0.5)
		to := bends[i].towards(bends[next], 2) // on, well into the sea
		if after := g.downstream[next]; after >= 0 {
			to = bends[next].towards(bends[after], 0.5)
		}
		if !fed[i] {
			from = bends[i]
		}
		const steps = 48
		for step := range steps + 1 {
			t := float64(step) / steps
			g.paintStream(meander(from.towards(bends[next], t).towards(bends[next].towards(to, t), t)), g.flow[i])
		}
	}
}

func (g *generator) paintStream(at point, flow float64) {
	kind := brook
	radius := 1.8 + 0.15*flow
	if flow >= riverFlow {
		kind = river
		radius = min(2.2+0.65*math.Sqrt(flow), 7)
	}
	for p := range points(squares(around(at.tile(), int(radius)+1), pixelTiles).Intersect(g.terrain.Rect)) {
		middle := pointOf(p.Mul(pixelTiles)).plus(point{1, 1})
		pixel := &g.terrain.Pix[g.terrain.PixOffset(p.X, p.Y)]
		if was := terrain(*pixel); middle.distance(at) <= radius && (!was.water() || was == brook || was == pool) {
			*pixel = uint8(kind)
		}
	}
}

// point is a place in tiles, between whole ones.
type point struct{ x, y float64 }

func pointOf(p image.Point) point { return point{float64(p.X), float64(p.Y)} }

func (p point) tile() image.Point        { return image.Pt(int(math.Round(p.x)), int(math.Round(p.y))) }
func (p point) plus(q point) point       { return point{p.x + q.x, p.y + q.y} }
func (p point) times(k float64) point    { return point{p.x * k, p.y * k} }
func (p point) distance(q point) float64 { return math.Hypot(p.x-q.x, p.y-q.y) }

// towards returns the point that is the share t of the way to q.
func (p point) towards(q point, t float64) point { return p.times(1 - t).plus(q.times(t)) }
