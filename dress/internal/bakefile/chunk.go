// Package bakefile writes what package statics reads.
package bakefile

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/propmaster/propmaster/dress/statics"
)

// Chunk is one region, encoded.
type Chunk struct {
	Count int
	// Parts are the statics, the creatures and the ground, each compressed, or empty.
	Parts [3][]byte
	Digests
}

// Digests are those of a region's statics, and of its creatures and ground.
type Digests struct{ Digest, LifeDigest [sha256.Size]byte }

// Encoder encodes regions. Each goroutine needs its own.
type Encoder struct {
	// propNames and ruleNames are hashes. The digest takes them in place of indexes, which shift when
	// a prop or rule is added that stands nowhere.
	propNames, ruleNames []uint64
	// quick leaves out entropy coding, whose tables cost more than they save on a small part.
	zstd, quick *zstd.Encoder
	decoder     *zstd.Decoder

	kinds []statics.Static
	// firstKind and nextKind chain a prop's kinds, counting from 1.
	firstKind, nextKind    []int32
	groups                 []uint64
	surfaces               []statics.Surface
	groupIndex             map[uint64]int
	looks                  lookTable
	columns, plain, packed []byte
}

// NewEncoder takes a hash of each prop's and each rule's name.
func NewEncoder(propNames, ruleNames []uint64) (*Encoder, error) {
	z, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithAllLitEntropyCompression(true))
	quick, quickErr := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithNoEntropyCompression(true))
	return &Encoder{propNames: propNames, ruleNames: ruleNames, zstd: z, quick: quick, firstKind: make([]int32, len(propNames)), groupIndex: map[uint64]int{}}, cmp.Or(err, quickErr)
}

// Encode encodes one region's statics, which are sorted by row and then column.
func (e *Encoder) Encode(list []statics.Static) Chunk { return e.Update(&Chunk{}, list) }

// Update is Encode for a region that has a chunk with the same indexes of props and rules. It does not compress the same statics again.
func (e *Encoder) Update(old *Chunk, list []statics.Static) Chunk {
	if len(list) == 0 {
		return Chunk{}
	}
	e.writeColumns(list)
	named := e.tables(e.plain[:0], func(b []byte, k *statics.Static) []byte {
		return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(b, e.propNames[k.Prop]), e.ruleNames[k.Rule])
	})
	digest := sha256.Sum256(append(named, e.columns...))
	if digest == old.Digest {
		return Chunk{Count: len(list), Parts: [3][]byte{old.Parts[0]}, Digests: Digests{Digest: digest}}
	}
	e.plain = append(e.tables(named[:0], func(b []byte, k *statics.Static) []byte {
		return appendNumber(appendNumber(b, int(k.Prop)), int(k.Rule))
	}), e.columns...)
	return Chunk{Count: len(list), Parts: [3][]byte{e.compress(e.plain)}, Digests: Digests{Digest: digest}}
}

func (e *Encoder) compress(plain []byte) []byte {
	const small = 4096
	z := e.zstd
	if len(plain) < small {
		z = e.quick
	}
	e.packed = z.EncodeAll(plain, e.packed[:0])
	return slices.Clone(e.packed)
}

func appendNumber(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

// writeColumns keeps like values together, which is what the compressor finds runs in.
func (e *Encoder) writeColumns(list []statics.Static) {
	for _, k := range e.kinds {
		e.firstKind[k.Prop] = 0
	}
	clear(e.groupIndex)
	e.kinds = e.kinds[:0]
	e.nextKind = e.nextKind[:0]
	e.groups = e.groups[:0]
	b := e.columns[:0]
	grouped := false
	varied := false
	for i := range list {
		b = appendNumber(b, e.kind(&list[i]))
		grouped = grouped || list[i].Group != 0
		varied = varied || list[i].Look != statics.Look{}
	}
	last := 0
	for i := range list {
		tile := int(list[i].Y)%statics.RegionSize*statics.RegionSize + int(list[i].X)%statics.RegionSize
		b = appendNumber(b, tile-last)
		last = tile
	}
	for i := range list {
		b = append(b, byte(list[i].OffsetX)&15|byte(list[i].OffsetY)<<4)
	}
	for i := range list {
		b = append(b, list[i].Level)
	}
	if grouped {
		b = e.appendGroups(b, list)
	}
	if varied {
		b = e.looks.appendTo(b, list)
	}
	e.columns = b
}

// kind returns the place in the region's table of all that a static shares with others of its prop and rule.
func (e *Encoder) kind(s *statics.Static) int {
	for i := e.firstKind[s.Prop]; i != 0; i = e.nextKind[i-1] {
		k := &e.kinds[i-1]
		if k.Rule == s.Rule && k.Facing == s.Facing && k.Flags == s.Flags && k.Essentials == s.Essentials && k.Edges == s.Edges && k.W == s.W && k.H == s.H {
			return int(i - 1)
		}
	}
	e.kinds = append(e.kinds, *s)
	e.nextKind = append(e.nextKind, e.firstKind[s.Prop])
	e.firstKind[s.Prop] = int32(len(e.kinds))
	return len(e.kinds) - 1
}

func (e *Encoder) appendGroups(b []byte, list []statics.Static) []byte {
	var last uint64
	index := 0
	for i := range list {
		group := list[i].Group
		if group == 0 {
			b = append(b, 0)
			continue
		}
		if group != last {
			last = group
			index = e.groupIndex[group]
			if index == 0 {
				e.groups = append(e.groups, group)
				index = len(e.groups)
				e.groupIndex[group] = len(e.groups)
			}
		}
		b = appendNumber(b, index)
	}
	return b
}

func (e *Encoder) tables(b []byte, appendNames func([]byte, *statics.Static) []byte) []byte {
	b = appendNumber(b, len(e.kinds))
	for i := range e.kinds {
		k := &e.kinds[i]
		b = append(appendNumber(appendNames(b, k), int(k.Essentials)), k.W, k.H, k.Facing, k.Edges, byte(k.Flags))
	}
	b = appendNumber(b, len(e.groups))
	for _, g := range e.groups {
		b = binary.LittleEndian.AppendUint64(b, g)
	}
	return b
}
