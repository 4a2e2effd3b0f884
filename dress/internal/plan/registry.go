package plan

import (
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/statics"
)

// A region has 64 chunks, so a set of its chunks is one word.
const (
	chunkSide     = 8
	chunkTiles    = chunkSide * chunkSide
	chunksPerSide = statics.RegionSize / chunkSide
)

// chunkOf returns the place of a tile's chunk in its region, row by row.
func chunkOf(p image.Point) uint {
	return uint(p.Y)/chunkSide%chunksPerSide*chunksPerSide + uint(p.X)/chunkSide%chunksPerSide
}

// chunksOf yields each region that holds some of the tiles, with the set of its chunks that do.
func chunksOf(l *land.Land, tiles image.Rectangle) iter.Seq2[int, uint64] {
	const firstColumn = 0x0101010101010101
	tiles = land.RoundOut(tiles, chunkSide)
	return func(yield func(int, uint64) bool) {
		for region := range land.Points(statics.RegionsOf(tiles.Intersect(l.Bounds))) {
			corner := region.Mul(statics.RegionSize)
			part := tiles.Sub(corner).Intersect(image.Rect(0, 0, statics.RegionSize, statics.RegionSize))
			columns := (uint64(1)<<(part.Dx()/chunkSide) - 1) << (part.Min.X / chunkSide)
			rows := (uint64(1)<<part.Dy() - 1) << part.Min.Y // a row of chunks has as many bits as a chunk has rows
			if !yield(l.RegionIndex(corner), columns*firstColumn&rows) {
				return
			}
		}
	}
}

// chunk is a planner's own copy of some tiles, as they are now and as it found them.
type chunk struct{ tiles, found [chunkTiles]land.Tile }

// registry is one planner's view of who holds which tile. It copies from the ledger only the chunks that it looks at,
// so it knows all that a task has read and changed. Changes are logged, so that a group that cannot stand whole can be taken back.
type registry struct {
	land *land.Land
	base *ledger
	// drafts is by region, and open lists those that are not nil.
	drafts, open []*draft
	idle         []*draft
	spare        []*chunk
	log          []change
	packer       packer
}

// draft is what the task has read and done in one region so far.
type draft struct {
	effect
	statics []statics.Static
	read    uint64
	chunks  [chunksPerSide * chunksPerSide]*chunk
}

type change struct {
	tile *land.Tile
	was  land.Tile
	at   image.Point
}

func (r *registry) draftAt(p image.Point) *draft {
	region := r.land.RegionIndex(p)
	if d := r.drafts[region]; d != nil {
		return d
	}
	d := takeSpare(&r.idle)
	d.Region = int32(region)
	r.drafts[region] = d
	r.open = append(r.open, d)
	return d
}

func takeSpare[T any](spare *[]*T) *T {
	if len(*spare) == 0 {
		return new(T)
	}
	last := (*spare)[len(*spare)-1]
	*spare = (*spare)[:len(*spare)-1]
	return last
}

// writeAt returns the draft for something that is added on a tile, other than its flags.
func (r *registry) writeAt(p image.Point) *draft {
	d := r.draftAt(p)
	d.read |= 1 << chunkOf(p)
	d.Chunks |= 1 << chunkOf(p)
	return d
}

func (r *registry) tile(p image.Point) *land.Tile {
	inChunk := uint(p.Y)%chunkSide*chunkSide + uint(p.X)%chunkSide
	if d := r.drafts[r.land.RegionIndex(p)]; d != nil && d.chunks[chunkOf(p)] != nil {
		return &d.chunks[chunkOf(p)].tiles[inChunk]
	}
	return &r.loadChunk(p).tiles[inChunk]
}

func (r *registry) loadChunk(p image.Point) *chunk {
	c := takeSpare(&r.spare)
	r.base.readChunk(p, &c.found)
	c.tiles = c.found
	d := r.draftAt(p)
	d.read |= 1 << chunkOf(p)
	d.chunks[chunkOf(p)] = c
	return c
}

// noteRead records that the task has read some tiles, or what stands on them, straight from the ledger.
func (r *registry) noteRead(tiles image.Rectangle) {
	for region, chunks := range chunksOf(r.land, tiles) {
		r.draftAt(r.land.RegionBounds(region).Min).read |= chunks
	}
}

func (r *registry) at(p image.Point) land.Tile {
	if !p.In(r.land.Bounds) {
		return 0
	}
	return *r.tile(p)
}

// change sets and clears flags of a tile on the map, in a way that can be undone.
func (r *registry) change(p image.Point, set, unset land.Tile) {
	t := r.tile(p)
	r.log = append(r.log, change{t, *t, p})
	*t = *t&^unset | set
}

func (r *registry) undo(mark int) {
	for i := len(r.log) - 1; i >= mark; i-- {
		*r.log[i].tile = r.log[i].was
	}
	r.log = r.log[:mark]
}

// commit makes the group's own claims into claims like any other's.
func (r *registry) commit() {
	for _, c := range r.log {
		t := *c.tile
		if t&land.OwnBlocked != 0 {
			t |= land.Blocked
		}
		if t&(land.OwnTaken|land.OwnDeck) != 0 {
			t |= land.Taken
		}
		if t&land.OwnCell != 0 {
			t |= land.Cell
		}
		if t&land.OwnWay != 0 {
			t |= land.Bare
		}
		*c.tile = t &^ (land.OwnBlocked | land.OwnTaken | land.OwnDeck | land.OwnCell | land.OwnWay)
	}
	r.log = r.log[:0]
}

// mark sets flags for good.
func (r *registry) mark(tiles image.Rectangle, flags land.Tile) {
	for p := range land.Points(tiles.Intersect(r.land.Bounds)) {
		*r.tile(p) |= flags
	}
}

// sharerOf returns the terrace that may share a cell, or 0.
func (r *registry) sharerOf(cell image.Point) uint64 {
	for e := range r.effectsAt(cell) {
		for _, s := range slices.Backward(e.Shares) {
			if s.Cell == cell {
				return s.Terrace
			}
		}
	}
	return 0
}

// effectsAt yields the effects on a tile's chunk, the latest first. The task's own is among them.
func (r *registry) effectsAt(p image.Point) iter.Seq[*effect] {
	return func(yield func(*effect) bool) {
		d := r.draftAt(p)
		d.read |= 1 << chunkOf(p)
		if !yield(&d.effect) {
			return
		}
		for _, e := range slices.Backward(r.base.regions[d.Region].entries) {
			if e.Chunks>>chunkOf(p)&1 != 0 && !yield(e.effect) {
				return
			}
		}
	}
}

// close moves all that was read and done into a task, and leaves the registry empty.
func (r *registry) close(t *task) {
	t.Reads = make([]reading, len(r.open))
	for i, d := range r.open {
		t.Reads[i] = reading{d.read, d.Region}
		for rest := d.read; rest != 0; rest &= rest - 1 {
			if place := bits.TrailingZeros64(rest); d.chunks[place] != nil {
				d.addPatches(place)
				r.spare = append(r.spare, d.chunks[place])
			}
		}
		patches := d.Patches
		if d.Chunks != 0 {
			d.Patches = slices.Clone(patches)
			d.Statics = r.packer.pack(d.statics)
			t.Effects = append(t.Effects, d.effect)
		}
		r.drafts[d.Region] = nil
		*d = draft{effect: effect{Patches: patches[:0]}, statics: d.statics[:0]}
	}
	r.idle = append(r.idle, r.open...)
	r.open = r.open[:0]
}

// addPatches adds one patch for each distinct change that a chunk's tiles have had.
func (d *draft) addPatches(place int) {
	c := d.chunks[place]
	if c.tiles == c.found {
		return
	}
	d.Chunks |= 1 << place
	first := len(d.Patches)
	for i, tile := range &c.tiles {
		flips := tile ^ c.found[i]
		if flips == 0 {
			continue
		}
		k := first
		for k < len(d.Patches) && d.Patches[k].Flips != flips {
			k++
		}
		if k == len(d.Patches) {
			d.Patches = append(d.Patches, patch{Flips: flips, Chunk: uint32(place)})
		}
		d.Patches[k].Tiles |= 1 << i
	}
}
