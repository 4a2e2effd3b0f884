package atlaspack

import "encoding/binary"

const adlerModulus = 65521

// adler is the Adler-32 of some bytes. Unlike hash/adler32's, those of neighbouring parts can be joined.
type adler struct{ sum, weighted, length uint64 }

// adlerOf adds eight bytes at a time, in the 16-bit lanes of two words.
func adlerOf(b []byte) adler {
	const lanes, words = 0x00ff00ff00ff00ff, 16 // no lane can overflow in so many words
	total := func(x uint64) uint64 { return (x&0xffff0000ffff + x>>16&0xffff0000ffff) * 0x100000001 >> 32 }
	c := adler{length: uint64(len(b))}
	for n := 1; len(b) >= 8*words; b, n = b[8*words:], n+1 {
		var even, odd, evenSums, oddSums uint64
		for i := range words {
			w := binary.LittleEndian.Uint64(b[8*i : 8*i+8])
			even = even + w&lanes
			odd = odd + w>>8&lanes
			evenSums = evenSums + even
			oddSums = oddSums + odd
		}
		// Each byte has been counted as if it were first in its word, which is too often by its place there.
		both := even + odd
		places := 2*(both>>16&0xffff+2*(both>>32&0xffff)+3*(both>>48)) + total(odd)
		c.weighted += 8*words*c.sum + 8*(total(evenSums)+total(oddSums)) - places
		c.sum += total(both)
		if n%1024 == 0 {
			c.sum = c.sum % adlerModulus
			c.weighted = c.weighted % adlerModulus
		}
	}
	for _, v := range b {
		c.sum += uint64(v)
		c.weighted += c.sum
	}
	return adler{}.then(c)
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
