// Package compose lays out a group beside buildings: an anchor, with smaller pieces packed around it in a courtyard
// or lane, or lined up with it along a facade or terrace. It only proposes; the plan decides what stands.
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
	"github.com/propmaster/propmaster/requests"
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
	// Lined is set for a group along walls.
	Lined bool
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
	// Building is the one that it has its back to, or nil.
	Building *world.Building
}

// A space is left empty if it is this heavy already, or if its best layout is this poor.
const (
	heaviestSpace = 70
	worstScore    = 1100
)

// Compose returns the few best groups for a row of buildings, or the reason that there is none.
// A lone building gets its best courtyard or lane, or else a facade.
func (c *Composer) Compose(r *lang.Rule, row []*world.Building, d dice.Die) ([]Group, land.Reason) {
	if len(row) > 1 {
		return c.line(r, frontsOf(row), d)
	}
	if space, found := c.findSpace(r, row[0]); found {
		c.space = space
		return c.cluster(r, row[0], d)
	}
	if r.Spaces&lang.Facade == 0 {
		return nil, land.NoSpace
	}
	if facade, found := c.findFacade(r, row[0]); found {
		return c.line(r, []front{facade}, d)
	}
	return nil, land.NoSpace
}

// cluster returns the few best groups for the composer's space.
func (c *Composer) cluster(r *lang.Rule, b *world.Building, d dice.Die) ([]Group, land.Reason) {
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
		best = keepBest(best, &g)
	}
	if len(best) == 0 {
		return nil, land.NoRoom
	} else if best[0].score > worstScore {
		return nil, land.BetterEmpty
	}
	return best, land.Placed
}

// keepBest adds a copy of a group to a short list in order of score, if it is good enough.
func keepBest(best []Group, g *Group) []Group {
	const kept = 4
	place, _ := slices.BinarySearchFunc(best, g.score+1, func(g Group, score int) int { return g.score - score })
	if place >= kept {
		return best
	}
	return slices.Insert(best, place, g.withOwnPieces())[:min(len(best)+1, kept)]
}

func (g Group) withOwnPieces() Group {
	if g.Adopted {
		g.Pieces = g.Pieces[1:]
	}
	g.Pieces = slices.Clone(g.Pieces)
	return g
}

// choose picks the anchor and the pieces. All the layouts share them, so that scoring cannot favour small props.
func (c *Composer) choose(r *lang.Rule, b *world.Building, adopted *statics.Static, d dice.Die) (anchor *lang.Prop, reason land.Reason) {
	spot := c.Land.SpotAt(c.space.centre, &b.Feature)
	onLand := lang.SortsOn(lang.Land)
	spot.Fits = func(p *lang.Prop) bool {
		forWalls := p.On == requests.OnWall && r.Spaces&lang.AlongWalls != 0
		return min(p.W, p.H) <= max(c.space.depth-1, 1) && !forWalls
	}
	if adopted != nil {
		anchor = c.Land.Props[adopted.Prop]
	} else if choice := spot.Choose(r.Anchor, d.For("anchor"), onLand); choice.Leaf != nil {
		anchor = choice.Leaf.Prop.Turned[c.space.facing]
	} else {
		return nil, choice.Reason()
	}
	if !c.choosePieces(r, spot, d) {
		return nil, land.NoChoice
	}
	return anchor, land.Placed
}

// choosePieces picks the pieces, largest first, and reports whether there are any.
func (c *Composer) choosePieces(r *lang.Rule, spot *land.Spot, d dice.Die) bool {
	c.chosen = c.chosen[:0]
	for i := range uint64(r.Count.Roll(d.For("count"))) {
		if choice := spot.Choose(r.Place, d.With(i), lang.SortsOn(lang.Land)); choice.Leaf != nil {
			c.chosen = append(c.chosen, choice.Leaf.Prop)
		}
	}
	slices.SortStableFunc(c.chosen, func(a, b *lang.Prop) int { return cmp.Or(radiusOf(b)-radiusOf(a), mass(b)-mass(a)) })
	return len(c.chosen) > 0
}

// The weights of a score. An imbalance that is off by 0.05 is as bad as a lost piece and a half.
const perThousandthOff, perLostPiece, perClearStep, perMass, perSpread, perStray = 6, 200, 40, 3, 4, 2

// score is lower for a better group.
func (c *Composer) score(g *Group, imbalance int, focus image.Point) {
	inClear := 0
	heavy := 0
	for _, pc := range g.Pieces {
		tile := land.Middle(pc.Tiles).Sub(c.space.centre)
		inClear += c.clear.at(tile)
		heavy += c.mass.at(tile)
	}
	lost := len(c.chosen) + 1 - len(g.Pieces)
	g.score = g.weigh(imbalance, focus) + perLostPiece*lost + perClearStep*inClear + perMass*heavy/len(g.Pieces)
	if c.isHidden(g.Centre) {
		g.score += perLostPiece
	}
}

// weigh measures a group. It returns the part of the score for its imbalance, its spread, and its distance from a focus.
func (g *Group) weigh(imbalance int, focus image.Point) int {
	anchor := g.Pieces[0].centre()
	var moment image.Point
	total := 0
	radius := 0
	for _, pc := range g.Pieces {
		way := pc.centre().Sub(anchor)
		moment = moment.Add(way.Mul(mass(pc.Prop)))
		total += mass(pc.Prop)
		radius = max(radius, land.Length(way)+radiusOf(pc.Prop))
	}
	g.Centre = land.Middle(g.Pieces[0].Tiles)
	g.Radius = (radius + tileSide - 1) / tileSide
	g.Imbalance = land.Length(moment.Mul(1000).Div(total)) / radius
	off := max(g.Imbalance-imbalance, imbalance-g.Imbalance)
	spread := radius - radiusOf(g.Pieces[0].Prop)
	stray := land.Length(anchor.Sub(Piece{Tiles: land.TileAt(focus)}.centre()))
	return perThousandthOff*off + perSpread*spread + perStray*stray
}
