package bakefile

import (
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
)

// creatureReach is the format's: a step's place counts from this many tiles before the home.
const creatureReach = 48

// Run is some tiles in a row of one surface. Runs go on from one row of a region to the next.
type Run struct {
	statics.Surface
	Length int
}

// AddLife encodes a region's creatures and ground into its chunk.
func (e *Encoder) AddLife(c *Chunk, creatures []statics.Creature, ground []Run) {
	e.plain = e.plain[:0]
	if len(creatures) > 0 {
		e.plain = appendCreatures(e.plain, creatures)
		c.Parts[1] = e.compress(e.plain)
	}
	if first := len(e.plain); len(ground) > 0 {
		e.plain = e.appendGround(e.plain, ground)
		c.Parts[2] = e.compress(e.plain[first:])
	}
	if len(e.plain) > 0 {
		c.LifeDigest = sha256.Sum256(e.plain)
	}
}

func (e *Encoder) appendGround(b []byte, ground []Run) []byte {
	e.surfaces = e.surfaces[:0]
	e.columns = e.columns[:0]
	for _, run := range ground {
		i := slices.Index(e.surfaces, run.Surface)
		if i < 0 {
			i = len(e.surfaces)
			e.surfaces = append(e.surfaces, run.Surface)
		}
		e.columns = appendNumber(appendNumber(e.columns, i), run.Length-1)
	}
	b = appendNumber(b, len(e.surfaces))
	for _, s := range e.surfaces {
		b = append(binary.LittleEndian.AppendUint64(b, s.Ecotypes), s.Ground)
		if s.Bare {
			b[len(b)-1] |= 4
		}
	}
	return append(b, e.columns...)
}

// creatureWriter keeps each text once.
type creatureWriter struct {
	body, texts []byte
	known       map[string]int
}

func appendCreatures(b []byte, creatures []statics.Creature) []byte {
	w := creatureWriter{known: map[string]int{}}
	w.numbers(len(creatures))
	for i := range creatures {
		w.creature(&creatures[i])
	}
	return append(append(appendNumber(b, len(w.known)), w.texts...), w.body...)
}

func (w *creatureWriter) numbers(numbers ...int) {
	for _, n := range numbers {
		w.body = appendNumber(w.body, n)
	}
}

func (w *creatureWriter) text(text string) int {
	i, known := w.known[text]
	if !known {
		i = len(w.known)
		w.known[text] = i
		w.texts = append(appendNumber(w.texts, len(text)), text...)
	}
	return i
}

func (w *creatureWriter) creature(c *statics.Creature) {
	w.body = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(w.body, c.ID), c.Party)
	w.numbers(int(c.Rule), int(c.Props[0]), int(c.Props[1]), int(c.Props[2]), int(c.Props[3]), c.HomeX, c.HomeY, c.Height, w.text(c.Name), len(c.Looks))
	for _, trait := range slices.Sorted(maps.Keys(c.Looks)) {
		w.numbers(w.text(trait), w.text(c.Looks[trait]))
	}
	w.numbers(c.Period, c.Phase, c.Day, c.From, c.Span, c.Leash, len(c.Steps))
	for i, s := range c.Steps {
		w.numbers(s.X-(c.HomeX-creatureReach)*statics.Unit, s.Y-(c.HomeY-creatureReach)*statics.Unit, int(s.Facing), w.text(s.Activity), len(s.Lines))
		for _, line := range s.Lines {
			w.numbers(w.text(line))
		}
		end := c.Period
		if i+1 < len(c.Steps) {
			end = c.Steps[i+1].Start
		}
		w.numbers(end - s.Start - 1)
	}
}
