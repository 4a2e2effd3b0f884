package draw

import (
	"cmp"
	"image"
	"sync"

	"github.com/ojrac/opensimplex-go"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/lang"
)

// All drifts read one lattice of OpenSimplex noise, each from a place of its own, and mirrored at its edges.
// It is the same for every seed, so one test can show that its quantised values are the same on every processor.
const (
	latticeSide = 256
	// knotsPerPatch is how many steps of the lattice a patch is across.
	knotsPerPatch = 4
	fullHeight    = 1 << 16
)

// lattice holds each knot's rank among all the knots, so that a share of the ground is a plain threshold.
var lattice = sync.OnceValue(func() *[latticeSide][latticeSide]uint16 {
	const step, grain = 0.17, 512
	noise := opensimplex.New(1)
	var knots [latticeSide][latticeSide]uint16
	var ranks [4*grain + 1]int
	for y := range knots {
		for x := range knots[y] {
			broad := int(noise.Eval2(float64(x)*step, float64(y)*step) * grain)
			ragged := int(noise.Eval2(float64(y+latticeSide)*(3*step), float64(x)*(3*step)) * (grain / 4))
			knots[y][x] = uint16(broad + ragged + 2*grain)
			ranks[knots[y][x]+1]++
		}
	}
	for i := 1; i < len(ranks); i++ {
		ranks[i] += ranks[i-1]
	}
	for y := range knots {
		for x, v := range knots[y] {
			knots[y][x] = uint16(ranks[v])
		}
	}
	return &knots
})

// drift is one rule's patches.
type drift struct {
	knots *[latticeSide][latticeSide]uint16
	// A tile's place on the lattice, in 65536ths of a step, is origin + tile*pace.
	origin    image.Point
	pace      int
	threshold int
}

func newDrift(r *lang.Rule, seed dice.Die) *drift {
	if r.Drift.Size == 0 {
		return nil
	}
	d := seed.For("drift").For(cmp.Or(r.Drift.Name, r.Name))
	const period = 2 * latticeSide << 16
	return &drift{
		knots: lattice(), origin: image.Pt(d.With(0).Below(period), d.With(1).Below(period)),
		pace: knotsPerPatch << 16 / r.Drift.Size, threshold: fullHeight - int(r.Drift.Cover>>16),
	}
}

func mirror(i int) uint8 { return uint8(i) ^ uint8(-(i >> 8 & 1)) }

// strength returns the share of the rule's density that a tile gets, in 65536ths: none outside the
// patches, rising from their rims to all of it in their hearts.
func (d *drift) strength(p image.Point) int {
	u, v := d.origin.X+p.X*d.pace, d.origin.Y+p.Y*d.pace
	x0, x1, fx, fy := mirror(u>>16), mirror(u>>16+1), u>>8&255, v>>8&255
	top, bottom := &d.knots[mirror(v>>16)], &d.knots[mirror(v>>16+1)]
	upper, lower := int(top[x0])*(256-fx)+int(top[x1])*fx, int(bottom[x0])*(256-fx)+int(bottom[x1])*fx
	above := (upper*(256-fy)+lower*fy)>>16 - d.threshold
	if above <= 0 {
		return 0
	}
	const rimsPerPatch = 3
	return min(above*rimsPerPatch*fullHeight/(fullHeight-d.threshold), fullHeight)
}

// touches reports whether a patch may reach into a rectangle.
func (d *drift) touches(r image.Rectangle) bool {
	for v := (d.origin.Y + r.Min.Y*d.pace) >> 16; v <= (d.origin.Y+r.Max.Y*d.pace)>>16+1; v++ {
		row := &d.knots[mirror(v)]
		for u := (d.origin.X + r.Min.X*d.pace) >> 16; u <= (d.origin.X+r.Max.X*d.pace)>>16+1; u++ {
			if int(row[mirror(u)]) > d.threshold {
				return true
			}
		}
	}
	return false
}
