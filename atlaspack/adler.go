package atlaspack

import (
	"encoding/binary"
	"hash/adler32"
)

const adlerModulus = 65521

// adler is the Adler-32 of some bytes, in a form in which the checksums of neighbouring parts can be joined.
// Its two sums leave out the 1 that Adler-32 starts from.
type adler struct{ sum, weighted, length uint64 }

func adlerOf(b []byte) adler {
	checksum := uint64(adler32.Checksum(b))
	length := uint64(len(b)) % adlerModulus
	return adler{
		sum:      (checksum&0xffff + adlerModulus - 1) % adlerModulus,
		weighted: (checksum>>16 + adlerModulus - length) % adlerModulus,
		length:   length,
	}
}

// then returns the checksum of these bytes followed by the next.
func (c adler) then(next adler) adler {
	return adler{
		(c.sum + next.sum) % adlerModulus, (c.weighted + next.length*c.sum + next.weighted) % adlerModulus, (c.length + next.length) % adlerModulus,
	}
}

// end returns what closes a zlib stream of bytes with this checksum: an empty last block, and the checksum.
func (c adler) end() []byte {
	return binary.BigEndian.AppendUint32([]byte{3, 0}, uint32((c.weighted+c.length)%adlerModulus<<16|(c.sum+1)%adlerModulus))
}
