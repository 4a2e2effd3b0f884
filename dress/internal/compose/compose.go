// Package compose finds the courtyards and lanes beside a building, and lays out a group in one: an anchor, with
// smaller pieces packed around it. It only proposes; the plan decides what stands.
package compose

import (
	"cmp"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
)

// Composer composes one space after another. Each goroutine needs its own.
type Composer struct {
	// MapsOwn has the flags of the map's own ground that the rule keeps off.
	MapsOwn land.Tile
	Land    *land.Land
	// Anchors says for each prop whether the rule can take it for an anchor.
	Anchors []bool

	// Grid, Statics and Openings are what lies within Reach of the building: its tiles, what stands there, and
	// the doors, windows, gates and stair feet.
	Grid     land.Grid
	Statics  []statics.Static
	Openings []image.Point

	space       space
	clear, mass field
	chosen      []*lang.Prop
}

// Group is one way to lay out a group.
type Group struct {
	// Pieces has the anchor first, unless that is Adopted: it stands already.
	Pieces  []Piece
	Adopted bool
	// Centre is the anchor's tile, and Radius in tiles takes in all the pieces.
	Centre image.Point
	Radius int
	// Imbalance is how far the centre of mass is from the anchor, in thousandths of the radius.
	Imbalance int

	score int
}

// Piece is a prop of a group.
type Piece struct {
	Prop   *lang.Prop
	Tiles  image.Rectangle
	Facing lang.Facing
	// Nudge shifts the sprite, in sixteenths of a tile.
	Nudge image.Point
}

// A space is left empty if it is this heavy already, or if its best layout is this poor.
const (
	heaviestSpace = 70
	worstScore    = 1100
)

// Compose returns the few best groups for a building's best space, or the reason that there is none.
func (c *Composer) Compose(r *lang.Rule, b *world.Building, d dice.Die) ([]Group, land.Reason) {
	const kept = 4
	var found bool
	c.space, found = c.findSpace(r, b)
	if !found {
		return nil, land.NoSpace
	}
	adopted := c.anchorNear(c.space.centre)
	c.survey(adopted)
	anchor, reason := c.choose(r, b, adopted, d)
	if reason != land.Placed {
		return nil, reason
	} else if c.mass.at(image.Point{}) > heaviestSpace {
		return nil, land.BetterEmpty
	}
	var best []Group
	var g Group
	for try := range uint64(r.Tries) {
		if !c.pack(&g, anchor, adopted, d.For("layout").With(try)) || len(g.Pieces)-1 < min(r.Count.Lo, len(c.chosen)) {
			continue
		}
		c.score(&g, r.Imbalance, c.space.focus(r, b))
		if place, _ := slices.BinarySearchFunc(best, g.score+1, func(g Group, score int) int { return g.score - score }); place < kept {
			best = slices.Insert(best, place, g.withOwnPieces())[:min(len(best)+1, kept)]
		}
	}
	if len(best) == 0 {
		return nil, land.NoRoom
	} else if best[0].score > worstScore {
		return nil, land.BetterEmpty
	}
	return best, land.Placed
}

func (g Group) withOwnPieces() Group {
	if g.Adopted {
		g.Pieces = g.Pieces[1:]
	}
	g.Pieces = slices.Clone(g.Pieces)
	return g
}

// choose picks the anchor and the pieces, largest first. All the layouts share them, so that scoring cannot favour small props.
func (c *Composer) choose(r *lang.Rule, b *world.Building, adopted *statics.Static, d dice.Die) (anchor *lang.Prop, reason land.Reason) {
	spot := c.Land.SpotAt(c.space.centre, &b.Feature)
	onLand := lang.SortsOn(lang.Land)
	spot.Fits = func(p *lang.Prop) bool { return min(p.W, p.H) <= max(c.space.depth-1, 1) }
	if adopted != nil {
		anchor = c.Land.Props[adopted.Prop]
	} else if choice := spot.Choose(r.Anchor, d.For("anchor"), onLand); choice.Leaf != nil {
		anchor = choice.Leaf.Prop.Turned[c.space.facing]
	} else {
		return nil, choice.Reason()
	}
	c.chosen = c.chosen[:0]
	for i := range uint64(r.Count.Roll(d.For("count"))) {
		if choice := spot.Choose(r.Place, d.With(i), onLand); choice.Leaf != nil {
			c.chosen = append(c.chosen, choice.Leaf.Prop)
		}
	}
	if len(c.chosen) == 0 {
		return nil, land.NoChoice
	}
	slices.SortStableFunc(c.chosen, func(a, b *lang.Prop) int { return cmp.Or(radiusOf(b)-radiusOf(a), mass(b)-mass(a)) })
	return anchor, land.Placed
}

// score is lower for a better group. Its weights make an imbalance that is off by 0.05 as bad as a lost piece and a half.
func (c *Composer) score(g *Group, imbalance int, focus image.Point) {
	const perThousandthOff, perLostPiece, perClearStep, perMass, perSpread, perStray = 6, 200, 40, 3, 4, 2
	anchor := g.Pieces[0].centre()
	var moment image.Point
	total := 0
	radius := 0
	inClear := 0
	heavy := 0
	for _, pc := range g.Pieces {
		way := pc.centre().Sub(anchor)
		tile := land.Middle(pc.Tiles).Sub(c.space.centre)
		moment = moment.Add(way.Mul(mass(pc.Prop)))
		total += mass(pc.Prop)
		radius = max(radius, land.Length(way)+radiusOf(pc.Prop))
		inClear += c.clear.at(tile)
		heavy += c.mass.at(tile)
	}
	g.Centre = land.Middle(g.Pieces[0].Tiles)
	g.Radius = (radius + tileSide - 1) / tileSide
	g.Imbalance = land.Length(moment.Mul(1000).Div(total)) / radius
	g.score = perThousandthOff*max(g.Imbalance-imbalance, imbalance-g.Imbalance) + perLostPiece*(len(c.chosen)+1-len(g.Pieces)) +
		perClearStep*inClear + perMass*heavy/len(g.Pieces) + perSpread*(radius-radiusOf(g.Pieces[0].Prop)) +
		perStray*land.Length(anchor.Sub(Piece{Tiles: land.TileAt(focus)}.centre()))
	if c.isHidden(g.Centre) {
		g.score += perLostPiece
	}
}
