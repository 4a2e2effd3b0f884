package plan

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// claim takes the ground for one piece, or says why it cannot.
func (p *planner) claim(pc *piece, a *attempt) land.Reason {
	tiles := pc.bounds(a.origin)
	if !tiles.In(p.land.Bounds) {
		return land.OffMap
	}
	if pc.edges != 0 {
		return p.claimSides(pc, tiles, a)
	}
	prop := pc.prop
	avoid := a.avoided(pc)
	blocks := prop.Blocks == requests.BlocksYes
	for at := range land.Points(tiles) {
		t := *p.tile(at)
		if a.rule.Verb == lang.Pinned && (!blocks || t&land.Deck != 0) {
			// A user may pin whatever a bake placed. That includes cover that overlaps, and things on a vignette's deck.
			t &^= land.Taken
		}
		if !standsOn(prop, t) && !p.restsOnBank(pc, t, a) {
			return land.WrongGround
		} else if clash := t & avoid; clash != 0 {
			return land.Refusal(clash)
		} else if blocks && *p.tile(land.CellOf(at))&land.Cell != 0 && (a.terrace == 0 || p.sharerOf(land.CellOf(at)) != a.terrace) {
			return land.CellTaken
		}
	}
	if prop.On == requests.OnWall && !p.hasWall(tiles) {
		return land.NoWall
	}
	for at := range land.Points(tiles) {
		switch {
		case blocks:
			p.cuts = p.cuts || *p.tile(at)&land.Free != 0
			p.change(at, land.OwnBlocked, land.Free)
			p.change(land.CellOf(at), land.OwnCell, 0)
		case prop.On == requests.OnDeck:
			p.change(at, land.Deck|land.OwnDeck|land.Free, 0)
		default:
			p.change(at, land.OwnTaken, 0)
		}
	}
	return land.Placed
}

func standsOn(prop *lang.Prop, t land.Tile) bool {
	if t&land.Deck != 0 {
		return prop.Grounds == lang.Land || prop.On == requests.OnDeck && t&land.Water != 0
	}
	if prop.On == requests.OnWall && t&land.Collision == 0 {
		return t.Grounds() == lang.Land
	}
	return t.Grounds()&prop.Grounds != 0
}

// avoided returns the flags of the tiles that a piece cannot stand on.
func (a *attempt) avoided(pc *piece) land.Tile {
	avoid := a.avoid | land.MapsOwn(a.rule) | land.Blocked | land.Taken | land.OwnBlocked
	if pc.prop.SuitsCollision {
		avoid &^= land.Collision
	}
	blocks := pc.prop.Blocks == requests.BlocksYes
	if blocks || pc.need != essential {
		avoid |= land.OwnTaken
	}
	if pc.prop.On == requests.OnDeck && !blocks {
		avoid |= land.OwnDeck
	}
	if blocks && !a.body {
		avoid |= land.Path | land.KeptClear
	}
	if blocks && pc.need != essential {
		avoid |= land.OwnWay
	}
	if a.rule.Verb == grammar.Scatter && (blocks || pc.prop.Tall) {
		avoid |= land.Glade
	}
	return avoid
}

func (p *planner) hasWall(tiles image.Rectangle) bool {
	for at := range land.Points(tiles) {
		if p.at(at)&land.Collision != 0 { // the map's own wall
			return true
		}
		for facing, step := range land.Steps {
			owner, flag := land.SideOwner(at, lang.Facing(facing))
			if p.at(at.Add(step))&(land.Building|land.OwnBlocked) != 0 || p.at(owner)&flag != 0 {
				return true
			}
		}
	}
	return false
}

// claimSides is claim for an edge blocker. It takes all of its sides, or none.
func (p *planner) claimSides(pc *piece, tiles image.Rectangle, a *attempt) land.Reason {
	mark := len(p.log)
	for facing := range lang.Facing(4) {
		if pc.edges>>facing&1 == 0 {
			continue
		}
		for at := range land.Points(land.Side(tiles, facing)) {
			if reason := p.claimSide(pc, at, facing, a); reason != land.Placed {
				p.undo(mark)
				return reason
			}
		}
	}
	return land.Placed
}

// claimSide takes one side of one tile.
func (p *planner) claimSide(pc *piece, at image.Point, facing lang.Facing, a *attempt) land.Reason {
	here := p.at(at)
	there := p.at(at.Add(land.Steps[facing]))
	if reason := sideRefusal(pc, here, there, a); reason != land.Placed {
		return reason
	}
	owner, flag := land.SideOwner(at, facing)
	if !owner.In(p.land.Bounds) {
		return land.OffMap
	}
	if p.at(owner)&flag != 0 {
		return land.SideTaken
	}
	p.cuts = p.cuts || here&there&land.Free != 0
	p.change(owner, flag, 0)
	return land.Placed
}

// sideRefusal tests the two tiles that an edge blocker stands between.
func sideRefusal(pc *piece, here, there land.Tile, a *attempt) land.Reason {
	if !standsOn(pc.prop, here) && !standsOn(pc.prop, there) {
		return land.WrongGround
	}
	if a.rule.Verb == lang.Pinned { // a pin is refused only where it would break a guarantee
		return land.Refusal(here&there&land.Path | here&land.Reserved)
	}
	meant := here
	if pc.across {
		meant = there
	}
	// Some flags refuse the side if either tile has them, and some only if both do.
	either := land.KeptClear | land.Blocked
	if a.rule.Verb == grammar.Scatter {
		either |= land.Clearing
	}
	const mayBeLined = land.Held | land.Bare
	both := land.Path | a.avoid&mayBeLined
	clash := (here | there) & either
	clash |= here & there & both
	clash |= here & (land.Building | land.MapsOwn(a.rule))
	clash |= meant & a.avoid &^ mayBeLined
	return land.Refusal(clash)
}
