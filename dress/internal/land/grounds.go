package land

import "encoding/binary"

// everyByte repeats a byte through a word, if it is multiplied by it.
const everyByte = 0x0101010101010101

// fillGrounds writes the ground of each terrain in a row. It reads eight terrains as one word: if that equals its first
// byte repeated, they are all the same.
func (l *Land) fillGrounds(row []Tile, terrain []uint8) {
	grounds := &l.grounds
	terrain = terrain[:len(row)]
	x := 0
	for ; x+8 <= len(row); x += 8 {
		word := binary.LittleEndian.Uint64(terrain[x:])
		eight := (*[8]Tile)(row[x:])
		if word == word&0xff*everyByte {
			*eight = l.eightGrounds[uint8(word)]
			continue
		}
		for i := range eight {
			eight[i] = grounds[uint8(word>>(8*i))]
		}
	}
	for ; x < len(row); x++ {
		row[x] = grounds[terrain[x]]
	}
}
