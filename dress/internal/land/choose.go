package land

import (
	"math/bits"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/lang"
)

// Choice is what a pick gave. With four fields and no more, the compiler keeps it in registers.
type Choice struct {
	// Leaf has the Prop or the Vignette. It is nil if nothing suits, or if a chance failed.
	Leaf *lang.Pick
	// Among is the family, glob or tag that the prop is a member of, or nil.
	Among *lang.Pick
	// Facing is what the innermost pick on the way asked for.
	Facing lang.Facing
	// Optional is set if a pick on the way was optional or had a chance. With no Leaf, that chance failed.
	Optional bool
}

// Empty reports whether the spot stays empty because a chance failed.
func (c Choice) Empty() bool { return c.Leaf == nil && c.Optional }

// Reason says why a choice has no leaf.
func (c Choice) Reason() Reason {
	if c.Empty() {
		return LeftEmpty
	}
	return NoChoice
}

const chancePurpose = 0xc4a9ce

// Choose picks among the given sorts by weighted rendezvous hashing: every option rolls its own die and the best
// roll wins. So adding an option changes only the spots that it wins, and ruling one out gives what would have
// been chosen had it never been there.
func (s *Spot) Choose(p *lang.Pick, d dice.Die, sorts lang.Sorts) Choice {
	if p == nil || p.Sorts&sorts == 0 || p.Where != nil && !s.Holds(p.Where) {
		return Choice{}
	}
	var c Choice
	switch {
	case p.Members:
		c = Choice{Leaf: bestMember(p, d, sorts, s.Fits), Facing: lang.Natural, Among: p}
	case p.Key != nil:
		if v := s.Value(p.Key); v != lang.None {
			c = s.Choose(p.Cases[v], d, sorts)
		}
	case p.Prop != nil && s.Fits != nil && !s.Fits(p.Prop):
	case len(p.Options) == 0:
		c = Choice{Leaf: p, Facing: lang.Natural}
	case len(p.Options) == 1 && p.Options[0].Weight.Key == nil:
		c = s.Choose(p.Options[0], d.With(p.Options[0].Salt), sorts)
	default:
		c = s.bestOption(p.Options, d, sorts)
	}
	if c.Leaf == nil {
		return Choice{Optional: c.Optional}
	} else if p.Chance < dice.One && !d.With(chancePurpose).Hits(p.Chance) {
		return Choice{Optional: true}
	}
	c.Optional = c.Optional || p.Optional || p.Chance < dice.One
	if c.Facing == lang.Natural {
		c.Facing = p.Facing
	}
	return c
}

// Vary returns the choice's prop or another of its family, for the pieces of something that keeps to one choice.
func (c Choice) Vary(d dice.Die) Choice {
	if c.Among != nil {
		like := c.Leaf.Prop
		c.Leaf = bestMember(c.Among, d, like.Sort, func(p *lang.Prop) bool { return p.Family == like.Family && p.Blocks == like.Blocks })
	}
	return c
}

func bestMember(p *lang.Pick, d dice.Die, sorts lang.Sorts, fits func(*lang.Prop) bool) (best *lang.Pick) {
	var bestRoll dice.Die
	for _, m := range p.Options {
		if m.Sorts&sorts == 0 || fits != nil && !fits(m.Prop) {
			continue
		}
		if roll := d.With(m.Salt); roll >= bestRoll {
			best = m
			bestRoll = roll
		}
	}
	return best
}

// Score is an option's roll: an exponentially distributed number, divided by its weight. The lowest score wins,
// which each option does in proportion to its weight (an exponential race).
type Score struct {
	variate, weight uint64
	salt            uint64
}

// Roll gives the score of the option with a salt.
func Roll(d dice.Die, salt uint64, weight int64) Score {
	return Score{exponential(uint32(d.With(salt))), uint64(weight), salt}
}

// Beats reports whether a wins over b. It compares the two fractions by cross-multiplying.
func (a Score) Beats(b Score) bool {
	x := a.variate * b.weight
	y := b.variate * a.weight
	return x < y || x == y && a.salt < b.salt
}

// bestOption takes the options in the order of their scores until one gives something.
func (s *Spot) bestOption(options []*lang.Pick, d dice.Die, sorts lang.Sorts) Choice {
	// The best nearly always does, so the first round is written for speed.
	var first *lang.Pick
	var firstDie dice.Die
	tried := Score{variate: 1} // with no weight, it loses to every option
	for _, o := range options {
		weight := o.Weight.From
		if o.Weight.Key != nil && o.Sorts&sorts != 0 {
			weight = s.Amount(&o.Weight)
		}
		if o.Sorts&sorts == 0 || weight == 0 {
			continue
		}
		die := d.With(o.Salt)
		if roll := (Score{exponential(uint32(die)), uint64(weight), o.Salt}); roll.Beats(tried) {
			first = o
			firstDie = die
			tried = roll
		}
	}
	if first == nil {
		return Choice{}
	}
	if c := s.Choose(first, firstDie, sorts); c.Leaf != nil || c.Optional {
		return c
	}
	return s.nextOption(options, d, sorts, tried)
}

// nextOption goes on after the option that has a score.
func (s *Spot) nextOption(options []*lang.Pick, d dice.Die, sorts lang.Sorts, tried Score) Choice {
	for {
		var best *lang.Pick
		var bestScore Score
		for _, o := range options {
			if o.Sorts&sorts == 0 {
				continue
			}
			roll := Roll(d, o.Salt, s.Amount(&o.Weight))
			if roll.weight > 0 && (best == nil || roll.Beats(bestScore)) && tried.Beats(roll) {
				best = o
				bestScore = roll
			}
		}
		if best == nil {
			return Choice{}
		}
		if c := s.Choose(best, d.With(best.Salt), sorts); c.Leaf != nil || c.Optional {
			return c
		}
		tried = bestScore
	}
}

// logBits is the fraction bits of a variate. With 5 whole bits and a weight's 36, a product fits in 64.
const logBits = 22

// logTable has log2(1 + i/256) in fixed point. It finds one bit at a time by repeated squaring:
// squaring doubles the logarithm, and the next bit is 1 if the square reaches 2.
var logTable = func() (table [257]uint64) {
	for i := range 256 {
		x := uint64(256+i) << 22 // from 1 to 2, with 30 fraction bits
		for range logBits {
			x = x * x >> 30
			table[i] = table[i]<<1 | x>>31
			x >>= x >> 31
		}
	}
	table[256] = 1 << logBits
	return table
}()

// exponential returns -log2(u / 2^32), which is exponentially distributed if u is uniform.
// The leading zeros give the whole part, and a linear interpolation in logTable gives the fraction.
func exponential(u uint32) uint64 {
	zeros := bits.LeadingZeros32(u | 1)
	fraction := u << (zeros & 31) << 1
	i := int(uint8(fraction >> 24))
	between := uint64(fraction >> 8 & 0xffff)
	return uint64(zeros+1)<<logBits - logTable[i] - (logTable[i+1]-logTable[i])*between>>16
}
