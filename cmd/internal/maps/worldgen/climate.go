package worldgen

import (
	"math"
)

// climate is what decides the biomes and the layers.
type climate struct {
	// warmth and wetness are ranks: 0.3 means that three tenths of the land are colder, or drier.
	warmth, wetness        field
	swamps, elderwood, ash field
	// frontier is the distance from the line between the crowns, as a share of the map, negative to the north.
	frontier, danger      field
	realms, zones, stones grid[uint8]
}

// The values of the named layers, in the order of their legends.
const (
	northCrown uint8 = iota
	southEmpire
	wilds
	isles
	anyRealm
)

const (
	north uint8 = iota
	middle
	south
)

const (
	granite uint8 = iota
	limestone
	sandstone
	basalt
	snowRock
)

var (
	realmLegend   = []class{{"north_crown", 0x3f62a8}, {"south_empire", 0xb8483c}, {"wilds", 0x4c6b3c}, {"isles", 0xd9b44a}}
	climateLegend = []class{{"north", 0xa9c8e0}, {"middle", 0x8fb866}, {"south", 0xe0b060}}
	rockLegend    = []class{{"granite", 0x8a8a90}, {"limestone", 0xcfcab4}, {"sandstone", 0xc8965a}, {"basalt", 0x3c3a40}, {"snow", 0xf0f4f8}}
)

func (g *generator) makeClimate() {
	span := g.span()
	fronts := g.noise("warmth", span/4, 60, 0.55)
	local := g.noise("cold spots", 110, 50, 0.5)
	g.warmth = g.newField(func(_ int, x, y float64) float64 {
		return y/float64(g.size.Y) + 0.075*fronts(x, y) + 0.014*local(x, y)
	}).ranked(g.land)
	rain := g.noise("rain", span/6, 200, 0.65)
	groves := g.noise("groves", 130, 30, 0.55)
	g.wetness = g.newField(func(_ int, x, y float64) float64 { return rain(x, y) + 0.6*groves(x, y) }).ranked(g.land)
}

// layOutRegions lays out the rarer biomes, and the named layers.
func (g *generator) layOutRegions() {
	span := g.span()
	ragged := g.noise("ash", span/14, 30, 0.6)
	g.ash = g.region(0.035, func(i int, x, y float64) float64 {
		return 0.4*ragged(x, y) - distance(g.volcano, g.coast.centre(i))/(span*0.07)
	})
	bogs := g.noise("swamps", span/9, 40, 0.55)
	old := g.noise("elderwood", span/8, 40, 0.5)
	g.swamps = g.region(0.045, func(i int, x, y float64) float64 {
		return 0.6*bogs(x, y) + 0.6*g.wetness.v[i] - 3*g.height.v[i] + ramp(g.warmth.v[i], 0.25, 0.45) + ramp(g.coast.v[i], 0, 50) + ramp(-g.ash.v[i], 0, 60)
	})
	g.elderwood = g.region(0.04, func(i int, x, y float64) float64 {
		apart := ramp(-max(g.ash.v[i], g.swamps.v[i], g.hills.v[i], -g.coast.v[i]), -20, 60)
		return 0.7*old(x, y) + 0.6*g.wetness.v[i] - 3*math.Abs(g.warmth.v[i]-0.48) + apart
	})
	g.assignRealms()
	g.assignZones()
	g.assignRock()
}

func (g *generator) assignZones() {
	g.zones = g.newLayer(func(i int) uint8 {
		switch warmth := g.warmth.v[i]; {
		case warmth < 0.33:
			return north
		case warmth < 0.68:
			return middle
		}
		return south
	})
}

// region returns the share of the open land that scores highest.
func (g *generator) region(share float64, score func(i int, x, y float64) float64) field {
	f := g.newField(score)
	return f.inside(f.top(share, func(i int) bool { return g.land(i) && g.mountains.v[i] < 0 }))
}

func (g *generator) newLayer(value func(i int) uint8) grid[uint8] {
	layer := newGrid[uint8](g.size, cellTiles)
	for i := range layer.v {
		layer.v[i] = value(i)
	}
	return layer
}

// assignRealms parts the mainland between two crowns. The wilds are a wedge between them, so that at the
// thin end they face each other.
func (g *generator) assignRealms() {
	span := g.span()
	line := g.noise("frontier", span/4, 40, 0.5)
	edge := g.noise("wilds", span/7, 40, 0.55)
	g.frontier = g.newField(func(_ int, x, y float64) float64 {
		u, v := g.layout(x, y)
		return v + 0.12*u + 0.06*line(x, y)
	})
	midway := g.frontier.top(0.47, g.mainland)
	for i := range g.frontier.v {
		g.frontier.v[i] -= midway
	}
	wild := g.region(0.24, func(i int, x, y float64) float64 {
		u, _ := g.layout(x, y)
		return 0.035*edge(x, y) - math.Abs(g.frontier.v[i]) - 0.3*ramp(u, 0.25, 1)
	})
	g.realms = g.newLayer(func(i int) uint8 {
		switch {
		case g.strait.v[i] >= 0:
			return isles
		case wild.v[i] > 0:
			return wilds
		case g.frontier.v[i] < 0:
			return northCrown
		}
		return southEmpire
	})
}

func (g *generator) assignRock() {
	beds := g.noise("beds", g.span()/5, 100, 0.4)
	bed := g.newField(func(_ int, x, y float64) float64 { return beds(x, y) })
	fixed := func(i int) uint8 {
		switch {
		case g.ash.v[i] > -40:
			return basalt
		case g.warmth.v[i] < 0.11:
			return snowRock
		case g.warmth.v[i] > 0.72:
			return sandstone
		}
		return granite
	}
	level := bed.top(0.42, func(i int) bool { return g.mountains.v[i] > 0 && fixed(i) == granite })
	g.stones = g.newLayer(func(i int) uint8 {
		if fixed(i) == granite && bed.v[i] >= level {
			return limestone
		}
		return fixed(i)
	})
}

// makeDanger rises in the wilds, on the frontier and in the harsh places, and falls around settlements.
func (g *generator) makeDanger() {
	unease := g.noise("danger", g.span()/8, 60, 0.55)
	byRealm := [...]float64{northCrown: 0.24, southEmpire: 0.24, wilds: 0.62, isles: 0.52}
	g.danger = g.newField(func(i int, x, y float64) float64 {
		harsh := 0.4*ramp(g.ash.v[i], -60, 20) + 0.15*ramp(max(g.swamps.v[i], g.mountains.v[i]), -40, 10) + 0.3*(1-ramp(g.warmth.v[i], 0.02, 0.15))
		return byRealm[g.realms.v[i]] + 0.35*(1-ramp(math.Abs(g.frontier.v[i]), 0.01, 0.06)) + harsh + 0.17*unease(x, y)
	}).blurred(2)
	g.calmSettlements()
}

func (g *generator) calmSettlements() {
	for _, s := range g.settlements {
		reach := 2*s.radius + 50
		for i := range g.danger.within(around(s.at, reach)) {
			g.danger.v[i] *= 0.2 + 0.8*ramp(distance(s.at, g.danger.centre(i)), float64(s.radius), float64(reach))
		}
	}
}
