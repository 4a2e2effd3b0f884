package picture

import (
	"image"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/reports/internal/memo"
	"github.com/propmaster/propmaster/requests"
)

// Cache keeps scaled sprites and painted ground from one Tiler to the next: an edit to a rule changes neither.
type Cache struct {
	scaled   *memo.Memo[scaling, *image.NRGBA]
	variants *memo.Memo[variant, *image.NRGBA]
	means    *memo.Memo[*image.NRGBA, mean]
	shadows  *memo.Memo[*image.NRGBA, *Shadow]
	grounds  *memo.Memo[groundKey, *image.RGBA]
	distant  *memo.Memo[groundKey, *ground]
}

// NewCache makes a cache with room for the ground of some screens.
func NewCache() Cache {
	const sprites, variants, frames, distantFrames = 8192, 1024, 320, 96
	return Cache{
		memo.New[scaling, *image.NRGBA](sprites), memo.New[variant, *image.NRGBA](variants), memo.New[*image.NRGBA, mean](sprites),
		memo.New[*image.NRGBA, *Shadow](sprites), memo.New[groundKey, *image.RGBA](frames), memo.New[groundKey, *ground](distantFrames),
	}
}

type scaling struct {
	hash   string
	anchor catalog.Point[float64]
	zoom   float64
}

type mean struct {
	colour rgb
	cover  float32
}

type groundKey struct {
	world  string
	camera camera
	frame  image.Rectangle
}

// shared is what many pictures of one scene need not work out again. Its zero value keeps nothing.
type shared struct {
	Cache
	answers map[*requests.Prop][]*catalog.Sprite
}

func (s *shared) meanColour(img *image.NRGBA) (rgb, float32) {
	m, _ := s.means.Get(img, func() (m mean, _ error) {
		m.colour, m.cover = meanColour(img)
		return m, nil
	})
	return m.colour, m.cover
}

func (s *Scene) answers() map[*requests.Prop][]*catalog.Sprite {
	if s.shared.answers != nil {
		return s.shared.answers
	}
	return s.Catalog.Answers(s.Order)
}
