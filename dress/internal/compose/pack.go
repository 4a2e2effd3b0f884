package compose

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/requests"
)

// tileSide is a tile in the units of circles and nudges.
const tileSide = 16

// radiusOf returns the circle that stands for a prop.
func radiusOf(p *lang.Prop) int { return max(p.W, p.H) * tileSide / 2 }

func (pc Piece) centre() image.Point {
	return pc.Tiles.Min.Add(pc.Tiles.Max).Mul(tileSide / 2).Add(pc.Nudge)
}

// pack lays out one group: the anchor near the space's centre, and each piece against a circle that is there already.
func (c *Composer) pack(g *Group, anchor *lang.Prop, adopted *statics.Static, d dice.Die) bool {
	const wander, bearings = 2, 8
	shift := image.Pt(d.With(0).Between(-wander, wander), d.With(1).Between(-wander, wander))
	if c.space.kind == lang.Lane {
		shift = land.Sideways(c.space.facing).Mul(shift.X) // it keeps to its wall, and leaves the way open
	}
	first := Piece{Prop: anchor, Tiles: land.Centred(c.space.centre.Add(shift), anchor.W, anchor.H), Facing: c.space.facing}
	g.Pieces = g.Pieces[:0]
	g.Adopted = adopted != nil
	if g.Adopted {
		first.Tiles = adopted.Bounds()
		first.Nudge = image.Pt(int(adopted.OffsetX), int(adopted.OffsetY))
	} else if !c.fits(g, first) {
		return false
	}
	g.Pieces = append(g.Pieces, first)
	for i, prop := range c.chosen {
		for try := range bearings {
			d := d.At(i, try)
			against := &g.Pieces[0]
			if try >= bearings/2 {
				against = &g.Pieces[d.With(0).Below(len(g.Pieces))]
			}
			at := against.centre().Add(land.OnCircle(d.Below(360), radiusOf(against.Prop)+radiusOf(prop)+1))
			if pc := pieceAt(prop, at, first.centre()); c.fits(g, pc) {
				g.Pieces = append(g.Pieces, pc)
				break
			}
		}
	}
	return true
}

// pieceAt stands a prop on the tiles nearest to a point, facing the anchor, and nudges it as near as it may go.
func pieceAt(prop *lang.Prop, at, anchor image.Point) Piece {
	pc := Piece{Facing: land.FacingOf(anchor.Sub(at))}
	pc.Prop = prop.Turned[pc.Facing]
	size := image.Pt(pc.Prop.W, pc.Prop.H)
	corner := at.Sub(size.Sub(image.Pt(1, 1)).Mul(tileSide / 2))
	corner = image.Pt(corner.X>>4, corner.Y>>4)
	pc.Tiles = image.Rectangle{corner, corner.Add(size)}
	most := 7
	off := at.Sub(pc.centre())
	if prop.Blocks == requests.BlocksYes {
		most = 4 // a blocker must still look as if it were on the tiles that it blocks
	}
	pc.Nudge = image.Pt(min(max(off.X, -most), most), min(max(off.Y, -most), most))
	return pc
}

func (c *Composer) fits(g *Group, pc Piece) bool {
	const squeeze, clearest = 3, 3
	if !pc.Tiles.In(land.TileAt(c.space.centre).Inset(-fieldRadius)) {
		return false
	}
	for _, other := range g.Pieces {
		apart := radiusOf(pc.Prop) + radiusOf(other.Prop) - squeeze
		if pc.Tiles.Overlaps(other.Tiles) || land.LengthSquared(pc.centre().Sub(other.centre())) < apart*apart {
			return false
		}
	}
	for at := range land.Points(pc.Tiles) {
		if !c.isOpen(at) || c.clear.at(at.Sub(c.space.centre)) >= clearest || pc.Prop.Blocks == requests.BlocksYes && c.Grid.At(land.CellOf(at))&land.Cell != 0 {
			return false
		}
	}
	return true
}
