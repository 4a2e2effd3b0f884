package dress_test

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

// oracle states the guarantees in the plainest way, over maps of the whole world. It shares nothing with the audit.
type oracle struct {
	*baked
	path, building, kept, clearing, reserved, solid, blocked, deck map[image.Point]bool
	// fenced has both orders of each pair of tiles with a blocked side between them.
	fenced map[[2]image.Point]bool
}

var steps = []image.Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}

func mark(set map[image.Point]bool, r image.Rectangle) {
	for _, at := range tilesOf(r) {
		set[at] = true
	}
}

func around(at image.Point) image.Rectangle { return world.Disc{At: at, Radius: 1}.Bounds() }

// newOracle checks that no tile or side is claimed twice.
func newOracle(t failer, b *baked) *oracle {
	o := &oracle{baked: b, fenced: map[[2]image.Point]bool{}}
	for _, set := range []*map[image.Point]bool{&o.path, &o.building, &o.kept, &o.clearing, &o.reserved, &o.solid, &o.blocked, &o.deck} {
		*set = map[image.Point]bool{}
	}
	o.readWorld()
	for _, s := range b.list {
		for _, at := range tilesOf(s.Bounds()) {
			if s.Flags&statics.Blocks != 0 && o.blocked[at] {
				t.Fatalf("two blockers share %v", at)
			}
			o.blocked[at] = o.blocked[at] || s.Flags&statics.Blocks != 0
			if o.isDeck(s) && o.deck[at] && b.rule(s) != "(pinned)" {
				t.Fatalf("two decks share %v", at)
			}
			o.deck[at] = o.deck[at] || o.isDeck(s)
			for facing, step := range steps {
				if next := at.Add(step); s.Edges>>facing&1 != 0 && !next.In(s.Bounds()) {
					if o.fenced[[2]image.Point{at, next}] || o.path[at] && o.path[next] {
						t.Fatalf("%s by %s at %v shares a side or crosses a path", b.id(s), b.rule(s), at)
					}
					o.fenced[[2]image.Point{at, next}] = true
					o.fenced[[2]image.Point{next, at}] = true
				}
			}
		}
	}
	return o
}

func (o *oracle) isDeck(s statics.Static) bool {
	prop := o.order.Find(o.id(s))
	return prop.On == requests.OnDeck && prop.Blocks == requests.BlocksNo
}

func (o *oracle) isWater(at image.Point) bool { return o.ground(at) == requests.OnWater }

func (o *oracle) readWorld() {
	for _, p := range o.world.Paths {
		for i := range len(p.Points) - 1 {
			p.Walk(i, func(at image.Point) { mark(o.path, p.Brush(at).Intersect(o.world.Bounds)) })
		}
	}
	for _, b := range o.world.Buildings {
		mark(o.building, b.Bounds)
		for _, door := range b.Doors {
			mark(o.kept, around(door))
		}
	}
	for _, s := range o.world.KeepClear {
		mark(o.kept, around(s.At))
	}
	for _, d := range o.world.Clearings {
		for _, at := range tilesOf(d.Bounds()) {
			o.clearing[at] = o.clearing[at] || d.Contains(at)
		}
	}
	for _, r := range o.world.Reserved {
		mark(o.reserved, r.Bounds)
		if r.Solid {
			mark(o.solid, r.Bounds)
		}
	}
}

func (o *oracle) ground(at image.Point) requests.Ground {
	if !at.In(o.world.Bounds) {
		return ""
	}
	return o.world.Terrain.Legend[o.world.Terrain.At(at.X, at.Y)].Ground
}

func (o *oracle) wasFree(at image.Point) bool {
	return o.ground(at) == requests.OnLand && !o.building[at] && !o.solid[at]
}

func (o *oracle) isFree(at image.Point) bool { return (o.wasFree(at) || o.deck[at]) && !o.blocked[at] }

// checkTiles checks guarantees 1, 2, 4 and 5.
func (o *oracle) checkTiles(t failer) {
	cells := map[image.Point]int{}
	for i, s := range o.list {
		for _, at := range tilesOf(s.Bounds()) {
			if fault := o.fault(s, at); fault != "" {
				t.Fatalf("%s by %s at %v %s", o.id(s), o.rule(s), at, fault)
			}
			if s.Flags&statics.Blocks == 0 {
				continue
			}
			if other, taken := cells[at.Div(2)]; taken && other != i && (s.Group == 0 || o.list[other].Group != s.Group) {
				t.Fatalf("two groups block the cell of %v", at)
			}
			cells[at.Div(2)] = i
		}
	}
}

func (o *oracle) fault(s statics.Static, at image.Point) string {
	blocks := s.Flags&statics.Blocks != 0
	on := o.order.Find(o.id(s)).On
	bears := map[requests.Ground]bool{o.ground(at): true, requests.OnDeck: o.ground(at) == requests.OnWater}
	bears[requests.OnLand] = bears[requests.OnLand] || o.deck[at]
	bears[requests.OnWall] = bears[requests.OnLand]
	switch {
	case o.reserved[at]:
		return "is on reserved ground"
	case o.clearing[at] && o.Rules[s.Rule].Verb == "scatter":
		return "is in a clearing"
	case s.Flags&statics.Deck != 0 && !o.deck[at]:
		return "calls open water walkable"
	case s.Edges != 0:
	case o.isDeck(s) && o.ground(at) == requests.OnLand && slices.ContainsFunc(tilesOf(s.Bounds()), o.isWater):
	case !bears[on]:
		return "is on the wrong ground"
	case !blocks && s.Flags&statics.Deck == 0 && o.blocked[at]:
		return "grows out of a blocker"
	case blocks && s.Flags&statics.Body == 0 && (o.path[at] || o.building[at] || o.kept[at]):
		return "is in the way"
	}
	return ""
}

func (o *oracle) parts(free func(image.Point) bool, fenced map[[2]image.Point]bool) map[image.Point]image.Point {
	parts := map[image.Point]image.Point{}
	for _, first := range tilesOf(o.world.Bounds) {
		if _, seen := parts[first]; seen || !free(first) {
			continue
		}
		parts[first] = first
		for queue := []image.Point{first}; len(queue) > 0; queue = queue[1:] {
			for _, step := range steps {
				next := queue[0].Add(step)
				if _, seen := parts[next]; !seen && free(next) && !fenced[[2]image.Point{queue[0], next}] {
					parts[next] = first
					queue = append(queue, next)
				}
			}
		}
	}
	return parts
}

// checkConnected checks guarantee 3.
func (o *oracle) checkConnected(t failer) {
	after := o.parts(o.isFree, o.fenced)
	became := map[image.Point]image.Point{}
	for at, part := range o.parts(o.wasFree, nil) {
		if !o.isFree(at) {
			continue
		}
		if other, known := became[part]; known && after[other] != after[at] {
			t.Fatalf("there was a way from %v to %v", at, other)
		}
		became[part] = at
	}
}
