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
	axis := func(name string) func(x, y int) int8 {
		wide := newWave(die.For(name), long)
		fine := newWave(die.For(name).With(1), max(long/4, 4))
		return func(x, y int) int8 {
			sum := 4*wide.at(x, y) + 2*fine.at(x, y)
			return int8(min(max((sum*jitter/4+waveUnit/2)>>waveBits, -jitter), jitter))
		}
	}
	alongX := axis("x")
	alongY := axis("y")
	shifts := make([]shift, shiftPeriod*shiftPeriod)
	for i := range shifts {
		x := i % shiftPeriod
		y := i / shiftPeriod
		shifts[i] = shift{alongX(x, y), alongY(x, y)}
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

func (w wave) at(x, y int) int {
	length := 1 << w.shift
	x0 := x >> w.shift
	y0 := y >> w.shift
	fx := x & (length - 1)
	fy := y & (length - 1)
	x1 := (x0 + 1) & (w.side - 1)
	top := w.knots[y0*w.side:]
	bottom := w.knots[(y0+1)&(w.side-1)*w.side:]
	upper := top[x0]*(length-fx) + top[x1]*fx
	lower := bottom[x0]*(length-fx) + bottom[x1]*fx
	return (upper*(length-fy) + lower*fy) >> (2 * w.shift)
}
