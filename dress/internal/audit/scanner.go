package audit

import (
	"fmt"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/sector"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// scanner audits one sector after another. Each goroutine needs its own. It reports only on the tiles of its area,
// but it knows those of its window, which is a little larger.
type scanner struct {
	*auditor
	found      []findings
	violations []Violation
	// lone counts, by square of the sector and by rule, the statics that no group needs.
	lone [squaresPerSide][squaresPerSide][]int32
	// origin is the world's tile at local 0,0. area and window are local.
	origin       image.Point
	area, window image.Rectangle

	ground
	placed
	plain plane
	// cellGroups has the group of the blocker in each cell that placed.cells marks.
	cellGroups [planeRows / 2][planeWords * tilesPerWord / 2]uint64
	statics    []statics.Static
	labeller   [2]labeller
}

const squaresPerSide = sector.Side / squareSide

// placed is what the statics make of a sector's tiles.
type placed struct {
	blocked, deck, cells plane
	// ruledDeck has the decks that are not pinned.
	ruledDeck plane
	// edges has the blocked south sides and east sides.
	edges [2]plane
}

// The facings, as a static has them.
const (
	south = iota
	east
	north
	west
)

// steps has the offset to the next tile in each facing.
var steps = [4]image.Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}

func (s *scanner) local(r image.Rectangle) image.Rectangle {
	return r.Sub(s.origin).Intersect(s.window)
}

// check audits some whole squares of one sector.
func (s *scanner) check(area image.Rectangle) error {
	key := area.Min.Div(sector.Side)
	s.origin = key.Mul(sector.Side).Sub(image.Pt(border, borderRows))
	s.area = area.Sub(s.origin)
	s.window = area.Inset(-borderRows).Intersect(s.world.Bounds).Sub(s.origin)
	s.ground = ground{}
	s.placed = placed{}
	squares := sector.Cut(area, squareSide)
	for _, square := range squares {
		*s.findingsAt(square.Min) = findings{}
		lone := s.loneAt(square.Min)
		*lone = append((*lone)[:0], make([]int32, len(s.bake.Rules))...)
	}
	s.readTerrain()
	s.readFeatures(s.features[key])
	if err := s.readStatics(area); err != nil {
		return err
	}
	for i := range s.statics {
		if st := &s.statics[i]; st.Flags&(statics.Blocks|statics.Deck) != 0 || st.Edges != 0 {
			s.stamp(st)
		}
	}
	s.findPlain()
	for i := range s.statics {
		if st := &s.statics[i]; s.isPlainCover(st) {
			(*s.loneAt(image.Pt(int(st.X), int(st.Y))))[st.Rule]++
		} else {
			s.checkStatic(st)
		}
	}
	for _, square := range squares {
		f := s.findingsAt(square.Min)
		s.label(square.Sub(s.origin), f)
		for rule, n := range *s.loneAt(square.Min) {
			if n > 0 {
				f.Pieces = append(f.Pieces, pieces{Rule: uint16(rule), Have: n})
			}
		}
	}
	return nil
}

func (s *scanner) findingsAt(tile image.Point) *findings {
	return &s.found[s.squareIndex(tile.Div(squareSide))]
}

func (s *scanner) loneAt(tile image.Point) *[]int32 {
	return &s.lone[uint(tile.Y)/squareSide%squaresPerSide][uint(tile.X)/squareSide%squaresPerSide]
}

func (s *scanner) readStatics(area image.Rectangle) (err error) {
	s.statics = s.statics[:0]
	regions := statics.RegionsOf(area).Inset(-1)
	own := statics.RegionsOf(area)
	for y := regions.Min.Y; y < regions.Max.Y; y++ {
		for x := regions.Min.X; x < regions.Max.X; x++ {
			first := len(s.statics)
			s.statics, err = s.bake.AppendRegion(s.statics, x, y)
			if err != nil {
				return err
			}
			if image.Pt(x, y).In(own) {
				s.checkBudget(s.statics[first:])
				continue
			}
			kept := s.statics[:first]
			for _, st := range s.statics[first:] {
				if st.Bounds().Overlaps(s.window.Add(s.origin)) {
					kept = append(kept, st)
				}
			}
			s.statics = kept
		}
	}
	return nil
}

func (s *scanner) report(guarantee int, at image.Point, st *statics.Static, what string) {
	if at.In(s.area) {
		at = at.Add(s.origin)
		message := fmt.Sprintf("%s (rule %s) %s", s.bake.Props[st.Prop].ID, s.bake.Rules[st.Rule].Name, what)
		s.violations = append(s.violations, Violation{guarantee, at.X, at.Y, message})
	}
}

func (s *scanner) checkBudget(region []statics.Static) {
	if s.bake.Budget == 0 {
		return
	}
	cost := 0
	var spare *statics.Static
	for i, st := range region {
		cost += st.Cost()
		if st.Flags&(statics.Blocks|statics.Spared) == 0 {
			spare = &region[i]
		}
	}
	if spare != nil && cost > s.bake.Budget*statics.FullCost {
		s.report(7, spare.Bounds().Min.Sub(s.origin), spare, fmt.Sprintf("is left in a region that is over its budget of %d", s.bake.Budget))
	}
}

// stamp records what a static blocks, and checks it against what is blocked already.
func (s *scanner) stamp(st *statics.Static) {
	tiles := s.local(st.Bounds())
	if st.Flags&statics.Deck != 0 && s.props[st.Prop].isDeck() {
		s.stampDeck(st, tiles)
	}
	s.eachEdge(st, func(at, beyond image.Point, facing int) {
		owner := at
		if facing >= north {
			owner = beyond
		}
		if s.edges[facing%2].has(owner) {
			s.report(1, at, st, "shares a side with another edge blocker")
		}
		s.edges[facing%2].set(owner)
		if s.path.has(at) && s.path.has(beyond) {
			s.report(4, at, st, "crosses a path")
		}
	})
	if st.Flags&statics.Blocks == 0 {
		return
	}
	eachTile(tiles, func(at image.Point) {
		if s.blocked.has(at) {
			s.report(1, at, st, "shares a tile with another blocker")
		}
		s.blocked.set(at)
	})
	eachTile(image.Rectangle{tiles.Min.Div(2), tiles.Max.Add(image.Pt(1, 1)).Div(2)}, func(cell image.Point) {
		owner := &s.cellGroups[cell.Y][cell.X]
		if s.cells.has(cell) && (*owner != st.Group || st.Group == 0) {
			s.report(2, image.Pt(max(2*cell.X, tiles.Min.X), max(2*cell.Y, tiles.Min.Y)), st, "shares a 2x2 cell with another group's blocker")
		}
		s.cells.set(cell)
		*owner = st.Group
	})
}

// eachEdge visits the pairs of tiles that a static stands between, where the sector knows both.
func (s *scanner) eachEdge(st *statics.Static, visit func(at, beyond image.Point, facing int)) {
	whole := st.Bounds().Sub(s.origin)
	for facing, step := range steps {
		if st.Edges>>facing&1 == 0 {
			continue
		}
		eachTile(whole.Intersect(s.window), func(at image.Point) {
			if beyond := at.Add(step); !beyond.In(whole) && beyond.Y >= 0 && beyond.Y < planeRows {
				visit(at, beyond, facing)
			}
		})
	}
}

// findPlain marks the area's land that has nothing on it which a small cover must keep off.
func (s *scanner) findPlain() {
	s.plain = plane{}
	s.plain.fill(s.area)
	for y := s.area.Min.Y; y < s.area.Max.Y; y++ {
		for i := range planeWords {
			s.plain[y][i] &= s.land[y][i] &^ (s.blocked[y][i] | s.reserved[y][i] | s.clearing[y][i])
		}
	}
}

// isPlainCover is a short cut for most statics: one tile that blocks nothing, as it was ordered, on plain land.
// It must never pass a static that checkStatic would report.
func (s *scanner) isPlainCover(st *statics.Static) bool {
	at := image.Pt(int(st.X), int(st.Y)).Sub(s.origin)
	isSmall := st.W == 1 && st.H == 1 && st.Edges == 0 && st.Essentials == 0 && st.Flags&(statics.Blocks|statics.Deck) == 0
	return isSmall && s.props[st.Prop].isSmallCover && at.In(s.area) && s.plain.has(at)
}

func (s *scanner) checkStatic(st *statics.Static) {
	p := &s.props[st.Prop]
	whole := st.Bounds().Sub(s.origin)
	if whole.Min.In(s.area) {
		s.checkAgainstOrder(st, p, whole)
		s.countPiece(st)
	}
	if st.Edges != 0 {
		s.eachEdge(st, func(at, beyond image.Point, _ int) {
			if !s.bears(p, at) && !s.bears(p, beyond) {
				s.wrongGround(st, p, at)
			}
		})
	}
	tiles := whole.Intersect(s.area)
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			s.checkTile(st, p, image.Pt(x, y))
		}
	}
}

func (s *scanner) checkTile(st *statics.Static, p *prop, at image.Point) {
	switch {
	case st.Flags&statics.Blocks == 0:
		if s.blocked.has(at) && st.Edges == 0 && st.Flags&statics.Deck == 0 {
			s.report(1, at, st, "grows out of a blocker")
		}
	case st.Flags&statics.Body != 0 && s.building.has(at):
	case s.path.has(at):
		s.report(4, at, st, "blocks a path")
	case s.building.has(at):
		s.report(4, at, st, "stands in a building")
	case s.kept.has(at):
		s.report(4, at, st, "blocks a door or a kept-clear spot")
	}
	if s.reserved.has(at) && !s.suitsCollision(st, p, at) {
		s.report(4, at, st, "stands on reserved ground")
	}
	if s.clearing.has(at) && s.bake.Rules[st.Rule].Verb == grammar.Scatter.Name {
		s.report(4, at, st, "is scattered in a clearing")
	}
	if st.Flags&statics.Deck != 0 && !p.isDeck() {
		s.checkWalkable(st, at)
	}
	if st.Edges == 0 && !s.bears(p, at) && !s.restsOnBank(st, p, at) {
		s.wrongGround(st, p, at)
	}
}

func (s *scanner) wrongGround(st *statics.Static, p *prop, at image.Point) {
	if !s.water.has(at) || !s.nearCut(at.Add(s.origin), statics.RegionSize) {
		s.report(5, at, st, "does not stand on "+string(p.on))
	}
}

// bears reports whether a tile is the ground that a prop's order row names.
func (s *scanner) bears(p *prop, at image.Point) bool {
	switch p.on {
	case requests.OnWall:
		return s.land.has(at) || s.deck.has(at) || s.rock.has(at) && s.collision.has(at)
	case requests.OnLand:
		return s.land.has(at) || s.deck.has(at)
	case requests.OnRock:
		return s.rock.has(at)
	}
	return s.water.has(at)
}

func (s *scanner) checkAgainstOrder(st *statics.Static, p *prop, whole image.Rectangle) {
	switch {
	case !whole.Add(s.origin).In(s.world.Bounds):
		s.report(5, whole.Min, st, "reaches off the map")
	case int(st.W) != p.extent.W || int(st.H) != p.extent.H:
		s.report(1, whole.Min, st, "does not hold the footprint that it was ordered with")
	case (st.Flags&statics.Blocks != 0) != (p.blocks == requests.BlocksYes), (st.Edges != 0) != (p.blocks == requests.BlocksEdge):
		s.report(1, whole.Min, st, "does not block as it was ordered to")
	case p.on == requests.OnWall && st.Edges == 0 && whole.Inset(-1).In(s.window) && !s.hasWall(whole) && !s.nearCut(st.Bounds().Min, statics.RegionSize):
		s.report(5, whole.Min, st, "has no wall to stand on")
	}
}

func (s *scanner) hasWall(tiles image.Rectangle) (found bool) {
	eachTile(tiles, func(at image.Point) {
		for facing, step := range steps {
			next := at.Add(step)
			owner := at
			if facing >= north {
				owner = next
			}
			found = found || s.collision.has(at) || s.building.has(next) || s.blocked.has(next) || s.edges[facing%2].has(owner)
		}
	})
	return found
}

func (s *scanner) countPiece(st *statics.Static) {
	at := image.Pt(int(st.X), int(st.Y))
	if st.Essentials == 0 {
		(*s.loneAt(at))[st.Rule]++
		return
	}
	f := s.findingsAt(at)
	piece := pieces{Group: st.Group, X: st.X, Y: st.Y, Have: 1, Want: st.Essentials, Rule: st.Rule}
	for i, known := range slices.Backward(f.Pieces) {
		if known.Group == st.Group {
			piece.Have += known.Have
			f.Pieces[i] = piece
			return
		}
	}
	f.Pieces = append(f.Pieces, piece)
}

// suitsCollision reports whether a tile is a map's collision with nothing on it, and the static is one that may stand there.
func (s *scanner) suitsCollision(st *statics.Static, p *prop, at image.Point) bool {
	rule := &s.bake.Rules[st.Rule]
	suited := p.blocks == requests.BlocksNo && (p.on == requests.OnWater || p.on == requests.OnRock || p.on == requests.OnWall)
	return s.collision.has(at) && (suited || rule.OnSolid || rule.Name == "(pinned)")
}
