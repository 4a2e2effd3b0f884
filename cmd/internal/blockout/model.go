package blockout

import (
	"math"
	"math/rand/v2"
)

// modeller turns shapes into a mesh.
type modeller struct {
	random *rand.Rand
	mesh   []triangle
}

// shape adds a shape's parts. The frame's scale is the length of one of the shape's units.
func (m *modeller) shape(s *shape, f frame, colours [2]rgb) {
	for _, p := range s.parts {
		for _, c := range m.copies(p) {
			own := [2]rgb{p.colours[0].of(colours), p.colours[1].of(colours)}
			paint := &paint{own[0].times(c.shade), own[1], p.finish}
			switch {
			case p.solid == "rod":
				solids["cylinder"](solid{p, rodFrame(p, c, f), paint, m.random, &m.mesh})
			case p.shape == nil:
				solids[p.solid](solid{p, partFrame(p, c, f), paint, m.random, &m.mesh})
			default:
				inner := partFrame(p, c, f)
				inner.scale = inner.scale.times(.01)
				m.shape(p.shape, inner, [2]rgb{paint.colour, own[1]})
			}
		}
	}
}

// instance is one of the copies of a part.
type instance struct {
	axes        axes
	offset      vec
	size, shade float64
}

func (m *modeller) copies(p *part) []instance {
	copies := []instance{{axes: unturned, size: 1, shade: 1}}
	for _, r := range p.repeats {
		var more []instance
		for _, c := range copies {
			for i := range r.count {
				step := m.step(r, i)
				more = append(more, instance{step.axes.after(c.axes), step.axes.apply(c.offset).add(step.offset), c.size * step.size, c.shade * step.shade})
			}
		}
		copies = more
	}
	return copies
}

func (m *modeller) step(r repeat, i int) instance {
	c := instance{axes: unturned, size: 1, shade: 1}
	share := (float64(i) + .5) / float64(r.count)
	switch r.kind {
	case "row":
		c.offset = r.by.times(float64(i))
	case "mirror":
		if i == 1 {
			c.axes = axes{{x: r.by.x}, {y: r.by.y}, {z: 1}}
		}
	case "around":
		c.axes = rotation(0, 1, 360*float64(i)/float64(r.count))
	case "scatter", "crown":
		// A sunflower's spiral spreads the copies evenly; chance alone would leave holes and heaps.
		sin, cos := math.Sincos(2.4*float64(i) + m.random.Float64())
		out := math.Sqrt(share)
		z := m.random.Float64()
		if r.kind == "crown" {
			z = 1 - 1.6*share
			out = math.Sqrt(1 - z*z)
		}
		c = instance{rotation(0, 1, 360*m.random.Float64()), vec{cos * out, sin * out, z}.mul(r.by), .75 + .4*m.random.Float64(), .9 + .2*m.random.Float64()}
		if r.kind == "crown" {
			c.shade += z * .14
		}
	}
	return c
}

func partFrame(p *part, c instance, f frame) frame {
	unit := f.scale
	switch p.sizes { // fewer than three sizes keep a round thing round in a stretched frame
	case 1:
		unit = vec{unit.z, unit.z, unit.z}
	case 2:
		unit.x = min(unit.x, unit.y)
		unit.y = unit.x
	}
	return frame{f.point(c.axes.apply(p.at).add(c.offset)), p.size.mul(unit).times(c.size), f.axes.after(c.axes).after(p.turn)}
}

// rodFrame stands a cylinder between a rod's two ends.
func rodFrame(p *part, c instance, f frame) frame {
	from := f.point(c.axes.apply(p.at).add(c.offset))
	along := f.point(c.axes.apply(p.at.add(p.size.sub(p.at).times(c.size))).add(c.offset)).sub(from)
	up := along.unit()
	side := up.cross(vec{.31, .17, .05}).unit()
	thick := p.thick * min(f.scale.x, f.scale.y)
	return frame{from, vec{thick, thick, along.dot(up)}, axes{side, up.cross(side), up}}
}

// transform moves every corner of a mesh, and turns its normals to suit.
func transform(mesh []triangle, f frame) {
	for i := range mesh {
		t := &mesh[i]
		for k := range t.at {
			t.at[k] = f.point(t.at[k])
			if t.normals[k] != (vec{}) {
				t.normals[k] = f.normal(t.normals[k])
			}
		}
	}
}

func topOf(mesh []triangle) (top float64) {
	for i := range mesh {
		for _, p := range mesh[i].at {
			top = max(top, p.z)
		}
	}
	return top
}

// bury flattens whatever lies under the ground.
func bury(mesh []triangle) {
	for i := range mesh {
		for k := range mesh[i].at {
			mesh[i].at[k].z = max(mesh[i].at[k].z, 0)
		}
	}
}
