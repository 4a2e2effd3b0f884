package worldgen

import (
	"github.com/ojrac/opensimplex-go"

	"github.com/propmaster/propmaster/internal/parallel"
)

// noise is a smooth random number for each place, mostly from -1 to 1.
type noise func(x, y float64) float64

// noise sums octaves from the longest wave to the shortest, in tiles. Each is gain times as strong as the last.
func (g *generator) noise(purpose string, longest, shortest, gain float64) noise {
	source := opensimplex.New(g.random(purpose).Int64())
	return func(x, y float64) float64 {
		x /= longest
		y /= longest
		sum := 0.0
		strength := 1.0
		for wave := max(longest, shortest); wave >= shortest; wave /= 2 {
			sum += strength * source.Eval2(x+7.3, y+3.1)
			// Turning each octave keeps the lattice from showing.
			x, y, strength = 1.6*x-1.2*y, 1.2*x+1.6*y, strength*gain
		}
		return sum
	}
}

// sway returns a function that moves places smoothly, by up to about so many tiles, to bend what is straight.
func (g *generator) sway(purpose string, wave, tiles float64) func(point) point {
	alongX := g.noise(purpose+" x", wave, wave, 1)
	alongY := g.noise(purpose+" y", wave, wave, 1)
	return func(p point) point { return p.plus(point{alongX(p.x, p.y), alongY(p.x, p.y)}.times(tiles)) }
}

// grain is the fine noise that makes borders ragged: a table, since it is read for every pixel.
type grain [][3]float32

const grainSide = 512

func (g *generator) makeGrain() grain {
	table := make(grain, grainSide*grainSide)
	waves := [3]noise{g.noise("grain x", 44, 5, 0.6), g.noise("grain y", 44, 5, 0.6), g.noise("grain", 22, 5, 0.55)}
	parallel.Each(grainSide, func(y int) {
		for x := range grainSide {
			for k, wave := range waves {
				table[y*grainSide+x][k] = float32(wave(float64(x*pixelTiles), float64(y*pixelTiles)))
			}
		}
	})
	return table
}

// at returns a pixel's displacement, and a third noise that is finer. The table is mirrored, so it has no seam.
func (t grain) at(x, y int) (dx, dy, fine float64) {
	mirror := func(v int) int {
		v &= 2*grainSide - 1
		return min(v, 2*grainSide-1-v)
	}
	v := &t[mirror(y)*grainSide+mirror(x)]
	return float64(v[0]), float64(v[1]), float64(v[2])
}
