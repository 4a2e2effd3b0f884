package plan

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
)

// body stands a building's own sprite in it: the largest of the rule's props that fit.
func (p *planner) body(r *lang.Rule, b *world.Building, d dice.Die) land.Reason {
	spot := p.land.SpotAt(land.Middle(b.Bounds), &b.Feature)
	front := frontOf(b)
	fits := func(prop *lang.Prop) bool { return prop.W <= b.Bounds.Dx() && prop.H <= b.Bounds.Dy() }
	var best *lang.Prop
	spot.Fits = func(prop *lang.Prop) bool {
		return (fits(prop.Turned[front]) || fits(prop.Turned[front^1])) && (best == nil || prop.W*prop.H > best.W*best.H)
	}
	for {
		c := spot.Choose(r.Place, d, lang.AllSorts)
		if best == nil && c.Empty() {
			return land.LeftEmpty
		} else if c.Leaf == nil || c.Leaf.Prop == nil {
			break
		}
		best = c.Leaf.Prop
	}
	if best == nil {
		return land.NoRoom
	}
	if !fits(best.Turned[front]) {
		front ^= 1
	}
	l := p.layout.reset(spot)
	twin := best.Turned[front]
	tiles := land.RectAt(b.Bounds.Min.Add(b.Bounds.Size().Sub(image.Pt(twin.W, twin.H)).Div(2)), twin.W, twin.H)
	l.add(best, tiles.Sub(tiles.Min), front, frame{}, d)
	a := &attempt{rule: r, origin: tiles.Min, body: true, terrace: p.terraceOf(b)}
	reason := p.try(l, a)
	if reason == land.Placed && !p.excused {
		p.share(tiles, a.terrace)
	}
	return reason
}

// share lets later attempts of a terrace into the cells that it has just taken on some tiles.
func (p *planner) share(tiles image.Rectangle, terrace uint64) {
	for at := range land.Points(tiles) {
		if terrace != 0 && p.at(at)&land.Blocked != 0 {
			d := p.writeAt(at)
			d.Shares = append(d.Shares, share{land.CellOf(at), terrace})
		}
	}
}

// terraceOf returns the group of a building whose walls cut through 2x2 cells, or 0 for any other building.
// A cell can hold the blockers of only one group. So buildings that share a cell are one group, a terrace,
// together with the props that stand against them in such cells.
func (p *planner) terraceOf(b *world.Building) uint64 { return p.terraces()[b] }

// findTerraces joins the buildings that share a cell, with a union-find. The first building by place names the terrace,
// so the order of the world's list does not matter.
func findTerraces(buildings []world.Building, seed dice.Die) map[*world.Building]uint64 {
	parents := make([]int32, len(buildings))
	owners := map[image.Point]int32{}
	// A wall cuts through cells if one of the four coordinates is odd.
	cuts := func(r image.Rectangle) bool { return (r.Min.X|r.Min.Y|r.Max.X|r.Max.Y)&1 != 0 }
	for i, b := range buildings {
		parents[i] = int32(i)
		if !cuts(b.Bounds) {
			continue
		}
		for at := range land.Points(b.Bounds) {
			if other, shared := owners[land.CellOf(at)]; shared {
				first := root(parents, other)
				second := root(parents, int32(i))
				if land.ByRows(buildings[first].Bounds.Min, buildings[second].Bounds.Min) > 0 {
					first, second = second, first
				}
				parents[second] = first
			}
			owners[land.CellOf(at)] = int32(i)
		}
	}
	terraces := map[*world.Building]uint64{}
	for i := range buildings {
		if corner := buildings[root(parents, int32(i))].Bounds.Min; cuts(buildings[i].Bounds) {
			terraces[&buildings[i]] = uint64(seed.For("terrace").At(corner.X, corner.Y)) | 1
		}
	}
	return terraces
}
