package picture

import (
	"image"
	"math"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/requests"
)

// paintGround draws some tiles' ground. It is a function of the world alone, so pictures of neighbouring parts join.
func paintGround(img *image.RGBA, w *world.World, tiles image.Rectangle, c camera) {
	const narrowestDetailed = 12 // pixels a tile
	var colourAt func(x, y float64) rgb
	if c.w < narrowestDetailed {
		g := newGround(w, tiles, 1)
		colourAt = func(x, y float64) rgb { return g.colours[g.cell(int(x), int(y))] }
	} else {
		colourAt = newSurface(w, tiles).colourAt
	}
	parallel.Each(img.Rect.Dy(), func(row int) {
		py := img.Rect.Min.Y + row
		for px := img.Rect.Min.X; px < img.Rect.Max.X; px++ {
			if x, y := c.ground(px, py); x >= 0 && y >= 0 && image.Pt(int(x), int(y)).In(tiles) {
				img.SetRGBA(px, py, colourAt(x, y).colour())
			}
		}
	})
}

// patch is what the ground is like at a tile's centre. The shares of water, path and paving are above one half
// on a tile that is such, and below it elsewhere, so a rounded outline still puts each tile's centre on its right side.
type patch struct {
	land, water      rgb
	wet, path, paved float32
}

func plainPatch(terrain world.Class) patch {
	if terrain.Ground == requests.OnWater {
		return patch{water: rgbOf(terrain.Color), wet: 1}
	}
	return patch{land: rgbOf(terrain.Color)}
}

func (p *patch) lay(what laid) {
	switch {
	case what == laidPath:
		p.path = 1
	case what == laidPaving:
		p.paved = 1
	case p.wet > 0:
	case what == laidReserved:
		p.land = p.land.towards(reservedColour, 0.5)
	case what == laidYard:
		p.land = p.land.towards(pathColour, 0.4)
	case what == laidDoorway:
		p.land = pathColour
	default:
		p.land = p.land.towards(buildingColour, 0.6)
	}
}

// surface is the ground seen from close by. The web export's page has a port of it, in ground.js.
type surface struct {
	tiles   image.Rectangle
	patches []patch
}

func newSurface(w *world.World, shown image.Rectangle) *surface {
	const margin = 4 // for blending and warping
	s := &surface{tiles: shown.Inset(-margin)}
	wide := s.tiles.Dx()
	plain := make([]patch, wide*s.tiles.Dy())
	for i := range plain {
		x := s.tiles.Min.X + i%wide
		y := s.tiles.Min.Y + i/wide
		plain[i] = plainPatch(w.Terrain.Legend[w.Terrain.At(min(max(x, 0), w.Bounds.Dx()-1), min(max(y, 0), w.Bounds.Dy()-1))])
	}
	eachLaid(w, s.tiles, func(at image.Point, what laid) { plain[s.index(at.X, at.Y)].lay(what) })
	s.patches = make([]patch, len(plain))
	for i := wide + 1; i < len(plain)-wide-1; i++ {
		s.patches[i] = blended(plain, i, wide)
	}
	return s
}

func (s *surface) index(x, y int) int { return (y-s.tiles.Min.Y)*s.tiles.Dx() + x - s.tiles.Min.X }

// blended mixes a tile with its eight neighbours: land with land, and water with water.
func blended(plain []patch, centre, wide int) (sum patch) {
	const own, other = 0.56, 0.055
	for _, step := range [...]int{0, -wide - 1, -wide, -wide + 1, -1, 1, wide - 1, wide, wide + 1} {
		share := float32(other)
		if step == 0 {
			share = own
		}
		sum.add(&plain[centre+step], share)
	}
	return sum
}

func (p *patch) add(q *patch, share float32) {
	for i := range p.land {
		p.land[i] += q.land[i] * share
		p.water[i] += q.water[i] * share
	}
	p.wet += q.wet * share
	p.path += q.path * share
	p.paved += q.paved * share
}

func (s *surface) sample(x, y float64) (p patch) {
	left := math.Floor(x - 0.5)
	top := math.Floor(y - 0.5)
	i := s.index(int(left), int(top))
	fx := float32(x - 0.5 - left)
	fy := float32(y - 0.5 - top)
	p.add(&s.patches[i], (1-fx)*(1-fy))
	p.add(&s.patches[i+1], fx*(1-fy))
	p.add(&s.patches[i+s.tiles.Dx()], (1-fx)*fy)
	p.add(&s.patches[i+s.tiles.Dx()+1], fx*fy)
	return p
}

func (s *surface) colourAt(x, y float64) rgb {
	broad := ripple(x*0.23+y*0.11, y*0.23-x*0.11)
	medium := ripple(x*0.9-y*0.4, y*0.9+x*0.4)
	fine := ripple(x*5+y*2, y*5-x*2)
	p := s.sample(x, y)
	shore := p.wet + 0.22*medium*p.wet*(1-p.wet)*4
	var c rgb
	if shore < 0.56 {
		// Biomes meet along a line that wanders, since the tiles' own line is a staircase.
		near := s.sample(x+float64(1.9*medium+0.7*fine), y+float64(1.9*ripple(x*0.8+40, y*0.8)-0.7*fine))
		if near.wet > 0.6 {
			near = p
		}
		c = near.land.times((1 + 0.1*broad + 0.05*medium + 0.075*fine) / (1 - near.wet))
		c = c.towards(pathColour.times(1+0.05*medium+0.08*fine), ramp(p.path+0.25*medium*p.path+0.3*fine*p.path, 0.36, 0.56))
		if p.paved > 0.4 {
			c = c.towards(squareColour.times(setts(x, y)+0.08*broad), ramp(p.paved+0.12*fine, 0.44, 0.5))
		}
		c = c.times(1 - 0.2*ramp(shore, 0.15, 0.5))
	}
	if shore > 0.48 {
		water := p.water.times((1 + 0.05*broad + 0.05*ripple((x-y)*0.7, (x+y)*3.1)) / p.wet)
		c = c.towards(water.towards(rgb{225, 240, 240}, 0.4*(1-ramp(shore, 0.52, 0.78))), ramp(shore, 0.48, 0.56))
	}
	return c
}

// ramp goes from 0 to 1 as v goes from lo to hi.
func ramp(v, lo, hi float32) float32 { return min(max((v-lo)/(hi-lo), 0), 1) }

func ripple(x, y float64) float32 { return float32(smoothNoise(x, y)) }

// smoothNoise is from -0.5 to 0.5, with about one bump to a unit.
func smoothNoise(x, y float64) float64 {
	left := math.Floor(x)
	top := math.Floor(y)
	i := int(left)
	j := int(top)
	fx := x - left
	fy := y - top
	fx = fx * fx * (3 - 2*fx)
	fy = fy * fy * (3 - 2*fy)
	return (tileNoise(i, j)*(1-fx)+tileNoise(i+1, j)*fx)*(1-fy) + (tileNoise(i, j+1)*(1-fx)+tileNoise(i+1, j+1)*fx)*fy
}

// setts is the brightness of paving stones laid in courses.
func setts(x, y float64) float32 {
	course := math.Floor(y * 3)
	along := x*2 + course/2
	stone := math.Floor(along)
	edge := float32(max(math.Abs(along-stone-0.5), math.Abs(y*3-course-0.5)))
	return 1.02 + 0.1*noise(int(stone), int(course)) - 0.13*ramp(edge, 0.34, 0.5)
}
