package blockout

import (
	"math"
	"math/rand/v2"
)

// triangle is a piece of a prop's surface, in metres from its anchor.
type triangle struct {
	at [3]vec
	// normals are zero where the surface is flat.
	normals [3]vec
	paint   *paint
}

// solid draws one part into a mesh. Every solid fills a unit box that stands on the frame's origin.
type solid struct {
	*part
	frame
	paint  *paint
	random *rand.Rand
	mesh   *[]triangle
}

var solids = map[string]func(solid){
	"box":      func(s solid) { s.prism(s.topOr(1), s.topOr(1)) },
	"pyramid":  func(s solid) { s.prism(0, 0) },
	"roof":     func(s solid) { s.prism(s.topOr(1), 0) },
	"sail":     func(s solid) { s.face(vec{.5, 0, 0}, vec{-.5, 0, 1}, vec{-.56, 0, .04}) },
	"cylinder": func(s solid) { s.lathe(s.tube(), true) },
	"log":      func(s solid) { s.laid(0).lathe(s.tube(), true) },
	"wheel":    func(s solid) { s.laid(1).lathe(s.tube(), true) },
	"cone":     func(s solid) { s.lathe([]rim{{1, 0}, {0, 1}}, true) },
	"ball":     func(s solid) { s.lathe(ballProfile, false) },
	"dome":     func(s solid) { s.lathe([]rim{{1, 0}, {.92, .38}, {.7, .7}, {.38, .92}, {0, 1}}, false) },
	"bowl":     func(s solid) { s.lathe([]rim{{.6, 0}, {.9, .5}, {1, 1}, {.86, 1}, {.6, .3}, {0, .3}}, true) },
	"rock":     solid.rock,
	"arch":     func(s solid) { s.arch(s.hole) },
	"patch":    solid.patch,
	"blades":   solid.blades,
	"leaf":     solid.leaf,
}

// rim is one circle of a turned profile.
type rim struct{ radius, z float64 }

var ballProfile = []rim{{0, 0}, {.5, .07}, {.87, .25}, {1, .5}, {.87, .75}, {.5, .93}, {0, 1}}

func (s solid) topOr(otherwise float64) float64 {
	if s.top < 0 {
		return otherwise
	}
	return s.top
}

func (s solid) between(lo, hi float64) float64 { return lo + (hi-lo)*s.random.Float64() }

// face adds a flat polygon, as a fan from its first corner.
func (s solid) face(corners ...vec) {
	for i := 2; i < len(corners); i++ {
		*s.mesh = append(*s.mesh, triangle{at: [3]vec{s.point(corners[0]), s.point(corners[i-1]), s.point(corners[i])}, paint: s.paint})
	}
}

// prism is a box whose top is narrowed to a share of its base.
func (s solid) prism(topX, topY float64) {
	base := [4]vec{{-.5, -.5, 0}, {.5, -.5, 0}, {.5, .5, 0}, {-.5, .5, 0}}
	var top [4]vec
	for i, c := range base {
		top[i] = vec{c.x * topX, c.y * topY, 1}
	}
	s.face(base[:]...)
	s.face(top[:]...)
	for i := range base {
		s.face(base[i], base[(i+1)%4], top[(i+1)%4], top[i])
	}
}

// laid turns the solid's upright axis along x or y, within the same box.
func (s solid) laid(axis int) solid {
	if axis == 0 {
		s.frame = frame{s.point(vec{-.5, 0, .5}), vec{s.scale.z, s.scale.y, s.scale.x}, axes{s.axes[2], s.axes[1], s.axes[0]}}
	} else {
		s.frame = frame{s.point(vec{0, -.5, .5}), vec{s.scale.x, s.scale.z, s.scale.y}, axes{s.axes[0], s.axes[2], s.axes[1]}}
	}
	return s
}

func (s solid) tube() []rim {
	top := s.topOr(1)
	return []rim{{s.hole, 0}, {1, 0}, {top, 1}, {s.hole * top, 1}, {s.hole, 0}}
}

// lathe turns a profile about the upright axis. A creased profile keeps its corners sharp.
func (s solid) lathe(profile []rim, creased bool) {
	sides := s.sides
	if sides == 0 { // a thin stalk needs few
		sides = int(clamp(14*math.Sqrt(max(s.scale.x, s.scale.y)), 6, 24))
	}
	for i := range len(profile) - 1 {
		lo := profile[i]
		hi := profile[i+1]
		if lo.radius == 0 && hi.radius == 0 {
			continue
		}
		below := lo
		above := hi
		if !creased {
			below = profile[max(i-1, 0)]
			above = profile[min(i+2, len(profile)-1)]
		}
		var last, lastNormal [2]vec
		for k := range sides + 1 {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(sides))
			at := [2]vec{s.point(vec{cos * lo.radius / 2, sin * lo.radius / 2, lo.z}), s.point(vec{cos * hi.radius / 2, sin * hi.radius / 2, hi.z})}
			var normal [2]vec
			if s.sides == 0 {
				normal = [2]vec{s.normal(outward(below, hi, cos, sin)), s.normal(outward(lo, above, cos, sin))}
			}
			if k > 0 {
				*s.mesh = append(*s.mesh,
					triangle{[3]vec{last[0], at[0], at[1]}, [3]vec{lastNormal[0], normal[0], normal[1]}, s.paint},
					triangle{[3]vec{last[0], at[1], last[1]}, [3]vec{lastNormal[0], normal[1], lastNormal[1]}, s.paint})
			}
			last = at
			lastNormal = normal
		}
	}
}

func outward(lo, hi rim, cos, sin float64) vec {
	return vec{cos * (hi.z - lo.z), sin * (hi.z - lo.z), (lo.radius - hi.radius) / 2}
}

// rock is a lump with a few uneven facets.
func (s solid) rock() {
	const sides = 7
	top := s.topOr(.55)
	profile := []rim{{.85, 0}, {1, .3}, {(1 + top) * .53, .68}, {top, .93}}
	var rims [4][sides]vec
	start := s.between(0, 1)
	for i, r := range profile {
		for k := range sides {
			sin, cos := math.Sincos(2 * math.Pi * (start + float64(k) + s.between(-.25, .25)) / sides)
			radius := r.radius * s.between(.42, .56)
			rims[i][k] = vec{cos * radius, sin * radius, r.z * s.between(.85, 1.08)}
		}
	}
	for k := range sides {
		next := (k + 1) % sides
		for i := range len(rims) - 1 {
			s.face(rims[i][k], rims[i][next], rims[i+1][next], rims[i+1][k])
		}
		s.face(rims[3][k], rims[3][next], vec{0, 0, 1})
	}
}

// arch is a slab with a round head that faces +y, or with a hole a gateway.
func (s solid) arch(hole float64) {
	const steps = 10
	rise := min(1, s.scale.x/2/s.scale.z)
	outline := func(i int, size, y float64) vec {
		if i < 0 || i > steps {
			return vec{math.Copysign(size/2, float64(-i)), y, 0}
		}
		sin, cos := math.Sincos(math.Pi * float64(i) / steps)
		return vec{cos * size / 2, y, 1 - rise + sin*rise*size}
	}
	for i := -1; i <= steps; i++ {
		for _, y := range []float64{-.5, .5} {
			s.face(outline(i, 1, y), outline(i+1, 1, y), outline(i+1, hole, y), outline(i, hole, y))
		}
		for _, size := range []float64{1, hole} {
			s.face(outline(i, size, -.5), outline(i+1, size, -.5), outline(i+1, size, .5), outline(i, size, .5))
		}
	}
}

// patch is a flat blot at the top of its box.
func (s solid) patch() {
	const sides = 18
	corners := []vec{{0, 0, 1}}
	lobes := s.between(0, 7)
	dents := s.between(0, 7)
	for k := range sides {
		angle := 2 * math.Pi * float64(k) / sides
		radius := .42 + .05*math.Sin(3*angle+lobes) + .03*math.Sin(5*angle+dents)
		corners = append(corners, vec{math.Cos(angle) * radius, math.Sin(angle) * radius, 1})
	}
	s.face(append(corners, corners[1])...)
}

// blades is a tuft that fans out from the middle of its box.
func (s solid) blades() {
	count := s.sides
	if count == 0 {
		count = 9
	}
	for k := range count {
		sin, cos := math.Sincos(2.4*float64(k) + s.between(0, 1))
		out := vec{cos, sin, 0}.times(s.between(.15, .5))
		tall := s.between(.6, 1)
		side := vec{-sin, cos, 0}.times(.055)
		foot := out.times(.3)
		knee := out.times(.55).add(vec{z: tall * .6})
		first := len(*s.mesh)
		s.face(foot.sub(side), foot.add(side), knee.add(side), out.add(vec{z: tall}), knee.sub(side))
		// Blades are lit nearly as the ground is. Lit by their own faces, they are dark specks on it.
		for i, up := first, out.add(vec{z: .6}); i < len(*s.mesh); i++ {
			(*s.mesh)[i].normals = [3]vec{up, up, up}
		}
	}
}

// leaf arches from the origin along +x, folded on its midrib. Its tip droops to the top share of its height.
func (s solid) leaf() {
	widths := []float64{.08, .38, .5, .36, 0}
	heights := []float64{0, .62, .95, .5 + s.topOr(.6)*.55, s.topOr(.6)}
	for i := range len(widths) - 1 {
		from := vec{float64(i) / 4, 0, heights[i]}
		to := vec{float64(i+1) / 4, 0, heights[i+1]}
		for _, side := range []float64{-1, 1} {
			s.face(from, to, to.add(vec{0, side * widths[i+1], -widths[i+1] / 4}), from.add(vec{0, side * widths[i], -widths[i] / 4}))
		}
	}
}
