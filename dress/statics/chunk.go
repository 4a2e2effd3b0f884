package statics

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

const maxChunkBytes = 64 << 20

var decompressor = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxChunkBytes))
})

// scratch is what decoding one chunk needs, kept from one to the next.
type scratch struct {
	packed, plain []byte
	kinds         []Static
	groups        []uint64
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// AppendRegion appends the statics of the region whose lowest tile is x and y times RegionSize, sorted by
// row and then column. A region that was not baked has none.
func (b *Bake) AppendRegion(list []Static, x, y int) ([]Static, error) {
	offset, size, count := b.entry(x, y)
	if count == 0 {
		return list, nil
	}
	if offset > b.chunksEnd || uint64(size) > b.chunksEnd-offset {
		return list, errDamaged
	}
	zstd, err := decompressor()
	if err != nil {
		return list, err
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.packed = slices.Grow(s.packed[:0], size)[:size]
	if _, err := b.file.ReadAt(s.packed, int64(offset)); err != nil {
		return list, err
	}
	if s.plain, err = zstd.DecodeAll(s.packed, s.plain[:0]); err != nil || count > len(s.plain) {
		return list, errDamaged
	}
	grown := slices.Grow(list, count)[:len(list)+count]
	c := cursor{data: s.plain}
	s.readTables(&c, &b.Manifest)
	if s.readColumns(&c, grown[len(list):], int32(x*RegionSize), int32(y*RegionSize)); c.failed || len(c.data) > 0 {
		return list, errDamaged
	}
	return grown, nil
}

// cursor reads a chunk. After a failure it gives zeros.
type cursor struct {
	data   []byte
	failed bool
}

func (c *cursor) below(limit int) int {
	if len(c.data) > 0 && c.data[0] < 0x80 && int(c.data[0]) < limit {
		v := c.data[0]
		c.data = c.data[1:]
		return int(v)
	}
	v, n := binary.Uvarint(c.data)
	if n <= 0 || v >= uint64(limit) {
		c.data, c.failed = nil, true
		return 0
	}
	c.data = c.data[n:]
	return int(v)
}

func (c *cursor) bytes(n int) []byte {
	if n > len(c.data) {
		c.data, c.failed = nil, true
		return make([]byte, n)
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (s *scratch) readTables(c *cursor, m *Manifest) {
	s.kinds, s.groups = s.kinds[:0], append(s.groups[:0], 0)
	for range c.below(len(c.data)) {
		k := Static{Prop: uint32(c.below(len(m.Props))), Rule: uint16(c.below(len(m.Rules))), Essentials: uint16(c.below(1 << 16))}
		b := c.bytes(5)
		k.W, k.H, k.Facing, k.Edges, k.Flags = b[0], b[1], b[2], b[3], Flags(b[4])
		if k.W-1 >= RegionSize || k.H-1 >= RegionSize || k.Facing > 3 || k.Edges > 15 {
			c.data, c.failed = nil, true
			return
		}
		s.kinds = append(s.kinds, k)
	}
	for range c.below(len(c.data)/8 + 1) {
		s.groups = append(s.groups, binary.LittleEndian.Uint64(c.bytes(8)))
	}
}

func (s *scratch) readColumns(c *cursor, list []Static, x, y int32) {
	if len(s.kinds) == 0 {
		c.failed = true
		return
	}
	for i := range list {
		list[i] = s.kinds[c.below(len(s.kinds))]
	}
	tile := 0
	for i := range list {
		tile += c.below(RegionSize*RegionSize - tile)
		list[i].X, list[i].Y = x+int32(tile%RegionSize), y+int32(tile/RegionSize)
	}
	offsets, levels := c.bytes(len(list)), c.bytes(len(list))
	for i := range list {
		list[i].OffsetX, list[i].OffsetY, list[i].Level = int8(offsets[i]<<4)>>4, int8(offsets[i])>>4, levels[i]
	}
	if len(s.groups) > 1 {
		for i := range list {
			list[i].Group = s.groups[c.below(len(s.groups))]
		}
	}
}
