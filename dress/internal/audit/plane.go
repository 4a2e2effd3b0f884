package audit

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/sector"
)

// A plane covers a sector and a border around it. The border is 64 tiles wide, so that the sector starts at a whole word.
const (
	border       = 64
	planeWords   = (sector.Side + 2*border) / 64
	borderRows   = 2
	planeRows    = sector.Side + 2*borderRows
	tilesPerWord = 64
)

type planeRow [planeWords]uint64

// plane has a bit for each tile. It is addressed in local coordinates: a tile minus the scanner's origin.
type plane [planeRows]planeRow

func (p *plane) has(at image.Point) bool { return p[at.Y].has(at.X) }

func (r *planeRow) has(x int) bool { return r[uint(x)/tilesPerWord]>>(uint(x)%tilesPerWord)&1 != 0 }

func (p *plane) set(at image.Point) {
	p[at.Y][uint(at.X)/tilesPerWord] |= 1 << (uint(at.X) % tilesPerWord)
}

func (p *plane) fill(r image.Rectangle) {
	for x := r.Min.X; x < r.Max.X; x += tilesPerWord - x%tilesPerWord {
		bits := (uint64(1)<<min(r.Max.X-x, tilesPerWord) - 1) << (x % tilesPerWord)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			p[y][x/tilesPerWord] |= bits
		}
	}
}
