// Package detail grows the grass, pebbles and other small things of a bake's ecotypes, which are too many to store.
// Every client grows the same objects from the same bake. Like package statics, it is meant to be linked into a game.
package detail

import (
	"cmp"
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/drift"
	"github.com/propmaster/propmaster/dress/statics"
)

// BlockSize is the side of a block, in tiles.
const BlockSize = 8

// fine is how many steps a tile is cut into. A power of two keeps positions exact as floats.
const fine = 256

// Object is one small thing. It never blocks.
type Object struct {
	// Prop and Ecotype are indexes into the manifest's lists.
	Prop, Ecotype uint32
	// X and Y are in tiles.
	X, Y float64
	// Rank is from 0 to below 1. A density setting keeps the objects that rank below it.
	Rank float64
}

// Field grows a bake's detail. It is not safe for use by several goroutines at once; make one for each.
type Field struct {
	bake     *statics.Bake
	ecotypes []ecotype
	regions  map[image.Point]*statics.Ground

	inView       map[image.Point][]Object
	reused, made int
}

type ecotype struct {
	die   dice.Die
	drift *drift.Drift
	// density is in 65536ths of an object to a tile, and blend in steps.
	density, blend int
	// props has those for each ground.
	props [4][]statics.Weight
	total [4]int
}

// New returns the field of a bake.
func New(bake *statics.Bake) *Field {
	f := &Field{bake: bake, regions: map[image.Point]*statics.Ground{}, inView: map[image.Point][]Object{}}
	seed := dice.Die(bake.Seed).With(0)
	for _, stored := range bake.Ecotypes {
		e := ecotype{die: seed.For(stored.Name), density: int(stored.Density * drift.Full), blend: int(stored.Blend * fine)}
		if d := stored.Drift; d != nil {
			e.drift = drift.New(seed, d.Name, d.Size, dice.ChanceOf(d.Cover))
		}
		for _, w := range stored.Props {
			ground := max(slices.Index([]string{"land", "water", "rock"}, bake.Props[w.Prop].On), 0)
			e.props[ground] = append(e.props[ground], w)
			e.total[ground] += int(w.Weight)
		}
		f.ecotypes = append(f.ecotypes, e)
	}
	return f
}

// Block grows the objects of the block whose lowest tile is x and y times BlockSize, lowest rank first.
// None is on a blocked tile, a path, a square or a plot, or in a clearing or a building.
func (f *Field) Block(x, y int) ([]Object, error) {
	tiles := image.Rect(0, 0, BlockSize, BlockSize).Add(image.Pt(x, y).Mul(BlockSize)).Intersect(f.bake.Bounds())
	if tiles.Empty() || len(f.ecotypes) == 0 {
		return nil, nil
	}
	var around surroundings
	if err := f.readSurroundings(&around, tiles.Min); err != nil {
		return nil, err
	}
	var objects []Object
	for rest := around.ecotypes; rest != 0; rest &= rest - 1 {
		for i := range tiles.Dx() * tiles.Dy() {
			objects = f.grow(objects, bits.TrailingZeros64(rest), tiles.Min.Add(image.Pt(i%tiles.Dx(), i/tiles.Dx())), &around)
		}
	}
	slices.SortStableFunc(objects, func(a, b Object) int { return cmp.Compare(a.Rank, b.Rank) })
	return objects, nil
}

// grow appends one ecotype's objects on a tile. Each looks its ecotype up a little way off, which softens borders.
func (f *Field) grow(objects []Object, index int, tile image.Point, around *surroundings) []Object {
	e := &f.ecotypes[index]
	surface := around.at(tile)
	if surface.Bare || e.total[surface.Ground] == 0 {
		return objects
	}
	density := e.density
	if e.drift != nil {
		density = density * e.drift.Strength(tile) / drift.Full
	}
	for slot := 0; slot < density; slot += drift.Full {
		d := e.die.At(tile.X, tile.Y).With(uint64(slot))
		rank := slot + int(uint16(d))
		at := tile.Mul(fine).Add(image.Pt(int(uint8(d>>16)), int(uint8(d>>24))))
		seen := at.Add(image.Pt(d.With(0).Between(-e.blend, e.blend), d.With(1).Between(-e.blend, e.blend)))
		if rank < density && around.at(image.Pt(seen.X>>8, seen.Y>>8)).Ecotypes>>index&1 != 0 {
			objects = append(objects, Object{
				Prop: e.choose(surface.Ground, d), Ecotype: uint32(index), X: float64(at.X) / fine, Y: float64(at.Y) / fine, Rank: float64(rank) / float64(density),
			})
		}
	}
	return objects
}

func (e *ecotype) choose(ground uint8, d dice.Die) uint32 {
	props := e.props[ground]
	roll := d.Below(e.total[ground])
	for roll >= int(props[0].Weight) {
		roll -= int(props[0].Weight)
		props = props[1:]
	}
	return props[0].Prop
}

// In yields the objects on some tiles that rank below a density, block by block. It stops after an error.
func (f *Field) In(tiles image.Rectangle, density float64) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		for block := range blocksOf(tiles.Intersect(f.bake.Bounds())) {
			objects, err := f.Block(block.X, block.Y)
			if err != nil {
				yield(Object{}, err)
				return
			}
			for _, o := range objects {
				if o.Rank < density && image.Pt(int(o.X), int(o.Y)).In(tiles) && !yield(o, nil) {
					return
				}
			}
		}
	}
}

// blocksOf yields the blocks of some tiles of the map.
func blocksOf(tiles image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := tiles.Min.Y / BlockSize; y*BlockSize < tiles.Max.Y; y++ {
			for x := tiles.Min.X / BlockSize; x*BlockSize < tiles.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
