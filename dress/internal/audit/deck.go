package audit

import (
	"image"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/requests"
)

// isDeck goes by the order, so that a wrong flag cannot make water walkable for the audit too.
func (p *prop) isDeck() bool { return p.on == requests.OnDeck && p.blocks == requests.BlocksNo }

// stampDeck records a deck's tiles. Only a pin may lie over another deck.
func (s *scanner) stampDeck(st *statics.Static, tiles image.Rectangle) {
	s.deck.fill(tiles)
	if s.bake.Rules[st.Rule].Name == "(pinned)" {
		return
	}
	eachTile(tiles, func(at image.Point) {
		if s.ruledDeck.has(at) {
			s.report(1, at, st, "shares a tile with another deck")
		}
		s.ruledDeck.set(at)
	})
}

// checkWalkable checks a tile that a static calls walkable, although it is no deck itself.
func (s *scanner) checkWalkable(st *statics.Static, at image.Point) {
	if !s.deck.has(at) && !s.nearCut(at.Add(s.origin), statics.RegionSize) {
		s.report(5, at, st, "makes a tile walkable that has no deck")
	}
}

// restsOnBank reports whether a tile is land under the end of a deck that lies over water.
func (s *scanner) restsOnBank(st *statics.Static, p *prop, at image.Point) (overWater bool) {
	if !p.isDeck() || !s.land.has(at) {
		return false
	}
	terrain := s.world.Terrain
	eachTile(st.Bounds().Intersect(s.world.Bounds), func(under image.Point) {
		overWater = overWater || terrain.Legend[terrain.At(under.X, under.Y)].Ground == requests.OnWater
	})
	return overWater
}
