package life

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/statics"
)

// waiting is the activity of a creature that has come to a talk before the others.
const waiting = "wait"

// schedule gives creatures routines of one period, in which they leave each stop together.
func (m *Maker) schedule(party []statics.Creature, d dice.Die) {
	if len(party) == 0 {
		return
	}
	m.findStops(len(party), d)
	now := 0
	talks := false
	for i, s := range m.stops {
		seconds := s.Seconds.Roll(s.die.For("for"))
		for k := range party {
			party[k].Steps = s.appendStay(party[k].Steps, k, now, seconds*1000)
		}
		talks = talks || s.Lines != nil
		now = m.walk(party, s, m.stops[(i+1)%len(m.stops)], now+seconds*1000)
	}
	phase := d.For("phase").Below(now)
	for k := range party {
		const straggle = 1200 // so that a flock does not start and stop as one
		party[k].Period = now
		party[k].Phase = phase
		if !talks {
			party[k].Phase += dice.Die(party[k].ID).For("straggle").Below(straggle)
		}
	}
}

func stepAt(p place, start int, activity string) statics.Step {
	return statics.Step{Start: start, X: p.at.X, Y: p.at.Y, Facing: uint8(p.facing), Activity: activity}
}

// appendStay has the creatures of a talk take the lines in turn.
func (s *stop) appendStay(steps []statics.Step, member, start, length int) []statics.Step {
	step := stepAt(s.places[member], start, s.Activity)
	first := s.die.For("line").Below(len(s.Lines))
	for turn := 0; s.Lines != nil && turn < max(length/statics.LineTime, 1); turn++ {
		step.Lines = append(step.Lines, "")
		if turn%len(s.places) == member {
			step.Lines[turn] = s.Lines[(first+turn)%len(s.Lines)]
		}
	}
	return append(steps, step)
}

// walk takes the creatures from one stop to the next, and returns when the last of them arrives.
func (m *Maker) walk(party []statics.Creature, from, to stop, start int) (last int) {
	timePerTile := int(m.Metres * 1000 / m.home.Rule.Speed)
	arrivals := make([]int, len(party))
	last = start
	for k := range party {
		at := from.places[k].at
		goal := to.places[k].at
		now := start
		m.turns = m.haunt.appendTurns(m.turns[:0], at.Div(statics.Unit), goal.Div(statics.Unit))
		for i := 0; at != goal; i++ {
			next := goal
			if i < len(m.turns) {
				next = centreOf(land.TileAt(m.turns[i]))
			}
			party[k].Steps = append(party[k].Steps, stepAt(place{at, land.FacingOf(next.Sub(at))}, now, statics.Walk))
			now += legTime(next.Sub(at), timePerTile)
			at = next
		}
		arrivals[k] = now
		last = max(last, now)
	}
	early := to.Activity
	if to.Lines != nil {
		early = waiting
	}
	for k, arrival := range arrivals {
		if arrival < last {
			party[k].Steps = append(party[k].Steps, stepAt(to.places[k], arrival, early))
		}
	}
	return last
}

// legTime is capped so that the longest routine still fits the format.
func legTime(way image.Point, timePerTile int) int {
	const longest = 120_000
	return min(max(land.Length(way)*timePerTile/statics.Unit, 1), longest)
}
