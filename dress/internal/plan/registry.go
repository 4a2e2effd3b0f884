package plan

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/statics"
)

const (
	chunkSide     = 8
	chunksPerSide = statics.RegionSize / chunkSide
)

type chunk [chunkSide * chunkSide]land.Tile

// registry is the one record of who holds which tile. It keeps only the chunks that the plan has looked at.
// Changes are logged, so that a group that cannot stand whole can be taken back.
type registry struct {
	land    *land.Land
	regions []*[chunksPerSide * chunksPerSide]*chunk
	spare   []chunk
	log     []change
}

type change struct {
	tile *land.Tile
	was  land.Tile
	at   image.Point
}

func (r *registry) tile(p image.Point) *land.Tile {
	x := uint(p.X)
	y := uint(p.Y)
	region := &r.regions[r.land.RegionIndex(p)]
	if *region == nil {
		*region = new([chunksPerSide * chunksPerSide]*chunk)
	}
	c := &(*region)[y/chunkSide%chunksPerSide*chunksPerSide+x/chunkSide%chunksPerSide]
	if *c == nil {
		*c = r.newChunk(image.Pt(p.X&^(chunkSide-1), p.Y&^(chunkSide-1)))
	}
	return &(*c)[y%chunkSide*chunkSide+x%chunkSide]
}

func (r *registry) newChunk(corner image.Point) *chunk {
	if len(r.spare) == 0 {
		r.spare = make([]chunk, 256)
	}
	c := &r.spare[0]
	r.spare = r.spare[1:]
	var terrain [len(c)]uint8
	r.land.Fill(image.Rect(0, 0, chunkSide, chunkSide).Add(corner), c[:], terrain[:])
	return c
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

// overlay copies what the plan knows of a rectangle, whose corners are on chunks, over its tiles.
func (r *registry) overlay(area image.Rectangle, tiles []land.Tile) {
	inside := area.Intersect(r.land.Bounds)
	for y := inside.Min.Y; y < inside.Max.Y; y += chunkSide {
		for x := inside.Min.X; x < inside.Max.X; x += chunkSide {
			region := r.regions[r.land.RegionIndex(image.Pt(x, y))]
			if region == nil {
				continue
			}
			c := region[y/chunkSide%chunksPerSide*chunksPerSide+x/chunkSide%chunksPerSide]
			for row := 0; c != nil && row < chunkSide; row++ {
				copy(tiles[(y+row-area.Min.Y)*area.Dx()+x-area.Min.X:], c[row*chunkSide:][:chunkSide])
			}
		}
	}
}
