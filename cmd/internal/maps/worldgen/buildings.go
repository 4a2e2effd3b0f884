package worldgen

import (
	"cmp"
	"image"
	"math"
	"slices"
)

type building struct {
	role    string
	walls   image.Rectangle
	door    image.Point
	windows []image.Point
}

// spot is a marker or a kept-clear spot, with its other keys and their values in turn.
type spot struct {
	kind string
	at   image.Point
	keys []string
}

// frontage is a tile at the edge of a street or square, and the direction away from it.
type frontage struct{ at, away image.Point }

// trades says in which quarter each role is at home, and how many each rank of settlement has.
var trades = []struct {
	role, quarter string
	large         bool
	count         [4]int
}{
	{"temple", "market", true, [4]int{2, 1, 1, 0}},
	{"inn", "market", true, [4]int{4, 2, 1, 0}},
	{"guild", "rich", true, [4]int{3, 1, 0, 0}},
	{"warehouse", "docks", true, [4]int{5, 2, 0, 0}},
	{"stable", "poor", true, [4]int{2, 1, 0, 0}},
	{"bank", "rich", false, [4]int{2, 1, 0, 0}},
	{"jeweller", "rich", false, [4]int{2, 1, 0, 0}},
	{"mage", "rich", false, [4]int{2, 1, 0, 0}},
	{"baker", "market", false, [4]int{3, 1, 1, 0}},
	{"provisioner", "market", false, [4]int{3, 1, 1, 0}},
	{"tailor", "market", false, [4]int{2, 1, 0, 0}},
	{"smithy", "craft", false, [4]int{3, 2, 1, 0}},
	{"carpenter", "craft", false, [4]int{2, 1, 0, 0}},
	{"bowyer", "craft", false, [4]int{2, 1, 0, 0}},
	{"alchemist", "craft", false, [4]int{2, 1, 0, 0}},
	{"butcher", "poor", false, [4]int{2, 1, 0, 0}},
	{"healer", "poor", false, [4]int{2, 1, 0, 0}},
}

// Sizes are a width along the street and a depth.
var (
	hallSize   = image.Pt(8, 6)
	shopSize   = image.Pt(6, 4)
	houseSizes = []image.Point{{4, 4}, {4, 4}, {6, 4}, {6, 4}, {4, 6}}
)

func (t *townPlan) raiseBuildings() {
	t.assignQuarters()
	t.raiseDocks()
	for _, trade := range trades {
		size := shopSize
		if trade.large {
			size = hallSize
		}
		for i := range trade.count[t.rank] {
			if f, walls, ok := t.plotNear(t.somewhereIn(trade.quarter, i), size); ok {
				t.raise(trade.role, walls, f.away.Mul(-1))
			}
		}
	}
	for range max(int(village-t.rank), 0) {
		if _, plot, ok := t.plotNear(t.somewhereIn("craft", 1), image.Pt(10, 10)); ok {
			t.claim(plot, openSpace)
			t.markers = append(t.markers, spot{kind: "building_site", at: plot.Min.Add(image.Pt(5, 5))})
		}
	}
	t.raiseHouses()
}

// raiseHouses lines the streets from the middle outward, with more gaps towards the edge.
func (t *townPlan) raiseHouses() {
	t.sortFronts(t.at)
	for _, f := range t.fronts {
		gaps := 0.75 * ramp(distance(f.at, t.at)/float64(t.radius), 0.55, 1)
		if t.rank >= village {
			gaps = 0.5 + gaps/2
		}
		if walls, ok := t.plot(f, pick(t.dice, houseSizes)); ok && t.dice.Float64() >= gaps && t.terrainAt(walls.Min) != beach {
			t.raise("house", walls, f.away.Mul(-1))
		}
	}
}

// assignQuarters puts the market in the middle and the docks by the water, and shares the other streets out by bearing.
func (t *townPlan) assignQuarters() {
	if t.rank > marketTown {
		return
	}
	if t.seaward != (image.Point{}) {
		t.quarters = append(t.quarters, disc{"docks", t.harbour, t.radius * 3 / 10})
	}
	t.quarters = append(t.quarters, disc{"market", t.at, t.radius * 35 / 100})
	outer := slices.DeleteFunc(slices.Clone(t.fronts), func(f frontage) bool { return distance(f.at, t.at) < float64(t.radius)*0.35 })
	turn := t.dice.Float64() * 2 * math.Pi
	bearing := func(f frontage) float64 {
		return math.Mod(math.Atan2(float64(f.at.Y-t.at.Y), float64(f.at.X-t.at.X))+math.Pi+turn, 2*math.Pi)
	}
	slices.SortStableFunc(outer, func(a, b frontage) int { return cmp.Compare(bearing(a), bearing(b)) })
	for i, name := range []string{"rich", "craft", "poor"} {
		var sum image.Point
		third := outer[i*len(outer)/3 : (i+1)*len(outer)/3]
		for _, f := range third {
			sum = sum.Add(f.at)
		}
		if len(third) > 0 {
			t.quarters = append(t.quarters, disc{name, sum.Div(len(third)), t.radius * 42 / 100})
		}
	}
}

// somewhereIn picks a place in a quarter, or else in the settlement: its middle at first, and then further out.
func (t *townPlan) somewhereIn(quarter string, nth int) image.Point {
	d := t.disc
	if i := slices.IndexFunc(t.quarters, func(q disc) bool { return q.name == quarter }); i >= 0 {
		d = t.quarters[i]
	}
	reach := min(6+nth*d.radius/2, d.radius)
	return d.at.Add(image.Pt(t.dice.IntN(2*reach+1)-reach, t.dice.IntN(2*reach+1)-reach))
}

func (t *townPlan) sortFronts(nearest image.Point) {
	slices.SortStableFunc(t.fronts, func(a, b frontage) int { return cmp.Compare(distance(a.at, nearest), distance(b.at, nearest)) })
}

// plotNear finds room north or west of a street, so that a trade shows its door and its sign to the camera.
func (t *townPlan) plotNear(target, size image.Point) (best frontage, walls image.Rectangle, found bool) {
	for _, f := range t.fronts {
		facesAway := f.away.X+f.away.Y > 0
		if facesAway || found && distance(f.at, target) >= distance(best.at, target) {
			continue
		}
		if r, ok := t.plot(f, size); ok {
			best = f
			walls = r
			found = true
		}
	}
	return best, walls, found
}

// plot returns the walls of a building that faces a frontage from two or three tiles back, and whether it fits.
func (t *townPlan) plot(f frontage, size image.Point) (image.Rectangle, bool) {
	size = facingSize(size, f.away)
	// A corner that is rounded down to an even tile must start further out if it lies east or south of the street.
	corner := func(at, away, side int) int {
		switch away {
		case 1:
			return (at + 4) &^ 1
		case -1:
			return (at - 2 - side) &^ 1
		}
		return (at - side/2 + 1) &^ 1
	}
	at := image.Pt(corner(f.at.X, f.away.X, size.X), corner(f.at.Y, f.away.Y, size.Y))
	walls := image.Rectangle{at, at.Add(size)}
	return walls, t.fits(walls)
}

// facingSize turns a width and a depth to face along x or y.
func facingSize(size, facing image.Point) image.Point {
	if facing.X != 0 {
		return image.Pt(size.Y, size.X)
	}
	return size
}

func (t *townPlan) fits(walls image.Rectangle) bool {
	middle := walls.Min.Add(walls.Size().Div(2))
	return distance(middle, t.at) <= float64(t.radius-3) && !t.holds(walls.Inset(-2), streetAlongX) && t.dry(walls.Inset(-1))
}

// raise adds a building whose door looks in a direction, with windows in that wall and in one that the camera sees.
func (t *townPlan) raise(role string, walls image.Rectangle, facing image.Point) {
	t.claim(walls, builtOn)
	front := outside(walls, facing)
	door := len(front)/2 - t.dice.IntN(2)
	b := building{role: role, walls: walls, door: front[door]}
	for _, i := range []int{door - 2, door + 2} {
		if i >= 0 && i < len(front) {
			b.windows = append(b.windows, front[i])
		}
	}
	if facing.X+facing.Y < 0 {
		b.windows = append(b.windows[:1], outside(walls, image.Pt(-facing.Y, -facing.X))[1])
	}
	t.buildings = append(t.buildings, b)
}

// outside returns the tiles along the outside of one wall.
func outside(walls image.Rectangle, facing image.Point) []image.Point {
	return slices.DeleteFunc(slices.Collect(points(walls.Add(facing))), func(p image.Point) bool { return p.In(walls) })
}

// raiseDocks puts sheds at the water's edge, as near the harbour as they fit, with their doors to the land.
func (t *townPlan) raiseDocks() {
	if t.seaward == (image.Point{}) {
		return
	}
	corners := slices.Collect(points(squares(around(t.harbour, 30), 2)))
	slices.SortStableFunc(corners, func(a, b image.Point) int {
		return cmp.Compare(distance(a.Mul(2), t.harbour), distance(b.Mul(2), t.harbour))
	})
	left := [...]int{capital: 4, marketTown: 3, village: 1, hamlet: 1}[t.rank]
	for _, corner := range corners {
		for _, d := range []image.Point{t.seaward, across(t.seaward), across(t.seaward).Mul(-1)} {
			walls := image.Rectangle{corner.Mul(2), corner.Mul(2).Add(facingSize(shopSize, d))}
			ahead := walls.Min.Add(walls.Size().Div(2)).Add(d.Mul(7))
			yard := walls.Sub(d.Mul(3))
			if left > 0 && t.terrainAt(ahead).water() && t.fits(walls) && t.dry(yard) {
				t.raise("dock", walls, d.Mul(-1))
				t.claim(yard, builtOn)
				left--
			}
		}
	}
}

func facingName(d image.Point) string {
	return [...]string{"s", "e", "n", "w"}[slices.Index(directions[:4], d)]
}

func (t *townPlan) postNPC(role string, at, facing image.Point) {
	t.keepClear = append(t.keepClear, spot{"npc", at, []string{"role", role, "facing", facingName(facing)}})
}

// postGate marks where a main street leaves town, with a guard beside it.
func (t *townPlan) postGate(at, outward image.Point) {
	t.keepClear = append(t.keepClear, spot{"gate", at, []string{"facing", facingName(outward)}})
	guard := at.Sub(outward.Mul(4)).Add(across(outward).Mul(3)) // clear of a road that turns at the gate
	t.postNPC("guard", guard, outward)
	t.claim(around(guard.Sub(outward), 1), openSpace)
}

// postPeople stands traders on the camera's side of each square, which stalls leave open.
func (t *townPlan) postPeople() {
	for _, s := range t.squares {
		t.postNPC("merchant", s.at.Add(image.Pt(s.radius-2, 2)), directions[1])
		if t.rank <= marketTown {
			t.postNPC("merchant", s.at.Add(image.Pt(2, s.radius-2)), directions[0])
			t.postNPC("cook", s.at.Add(image.Pt(s.radius*2/3, s.radius*2/3)), directions[0])
		}
	}
}
