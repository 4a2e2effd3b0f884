package blockout

import (
	"image"
	"math"
	"slices"
)

// camera turns metres from the anchor into pixels from the anchor (x, y) and nearness (z).
type camera struct {
	axes axes
	// toward points from the scene to the viewer.
	toward vec
}

func (c camera) zoomed(k float64) camera {
	for i := range c.axes {
		c.axes[i] = c.axes[i].mul(vec{k, k, 1})
	}
	return c
}

// canvas is a depth buffer with several samples a pixel. A worker keeps one, and so allocates little.
type canvas struct {
	camera
	size, anchor image.Point
	fine         int // samples along a pixel's side
	near         []float32
	owner        []int32 // the triangle that each sample shows, counted from 1
	shadow, tmp  []float32
	screen       [][3]vec
}

func cleared[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// renderWindow is render for a canvas of any size. The buffers cover only the part that a drawing can fill.
func (c *canvas) renderWindow(mesh []triangle, blur int) *image.NRGBA {
	const side = largest + 8 // with room for a blurred shadow
	whole := image.Rectangle{Max: c.size}
	if max(c.size.X, c.size.Y) <= side {
		return c.render(mesh, blur)
	}
	size := image.Pt(min(c.size.X, side), min(c.size.Y, side))
	corner := image.Pt((c.size.X-size.X)/2, c.size.Y-size.Y)
	c.size = size
	c.anchor = c.anchor.Sub(corner)
	window := c.render(mesh, blur)
	img := image.NewNRGBA(whole)
	for y := range size.Y {
		copy(img.Pix[img.PixOffset(corner.X, corner.Y+y):], window.Pix[y*window.Stride:(y+1)*window.Stride])
	}
	return img
}

// render draws a mesh. The shadow's blur is in pixels; with none, there is no shadow.
func (c *canvas) render(mesh []triangle, blur int) *image.NRGBA {
	pixels := c.size.X * c.size.Y
	c.fine = 2
	if pixels < 128*128 { // small props are made of thin things
		c.fine = 3
	}
	c.near = cleared(c.near, pixels*c.fine*c.fine)
	c.owner = cleared(c.owner, pixels*c.fine*c.fine)
	c.shadow = cleared(c.shadow, pixels)
	c.screen = cleared(c.screen, len(mesh))
	for i := range mesh {
		c.draw(&mesh[i], i)
	}
	if blur > 0 {
		c.castShadow(mesh, blur)
	}
	img := image.NewNRGBA(image.Rectangle{Max: c.size})
	for y := range c.size.Y {
		for x := range c.size.X {
			c.resolve(mesh, x, y, img.Pix[y*img.Stride+4*x:])
		}
	}
	return img
}

func (c *canvas) project(p vec) vec {
	return c.axes.apply(p).add(vec{float64(c.anchor.X), float64(c.anchor.Y), 0})
}

func (c *canvas) draw(t *triangle, index int) {
	if t.normals[0].dot(c.toward) < -.2 && t.normals[1].dot(c.toward) < -.2 && t.normals[2].dot(c.toward) < -.2 {
		return // the far side of a round solid
	}
	var s [3]vec
	for k, p := range t.at {
		c.screen[index][k] = c.project(p)
		s[k] = c.screen[index][k].mul(vec{float64(c.fine), float64(c.fine), 1})
	}
	plane := s[1].sub(s[0]).cross(s[2].sub(s[0]))
	if math.Abs(plane.z) < 1e-9 {
		return
	}
	dx := -plane.x / plane.z
	dy := -plane.y / plane.z
	width := c.size.X * c.fine
	scan(s, c.size.Mul(c.fine), func(y, x0, x1 int) {
		z := s[0].z + dx*(float64(x0)+.5-s[0].x) + dy*(float64(y)+.5-s[0].y)
		near := c.near[y*width+x0 : y*width+x1]
		owner := c.owner[y*width+x0 : y*width+x1]
		for i := range near {
			// The later of two parts in one plane wins, whatever the rounding.
			if owner[i] == 0 || float32(z) > near[i]-1e-4 {
				near[i] = float32(z)
				owner[i] = int32(index + 1)
			}
			z += dx
		}
	})
}

// scan calls span for each row of samples whose centres lie in a triangle.
func scan(s [3]vec, size image.Point, span func(y, x0, x1 int)) {
	for _, i := range [3]int{0, 1, 0} {
		if s[i].y > s[i+1].y {
			s[i], s[i+1] = s[i+1], s[i]
		}
	}
	across := func(a, b vec, y float64) float64 { return a.x + (b.x-a.x)*(y-a.y)/(b.y-a.y) }
	first := func(v float64, limit int) int { return min(max(int(math.Ceil(v-.5)), 0), limit) }
	for y, end := first(s[0].y, size.Y), first(s[2].y, size.Y); y < end; y++ {
		centre := float64(y) + .5
		bend := 0
		if centre >= s[1].y {
			bend = 1
		}
		x0 := first(across(s[0], s[2], centre), size.X)
		x1 := first(across(s[bend], s[bend+1], centre), size.X)
		span(y, min(x0, x1), max(x0, x1))
	}
}

// shadowOf drops a point to the ground, a little away from the sun.
func shadowOf(p vec) vec { return vec{p.x + .1*p.z, p.y - .2*p.z, 0} }

func (c *canvas) castShadow(mesh []triangle, blur int) {
	for i := range mesh {
		t := &mesh[i]
		if t.paint.finish == glowing || t.normals[0].z < 0 || max(t.at[0].z, t.at[1].z, t.at[2].z) < .06 {
			continue
		}
		scan([3]vec{c.project(shadowOf(t.at[0])), c.project(shadowOf(t.at[1])), c.project(shadowOf(t.at[2]))}, c.size, func(y, x0, x1 int) {
			for x := x0; x < x1; x++ {
				c.shadow[y*c.size.X+x] = 1
			}
		})
	}
	c.tmp = cleared(c.tmp, len(c.shadow))
	blurAcross(c.tmp, c.shadow, c.size.X, c.size.Y, blur)
	blurAcross(c.shadow, c.tmp, c.size.Y, c.size.X, (blur+1)/2)
}

// blurAcross averages along rows and writes them as columns, so two calls blur both ways.
func blurAcross(to, from []float32, width, height, radius int) {
	for y := range height {
		row := from[y*width:][:width]
		var sum float32
		for x := -radius; x < width; x++ {
			if x+radius < width {
				sum += row[x+radius]
			}
			if x > radius {
				sum -= row[x-radius-1]
			}
			if x >= 0 {
				to[x*height+y] = sum / float32(2*radius+1)
			}
		}
	}
}

// resolve averages a pixel's samples over its shadow, shading each run of one triangle once.
func (c *canvas) resolve(mesh []triangle, x, y int, out []uint8) {
	var sum, colour rgb
	var covered, opacity float64
	var last int32
	width := c.size.X * c.fine
	for row := y * c.fine; row < (y+1)*c.fine; row++ {
		for _, owner := range c.owner[row*width+x*c.fine:][:c.fine] {
			if owner == 0 {
				continue
			}
			if owner != last {
				colour, opacity = c.shade(&mesh[owner-1], &c.screen[owner-1], float64(x)+.5, float64(y)+.5)
			}
			last = owner
			sum = sum.add(colour.times(opacity))
			covered += opacity
		}
	}
	samples := float64(c.fine * c.fine)
	shadow := float64(c.shadow[y*c.size.X+x]) * .24 * (samples - covered)
	if covered+shadow < samples/128 {
		return
	}
	if covered == samples {
		sum = sum.times(c.openness(x, y))
	}
	sum = sum.add(rgb{.04, .06, .1}.times(shadow)).times(255 / (covered + shadow))
	out[0] = uint8(clamp(sum.x+.5, 0, 255))
	out[1] = uint8(clamp(sum.y+.5, 0, 255))
	out[2] = uint8(clamp(sum.z+.5, 0, 255))
	out[3] = uint8(255*(covered+shadow)/samples + .5)
}

func (c *canvas) shade(t *triangle, s *[3]vec, x, y float64) (colour rgb, opacity float64) {
	if t.paint.finish == glowing {
		return t.paint.colour, 1
	}
	a := s[1].sub(s[0])
	b := s[2].sub(s[0])
	x -= s[0].x
	y -= s[0].y
	area := a.x*b.y - a.y*b.x
	u := clamp((x*b.y-y*b.x)/area, -.2, 1.2)
	v := clamp((y*a.x-x*a.y)/area, -.2, 1.2)
	blend := func(of *[3]vec) vec { return of[0].times(1 - u - v).add(of[1].times(u)).add(of[2].times(v)) }
	n := blend(&t.normals)
	if t.normals[0] == (vec{}) {
		n = t.at[1].sub(t.at[0]).cross(t.at[2].sub(t.at[0]))
		if n.dot(c.toward) < 0 {
			n = n.times(-1)
		}
	}
	n = n.unit()
	opacity = 1
	if t.paint.finish == stain { // a patch is a fan from its middle, so u+v is 1 on its rim
		opacity = clamp((1-u-v)*(1.2+1.2*speckle(blend(&t.at), .16)), 0, .8)
	}
	return lit(t.paint.at(blend(&t.at), n), n), opacity
}

// openness darkens a pixel that lies behind its neighbours: under eaves, and between clumps of leaves.
// It compares opposite neighbours, so a plane is left alone however it slopes.
func (c *canvas) openness(x, y int) float64 {
	width := c.size.X * c.fine
	centre := (y*width + x) * c.fine
	open := 1.0
	for _, d := range [...]image.Point{{0, 2}, {2, 0}, {3, 4}, {-3, 4}} {
		if x < 3 || y < d.Y || x+3 >= c.size.X || y+d.Y >= c.size.Y {
			continue
		}
		if step := (d.Y*width + d.X) * c.fine; c.owner[centre-step] != 0 && c.owner[centre+step] != 0 {
			open -= clamp(float64(c.near[centre-step]+c.near[centre+step]-2*c.near[centre])*.16, 0, .075)
		}
	}
	return open
}
