// Package dice makes every random choice of a bake: a hash of the seed, a rule's name, a tile and a purpose.
// There is no generator whose state could tie one choice to another, and no floating point, whose last bits
// differ between processors.
package dice

// Die is a hash. Mixing more into it gives a new die; reading it gives a choice.
type Die uint64

// One is certainty, as a chance.
const One = 1 << 32

// Chance is a probability in units of 2^-32.
type Chance uint64

// ChanceOf converts a probability. Scaling by a power of two is exact on every processor.
func ChanceOf(p float64) Chance { return Chance(min(max(p, 0), 1) * One) }

// With mixes in a number, by one step of the SplitMix64 generator.
func (d Die) With(n uint64) Die {
	x := (uint64(d) ^ n) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Die(x ^ x>>31)
}

// At mixes in a tile.
func (d Die) At(x, y int) Die { return d.With(uint64(uint32(x)) | uint64(uint32(y))<<32) }

// For mixes in a name or a purpose.
func (d Die) For(name string) Die { return d.With(Name(name)) }

// Name hashes text (FNV-1a), for loops that mix in one name many times.
func Name(name string) uint64 {
	h := uint64(0xcbf29ce484222325)
	for i := range len(name) {
		h = (h ^ uint64(name[i])) * 0x100000001b3
	}
	return h
}

// Below picks a whole number from 0 to n-1. It multiplies and shifts in place of dividing (Lemire's reduction).
func (d Die) Below(n int) int { return int(uint64(d) >> 32 * uint64(n) >> 32) }

// Between picks a whole number from lo to hi.
func (d Die) Between(lo, hi int) int { return lo + d.Below(hi-lo+1) }

// Hits reports whether the chance came up.
func (d Die) Hits(c Chance) bool { return Chance(d>>32) < c }
