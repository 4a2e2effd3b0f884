// Package staticid makes the id of a static from its tile and a mark. The reader of a bake and the plan share it.
//
// The tile is part of the id, so ids can only clash on one tile, and there they are kept apart by counting.
// All the arithmetic has 32 bits, which JavaScript does exactly. docs/reference/formats.md has the recipe.
package staticid

// Mark hashes what a static is, with FNV-1a. The blocked edges are part of it, so that two pieces of one
// fence on one tile do not depend on each other.
func Mark(prop, rule string, edges uint8) uint32 {
	const offsetBasis, prime = 0x811c9dc5, 0x01000193
	h := uint32(offsetBasis)
	for _, name := range [...]string{prop, rule} {
		for i := range len(name) {
			h = (h ^ uint32(name[i])) * prime
		}
		h *= prime // a zero byte ends each name
	}
	return (h ^ uint32(edges)) * prime
}

// Join returns the id for a mark on a tile.
func Join(x, y int32, mark uint32) uint64 {
	return uint64(uint16(y))<<48 | uint64(uint16(x))<<32 | uint64(mark)
}

// Split is the inverse of Join.
func Split(id uint64) (x, y int32, mark uint32) {
	return int32(uint16(id >> 32)), int32(id >> 48), uint32(id)
}

// Next returns the id to try when an earlier static on the tile has taken this one.
func Next(id uint64) uint64 {
	x, y, mark := Split(id)
	return Join(x, y, mark+1)
}
