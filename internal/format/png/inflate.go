package png

import (
	"encoding/binary"
	"math/bits"
)

// This is a deflate decoder for the one case that PNG needs: all the input at hand, and an output of known
// size. With no window to copy through and no reader to call, it is faster than the libraries.
// It only says whether it succeeded: image/png explains what is wrong with a file.

const (
	// inputSlack and outputSlack are spare bytes at the buffers' ends, so that the inner loop moves whole words.
	inputSlack  = 32
	outputSlack = 288

	rootBits  = 10
	tableSize = 1 << 12 // the root and the second-level tables of any complete code fit
)

// A table's entry holds the code's length in bits 0-5, flags, a count of extra bits in 12-15, and a value from 16.
const (
	isLiteral = 1 << 8
	isLink    = 1 << 9
	isEnd     = 1 << 10
	isCopy    = 1 << 11
)

type huffmanTable [tableSize]uint32

// The meaning of each symbol of the three alphabets, as an entry that lacks only the code's length.
var literalSymbols, distanceSymbols, lengthSymbols = func() (literal [288]uint32, distance [32]uint32, length [19]uint32) {
	for i := range uint32(256) {
		literal[i] = i<<16 | isLiteral
	}
	literal[256] = isEnd
	literal[285] = 258<<16 | isCopy
	for i, base := uint32(0), uint32(3); i < 28; i++ {
		extra := max(i/4, 1) - 1
		literal[257+i] = base<<16 | extra<<12 | isCopy
		base += 1 << extra
	}
	for i, base := uint32(0), uint32(1); i < 30; i++ {
		extra := max(i/2, 1) - 1
		distance[i] = base<<16 | extra<<12 | isCopy
		base += 1 << extra
	}
	copy(length[:], literal[:])
	return literal, distance, length
}()

// build fills the table from the length of each symbol's code.
func (t *huffmanTable) build(lengths []byte, symbols []uint32) bool {
	var count, next [16]int
	for _, n := range lengths {
		count[n]++
	}
	code := 0
	longest := 0
	for n := 1; n < 16; n++ {
		next[n] = code << 1
		code = code<<1 + count[n]
		if count[n] > 0 {
			longest = n
		}
	}
	// Only a code of one symbol, or none, may be incomplete.
	if code != 1<<15 && (longest > 1 || count[1] > 1) {
		return false
	}
	clear(t[:1<<rootBits])
	free := 1 << rootBits
	subBits := max(longest-rootBits, 0)
	for symbol, n := range lengths {
		if n == 0 {
			continue
		}
		at := int(bits.Reverse16(uint16(next[n])) >> (16 - n))
		next[n]++
		level := t[:1<<rootBits]
		entry := symbols[symbol] | uint32(n)
		if n > rootBits {
			link := &t[at&(1<<rootBits-1)]
			if *link == 0 {
				if free+1<<subBits > tableSize {
					return false
				}
				*link = uint32(free<<16 | subBits<<12 | isLink)
				free += 1 << subBits
			}
			level = t[*link>>16:][:1<<subBits]
			at >>= rootBits
			n -= rootBits
		}
		for ; at < len(level); at += 1 << n {
			level[at] = entry
		}
	}
	return true
}

// follow returns the entry for the next bits, given the root's entry for them.
func (t *huffmanTable) follow(entry uint32, ahead uint64) uint32 {
	if entry&isLink == 0 {
		return entry
	}
	return t[(entry>>16+uint32(ahead>>rootBits)&(1<<(entry>>12&15)-1))%tableSize]
}

type inflater struct {
	literals, distances huffmanTable
	src, dst            []byte
	in, out             int
	// ahead holds the next bits of the input, of which have are counted as read.
	ahead uint64
	have  uint
}

// inflate reports whether src is a deflate stream that fills dst exactly, less the slack of each.
func (f *inflater) inflate(dst, src []byte) bool {
	f.src = src
	f.dst = dst
	f.in = 0
	f.out = 0
	f.ahead = 0
	f.have = 0
	for last := false; !last; {
		last = f.take(1) == 1
		ok := false
		switch f.take(2) {
		case 0:
			ok = f.stored()
		case 1:
			ok = f.fixedCodes() && f.block()
		case 2:
			ok = f.dynamicCodes() && f.block()
		}
		if !ok || f.in-int(f.have/8) > len(src)-inputSlack {
			return false
		}
	}
	return f.out == len(dst)-outputSlack
}

// peek makes sure of at least 56 bits. Past the input's end they are zeros.
func (f *inflater) peek() uint64 {
	if f.in+8 <= len(f.src) {
		f.ahead |= binary.LittleEndian.Uint64(f.src[f.in:]) << f.have
	}
	f.in += int(63-f.have) >> 3
	f.have |= 56
	return f.ahead
}

func (f *inflater) take(n uint) int {
	value := f.peek() & (1<<n - 1)
	f.ahead >>= n
	f.have -= n
	return int(value)
}

func (f *inflater) stored() bool {
	f.take(f.have % 8)
	n := f.take(16)
	check := f.take(16)
	f.in -= int(f.have / 8)
	f.ahead = 0
	f.have = 0
	if n != check^0xffff || f.in+n > len(f.src) || f.out+n > len(f.dst)-outputSlack {
		return false
	}
	copy(f.dst[f.out:], f.src[f.in:f.in+n])
	f.in += n
	f.out += n
	return true
}

func (f *inflater) fixedCodes() bool {
	var lengths [288 + 32]byte
	from := 0
	for _, run := range [][2]int{{144, 8}, {256, 9}, {280, 7}, {288, 8}, {320, 5}} {
		for ; from < run[0]; from++ {
			lengths[from] = byte(run[1])
		}
	}
	return f.literals.build(lengths[:288], literalSymbols[:]) && f.distances.build(lengths[288:], distanceSymbols[:])
}

func (f *inflater) dynamicCodes() bool {
	literals := f.take(5) + 257
	distances := f.take(5) + 1
	codes := f.take(4) + 4
	var codeLengths [19]byte
	for _, symbol := range []byte{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}[:codes] {
		codeLengths[symbol] = byte(f.take(3))
	}
	if literals > 286 || distances > 30 || !f.distances.build(codeLengths[:], lengthSymbols[:]) {
		return false
	}
	lengths := make([]byte, 0, 286+30+138)
	for len(lengths) < literals+distances {
		entry := f.distances[f.peek()&(1<<rootBits-1)]
		f.take(uint(entry & 63))
		value := byte(entry >> 16)
		times := 1
		switch {
		case entry == 0 || value == 16 && len(lengths) == 0:
			return false
		case value == 16:
			value = lengths[len(lengths)-1]
			times = 3 + f.take(2)
		case value == 17:
			value = 0
			times = 3 + f.take(3)
		case value == 18:
			value = 0
			times = 11 + f.take(7)
		}
		for range times {
			lengths = append(lengths, value)
		}
	}
	return len(lengths) == literals+distances &&
		f.literals.build(lengths[:literals], literalSymbols[:]) && f.distances.build(lengths[literals:], distanceSymbols[:])
}

// block decodes symbols up to the end of a block. Its state is in local variables, to stay in registers.
func (f *inflater) block() bool {
	const mask = 1<<rootBits - 1
	src := f.src
	dst := f.dst
	in := f.in
	out := f.out
	ahead := f.ahead
	have := f.have
	for in <= len(src)-8 && out <= len(dst)-outputSlack {
		ahead |= binary.LittleEndian.Uint64(src[in:in+8]) << (have & 63)
		in += int(63-have) >> 3
		have |= 56
		entry := f.literals[ahead&mask]
		if entry&isLiteral != 0 { // one refill is enough for five codes from the root
			for run := (*[5]byte)(dst[out:])[:]; len(run) > 0 && entry&isLiteral != 0; run = run[1:] {
				run[0] = byte(entry >> 16)
				out++
				ahead >>= entry & 63
				have -= uint(entry & 63)
				entry = f.literals[ahead&mask]
			}
			continue
		}
		entry = f.literals.follow(entry, ahead)
		ahead >>= entry & 63
		have -= uint(entry & 63)
		if entry&isLiteral != 0 {
			dst[out] = byte(entry >> 16)
			out++
			continue
		} else if entry&isCopy == 0 {
			f.in = in
			f.out = out
			f.ahead = ahead
			f.have = have
			return entry&isEnd != 0
		}
		extra := entry >> 12 & 15
		length := int(entry>>16) + int(ahead&(1<<extra-1))
		ahead >>= extra
		entry = f.distances.follow(f.distances[ahead&mask], ahead)
		ahead >>= entry & 63
		have -= uint(extra + entry&63)
		extra = entry >> 12 & 15
		distance := int(entry>>16) + int(ahead&(1<<extra-1))
		ahead >>= extra
		have -= uint(extra)
		if entry&isCopy == 0 || distance > out {
			return false
		}
		if length <= 16 && distance >= length {
			*(*[16]byte)(dst[out:]) = [16]byte(dst[out-distance:])
		} else {
			repeat(dst[out-distance:], distance, length)
		}
		out += length
	}
	return false
}

// repeat extends the first distance bytes of b by length more of the same. It may write 16 bytes past that.
func repeat(b []byte, distance, length int) {
	var word uint64
	switch distance {
	case 1:
		word = uint64(b[0]) * 0x0101010101010101
	case 4:
		word = uint64(binary.LittleEndian.Uint32(b)) * 0x100000001
	default:
		for end := distance + length; distance < end; distance *= 2 {
			copy(b[distance:end], b[:distance])
		}
		return
	}
	if word == 0 {
		clear(b[distance : distance+length])
		return
	}
	for b = b[distance:]; length > 0; b, length = b[16:], length-16 {
		binary.LittleEndian.PutUint64(b[8:], word)
		binary.LittleEndian.PutUint64(b, word)
	}
}
