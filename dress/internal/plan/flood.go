package plan

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
)

// flood checks that changes to the registry wall nothing in.
type flood struct {
	before, after []land.Tile
	labels        [2][]int32
	// joined has, for the root of each part before the changes, the root after them plus 1.
	joined []int32
	// decksMayBeCutOff is set while pins are placed. All their decks come first, whereas a rule may lay one where no way leads.
	decksMayBeCutOff bool
}

// keepsConnected reports whether the changes since a mark have cut no way within a window: any two free tiles that
// were connected in it still are. The window must hold those changes and one more tile on each side.
// A longer way that crossed the window can then still cross it, so the rest of the world needs no check.
func (f *flood) keepsConnected(r *registry, mark int, window image.Rectangle) bool {
	wide := window.Dx()
	f.after = f.after[:0]
	for p := range land.Points(window) {
		f.after = append(f.after, r.at(p))
	}
	f.before = append(f.before[:0], f.after...)
	for _, c := range slices.Backward(r.log[mark:]) {
		if c.at.In(window) {
			f.before[(c.at.Y-window.Min.Y)*wide+c.at.X-window.Min.X] = c.was
		}
	}
	before := f.label(0, f.before, wide)
	after := f.label(1, f.after, wide)
	f.joined = slices.Grow(f.joined[:0], len(before))[:len(before)]
	clear(f.joined)
	for i := range before {
		if f.before[i]&f.after[i]&land.Free == 0 || f.decksMayBeCutOff && isInnerDeck(f.after[i], i, window) {
			continue
		}
		was := root(before, int32(i))
		is := root(after, int32(i)) + 1
		if f.joined[was] != 0 && f.joined[was] != is {
			return false
		}
		f.joined[was] = is
	}
	return true
}

// label finds the connected parts of the free tiles, in one pass with a union-find. It returns each tile's parent:
// two tiles are connected if they have the same root.
func (f *flood) label(which int, tiles []land.Tile, wide int) []int32 {
	parents := slices.Grow(f.labels[which][:0], len(tiles))[:len(tiles)]
	f.labels[which] = parents
	for row := 0; row < len(tiles); row += wide {
		for i := row; i < row+wide; i++ {
			parents[i] = int32(i)
			if tiles[i]&land.Free == 0 {
				continue
			}
			if i > row && tiles[i-1]&(land.Free|land.EdgeEast) == land.Free {
				parents[i] = parents[i-1]
			}
			if row > 0 && tiles[i-wide]&(land.Free|land.EdgeSouth) == land.Free && parents[i-wide] != parents[i] {
				a := root(parents, int32(i))
				b := root(parents, int32(i-wide))
				parents[max(a, b)] = min(a, b)
				parents[i] = min(a, b)
			}
		}
	}
	return parents
}

// root finds the root of an entry in a union-find, and shortens the way there by path halving.
func root(parents []int32, i int32) int32 {
	for parents[i] != i {
		parents[i] = parents[parents[i]]
		i = parents[i]
	}
	return i
}
