package bakefile

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/klauspost/compress/zstd"

	"github.com/propmaster/propmaster/dress/statics"
)

// Split returns the chunks of a file that is known to be whole, given their digests. They share its memory.
func Split(file []byte, digests []Digests) []Chunk {
	const footerSize = 20
	index := file[binary.LittleEndian.Uint64(file[len(file)-footerSize:]):]
	chunks := make([]Chunk, len(digests))
	for i := range chunks {
		entry := index[i*entrySize:]
		body := file[binary.LittleEndian.Uint64(entry):]
		c := &chunks[i]
		c.Count = int(binary.LittleEndian.Uint32(entry[8:]))
		c.Digests = digests[i]
		for part := range c.Parts {
			size := binary.LittleEndian.Uint32(entry[12+4*part:])
			c.Parts[part] = body[:size]
			body = body[size:]
		}
	}
	return chunks
}

// Renumber encodes a chunk's statics and creatures again, when only the indexes of their rules have changed. It keeps the ground.
func (e *Encoder) Renumber(c *Chunk, list []statics.Static, creatures []statics.Creature) (err error) {
	c.Parts[0] = e.Encode(list).Parts[0]
	if len(creatures) == 0 {
		return nil
	}
	e.plain = appendCreatures(e.plain[:0], creatures)
	c.Parts[1] = e.compress(e.plain)
	if e.decoder == nil {
		e.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	}
	if err == nil {
		e.plain, err = e.decoder.DecodeAll(c.Parts[2], e.plain)
	}
	c.LifeDigest = sha256.Sum256(e.plain)
	return err
}
