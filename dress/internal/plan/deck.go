package plan

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// isDeck reports whether a prop makes the water under it free ground. A railing or a crate that belongs on a deck does not.
func isDeck(prop *lang.Prop) bool {
	return prop.On == requests.OnDeck && prop.Blocks == requests.BlocksNo
}

// restsOnBank reports whether a tile of a deck may be land. A river is seldom a whole number of decks wide,
// so a bridge's deck needs water under only a part of it. So does a pin, since a user may pin whatever a bake placed.
func (p *planner) restsOnBank(pc *piece, t land.Tile, a *attempt) bool {
	if !isDeck(pc.prop) || t&land.Ground == 0 {
		return false
	}
	atFord := a.rule.Verb == grammar.Along && a.rule.Spot == lang.Fords
	lonePin := a.rule.Verb == lang.Pinned && a.terrace != 0
	return (atFord || lonePin) && len(p.waterIn(pc.bounds(a.origin))) > 0
}

// allHave reports whether each of some tiles has a flag.
func (p *planner) allHave(tiles image.Rectangle, flag land.Tile) bool {
	for at := range land.Points(tiles) {
		if p.at(at)&flag == 0 {
			return false
		}
	}
	return true
}

// isSpareDeck reports whether a piece is a deck on tiles that its own group has decked already.
func (p *planner) isSpareDeck(pc *piece, a *attempt) bool {
	return isDeck(pc.prop) && p.allHave(pc.bounds(a.origin), land.OwnDeck)
}

// standsOnOwnDeck reports whether a railing has decks of its own group under all of it.
// Only then does its static say that the water there can be walked on.
func (p *planner) standsOnOwnDeck(l *layout, railing *piece, a *attempt) bool {
	tiles := railing.bounds(a.origin)
	if a.rule.Verb == lang.Pinned {
		return p.allHave(tiles, land.Deck)
	}
	open := tiles.Dx() * tiles.Dy()
	for i := range l.pieces {
		if pc := &l.pieces[i]; p.standing[i] && isDeck(pc.prop) {
			under := pc.bounds(a.origin).Intersect(tiles)
			open -= under.Dx() * under.Dy()
		}
	}
	return open == 0
}

// isInnerDeck reports whether a window's i-th tile is decked water away from its rim. No way enters the window there.
func isInnerDeck(t land.Tile, i int, window image.Rectangle) bool {
	at := window.Min.Add(image.Pt(i%window.Dx(), i/window.Dx()))
	return t&land.Water != 0 && at.In(window.Inset(1))
}
