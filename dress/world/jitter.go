package world

import "github.com/propmaster/propmaster/dress/internal/dice"

// The displacement of look-ups repeats every shiftPeriod tiles. The borders that it bends do not, so
// the eye finds no pattern, and one small table serves a world of any size.
const (
	shiftPeriod = 512
	shiftMask   = shiftPeriod - 1
	maxJitter   = 127
)

type shift struct{ x, y int8 }

// makeShifts builds a smooth displacement, so that rivers bend without breaking: a long wave and a short one.
func makeShifts(seed int64, layer string, jitter int) []shift {
	long := 8
	for long < 3*jitter && long < shiftPeriod/4 {
		long *= 2
	}
	die := dice.Die(seed).For("jitter").For(layer)
	var wide, fine [2]wave
	for axis, name := range []string{"x", "y"} {
		wide[axis] = newWave(die.For(name), long)
		fine[axis] = newWave(die.For(name).With(1), max(long/4, 4))
	}
	shifts := make([]shift, shiftPeriod*shiftPeriod)
	for y := range shiftPeriod {
		var sums [2][shiftPeriod]int
		for axis := range sums {
			wide[axis].addRow(&sums[axis], y, 4)
			fine[axis].addRow(&sums[axis], y, 2)
		}
		scaled := func(sum int) int8 { return int8(min(max((sum*jitter/4+waveUnit/2)>>waveBits, -jitter), jitter)) }
		for x := range shiftPeriod {
			shifts[y*shiftPeriod+x] = shift{scaled(sums[0][x]), scaled(sums[1][x])}
		}
	}
	return shifts
}

const (
	waveBits = 8
	waveUnit = 1 << waveBits
)

// wave is value noise from -waveUnit to waveUnit that wraps at shiftPeriod.
type wave struct {
	shift, side int
	knots       []int
}

func newWave(die dice.Die, length int) wave {
	w := wave{side: shiftPeriod / length}
	for 1<<w.shift < length {
		w.shift++
	}
	for i := range w.side * w.side {
		w.knots = append(w.knots, die.With(uint64(i)).Between(-waveUnit, waveUnit))
	}
	return w
}

// addRow adds a row of the wave, times a weight. Between knots it is a bilinear blend.
func (w wave) addRow(sums *[shiftPeriod]int, y, weight int) {
	length := 1 << w.shift
	fy := y & (length - 1)
	top := w.knots[y>>w.shift*w.side:]
	bottom := w.knots[(y>>w.shift+1)&(w.side-1)*w.side:]
	blend := func(knot int) int { return top[knot]*(length-fy) + bottom[knot]*fy }
	for knot := range w.side {
		left := blend(knot)
		slope := blend((knot+1)&(w.side-1)) - left
		for fx := range length {
			sums[knot*length+fx] += weight * ((left*length + slope*fx) >> (2 * w.shift))
		}
	}
}
