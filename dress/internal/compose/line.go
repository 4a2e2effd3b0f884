package compose

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
)

// line returns the few best groups along some fronts. A group has one anchor, and repeats its pieces on each front.
func (c *Composer) line(r *lang.Rule, fronts []front, d dice.Die) ([]Group, land.Reason) {
	spot := c.Land.SpotAt(land.Middle(fronts[0].building.Bounds), &fronts[0].building.Feature)
	choice := spot.Choose(r.Anchor, d.For("anchor"), lang.SortsOn(lang.Land))
	if choice.Leaf == nil {
		return nil, choice.Reason()
	}
	if !c.choosePieces(r, spot, d) {
		return nil, land.NoChoice
	}
	var best []Group
	var g Group
	for try := range uint64(r.Tries) {
		d := d.For("layout").With(try)
		if !c.standAnchor(&g, fronts, choice.Leaf.Prop, d.For("anchor")) {
			continue
		}
		repeated := 0
		for i, prop := range c.chosen {
			if c.repeat(&g, fronts, prop, d.With(uint64(i))) {
				repeated++
			}
		}
		if repeated >= min(r.Count.Lo, len(c.chosen)) {
			c.scoreLine(&g, r, fronts)
			best = keepBest(best, &g)
		}
	}
	if len(best) == 0 {
		return nil, land.NoRoom
	}
	return best, land.Placed
}

// placesTried is how many places along a wall each prop tries in one layout.
const placesTried = 8

// somewhereOn picks a place along a front, counted from its origin.
func somewhereOn(f *front, d dice.Die) int {
	first := f.tiles.Min.Sub(f.origin)
	return first.X + first.Y + d.Between(-1, f.length())
}

// standAnchor starts a group with its anchor, on a front in the middle of the row.
func (c *Composer) standAnchor(g *Group, fronts []front, anchor *lang.Prop, d dice.Die) bool {
	g.Pieces = g.Pieces[:0]
	for try := range uint64(placesTried) {
		d := d.With(try)
		f := &fronts[(len(fronts)-d.For("house").Below(2))/2]
		if pc := f.pieceAt(anchor, somewhereOn(f, d)); c.fitsOn(f, g, pc) {
			g.Pieces = append(g.Pieces, pc)
			return true
		}
	}
	return false
}

// repeat stands a prop at the same place on each front that has room there. It takes the place that suits the most
// fronts, and leaves the prop out if that is fewer than half of them.
func (c *Composer) repeat(g *Group, fronts []front, prop *lang.Prop, d dice.Die) bool {
	before := len(g.Pieces)
	standAt := func(along int) (stood int) {
		g.Pieces = g.Pieces[:before]
		for i := range fronts {
			if pc := fronts[i].pieceAt(prop, along); c.fitsOn(&fronts[i], g, pc) {
				g.Pieces = append(g.Pieces, pc)
			}
		}
		return len(g.Pieces) - before
	}
	best := 0
	most := 0
	for try := 0; try < placesTried && most < len(fronts); try++ {
		along := somewhereOn(&fronts[try%len(fronts)], d.With(uint64(try)))
		if stood := standAt(along); stood > most {
			best = along
			most = stood
		}
	}
	if 2*most < len(fronts) {
		g.Pieces = g.Pieces[:before]
		return false
	}
	standAt(best)
	return true
}

// scoreLine is score for a group along walls. Its anchor is drawn to the door, or else to the middle.
func (c *Composer) scoreLine(g *Group, r *lang.Rule, fronts []front) {
	const perOpening = 40
	focus := land.Middle(fronts[0].tiles.Union(fronts[len(fronts)-1].tiles))
	if r.Activity == lang.ByDoors {
		focus = fronts[len(fronts)/2].origin
	}
	lost := len(c.chosen)*len(fronts) + 1 - len(g.Pieces)
	g.Lined = true
	g.score = g.weigh(r.Imbalance, focus) + perLostPiece*lost
	for _, pc := range g.Pieces {
		if slices.ContainsFunc(c.Openings, func(at image.Point) bool { return at.In(pc.Tiles) }) {
			g.score += perOpening
		}
	}
}
