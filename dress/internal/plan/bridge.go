package plan

import (
	"context"
	"image"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
)

func (p *planner) bridges(ctx context.Context, r *lang.Rule) error {
	jobs := collect(p, p.pathsOf(r), func(p *planner, path *world.Path, jobs []job[ford]) []job[ford] {
		for _, f := range p.fordsOf(path, r.LongestSpan) {
			if p.qualifies(r, f.middle, &path.Feature) {
				jobs = append(jobs, job[ford]{at: f.middle, feature: &path.Feature, detail: f})
			}
		}
		return jobs
	})
	return run(ctx, p, r, jobs, func(p *planner, j *job[ford], d dice.Die) { p.count(r, p.bridge(r, j, d)) })
}

// bridgework is a bridge that is being laid out.
type bridgework struct {
	ford
	planner *planner
	rule    *lang.Rule
	layout  *layout
	die     dice.Die
	// covered has the tiles under its decks.
	covered map[image.Point]bool
}

func (p *planner) bridge(r *lang.Rule, j *job[ford], d dice.Die) land.Reason {
	l := p.layout.reset(p.land.SpotAt(j.at, j.feature))
	l.grouped = true
	deck := chooseFor(l.spot, r.Place, d)
	if deck.Leaf == nil {
		return deck.Reason()
	}
	b := bridgework{ford: j.detail, planner: p, rule: r, layout: l, die: d, covered: map[image.Point]bool{}}
	whole := b.layDecks(deck)
	b.lineSides()
	if len(l.pieces) == 0 {
		return land.Occupied
	}
	if !whole {
		p.count(r, land.NoRoom)
	}
	return p.try(l, &attempt{rule: r, origin: j.at, avoid: land.Building})
}

// layDecks covers the ford's water. It reports whether it found room for a deck over each tile.
func (b *bridgework) layDecks(deck land.Choice) (whole bool) {
	whole = true
	grid := b.gridFor(b.sizeOf(deck, b.die))
	for _, at := range b.water {
		if b.covered[at] || b.planner.at(at)&land.Taken != 0 { // two paths may share a ford
			continue
		}
		d := b.die.At(at.X, at.Y)
		c := deck.Vary(d)
		tiles, found := b.roomOver(at, b.sizeOf(c, d), grid)
		if !found {
			whole = false
			continue
		}
		b.layout.put(c, tiles.Min.Sub(b.middle), byCorner, b.runs, frame{need: bulk}, d)
		for under := range land.Points(tiles) {
			b.covered[under] = true
		}
	}
	return whole
}

// sizeOf returns the size of a deck as it will lie. Anything else is tried on each tile, as if it took only one.
func (b *bridgework) sizeOf(c land.Choice, d dice.Die) image.Point {
	if c.Leaf.Prop == nil || !isDeck(c.Leaf.Prop) {
		return oneTile
	}
	var alone layout
	alone.put(c, image.Point{}, byCorner, b.runs, frame{}, d)
	return alone.whole.Size()
}

var oneTile = image.Pt(1, 1)

// cellOver returns the cell over a tile, in a grid that has a corner at a point.
func cellOver(at, size, corner image.Point) image.Rectangle {
	inside := at.Sub(corner).Mod(image.Rectangle{Max: size})
	return land.RectAt(at.Sub(inside), size.X, size.Y)
}

// gridFor returns a corner of the grid on which decks of a size cover the ford with the least waste.
// Decks that lie on one grid can neither overlap nor leave a hole.
func (b *bridgework) gridFor(size image.Point) (best image.Point) {
	if size == oneTile {
		return best
	}
	least := -1
	for shift := range land.Points(image.Rectangle{Max: size}) {
		corner := b.water[0].Sub(shift)
		cells := map[image.Rectangle]bool{}
		for _, at := range b.water {
			cells[cellOver(at, size, corner)] = true
		}
		waste := 0
		for cell := range cells {
			waste += b.wasteOf(cell)
		}
		if least < 0 || waste < least {
			least = waste
			best = corner
		}
	}
	return best
}

// wasteOf rates a deck's place by the world alone, so that a pinned deck does not move the others.
// The path's own bank is better than ground beside the path, and far better than ground where no deck can lie.
func (b *bridgework) wasteOf(tiles image.Rectangle) (waste int) {
	const onBank, offPath, impossible = 1, 2, 1 << 12
	for at := range land.Points(tiles) {
		switch t := b.planner.at(at); {
		case !b.bears(t):
			waste += impossible
		case t&land.Path == 0:
			waste += offPath
		case t&land.Water == 0:
			waste += onBank
		}
	}
	return waste
}

func (b *bridgework) bears(t land.Tile) bool {
	return t&(land.Water|land.Ground) != 0 && t&(land.Building|land.MapsOwn(b.rule)) == 0
}

// roomOver finds the tiles for a deck over one tile: its cell of the grid, or else the best other place.
func (b *bridgework) roomOver(at, size, grid image.Point) (best image.Rectangle, found bool) {
	if cell := cellOver(at, size, grid); size == oneTile || b.isOpen(cell) {
		return cell, true
	}
	for shift := range land.Points(image.Rectangle{Max: size}) {
		tiles := land.RectAt(at.Sub(shift), size.X, size.Y)
		if b.isOpen(tiles) && (!found || b.wasteOf(tiles) < b.wasteOf(best)) {
			best = tiles
			found = true
		}
	}
	return best, found
}

func (b *bridgework) isOpen(tiles image.Rectangle) bool {
	for at := range land.Points(tiles) {
		if t := b.planner.at(at); b.covered[at] || !b.bears(t) || t&(land.Blocked|land.Taken) != 0 {
			return false
		}
	}
	return true
}

// lineSides puts a parapet wherever the decks end at open water, and piers in that water.
func (b *bridgework) lineSides() {
	const pierEvery = 3
	l := b.layout
	parapet := l.oneOf(b.rule.Parapet, b.die)
	pier := l.oneOf(b.rule.Pier, b.die)
	for _, at := range slices.SortedFunc(maps.Keys(b.covered), land.ByRows) {
		d := b.die.At(at.X, at.Y)
		offset := at.Sub(b.middle)
		for facing, step := range land.Steps {
			if next := at.Add(step); b.covered[next] || b.planner.at(next)&(land.Water|land.Path) != land.Water {
				continue
			}
			l.put(parapet.choose(d), offset, byCorner, lang.Facing(facing), frame{need: bulk}, d)
			if along := turned(offset, b.runs).X; lang.Facing(facing)&1 == b.runs && along%pierEvery == 0 {
				l.put(pier.choose(d), offset.Add(step), byCorner, b.runs, frame{need: spare}, d)
			}
		}
	}
}
