package bakefile

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"hash/crc32"

	"github.com/propmaster/propmaster/dress/statics"
)

const header = "PROPBAKE\x01\x00\x00\x00"

// File is a bake's bytes up to its manifest.
type File struct {
	body    []byte
	indexAt int
}

// Join lays out the chunks of the manifest's area, given row by row, and sets its count and digest.
func Join(chunks []Chunk, m *statics.Manifest) File {
	const roomForManifest = 1 << 20
	size := len(header) + 16*len(chunks) + roomForManifest
	for _, c := range chunks {
		size += len(c.Packed)
	}
	body, regions, digest := append(make([]byte, 0, size), header...), statics.RegionsOf(m.Bounds()), sha256.New()
	var index []byte
	m.Statics = 0
	for i, c := range chunks {
		index = binary.LittleEndian.AppendUint64(index, uint64(len(body)))
		index = binary.LittleEndian.AppendUint64(index, uint64(len(c.Packed))|uint64(c.Count)<<32)
		body, m.Statics = append(body, c.Packed...), m.Statics+c.Count
		if c.Count > 0 {
			x, y := regions.Min.X+i%regions.Dx(), regions.Min.Y+i/regions.Dx()
			digest.Write(binary.LittleEndian.AppendUint32(c.Digest[:], uint32(x|y<<16)))
		}
	}
	m.Digest = hex.EncodeToString(digest.Sum(nil))
	return File{body: append(body, index...), indexAt: len(body)}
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
