package land

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// Heights in metres.
const (
	lowestShadow = 0.4
	highestFlat  = 0.1
)

// Stand makes an empty static a rule's prop, with its lowest corner on a tile and facing as it is drawn.
// It writes in place, since to copy a static that has just been built is slow.
func (l *Land) Stand(s *statics.Static, p *lang.Prop, rule *lang.Rule, at image.Point) {
	t := &l.traits[p.Index]
	s.X = int32(at.X)
	s.Y = int32(at.Y)
	s.Prop = uint32(p.Index)
	s.Rule = uint16(rule.Index)
	s.W = t.w
	s.H = t.h
	s.Facing = t.facing
	s.Flags = t.flags
	s.Level = l.Level(at.X, at.Y)
}

// traits are what all of a prop's statics start with. A small table of them stays in the processor's cache.
type traits struct {
	w, h, facing uint8
	flags        statics.Flags
}

func traitsOf(p *lang.Prop) traits {
	s := traits{w: uint8(p.W), h: uint8(p.H), facing: uint8(p.Facing)}
	if p.Height == nil || *p.Height >= lowestShadow {
		s.flags |= statics.Shadow
	}
	switch {
	case p.Sort&lang.Blockers != 0 || p.Blocks == requests.BlocksYes:
		s.flags |= statics.Blocks
	case p.Sort&lang.Planned != 0 && p.On == requests.OnDeck:
		s.flags |= statics.Deck
	case p.Height != nil && *p.Height <= highestFlat && p.Blocks == requests.BlocksNo:
		s.flags |= statics.Flat
	}
	return s
}

// Jitter returns an offset within the tile, in sixteenths, that keeps scattered props off the grid.
func Jitter(p *lang.Prop, d dice.Die) image.Point {
	if p.OnGrid {
		return image.Point{}
	}
	most := 5
	if p.Sort&lang.Covers == 0 {
		most = 3
	}
	if p.Sort&lang.Planned != 0 && p.Blocks != requests.BlocksYes {
		return image.Point{} // decks, fences and patches must meet their neighbours
	}
	// One byte of the die for each axis is scaled to the range from -most to most.
	return image.Pt(int(uint8(d))*(2*most+1)>>8-most, int(uint8(d>>8))*(2*most+1)>>8-most)
}

// Avoided returns the tiles that a rule's scattered props keep off, whatever they are.
func Avoided(r *lang.Rule) Tile {
	avoid := MapsOwn(r) | Building | Path | Square | Clearing | Bare | Swept
	if r.Where.Mentions(func(c *lang.Cond) bool { return c.Declared == grammar.NearSite }) {
		avoid &^= Swept
	}
	if r.Where.Mentions(func(c *lang.Cond) bool { return c.Op == lang.Is && c.Name == "path" }) {
		avoid &^= Path
	}
	if r.Where.Mentions(func(c *lang.Cond) bool { return c.Declared == grammar.Square }) {
		avoid &^= Square
	}
	return avoid
}
