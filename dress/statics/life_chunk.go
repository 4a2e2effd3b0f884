package statics

import (
	"encoding/binary"
	"image"
	"iter"
	"math"
)

// creatureReach is the farthest that a creature strays from home, in tiles.
const creatureReach = 48

// Ground returns the surfaces of the region whose lowest tile is x and y times RegionSize, or nil if no ecotype lies near it.
func (b *Bake) Ground(x, y int) (ground *Ground, err error) {
	err = b.decode(x, y, groundPart, func(_ *scratch, c *cursor) {
		surfaces := make([]Surface, c.below(len(c.data)/9+1))
		for i := range surfaces {
			s := c.bytes(9)
			surfaces[i] = Surface{Ecotypes: binary.LittleEndian.Uint64(s), Ground: s[8] & 3, Bare: s[8]&4 != 0}
			c.require(surfaces[i].Ecotypes>>len(b.Ecotypes) == 0)
		}
		ground = new(Ground)
		for rest := ground[:]; len(rest) > 0 && !c.failed; {
			surface := c.below(len(surfaces))
			run := 1 + c.below(len(rest))
			for i := 0; i < run && !c.failed; i++ {
				rest[i] = surfaces[surface]
			}
			rest = rest[run:]
		}
	})
	return ground, err
}

// AppendCreatures appends the creatures whose homes are in the region whose lowest tile is x and y times RegionSize.
func (b *Bake) AppendCreatures(list []Creature, x, y int) ([]Creature, error) {
	var found []Creature
	err := b.decode(x, y, creaturesPart, func(_ *scratch, c *cursor) {
		r := creatureReader{c, make([]string, c.below(len(c.data)))}
		for i := range r.texts {
			r.texts[i] = string(c.bytes(c.below(len(c.data))))
		}
		for n := c.below(len(c.data)); n > 0 && !c.failed; n-- {
			found = append(found, r.creature(&b.Manifest))
		}
	})
	if err != nil {
		return list, err
	}
	return append(list, found...), nil
}

// CreaturesIn yields the creatures whose routes come onto some tiles. It stops after an error.
func (b *Bake) CreaturesIn(tiles image.Rectangle) iter.Seq2[Creature, error] {
	return overlapping(b, tiles.Inset(-creatureReach), b.AppendCreatures, func(c *Creature) bool { return c.Bounds().Overlaps(tiles) })
}

// Bounds returns the tiles around all of the routine's route.
func (r *Routine) Bounds() (tiles image.Rectangle) {
	for _, s := range r.Steps {
		tiles = tiles.Union(image.Rect(s.X/Unit, s.Y/Unit, s.X/Unit+1, s.Y/Unit+1))
	}
	return tiles
}

type creatureReader struct {
	*cursor
	texts []string
}

func (r creatureReader) number() int { return r.below(math.MaxInt32) }

func (r creatureReader) text() string {
	if i := r.below(len(r.texts)); !r.failed {
		return r.texts[i]
	}
	return ""
}

func (r creatureReader) creature(m *Manifest) Creature {
	c := Creature{ID: binary.LittleEndian.Uint64(r.bytes(8)), Party: binary.LittleEndian.Uint64(r.bytes(8)), Rule: uint16(r.below(len(m.Rules)))}
	for i := range c.Props {
		c.Props[i] = uint32(r.below(len(m.Props)))
	}
	c.HomeX = r.number()
	c.HomeY = r.number()
	c.Height = r.number()
	c.Name = r.text()
	for n := r.below(len(r.data)); n > 0 && !r.failed; n-- {
		if c.Looks == nil {
			c.Looks = map[string]string{}
		}
		trait := r.text()
		c.Looks[trait] = r.text()
	}
	c.Routine = Routine{Period: r.number(), Phase: r.number(), Day: r.number(), From: r.number(), Span: r.number(), Leash: r.number()}
	start := 0
	for n := r.below(len(r.data)); n > 0 && !r.failed; n-- {
		c.Steps = append(c.Steps, r.step(start, c.HomeX-creatureReach, c.HomeY-creatureReach))
		start += 1 + r.number()
	}
	r.require(len(c.Steps) > 0 && start == c.Period && c.Day > 0)
	return c
}

func (r creatureReader) step(start, left, top int) Step {
	const across = (2*creatureReach + 1) * Unit
	s := Step{Start: start, X: left*Unit + r.below(across), Y: top*Unit + r.below(across), Facing: uint8(r.below(4)), Activity: r.text()}
	for n := r.below(len(r.data)); n > 0 && !r.failed; n-- {
		s.Lines = append(s.Lines, r.text())
	}
	return s
}
