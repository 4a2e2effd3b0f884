package atlaspack

import (
	"encoding/binary"
	"math/rand/v2"
)

const (
	filterNone = 0
	filterSub  = 1
)

// scramble gives each row but the first one of the filters None, Sub, Up and Average, at random from the salt.
func scramble(rows []byte, stride int, salt uint16) {
	lots := rand.NewPCG(uint64(salt), 0)
	for at := len(rows) - stride; at > 0; at -= stride {
		filter := byte(lots.Uint64() % 4)
		row := rows[at+1 : at+stride]
		above := rows[at+1-stride : at]
		for i := len(row) - 1; i >= 0; i-- {
			var left byte
			if i >= 4 {
				left = row[i-4]
			}
			row[i] -= [...]byte{0, left, above[i], byte((int(left) + int(above[i])) / 2)}[filter]
		}
		rows[at] = filter
	}
}

// subtractLeft applies the Sub filter in place, from the right. It subtracts eight bytes at a time within one word (SWAR).
func subtractLeft(rows []byte, stride int) {
	const high = 0x8080808080808080
	for ; len(rows) > 0; rows = rows[stride:] {
		rows[0] = filterSub
		row := rows[1:stride]
		for ; len(row) >= 12; row = row[:len(row)-8] {
			at := (*[12]byte)(row[len(row)-12:])
			a := binary.LittleEndian.Uint64(at[4:])
			b := binary.LittleEndian.Uint64(at[:8])
			binary.LittleEndian.PutUint64(at[4:], ((a|high)-b&^high)^(a^^b)&high)
		}
		for i := len(row) - 1; i >= 4; i-- {
			row[i] -= row[i-4]
		}
	}
}
