package sampler

import (
	"math/bits"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/drift"
	"github.com/propmaster/propmaster/dress/internal/land"
)

// BlockSide is the side of the blocks in which tiles are sampled. A block rolls once for how many of its tiles come
// up, and takes that many from a shuffle. Each tile has the same chance as if it rolled by itself, but the cost
// follows the number of props and not the area. A higher density keeps all the tiles of a lower one.
const BlockSide = land.BlockSide

// BlockTiles is how many tiles a block has.
const BlockTiles = BlockSide * BlockSide

// binomial is the cumulative binomial distribution of how many of a block's tiles come up.
// Entry n is the chance of n or fewer, in units of 2^-63.
type binomial []uint64

// newBinomial adds one tile at a time, as Pascal's triangle is built: the share p of each count moves up to the next count.
func newBinomial(p dice.Chance) binomial {
	if p >= dice.One {
		return make(binomial, BlockTiles)
	}
	odds := make(binomial, 1, BlockTiles+1)
	odds[0] = 1 << 63
	for range BlockTiles {
		var carried uint64
		for i, before := range odds {
			hit, _ := bits.Mul64(before, uint64(p)<<32)
			odds[i] = before - hit + carried
			carried = hit
		}
		if carried > 0 {
			odds = append(odds, carried)
		}
	}
	for i := 1; i < len(odds); i++ {
		odds[i] += odds[i-1]
	}
	return odds
}

// counter rolls how many of a block's tiles come up.
type counter struct {
	odds binomial
	// guide has, by the top bits of a roll, the least count that it can give.
	guide [1 << guideBits]uint8
}

const guideBits = 8

func newCounter(p dice.Chance) *counter {
	c := &counter{odds: newBinomial(p)}
	for i := range c.guide {
		count, _ := slices.BinarySearch(c.odds, uint64(i)<<(63-guideBits)+1)
		c.guide[i] = uint8(min(count, BlockTiles-1))
	}
	return c
}

// roll picks a count by inverse transform sampling: it finds the first entry that is above a random number.
func (c *counter) roll(d dice.Die) int {
	count := int(c.guide[d>>(64-guideBits)])
	for count < len(c.odds) && c.odds[count] <= uint64(d)>>1 {
		count++
	}
	return count
}

var unshuffled = func() (tiles [BlockTiles]uint8) {
	for i := range tiles {
		tiles[i] = uint8(i)
	}
	return tiles
}()

// Shuffle returns the first tiles of a block in the die's order. Each is y*BlockSide + x.
// It is a Fisher-Yates shuffle that stops early. One roll has 16 bits for each of four swaps.
func Shuffle(d dice.Die, count int, tiles *[BlockTiles]uint8) []uint8 {
	*tiles = unshuffled
	swap := func(i int, roll dice.Die) {
		a := uint8(i)
		b := uint8(i + int(uint16(roll))*(BlockTiles-i)>>16)
		tiles[a], tiles[b] = tiles[b], tiles[a]
	}
	for i := 0; i < count; i += 4 {
		roll := d.With(uint64(i))
		swap(i, roll)
		swap(i+1, roll>>16)
		swap(i+2, roll>>32)
		swap(i+3, roll>>48)
	}
	return tiles[:count]
}

// shuffleWithin is Shuffle without the tiles that no patch reaches.
func shuffleWithin(d dice.Die, count int, patches *drift.Block, tiles *[BlockTiles]uint8) []uint8 {
	*tiles = unshuffled
	kept := 0
	take := func(i int, roll dice.Die) {
		other := uint8(i + int(uint16(roll))*(BlockTiles-i)>>16)
		tile := tiles[other]
		tiles[other] = tiles[uint8(i)]
		tiles[uint8(kept)] = tile
		kept += patches.May(tile)
	}
	i := 0
	for ; i+4 <= count; i += 4 {
		roll := d.With(uint64(i))
		take(i, roll)
		take(i+1, roll>>16)
		take(i+2, roll>>32)
		take(i+3, roll>>48)
	}
	for roll := d.With(uint64(i)); i < count; i++ {
		take(i, roll)
		roll >>= 16
	}
	return tiles[:kept]
}

// sift keeps the tiles that are in a mask. It writes every tile, and moves on only after those that it keeps.
// That needs no branch, which the processor would often predict wrongly.
func sift(tiles []uint8, m *land.Mask) []uint8 {
	kept := 0
	for _, tile := range tiles {
		tiles[kept] = tile
		kept += int(m[tile/BlockSide] >> (tile % BlockSide) & 1)
	}
	return tiles[:kept]
}
