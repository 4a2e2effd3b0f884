package importer

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// A map shows how its tiles go together. Two tiles are parts of one prop if their pictures meet, and the map has them
// together about as often as it has them at all. Each set of tiles that is joined so is one prop, however often it stands.

// kind is a tile as it is drawn. It names its tileset, since several maps each have their own copy of that.
type kind struct {
	set   string
	id    int
	flips tilemap.GID
}

// piece is one tile of a prop.
type piece struct {
	kind
	tile   *tilemap.Tile
	pixels *image.NRGBA
	part   mapping.Part
	cell   image.Point
}

// pair is two kinds, and the way in cells from the first to the second.
type pair struct {
	a, b kind
	step image.Point
}

// learner finds the props that some maps have in their layers of tiles.
type learner struct {
	art  *tilemap.Art
	grid tilemap.Grid
	// kinds counts the tiles, and pairs those whose pictures meet.
	kinds map[kind]int
	pairs map[pair]int
	seams map[pair]bool
	// found has each prop by its signature.
	found map[string]*sprite
}

// placedTiles is the pieces of one map, and which of them meet.
type placedTiles struct {
	*mapping.Reading
	pieces   []piece
	meetings [][2]int
}

// learn returns the props of some maps, and every tile that those maps place by hand.
func learn(readings []*mapping.Reading, art *tilemap.Art, grid tilemap.Grid) (sprites []*sprite, placed map[tileKey]bool, err error) {
	l := &learner{art: art, grid: grid, kinds: map[kind]int{}, pairs: map[pair]int{}, seams: map[pair]bool{}, found: map[string]*sprite{}}
	all := make([]placedTiles, len(readings))
	for i, r := range readings {
		all[i].Reading = r
		if err := l.gather(&all[i]); err != nil {
			return nil, nil, err
		}
		l.findMeetings(&all[i])
	}
	for i := range all {
		l.join(&all[i])
	}
	placed = map[tileKey]bool{}
	for k := range l.kinds {
		placed[tileKey{k.set, k.id}] = true
	}
	return l.wholeProps(), placed, nil
}

// gather lists the tiles that are placed by hand: those of the layers of props, and those that lie on the ground and let it show.
func (l *learner) gather(m *placedTiles) error {
	looks := map[kind]*image.NRGBA{}
	for _, layer := range m.Map.Layers {
		part := m.PartOf(layer)
		if part == "" || part == mapping.CollisionPart {
			continue
		}
		for cell, gid := range layer.Cells() {
			t := m.Map.Tile(gid)
			if t == nil || t.Set.Ours || part == mapping.GroundPart && isTerrainTile(t) {
				continue
			}
			k := kind{t.Set.Name, t.ID, gid.Flips()}
			if _, seen := looks[k]; !seen {
				img, err := l.art.Pixels(t)
				if err != nil {
					return tilemap.Fault(t.Set.Pos, "%v", err)
				}
				looks[k] = nil
				if !tilemap.Visible(img, faint).Empty() {
					looks[k] = imaging.Clone(tilemap.Flipped(img, k.flips))
				}
			}
			if looks[k] != nil && (part != mapping.GroundPart || !coversGround(l.grid, looks[k])) {
				m.pieces = append(m.pieces, piece{k, t, looks[k], part, cell})
				l.kinds[k]++
			}
		}
	}
	return nil
}

// faint is the least alpha that counts as part of a picture.
const faint = 24

func isTerrainTile(t *tilemap.Tile) bool {
	_, familiar := mapping.Familiar(t.Class)
	return familiar || t.Wang != [8]string{} || t.Properties.Get("terrain") != ""
}

// coversGround reports whether a picture has enough pixels to hide nearly all of a cell.
func coversGround(g tilemap.Grid, img *image.NRGBA) bool {
	const nearlyAll = 0.85
	area := float64(g.Cell.X * g.Cell.Y)
	if g.Diamonds() {
		area /= 2
	}
	return opaquePixels(img) >= nearlyAll*area
}

func opaquePixels(img *image.NRGBA) (sum float64) {
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			sum += float64(img.Pix[img.PixOffset(x, y)+3]) / 255
		}
	}
	return sum
}

// box returns the pixels of a piece on an orthogonal map.
func (p piece) box(cell image.Point) image.Rectangle {
	foot := image.Pt(p.cell.X*cell.X, (p.cell.Y+1)*cell.Y).Add(p.tile.Set.Shift)
	return image.Rectangle{foot.Sub(image.Pt(0, p.pixels.Rect.Dy())), foot.Add(image.Pt(p.pixels.Rect.Dx(), 0))}
}

// findMeetings lists the pieces whose pictures meet: side by side, one on top of the other, or in one cell of two layers.
func (l *learner) findMeetings(m *placedTiles) {
	if l.grid.Diamonds() {
		return
	}
	byCell := map[image.Point][]int{}
	for i, p := range m.pieces {
		byCell[p.cell] = append(byCell[p.cell], i)
	}
	for i, a := range m.pieces {
		across := max(a.pixels.Rect.Dx()/l.grid.Cell.X, 1)
		up := max(a.pixels.Rect.Dy()/l.grid.Cell.Y, 1)
		for _, step := range []image.Point{{across, 0}, {0, -up}, {}} {
			for _, k := range byCell[a.cell.Add(step)] {
				if (step != image.Point{} || k > i) && l.meet(a, m.pieces[k]) {
					m.meetings = append(m.meetings, [2]int{i, k})
					l.pairs[pairOf(a, m.pieces[k])]++
				}
			}
		}
	}
}

func pairOf(a, b piece) pair { return pair{a.kind, b.kind, b.cell.Sub(a.cell)} }

// meet reports whether a pixel of one piece touches or covers a pixel of another.
func (l *learner) meet(a, b piece) bool {
	key := pairOf(a, b)
	if _, known := l.seams[key]; !known {
		l.seams[key] = touching(a.pixels, a.box(l.grid.Cell), b.pixels, b.box(l.grid.Cell))
	}
	return l.seams[key]
}

func touching(a *image.NRGBA, aBox image.Rectangle, b *image.NRGBA, bBox image.Rectangle) bool {
	shows := func(img *image.NRGBA, box image.Rectangle, at image.Point) bool {
		at = at.Sub(box.Min).Add(img.Rect.Min)
		return img.NRGBAAt(at.X, at.Y).A >= faint
	}
	for _, step := range []image.Point{{1, 0}, {0, -1}, {0, 1}} {
		shared := aBox.Intersect(bBox.Sub(step))
		for y := shared.Min.Y; y < shared.Max.Y; y++ {
			for x := shared.Min.X; x < shared.Max.X; x++ {
				if at := image.Pt(x, y); shows(a, aBox, at) && shows(b, bBox, at.Add(step)) {
					return true
				}
			}
		}
	}
	return false
}

// belongTogether reports whether two pieces that meet are parts of one prop. Neighbours in the tileset's picture need less proof.
func (l *learner) belongTogether(a, b piece) bool {
	together := l.pairs[pairOf(a, b)]
	rarer := min(l.kinds[a.kind], l.kinds[b.kind])
	commoner := max(l.kinds[a.kind], l.kinds[b.kind])
	if l.areNeighboursInTileset(a, b) {
		return 2*together > rarer
	}
	// A crown may sit on several kinds of trunk, so across layers it is enough that the rarer tile never stands alone.
	return a.kind != b.kind && together >= 2 && (4*together >= 3*commoner || a.part != b.part && together == rarer)
}

func (l *learner) areNeighboursInTileset(a, b piece) bool {
	if a.tile.Image.File != b.tile.Image.File || a.flips != b.flips || a.flips&tilemap.FlipDiagonal != 0 {
		return false
	}
	way := b.box(l.grid.Cell).Min.Sub(a.box(l.grid.Cell).Min)
	if a.flips&tilemap.FlipX != 0 {
		way.X = -way.X
	}
	if a.flips&tilemap.FlipY != 0 {
		way.Y = -way.Y
	}
	gap := b.tile.Part.Min.Sub(a.tile.Part.Min).Sub(way)
	return way != image.Point{} && max(gap.X, -gap.X, gap.Y, -gap.Y) <= a.tile.Set.Spacing
}

// join groups a map's pieces into props, by union-find.
func (l *learner) join(m *placedTiles) {
	parent := make([]int, len(m.pieces))
	for i := range parent {
		parent[i] = i
	}
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	for _, meeting := range m.meetings {
		if l.belongTogether(m.pieces[meeting[0]], m.pieces[meeting[1]]) {
			parent[root(meeting[0])] = root(meeting[1])
		}
	}
	crowded := map[int]bool{}
	for _, meeting := range m.meetings {
		a := root(meeting[0])
		b := root(meeting[1])
		if a != b && m.pieces[meeting[0]].cell != m.pieces[meeting[1]].cell {
			crowded[a] = true
			crowded[b] = true
		}
	}
	groups := map[int][]piece{}
	for i, p := range m.pieces {
		groups[root(i)] = append(groups[root(i)], p)
	}
	for _, first := range slices.Sorted(maps.Keys(groups)) {
		l.note(m.Reading, groups[first], crowded[first])
	}
}

// note counts one place where a prop stands.
func (l *learner) note(r *mapping.Reading, pieces []piece, crowded bool) {
	const mostPieces = 64
	if len(pieces) > mostPieces {
		return
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return tilemap.ByRow(a.cell, b.cell) })
	origin := pieces[0].cell
	signature := ""
	for i := range pieces {
		pieces[i].cell = pieces[i].cell.Sub(origin)
		signature += fmt.Sprint(pieces[i].kind, pieces[i].cell)
	}
	s := l.found[signature]
	if s == nil {
		s = &sprite{pieces: pieces, onGrid: true}
		l.found[signature] = s
	} else if s.isOnlyOver() {
		s.pieces = pieces // a designer may lift a whole tree over a cliff, but that is not where its trunk belongs
	}
	s.places = append(s.places, place{r, r.Map.TileOf(origin)})
	s.standsAlone = s.standsAlone || !crowded
}

// wholeProps returns what was found, without the parts of larger things: half a tree at the map's edge, a length of fence, a roof.
func (l *learner) wholeProps() (sprites []*sprite) {
	var whole []*sprite
	for _, signature := range slices.Sorted(maps.Keys(l.found)) {
		if s := l.found[signature]; !s.isOnlyOver() && !l.isCutOff(s) {
			whole = append(whole, s)
		}
	}
	// The larger comes first, and then the commoner, so that each is compared only with those that could hold it.
	slices.SortStableFunc(whole, func(a, b *sprite) int { return cmp.Or(b.kindsOfTile()-a.kindsOfTile(), len(b.places)-len(a.places)) })
	for _, s := range whole {
		holds := func(other *sprite) bool {
			return other.hasTilesOf(s) && (2*len(other.places) >= len(s.places) || l.edgeShare(s) > 0)
		}
		if !slices.ContainsFunc(sprites, holds) {
			sprites = append(sprites, s)
		}
	}
	return sprites
}

// isCutOff reports whether a picture goes on beyond its tiles. What lies on the ground must have soft edges. What stands may
// fill its tile, as a crate does, if it stands alone somewhere.
func (l *learner) isCutOff(s *sprite) bool {
	const softEdge = 0.25
	lies := !slices.ContainsFunc(s.pieces, func(p piece) bool { return p.part != mapping.GroundPart })
	return !l.grid.Diamonds() && l.edgeShare(s) > softEdge && (lies || !s.standsAlone)
}

// edgeShare returns the largest share of a cell's side that a prop's picture fills, of the sides that none of its other tiles goes on from.
func (l *learner) edgeShare(s *sprite) (most float64) {
	for _, p := range s.pieces {
		box := p.box(l.grid.Cell)
		for _, step := range []image.Point{{0, -1}, {0, 1}, {-1, 0}, {1, 0}} {
			filled := 0
			for y := box.Min.Y; y < box.Max.Y; y++ {
				for x := box.Min.X; x < box.Max.X; x++ {
					beyond := image.Pt(x, y).Add(step)
					if !beyond.In(box) && p.pixels.NRGBAAt(x-box.Min.X, y-box.Min.Y).A >= 192 && !s.covers(beyond, l.grid.Cell) {
						filled++
					}
				}
			}
			side := box.Dx()
			if step.X != 0 {
				side = l.grid.Cell.Y
			}
			most = max(most, float64(filled)/float64(side))
		}
	}
	return most
}
