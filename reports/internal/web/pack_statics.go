package web

import (
	"cmp"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/tilemap/paint"
)

// staticTables is what the statics and the creatures of a region share.
type staticTables struct {
	kinds  table[kind]
	groups table[uint64]
	looks  table[statics.Look]
	texts  table[string]
	// later holds what must follow a table that is still growing.
	later  writer
	pinned func(*statics.Static) (paint.Piece, bool)
}

// kind is a prop and a rule, and then the bytes width, height, facing, edges and flags.
type kind struct {
	prop   uint32
	rule   uint16
	traits [5]uint8
}

// writeStatics writes columns of like values, which is what the compressor finds runs in.
func (p *packer) writeStatics(frames map[pictureKey]int) {
	p.writeKinds()
	last := 0
	for i := range p.statics {
		tile := tileIn(p.statics[i].Bounds().Min)
		p.number(tile - last)
		last = tile
	}
	for i := range p.statics {
		p.data = append(p.data, byte(p.statics[i].OffsetX)&15|byte(p.statics[i].OffsetY)<<4)
	}
	for i := range p.statics {
		p.data = append(p.data, p.statics[i].Level)
	}
	writeSparse(p, &p.groups, func(s *statics.Static) uint64 { return s.Group }, p.hash)
	writeSparse(p, &p.looks, func(s *statics.Static) statics.Look { return s.Look }, p.writeLook)
	p.writePins(frames)
}

func (p *packer) writeKinds() {
	p.kinds.reset()
	p.later.data = p.later.data[:0]
	for i := range p.statics {
		s := &p.statics[i]
		p.later.number(p.kinds.index(kind{s.Prop, s.Rule, [5]uint8{s.W, s.H, s.Facing, s.Edges, uint8(s.Flags)}}))
	}
	p.number(len(p.kinds.values))
	for _, k := range p.kinds.values {
		p.numbers(int(k.prop), int(k.rule))
		p.data = append(p.data, k.traits[:]...)
	}
	p.number(len(p.statics))
	p.data = append(p.data, p.later.data...)
}

// writeSparse writes a table of the values that are not zero and, if there are any, a column with 1 more than each static's index.
func writeSparse[T comparable](p *packer, t *table[T], of func(*statics.Static) T, write func(T)) {
	var zero T
	t.reset()
	p.later.data = p.later.data[:0]
	for i := range p.statics {
		if value := of(&p.statics[i]); value == zero {
			p.later.number(0)
		} else {
			p.later.number(1 + t.index(value))
		}
	}
	p.number(len(t.values))
	for _, value := range t.values {
		write(value)
	}
	if len(t.values) > 0 {
		p.data = append(p.data, p.later.data...)
	}
}

func (p *packer) writeLook(look statics.Look) {
	tint := 0xffffff
	if c := look.Tint; c.A != 0 {
		tint = int(c.R)<<16 | int(c.G)<<8 | int(c.B)
	}
	p.numbers(bit(look.Flip), cmp.Or(int(look.Scale), 100), tint)
}

// writePins lists the statics that are shown as their own object in the map. A hidden object has the frame 0.
func (p *packer) writePins(frames map[pictureKey]int) {
	p.later.data = p.later.data[:0]
	count := 0
	for i := 0; i < len(p.statics) && frames != nil; i++ {
		piece, found := p.pinned(&p.statics[i])
		if !found {
			continue
		}
		count++
		frame, isShown := frames[keyOf(piece.Picture)]
		p.later.numbers(i, bit(isShown)*(frame+1))
		p.later.signed(piece.Pixels.Min.X, piece.Pixels.Min.Y)
	}
	p.number(count)
	p.data = append(p.data, p.later.data...)
}

func (p *packer) writeCreatures() {
	p.texts.reset()
	p.later.data = p.later.data[:0]
	p.later.number(len(p.creatures))
	for i := range p.creatures {
		p.writeCreature(&p.creatures[i])
	}
	p.number(len(p.texts.values))
	for _, text := range p.texts.values {
		p.number(len(text))
		p.data = append(p.data, text...)
	}
	p.data = append(p.data, p.later.data...)
}

func (p *packer) writeCreature(c *statics.Creature) {
	w := &p.later
	w.hash(c.ID)
	w.hash(c.Party)
	w.number(int(c.Rule))
	for _, prop := range c.Props {
		w.number(int(prop))
	}
	w.numbers(c.HomeX, c.HomeY, c.Height, p.texts.index(c.Name), len(c.Looks))
	for _, trait := range slices.Sorted(maps.Keys(c.Looks)) {
		w.numbers(p.texts.index(trait), p.texts.index(c.Looks[trait]))
	}
	w.numbers(c.Period, c.Phase, c.Day, c.From, c.Span, c.Leash, len(c.Steps))
	last := statics.Step{X: c.HomeX * statics.Unit, Y: c.HomeY * statics.Unit}
	for _, s := range c.Steps {
		w.number(s.Start - last.Start)
		w.signed(s.X-last.X, s.Y-last.Y)
		w.numbers(int(s.Facing), p.texts.index(s.Activity), len(s.Lines))
		for _, line := range s.Lines {
			w.number(p.texts.index(line))
		}
		last = s
	}
}
