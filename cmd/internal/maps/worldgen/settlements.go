package worldgen

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
)

// rank is a kind of settlement. Larger ones come first.
type rank int

const (
	capital rank = iota
	marketTown
	village
	hamlet
)

// charter is what a settlement is founded as.
type charter struct {
	realm       uint8
	site, trade string
}

// ranks describes each kind of settlement. Every world has the charters; a large one repeats them in any realm.
var ranks = [...]struct {
	name           string
	full           int
	radius, square int
	charters       []charter
}{
	capital: {"capital", 2, 92, 12, []charter{{northCrown, "river", "market"}, {southEmpire, "coast", "market"}}},
	marketTown: {"town", 34, 56, 10, []charter{
		{isles, "coast", "fishing"}, {northCrown, "coast", "market"}, {southEmpire, "river", "farming"},
		{wilds, "plain", "market"}, {northCrown, "rise", "mining"},
	}},
	village: {"village", 130, 32, 6, []charter{
		{northCrown, "rise", "farming"}, {southEmpire, "river", "farming"}, {northCrown, "coast", "fishing"}, {southEmpire, "rise", "mining"},
		{northCrown, "river", "farming"}, {southEmpire, "rise", "farming"}, {wilds, "river", "farming"}, {isles, "coast", "fishing"},
		{southEmpire, "plain", "farming"}, {northCrown, "plain", "farming"}, {southEmpire, "coast", "fishing"}, {wilds, "rise", "mining"},
	}},
	hamlet: {"hamlet", 140, 20, 0, []charter{
		{northCrown, "plain", "farming"}, {southEmpire, "plain", "farming"}, {wilds, "plain", "farming"}, {isles, "plain", "farming"},
		{northCrown, "rise", "mining"}, {southEmpire, "river", "farming"}, {wilds, "coast", "fishing"}, {northCrown, "rise", "farming"},
	}},
}

type settlement struct {
	charter
	disc
	rank              rank
	node              int
	squares, quarters []disc
}

type disc struct {
	name   string
	at     image.Point
	radius int
}

func (g *generator) siteSettlements() {
	random := g.random("settlements")
	names := map[string]bool{}
	for r, kind := range ranks {
		n := g.count(kind.full, len(kind.charters))
		if rank(r) == capital {
			n = min(n, len(kind.charters))
		}
		spacing := 0.5 * g.span() / math.Sqrt(float64(len(g.settlements)+n))
		for i := range n {
			s := &settlement{charter: kind.charters[i%len(kind.charters)], rank: rank(r)}
			s.radius = kind.radius + random.IntN(kind.radius/6)
			if i >= len(kind.charters) {
				s.realm = anyRealm
			}
			if g.site(s, spacing, random) {
				s.name = newName(s, names, random)
				g.settlements = append(g.settlements, s)
			}
		}
	}
}

// site finds a settlement its place, asking for less each time that it fails: less space, then any site, then any realm.
func (g *generator) site(s *settlement, spacing float64, random *rand.Rand) bool {
	start := random.IntN(len(g.sites) + 1)
	for attempt := range 6 {
		switch attempt {
		case 4:
			s.site = "plain"
			s.trade = "farming"
		case 5:
			s.realm = anyRealm
		}
		strict := attempt < 3
		s.node = g.findSite(start, func(node int) bool {
			return g.suits(s, node, strict) && g.standsApart(s, node, spacing*float64(max(2-attempt, 0))/2) &&
				g.hasRoom(s, node, strict) && g.waysOut(s, node) >= 2
		})
		if s.node >= 0 {
			s.at = g.ground.centre(s.node)
			s.realm = g.realms.at(s.at)
			return true
		}
	}
	return false
}

func (g *generator) suits(s *settlement, node int, strict bool) bool {
	at := g.ground.centre(node)
	radius := float32(s.radius)
	realm := g.realms.at(at)
	switch {
	case g.room.v[node] < float32(ranks[s.rank].square+10), !g.terrainAt(at).arable(), realm != isles && !g.heartland[node]:
		return false
	case s.realm == anyRealm && realm == wilds && node%4 != 0: // few settle in the wilds
		return false
	case s.realm != anyRealm && realm != s.realm:
		return false
	case strict && s.realm != anyRealm && g.realms.at(at.Add(image.Pt(0, s.radius))) != g.realms.at(at.Sub(image.Pt(0, s.radius))):
		return false
	case s.trade == "mining":
		return g.toRock.v[node] < radius+24
	case s.site == "coast":
		return g.toSea.v[node] < radius && g.wayToWater(at, s.radius*3/4+10, terrain.salt) != image.Point{}
	case s.site == "river":
		return g.toRiver.v[node] < radius*0.3+16 && g.toSea.v[node] > radius &&
			(s.rank > marketTown || g.wayToWater(at, s.radius/2, func(t terrain) bool { return t == river }) != image.Point{})
	}
	return g.room.v[node] >= radius*0.7 && g.toSea.v[node] > radius+16
}

// wayToWater returns a direction in which the first thing that is not land is water of some kind, or zero.
func (g *generator) wayToWater(from image.Point, reach int, kind func(terrain) bool) image.Point {
	for _, d := range directions[:4] {
		at := from
		for g.terrainAt(at).land() && distance(at, from) < float64(reach) {
			at = at.Add(d)
		}
		if kind(g.terrainAt(at)) && (!g.terrainAt(at).salt() || g.all(around(at.Add(d.Mul(12)), 4), kind)) {
			return d
		}
	}
	return image.Point{}
}

func (g *generator) standsApart(s *settlement, node int, spacing float64) bool {
	at := g.ground.centre(node)
	return !slices.ContainsFunc(g.settlements, func(other *settlement) bool {
		return distance(at, other.at) < max(spacing, 1.2*float64(s.radius+other.radius)+40)
	})
}

// waysOut counts the directions in which a main street could run straight out to open country.
func (g *generator) waysOut(s *settlement, middle int) (ways int) {
	for _, d := range directions[:4] {
		node := middle
		for node >= 0 && distance(g.ground.centre(node), g.ground.centre(middle)) < float64(s.radius+3*nodeTiles) {
			node = g.step(node, d)
		}
		if node >= 0 {
			ways++
		}
	}
	return ways
}

// hasRoom reports whether enough of the ground around a node can be built on, and the rarer biomes are left alone.
func (g *generator) hasRoom(s *settlement, node int, strict bool) bool {
	good := 0
	all := 0
	for i := range g.ground.within(around(g.ground.centre(node), s.radius)) {
		all++
		if g.ground.v[i]&(notLand|setOf(swamp, elderwood, ashLands, snow)) == 0 {
			good++
		}
	}
	switch {
	case !strict:
		return good*100 >= all*45
	case s.site == "coast":
		return good*100 >= all*62
	}
	return good*100 >= all*76
}

// nameParts are the starts and ends of names in each realm.
var nameParts = [...][2][]string{
	northCrown: {
		{"Ash", "Bram", "Cold", "Dun", "Elm", "Frost", "Grey", "Hart", "Kirk", "Lang", "Mar", "Oak", "Rime", "Stan", "Thorn", "Whit"},
		{"by", "dale", "fell", "garth", "holm", "ley", "mere", "stead", "thorpe", "wick"},
	},
	southEmpire: {
		{"Al", "Bel", "Cas", "Cor", "Flor", "Lum", "Mir", "Or", "Pal", "Sal", "Ser", "Tar", "Val", "Ver"},
		{"ana", "aro", "enza", "essa", "ia", "ino", "ona", "ora", "umo", "etta"},
	},
	wilds: {{"Bleak", "Briar", "Crow", "Gallow", "Lost", "Mire", "Rook", "Wolf"}, {"camp", "cross", "end", "hold", "rest", "watch"}},
	isles: {{"Brine", "Gull", "Keel", "Rum", "Salt", "Shark", "Tar"}, {" Bay", " Cove", " Key", "haven", "hook", "port"}},
}

func newName(s *settlement, used map[string]bool, random *rand.Rand) string {
	parts := nameParts[s.realm]
	name := pick(random, parts[0]) + pick(random, parts[1])
	for used[name] {
		name = pick(random, []string{"East ", "West ", "Upper ", "Lower ", "New ", "Old ", "Little "}) + name
	}
	used[name] = true
	return name
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func (g *generator) buildSettlements() {
	g.network = newNetwork(len(g.ground.v))
	for _, s := range g.settlements {
		g.clearFields(s)
		if s.site == "rise" {
			g.raiseKnoll(s)
		}
	}
	for _, s := range g.settlements {
		g.newTown(s).build()
	}
}

// clearFields rings a settlement with farmland, in lobes.
func (g *generator) clearFields(s *settlement) {
	reach := float64(s.radius)*1.1 + 12
	if s.trade == "farming" {
		reach += 20
	}
	if g.charted == nil { // a large world has room for wider fields, unless a chart crowds it with towns
		reach *= 1 + ramp(g.span(), 2000, 12000)
	}
	lobes := g.noise("fields "+s.name, reach*0.8, reach*0.4, 0.5)
	g.repaint(around(s.at, int(reach*1.6)), func(tile image.Point, was terrain, dx, _ float64) terrain {
		if was.arable() && distance(tile, s.at) < reach*(1+0.35*lobes(float64(tile.X), float64(tile.Y)))+5*dx {
			return farmland
		}
		return was
	})
}

// raiseKnoll lifts the ground under a settlement, but for the beds of streams.
func (g *generator) raiseKnoll(s *settlement) {
	reach := s.radius + 40
	for i := range g.height.within(around(s.at, reach)) {
		if g.land(i) && g.flow[i] < 1 && g.lakes.v[i] < 0 {
			share := min(distance(s.at, g.height.centre(i))/float64(reach), 1)
			g.height.v[i] += 0.07 * (1 - share*share)
		}
	}
}
