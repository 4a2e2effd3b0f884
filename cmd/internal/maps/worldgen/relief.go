package worldgen

import (
	"image"
	"math"
)

// relief is the shape of the land. Areas are held as the distance inside them in tiles, so that beaches
// and foothills are as wide in a large world as in a small one.
type relief struct {
	coast, mountains, hills field
	// strait is positive on the isles' side of the water that parts them from the mainland.
	strait field
	// height runs from 0 at the sea to 1.
	height  field
	volcano image.Point
	// mirrored puts the isles in the south-west, and not the south-east.
	mirrored bool
}

// Shares of the mainland's part of the map and of the isles' that are land, and of the land that is high.
const (
	mainlandShare = 0.585
	islesShare    = 0.25
	mountainShare = 0.11
	uplandShare   = 0.2
)

func (g *generator) land(i int) bool     { return g.coast.v[i] > 0 }
func (g *generator) mainland(i int) bool { return g.land(i) && g.strait.v[i] < 0 }

// layout gives a place as shares of the map's width and height, with the isles towards 1, 1.
func (g *generator) layout(x, y float64) (u, v float64) {
	u = x / float64(g.size.X)
	v = y / float64(g.size.Y)
	if g.mirrored {
		u = 1 - u
	}
	return u, v
}

func (g *generator) shapeCoasts() {
	g.mirrored = g.random("mirror").IntN(2) == 0
	span := g.span()
	bend := g.noise("strait", span/4, span/16, 0.5)
	g.strait = g.newField(func(_ int, x, y float64) float64 {
		u, v := g.layout(x, y)
		return 0.5 - math.Hypot((1-u)*1.25, 1-v) + 0.06*bend(x, y)
	})
	shape := g.landShape()
	mainLevel := shape.top(mainlandShare, func(i int) bool { return g.strait.v[i] < 0 })
	islesLevel := shape.top(islesShare, func(i int) bool { return g.strait.v[i] >= 0 })
	for i := range shape.v {
		if g.strait.v[i] < 0 {
			shape.v[i] -= mainLevel
		} else {
			shape.v[i] -= islesLevel
		}
	}
	fillInlandSeas(shape)
	g.coast = shape.inside(0)
}

// landShape is high where land is likely: in the middle of the mainland, and in spots beyond the strait.
func (g *generator) landShape() field {
	span := g.span()
	warpX := g.noise("warp x", span/4, span/16, 0.4)
	warpY := g.noise("warp y", span/4, span/16, 0.4)
	continent := g.noise("continent", span/4.5, 30, 0.64)
	isles := g.noise("isles", span/14, 30, 0.6)
	return g.newField(func(i int, x, y float64) float64 {
		u, v := g.layout(x, y)
		margin := min(u, v, 1-u, 1-v)
		x, y = x+span*0.05*warpX(x, y), y+span*0.05*warpY(x, y)
		sunk := 5*math.Exp(-margin/0.016) + 5*math.Exp(-math.Abs(g.strait.v[i])/0.016)
		if g.strait.v[i] >= 0 {
			// One isle is always large enough for a port.
			port := 1.7 * (1 - ramp(math.Hypot((u-0.84)*1.25, v-0.81), 0.02, 0.12))
			return isles(x, y) + port - sunk - 0.6*(1-ramp(min(margin, g.strait.v[i]), 0, 0.08))
		}
		inland := ramp(margin, -0.08, 0.22) * ramp(-g.strait.v[i], -0.1, 0.14) * (1 - ramp(math.Hypot(u-0.5, v-0.5), 0.35, 0.85))
		return continent(x, y) + 2.1*inland - sunk
	})
}

// fillInlandSeas turns into land whatever water the ocean does not reach. Lakes come later, with their rivers.
func fillInlandSeas(shape field) {
	ocean := make([]bool, len(shape.v))
	ocean[0] = true
	for open := []int{0}; len(open) > 0; open = open[1:] {
		for j := range shape.neighbours(open[0], 4) {
			if !ocean[j] && shape.v[j] <= 0 {
				ocean[j] = true
				open = append(open, j)
			}
		}
	}
	for i, v := range shape.v {
		if !ocean[i] && v <= 0 {
			shape.v[i] = 0.01 - v
		}
	}
}

func (g *generator) raiseRanges() {
	ridges := g.ridges()
	peaks := ridges.top(mountainShare, g.land)
	uplands := ridges.top(uplandShare, g.land)
	g.mountains = ridges.inside(peaks)
	g.hills = ridges.inside(uplands)
	span := g.span()
	rolling := g.noise("rolling", span/7, 100, 0.55)
	knolls := g.noise("knolls", 70, 35, 0.5)
	g.height = g.newField(func(i int, x, y float64) float64 {
		if !g.land(i) {
			return 0
		}
		lowland := 0.26*ramp(g.coast.v[i], -span/8, span/4) - 0.06 + 0.05*(1+rolling(x, y))
		upland := 0.2*ramp(g.hills.v[i], -span/14, span/40) + 0.14*ramp(g.mountains.v[i], -50, 20) + 0.26*ramp(g.mountains.v[i], 0, span/40)
		rough := (0.012 + 0.03*ramp(g.hills.v[i], -20, 20)) * knolls(x, y)
		return min(max((lowland+upland+rough)*ramp(g.coast.v[i], -30, 50), 0.004), 1)
	})
}

// ridges is high along winding lines, which become the ranges, and at one massif in each kind of rock.
func (g *generator) ridges() field {
	span := g.span()
	g.volcano = g.inlandSpot("volcano", 0.56, 0.72)
	massifs := []image.Point{g.volcano, g.inlandSpot("cold massif", 0.03, 0.08), g.inlandSpot("warm massif", 0.84, 0.96), g.inlandSpot("massif", 0.25, 0.45)}
	lines := g.noise("ranges", span/3.4, span/30, 0.42)
	gaps := g.noise("passes", span/6, span/12, 0.5)
	spurs := g.noise("spurs", span/26, 28, 0.7)
	lobes := g.noise("lobes", span/16, span/40, 0.6)
	return g.newField(func(i int, x, y float64) float64 {
		ridge := 1 - 3.6*math.Abs(lines(x, y)) + 0.3*gaps(x, y)
		for _, m := range massifs {
			if d := distance(m, image.Pt(int(x), int(y))) / span; d < 0.1 {
				ridge = max(ridge, 1.45-d/0.036+0.6*lobes(x, y))
			}
		}
		return ridge - 0.6*math.Abs(spurs(x, y)) - 0.7*(1-ramp(g.coast.v[i], 0, 50+span/60))
	})
}

// inlandSpot picks a place on the mainland, well away from the sea, whose warmth is in a range.
func (g *generator) inlandSpot(purpose string, coldest, warmest float64) image.Point {
	random := g.random(purpose)
	best := 0
	bestScore := 0.0
	for i, warmth := range g.warmth.v {
		if g.mainland(i) && warmth >= coldest && warmth <= warmest {
			if score := min(g.coast.v[i], g.span()/12) * (3 + random.Float64()); score > bestScore {
				best = i
				bestScore = score
			}
		}
	}
	return g.coast.centre(best)
}
