package statics

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/propmaster/propmaster/dress/internal/staticid"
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
	looks         []Look
	taken         map[ID]ID
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// The parts of a region's chunk.
const (
	staticsPart = iota
	creaturesPart
	groundPart
)

// decode unpacks one part of a region's chunk for a reader, which must use all of it. It does nothing if the part is empty.
func (b *Bake) decode(x, y, part int, read func(*scratch, *cursor)) error {
	entry := b.entry(x, y)
	offset := binary.LittleEndian.Uint64(entry)
	size := uint64(0)
	for i := range part + 1 {
		offset += size
		size = uint64(binary.LittleEndian.Uint32(entry[12+4*i:]))
	}
	if size == 0 {
		return nil
	} else if offset > b.chunksEnd || size > b.chunksEnd-offset {
		return errDamaged
	}
	zstd, err := decompressor()
	if err != nil {
		return err
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.packed = slices.Grow(s.packed[:0], int(size))[:size]
	if _, err := b.file.ReadAt(s.packed, int64(offset)); err != nil {
		return err
	}
	s.plain, err = zstd.DecodeAll(s.packed, s.plain[:0])
	if err != nil {
		return errDamaged
	}
	c := cursor{data: s.plain}
	read(s, &c)
	if c.failed || len(c.data) > 0 {
		return errDamaged
	}
	return nil
}

// AppendRegion appends the statics of the region whose lowest tile is x and y times RegionSize, sorted by
// row and then column. A region that was not baked has none.
func (b *Bake) AppendRegion(list []Static, x, y int) ([]Static, error) {
	grown := list
	err := b.decode(x, y, staticsPart, func(s *scratch, c *cursor) {
		const leastBytes = 4 // of one static
		if count := b.Count(x, y); c.require(count <= len(c.data)/leastBytes) {
			grown = slices.Grow(list, count)[:len(list)+count]
			s.readTables(c, &b.Manifest)
			s.readColumns(c, grown[len(list):], int32(x*RegionSize), int32(y*RegionSize))
		}
	})
	if err != nil {
		return list, err
	}
	return grown, nil
}

// cursor reads a chunk. After a failure it gives zeros.
type cursor struct {
	data   []byte
	failed bool
}

// require fails the chunk unless something is so.
func (c *cursor) require(sound bool) bool {
	if !sound {
		c.data = nil
		c.failed = true
	}
	return sound
}

func (c *cursor) below(limit int) int {
	if len(c.data) > 0 && c.data[0] < 0x80 && int(c.data[0]) < limit {
		v := c.data[0]
		c.data = c.data[1:]
		return int(v)
	}
	v, n := binary.Uvarint(c.data)
	if !c.require(n > 0 && v < uint64(limit)) {
		return 0
	}
	c.data = c.data[n:]
	return int(v)
}

func (c *cursor) bytes(n int) []byte {
	if !c.require(n <= len(c.data)) {
		return make([]byte, n)
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (s *scratch) readTables(c *cursor, m *Manifest) {
	s.kinds = s.kinds[:0]
	s.groups = append(s.groups[:0], 0)
	for range c.below(len(c.data)) {
		k := Static{Prop: uint32(c.below(len(m.Props))), Rule: uint16(c.below(len(m.Rules))), Essentials: uint16(c.below(1 << 16))}
		b := c.bytes(5)
		k.W = b[0]
		k.H = b[1]
		k.Facing = b[2]
		k.Edges = b[3]
		k.Flags = Flags(b[4])
		if !c.require(k.W-1 < RegionSize && k.H-1 < RegionSize && k.Facing < 4 && k.Edges < 16) {
			return
		}
		k.ID = ID(staticid.Mark(m.Props[k.Prop].ID, m.Rules[k.Rule].Name, k.Edges))
		s.kinds = append(s.kinds, k)
	}
	for range c.below(len(c.data)/8 + 1) {
		s.groups = append(s.groups, binary.LittleEndian.Uint64(c.bytes(8)))
	}
}

func (s *scratch) readColumns(c *cursor, list []Static, x, y int32) {
	if !c.require(len(s.kinds) > 0) {
		return
	}
	for i := range list {
		list[i] = s.kinds[c.below(len(s.kinds))]
	}
	tile := 0
	for i := range list {
		tile += c.below(RegionSize*RegionSize - tile)
		list[i].X = x + int32(tile%RegionSize)
		list[i].Y = y + int32(tile/RegionSize)
	}
	offsets := c.bytes(len(list))
	levels := c.bytes(len(list))
	for i := range list {
		list[i].OffsetX = int8(offsets[i]<<4) >> 4
		list[i].OffsetY = int8(offsets[i]) >> 4
		list[i].Level = levels[i]
	}
	if len(s.groups) > 1 {
		for i := range list {
			list[i].Group = s.groups[c.below(len(s.groups))]
		}
	}
	if len(c.data) > 0 {
		s.readLooks(c, list)
	}
	s.identify(list)
}
