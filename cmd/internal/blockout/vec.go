package blockout

import "math"

// vec is a point or a direction: x runs east, y south and z up.
type vec struct{ x, y, z float64 }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) mul(b vec) vec       { return vec{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec) times(k float64) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

func (a vec) unit() vec { return a.times(1 / math.Sqrt(a.dot(a)+1e-30)) }

// axes is a turn or a reflection, given by where it takes x, y and z.
type axes [3]vec

var unturned = axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

func (m axes) apply(v vec) vec { return m[0].times(v.x).add(m[1].times(v.y)).add(m[2].times(v.z)) }

// after gives the axes that apply n first, and then m.
func (m axes) after(n axes) axes { return axes{m.apply(n[0]), m.apply(n[1]), m.apply(n[2])} }

// rotation turns one axis toward another by an angle in degrees.
func rotation(from, toward int, degrees float64) axes {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	m := unturned
	m[from] = unturned[from].times(cos).add(unturned[toward].times(sin))
	m[toward] = unturned[toward].times(cos).sub(unturned[from].times(sin))
	return m
}

// frame places a part: its own coordinates are scaled, turned, and moved to the origin.
type frame struct {
	origin, scale vec
	axes          axes
}

func (f frame) point(p vec) vec { return f.origin.add(f.axes.apply(p.mul(f.scale))) }

func (f frame) normal(n vec) vec {
	s := f.scale
	return f.axes.apply(n.mul(vec{s.y * s.z, s.x * s.z, s.x * s.y})).unit()
}

// noise gives a number from 0 to 1 for a cell of space.
func noise(x, y, z int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(z)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}

func floor(v float64) int { return int(math.Floor(v)) }

func clamp(v, lo, hi float64) float64 {
	if v < lo {
		return lo
	}
	if v > hi {
		return hi
	}
	return v
}
