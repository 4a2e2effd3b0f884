package detail

import (
	"image"
	"math/bits"

	"github.com/propmaster/propmaster/dress/statics"
)

// widestBlend is how far from its tile an object may look for its ecotype.
const widestBlend = 8

// surroundings is the surfaces of a block and the tiles that its objects can look at.
type surroundings struct {
	corner   image.Point
	surfaces [BlockSize + 2*widestBlend][BlockSize + 2*widestBlend]statics.Surface
	ecotypes uint64
}

func (s *surroundings) at(tile image.Point) statics.Surface {
	return s.surfaces[tile.Y-s.corner.Y][tile.X-s.corner.X]
}

func (f *Field) readSurroundings(s *surroundings, tile image.Point) error {
	s.corner = tile.Div(BlockSize).Mul(BlockSize).Sub(image.Pt(widestBlend, widestBlend))
	for y := range s.surfaces {
		for x := 0; x < len(s.surfaces); x += BlockSize {
			row, err := f.row(s.corner.Add(image.Pt(x, y)))
			if err != nil {
				return err
			}
			copy(s.surfaces[y][x:x+BlockSize], row)
		}
		for _, surface := range s.surfaces[y] {
			s.ecotypes |= surface.Ecotypes
		}
	}
	return nil
}

// row returns the surfaces from a tile to the end of its region's row, or none if the region has no ecotype.
func (f *Field) row(tile image.Point) ([]statics.Surface, error) {
	const side = statics.RegionSize
	if tile.X < 0 || tile.Y < 0 {
		return nil, nil
	}
	ground, err := f.region(tile.Div(side))
	if ground == nil {
		return unknownRow[:], err
	}
	return ground[tile.Y%side*side:][tile.X%side : side], nil
}

// unknownRow stands for a row of a region that has no ground in the bake. It is bare, so nothing grows there.
var unknownRow = func() (row [BlockSize]statics.Surface) {
	for i := range row {
		row[i].Bare = true
	}
	return row
}()

// region returns a region's ground, with the tiles under blockers and floors made bare.
func (f *Field) region(at image.Point) (*statics.Ground, error) {
	const side, mostKept = statics.RegionSize, 64
	if ground, known := f.regions[at]; known {
		return ground, nil
	}
	ground, err := f.bake.Ground(at.X, at.Y)
	if err != nil {
		return nil, err
	}
	if ground != nil {
		tiles := image.Rect(0, 0, side, side).Add(at.Mul(side))
		for s, err := range f.bake.In(tiles) {
			if err != nil {
				return nil, err
			}
			under := s.Bounds().Intersect(tiles).Sub(tiles.Min)
			for i := 0; covers(s.Flags) && i < under.Dx()*under.Dy(); i++ {
				ground[(under.Min.Y+i/under.Dx())*side+under.Min.X+i%under.Dx()].Bare = true
			}
		}
	}
	if len(f.regions) == mostKept {
		clear(f.regions)
	}
	f.regions[at] = ground
	return ground, nil
}

// covers reports whether a static leaves no room for detail: it blocks, or it is a planned floor such as paving.
func covers(flags statics.Flags) bool {
	const floor = statics.Flat | statics.Spared
	return flags&statics.Blocks != 0 || flags&floor == floor
}

// Footstep returns the sound tag of a tile: that of the first ecotype there that has one, or "".
func (f *Field) Footstep(x, y int) (string, error) {
	row, err := f.row(image.Pt(x, y))
	if len(row) == 0 {
		return "", err
	}
	for rest := row[0].Ecotypes; rest != 0; rest &= rest - 1 {
		if tag := f.bake.Ecotypes[bits.TrailingZeros64(rest)].Footstep; tag != "" {
			return tag, nil
		}
	}
	return "", err
}
