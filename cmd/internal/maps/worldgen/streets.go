package worldgen

import (
	"image"
	"math/rand/v2"
)

// townPlan is a settlement being laid out. Streets run along x and y, as buildings' walls must.
type townPlan struct {
	*generator
	*settlement
	dice *rand.Rand
	// use says what each tile of the bounds is used for.
	use     []use
	bounds  image.Rectangle
	outline noise
	streets []street
	fronts  []frontage
	// harbour is where a main street meets the water, and seaward its direction; both are zero inland.
	harbour, seaward image.Point
}

type use uint8

const (
	unused use = iota
	streetAlongX
	streetAlongY
	openSpace
	builtOn
)

// street is a straight stretch. Main streets have depth 0, the streets off them 1, and so on.
type street struct {
	from, direction      image.Point
	length, width, depth int
}

func (s street) tile(i int) image.Point { return s.from.Add(s.direction.Mul(i)) }

func (s street) use() use {
	if s.direction.X != 0 {
		return streetAlongX
	}
	return streetAlongY
}

func (g *generator) newTown(s *settlement) *townPlan {
	t := &townPlan{generator: g, settlement: s, dice: g.random("town " + s.name), bounds: around(s.at, s.radius+40)}
	t.use = make([]use, t.bounds.Dx()*t.bounds.Dy())
	t.outline = g.noise("outline "+s.name, float64(s.radius)*0.7, float64(s.radius), 0.5)
	return t
}

func (t *townPlan) build() {
	if radius := ranks[t.rank].square; radius > 0 {
		t.addSquare(t.at, radius)
	}
	t.layMainStreets()
	t.layMarket()
	for done := 0; done != len(t.streets); done++ { // the list grows meanwhile
		t.branch(t.streets[done])
	}
	t.raiseBuildings()
	t.postPeople()
	if t.charter.site == "coast" && t.harbour != (image.Point{}) && t.rank < hamlet {
		t.squares = append(t.squares, disc{at: t.harbour, radius: quay})
	}
	t.treadGround()
}

func (t *townPlan) useOf(p image.Point) use {
	if !p.In(t.bounds) {
		return builtOn
	}
	return t.use[(p.Y-t.bounds.Min.Y)*t.bounds.Dx()+p.X-t.bounds.Min.X]
}

func (t *townPlan) claim(r image.Rectangle, u use) {
	for p := range points(r.Intersect(t.bounds)) {
		t.use[(p.Y-t.bounds.Min.Y)*t.bounds.Dx()+p.X-t.bounds.Min.X] = u
	}
}

// holds reports whether a rectangle has a tile of at least some use.
func (t *townPlan) holds(r image.Rectangle, least use) bool {
	for p := range points(r) {
		if t.useOf(p) >= least {
			return true
		}
	}
	return false
}

// inTown reports whether a tile is within the settlement's uneven outline.
func (t *townPlan) inTown(p image.Point) bool {
	return distance(p, t.at) <= float64(t.radius)*min(0.9+0.25*t.outline(float64(p.X), float64(p.Y)), 1)
}

func (t *townPlan) addSquare(at image.Point, radius int) {
	t.squares = append(t.squares, disc{at: at, radius: radius})
	t.claim(around(at, radius), openSpace)
	for _, d := range directions[:4] {
		for i := -radius; i <= radius; i++ {
			t.fronts = append(t.fronts, frontage{at.Add(d.Mul(radius)).Add(across(d).Mul(i)), d})
		}
	}
}

func (t *townPlan) addStreet(s street) {
	t.streets = append(t.streets, s)
	kind := "street"
	if s.width == 1 {
		kind = "lane"
	} else {
		t.cutBanksOf(s)
	}
	t.paths = append(t.paths, path{kind, s.width, []image.Point{s.from, s.tile(s.length)}})
	for i := range s.length + 1 {
		t.claim(around(s.tile(i), s.width/2), s.use())
		for _, side := range []image.Point{across(s.direction), across(s.direction).Mul(-1)} {
			t.fronts = append(t.fronts, frontage{s.tile(i).Add(side.Mul(s.width / 2)), side})
		}
	}
}

// layMainStreets runs a street out from the middle each way. They follow the nodes, and join the network, so
// that roads come in by them.
func (t *townPlan) layMainStreets() {
	if t.charter.site == "coast" {
		t.seaward = t.wayToWater(t.at, t.radius*3/4+10, terrain.salt)
	} else if t.charter.site == "river" && t.rank <= marketTown {
		t.seaward = t.wayToWater(t.at, t.radius/2, func(t terrain) bool { return t == river })
	}
	skipped := t.dice.IntN(4)
	for i, d := range directions[:4] {
		if t.rank < village || i != skipped || d == t.seaward {
			t.layMainStreet(d)
		}
	}
}

func (t *townPlan) layMainStreet(d image.Point) {
	node := t.node
	from := t.at.Add(d.Mul(ranks[t.rank].square))
	stretch := func(to, d image.Point) {
		if length := (to.X-from.X)*d.X + (to.Y-from.Y)*d.Y; length > 0 {
			t.addStreet(street{from, d, length, 3, 0})
			from = to
		}
	}
	walk := func(d image.Point) bool {
		next := t.step(node, d)
		if next >= 0 {
			t.link(node, next, streetRoad)
			node = next
		}
		return next >= 0
	}
	// A dogleg keeps the town from looking ruled.
	dogleg := float64(t.radius) * (0.4 + 0.5*t.dice.Float64())
	aside := across(d).Mul(1 - 2*t.dice.IntN(2))
	for distance(t.ground.centre(node), t.at) < float64(t.radius+4) && walk(d) {
		if at := t.ground.centre(node); t.rank < hamlet && d != t.seaward && distance(at, t.at) > dogleg && t.room.v[node] > 24 && distance(at, t.at) < float64(t.radius-12) {
			stretch(at, d)
			walk(aside)
			stretch(t.ground.centre(node), aside)
			dogleg = far
		}
	}
	end := t.ground.centre(node)
	if d == t.seaward {
		end = t.reachWater(end)
	}
	stretch(end, d)
	t.gates[node] = end == t.ground.centre(node)
	if t.rank <= marketTown && !t.inTown(end) && t.dry(around(end, 5)) {
		t.postGate(end, d)
	}
}

// quay is the radius of the open ground at a harbour.
const quay = 7

// reachWater notes the harbour, and returns where the street that leads there ends.
func (t *townPlan) reachWater(end image.Point) image.Point {
	t.harbour = t.at
	for t.dry(around(t.harbour.Add(t.seaward), 1)) {
		t.harbour = t.harbour.Add(t.seaward)
	}
	if t.charter.site != "coast" {
		return end
	}
	t.markers = append(t.markers, spot{kind: "harbour", at: t.harbour})
	t.claim(around(t.harbour, quay), openSpace)
	return t.harbour.Sub(t.seaward.Mul(quay))
}

// layMarket gives a capital a second square, beside a main street.
func (t *townPlan) layMarket() {
	const radius = 8
	for _, s := range t.streets {
		at := s.tile(s.length - radius - 3).Add(across(s.direction).Mul(radius + 2))
		if t.rank == capital && len(t.squares) == 1 && s.length > 26 && t.inTown(at) && t.dry(around(at, radius+1)) && !t.holds(around(at, radius), streetAlongX) {
			t.addSquare(at, radius)
		}
	}
}

// branch runs smaller streets off a street, a block apart.
func (t *townPlan) branch(parent street) {
	if t.rank == hamlet || parent.depth >= 3 {
		return
	}
	width := 1
	if t.rank <= marketTown && parent.depth == 0 && parent.length > nodeTiles {
		width = 3
	}
	for _, d := range []image.Point{across(parent.direction), across(parent.direction).Mul(-1)} {
		for i := 8 + t.dice.IntN(6); i <= parent.length; i += 2 {
			s := street{from: parent.tile(i), direction: d, width: width, depth: parent.depth + 1}
			s.length = t.runOf(s)
			if s.length >= 12 {
				t.addStreet(s)
				// Two rows of houses lie between streets; the cross streets that cut those rows are further apart.
				i += 20 + 2*t.dice.IntN(3) + 16*(parent.depth%2)
			}
		}
	}
}

// runOf returns how far a new street can go: to the street that it meets, the edge of town, or the water.
func (t *townPlan) runOf(s street) (length int) {
	if !t.dry(around(s.from, 3)) {
		return 0
	}
	for i := 2; ; i++ {
		at := s.tile(i)
		switch u := t.useOf(at); {
		case u == streetAlongX || u == streetAlongY:
			if i > length+2 { // it lies beyond water or rock
				return length
			}
			return i
		case !t.inTown(at) || t.holds(around(at, 2), openSpace) || t.runsBeside(s, at):
			return length
		case t.dry(around(at, 3)):
			if i > length+2 && !t.fords(s.tile(length), s.direction, i-length) {
				return length
			}
			length = i
		case s.width == 1 || i > length+longestBridge+8:
			return length
		}
	}
}

// runsBeside reports whether a street of the same direction is too near for houses to fit between.
func (t *townPlan) runsBeside(s street, at image.Point) bool {
	const block = 19
	for i := -block; i <= block; i++ {
		p := at.Add(across(s.direction).Mul(i))
		if t.useOf(p) == s.use() && t.useOf(p.Add(s.direction.Mul(3))) == s.use() {
			return true
		}
	}
	return false
}

// treadGround turns the ground around all that is built into town, and keeps roads and markers off it.
func (t *townPlan) treadGround() {
	t.repaint(t.bounds.Inset(8), func(tile image.Point, was terrain, dx, _ float64) terrain {
		if was.land() && t.holds(around(tile, 3+int(max(2*dx+1, 0))), streetAlongX) && (was != beach || t.holds(around(tile, 1), builtOn)) {
			return town
		}
		return was
	})
	for p := range points(t.bounds.Intersect(image.Rectangle{Max: t.size})) {
		if u := t.useOf(p); u != unused {
			for node := range t.taken.within(around(p, int(u/builtOn))) {
				t.taken.v[node] = true
			}
		}
	}
}
