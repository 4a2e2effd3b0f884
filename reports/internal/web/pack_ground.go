package web

import (
	"image"
	"math/bits"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/reports/internal/picture"
)

const regionTiles = statics.RegionSize * statics.RegionSize

// groundTables is the ground of the file that is being written.
type groundTables struct {
	// plane has an index into tileKinds for each tile of bounds.
	bounds    image.Rectangle
	plane     []uint16
	tileKinds []picture.Tile

	usedTiles table[uint16]
	surfaces  table[statics.Surface]
}

func (p *packer) readTiles(w *world.World, tiles image.Rectangle) {
	p.bounds = tiles
	p.plane = slices.Grow(p.plane[:0], tiles.Dx()*tiles.Dy())[:tiles.Dx()*tiles.Dy()]
	p.tileKinds = picture.Tiles(w, tiles, p.plane)
}

// writeRuns writes each run of equal values as a number, and its length less 1.
func writeRuns[T comparable](w *writer, values []T, number func(T) int) {
	for start := 0; start < len(values); {
		value := values[start]
		end := start + 1
		for end < len(values) && values[end] == value {
			end++
		}
		w.number(number(value))
		w.number(end - start - 1)
		start = end
	}
}

func (p *packer) writeTiles(region image.Rectangle) {
	var plane [regionTiles]uint16 // a tile outside the area is never read
	part := region.Intersect(p.bounds)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := p.plane[(y-p.bounds.Min.Y)*p.bounds.Dx()+part.Min.X-p.bounds.Min.X:]
		copy(plane[tileIn(image.Pt(part.Min.X, y)):], row[:part.Dx()])
	}
	p.usedTiles.reset()
	p.later.data = p.later.data[:0]
	writeRuns(&p.later, plane[:], p.usedTiles.index)
	p.number(len(p.usedTiles.values))
	for _, used := range p.usedTiles.values {
		t := p.tileKinds[used]
		path, paved := t.Laid()
		p.numbers(int(t.Terrain), t.Colour(), bit(path)|bit(paved)<<1|bit(t.Solid)<<2)
	}
	p.data = append(p.data, p.later.data...)
}

// writeLevels writes the height levels, as a bake gives them to statics.
func (p *packer) writeLevels(elevation *world.Layer, region image.Rectangle) {
	const side = 16
	var plane [regionTiles]uint8
	for i := 0; elevation != nil && elevation.Legend == nil && i < regionTiles/(side*side); i++ {
		const across = statics.RegionSize / side
		square := image.Rect(0, 0, side, side).Add(image.Pt(i%across, i/across).Mul(side)).Add(region.Min)
		fillLevels(&plane, elevation, square.Intersect(p.bounds))
	}
	writeRuns(&p.writer, plane[:], func(level uint8) int { return int(level) })
}

// fillLevels looks at each tile only where the layer's summary shows that the level may change.
func fillLevels(plane *[regionTiles]uint8, elevation *world.Layer, tiles image.Rectangle) {
	if tiles.Empty() {
		return
	}
	levelOf := func(number int) uint8 { return uint8(number * elevation.Levels >> 16) }
	const numbersPerClass = 1024
	classes := elevation.Classes(tiles)
	lowest := levelOf(bits.TrailingZeros64(classes) * numbersPerClass)
	isEven := lowest == levelOf(bits.Len64(classes)*numbersPerClass-1)
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		row := plane[tileIn(image.Pt(tiles.Min.X, y)):][:tiles.Dx()]
		for i := range row {
			row[i] = lowest
		}
		for i := 0; !isEven && i < len(row); i++ {
			row[i] = levelOf(elevation.Number(tiles.Min.X+i, y))
		}
	}
}

// writeSurfaces writes what each tile offers to detail. Nothing grows in a region that has no ground in the bake.
func (p *packer) writeSurfaces(ground *statics.Ground) {
	p.surfaces.reset()
	p.later.data = p.later.data[:0]
	if ground == nil {
		p.later.numbers(p.surfaces.index(statics.Surface{Bare: true}), regionTiles-1)
	} else {
		writeRuns(&p.later, ground[:], p.surfaces.index)
	}
	p.number(len(p.surfaces.values))
	for _, s := range p.surfaces.values {
		p.number(bits.OnesCount64(s.Ecotypes))
		for rest := s.Ecotypes; rest != 0; rest &= rest - 1 {
			p.number(bits.TrailingZeros64(rest))
		}
		p.numbers(int(s.Ground), bit(s.Bare))
	}
	p.data = append(p.data, p.later.data...)
}
