package bakefile

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"hash/crc32"
	"image"

	"github.com/propmaster/propmaster/dress/statics"
)

// entrySize is the size of a region's entry in the index.
const entrySize = 24

// File is a bake's bytes up to its manifest.
type File struct {
	body    []byte
	indexAt int
}

// Join lays out the chunks of the manifest's area, given row by row, and sets its count and digests.
func Join(chunks []Chunk, m *statics.Manifest) File {
	const roomForManifest = 1 << 20
	header := headerFor(m)
	size := len(header) + entrySize*len(chunks) + roomForManifest
	for _, c := range chunks {
		size += len(c.Parts[0]) + len(c.Parts[1]) + len(c.Parts[2])
	}
	body := append(make([]byte, 0, size), header...)
	index := make([]byte, 0, entrySize*len(chunks))
	m.Statics = 0
	for _, c := range chunks {
		index = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(index, uint64(len(body))), uint32(c.Count))
		for _, part := range c.Parts {
			body = append(body, part...)
			index = binary.LittleEndian.AppendUint32(index, uint32(len(part)))
		}
		m.Statics += c.Count
	}
	regions := statics.RegionsOf(m.Bounds())
	m.Digest = digest(chunks, regions, func(c *Chunk) [sha256.Size]byte { return c.Digest })
	m.LifeDigest = digest(chunks, regions, func(c *Chunk) [sha256.Size]byte { return c.LifeDigest })
	return File{body: append(body, index...), indexAt: len(body)}
}

func digest(chunks []Chunk, regions image.Rectangle, of func(*Chunk) [sha256.Size]byte) string {
	hash := sha256.New()
	for i := range chunks {
		if sum := of(&chunks[i]); sum != [sha256.Size]byte{} {
			x := regions.Min.X + i%regions.Dx()
			y := regions.Min.Y + i/regions.Dx()
			hash.Write(binary.LittleEndian.AppendUint32(sum[:], uint32(x|y<<16)))
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Finish returns the whole file. It reuses the memory of the last result.
func (f File) Finish(m *statics.Manifest) ([]byte, error) {
	manifest, err := json.Marshal(m)
	data := append(f.body, manifest...) //nolint:gocritic // f.body must stay without a manifest
	sum := crc32.ChecksumIEEE(data[f.indexAt:])
	data = binary.LittleEndian.AppendUint64(data, uint64(f.indexAt))
	data = binary.LittleEndian.AppendUint64(data, uint64(len(f.body)))
	return binary.LittleEndian.AppendUint32(data, sum), err
}
