package tilemap

import (
	"image"
	"iter"
	"slices"
)

// GID is a tile's number in a map, with the bits that flip and turn it on top.
type GID uint32

// The bits of a GID. A diagonal flip swaps x and y, and comes first.
const (
	FlipX        GID = 1 << 31
	FlipY        GID = 1 << 30
	FlipDiagonal GID = 1 << 29
)

// Plain returns the number alone.
func (g GID) Plain() GID { return g & (1<<28 - 1) }

// Flips returns the bits that flip the tile.
func (g GID) Flips() GID { return g & (FlipX | FlipY | FlipDiagonal) }

// Chunk is a rectangle of a layer's cells, row by row. A finite layer is one chunk.
type Chunk struct {
	Bounds image.Rectangle
	GIDs   []GID
}

// Cells yields the cells that have a tile. The map must have passed Check.
func (l *Layer) Cells() iter.Seq2[image.Point, GID] {
	return func(yield func(image.Point, GID) bool) {
		for _, c := range l.Chunks {
			for i, gid := range c.GIDs {
				if gid.Plain() != 0 && !yield(c.Bounds.Min.Add(image.Pt(i%c.Bounds.Dx(), i/c.Bounds.Dx())), gid) {
					return
				}
			}
		}
	}
}

// At returns the tile in a cell, or 0.
func (l *Layer) At(cell image.Point) GID {
	if slot := l.slot(cell); slot != nil {
		return *slot
	}
	return 0
}

func (l *Layer) slot(cell image.Point) *GID {
	for _, c := range l.Chunks {
		if cell.In(c.Bounds) {
			return &c.GIDs[c.Index(cell)]
		}
	}
	return nil
}

// Index returns the place of one of the chunk's cells among its GIDs.
func (c Chunk) Index(cell image.Point) int {
	return (cell.Y-c.Bounds.Min.Y)*c.Bounds.Dx() + cell.X - c.Bounds.Min.X
}

func (c Chunk) hasTiles() bool {
	return slices.ContainsFunc(c.GIDs, func(gid GID) bool { return gid != 0 })
}

// CommonestTile returns the tile that the layer has most of, or 0.
func (l *Layer) CommonestTile() (commonest GID) {
	counts := map[GID]int{}
	for _, gid := range l.Cells() {
		counts[gid]++
		if counts[gid] > counts[commonest] {
			commonest = gid
		}
	}
	return commonest
}
