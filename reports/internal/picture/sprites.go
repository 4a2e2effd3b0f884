package picture

import (
	"hash/fnv"
	"image"
	"image/color"
	"math"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/requests"
)

// sprites gives each prop's picture at one zoom, with its anchor at 0,0.
type sprites struct {
	scene    *Scene
	zoom     float64
	answers  map[*requests.Prop][]*catalog.Sprite
	byProp   []*image.NRGBA
	variants map[variant]*image.NRGBA
}

func newSprites(s *Scene, zoom float64) *sprites {
	return &sprites{scene: s, zoom: zoom, answers: s.answers(), byProp: make([]*image.NRGBA, len(s.Bake.Props)), variants: map[variant]*image.NRGBA{}}
}

func (s *sprites) of(st *statics.Static) (*image.NRGBA, error) {
	if s.byProp[st.Prop] != nil {
		return s.byProp[st.Prop], nil
	}
	id := s.scene.Bake.Props[st.Prop].ID
	frames := s.answers[s.scene.Order.Find(id)]
	if len(frames) == 0 {
		s.byProp[st.Prop] = token(id, st, s.scene.camera(s.zoom))
		return s.byProp[st.Prop], nil
	}
	frames = shownFrames(frames)
	var err error
	s.byProp[st.Prop], err = s.scene.shared.scaled.Get(scaling{stackKey(frames), frames[0].Anchor, s.zoom}, func() (*image.NRGBA, error) { return s.scale(frames) })
	return s.byProp[st.Prop], err
}

func (s *sprites) scale(frames []*catalog.Sprite) (*image.NRGBA, error) {
	pixels, err := stacked(s.scene.Catalog, frames)
	if err != nil {
		return nil, err
	}
	img := *pixels
	at := pixels.Rect
	if s.zoom != 1 {
		scale := func(n int) int { return int(math.Round(float64(n) * s.zoom)) }
		img = *imaging.Resize(pixels, max(scale(at.Dx()), 1), max(scale(at.Dy()), 1), filterFor(s.zoom))
		at.Min = image.Pt(scale(at.Min.X), scale(at.Min.Y))
	}
	img.Rect = img.Rect.Sub(img.Rect.Min).Add(at.Min)
	return &img, nil
}

// token stands in for a prop that has no sprite: a spot in a colour of its own, larger if it blocks.
func token(id string, st *statics.Static, c camera) *image.NRGBA {
	hash := fnv.New32a()
	hash.Write([]byte(id))
	sum := hash.Sum32()
	size := 0.15
	if st.Flags&statics.Blocks != 0 {
		size = 0.33
	}
	size *= float64(min(st.W, st.H))
	rx := max(size*c.w, 1)
	ry := max(size*c.h, 1)
	img := image.NewNRGBA(image.Rect(-int(rx)-1, -int(ry)-1, int(rx)+1, int(ry)+1))
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			switch away := math.Hypot((float64(x)+0.5)/rx, (float64(y)+0.5)/ry); {
			case away < 0.8:
				img.SetNRGBA(x, y, color.NRGBA{uint8(sum) | 64, uint8(sum>>8) | 64, uint8(sum>>16) | 64, 255})
			case away <= 1:
				img.SetNRGBA(x, y, color.NRGBA{30, 30, 30, 255})
			}
		}
	}
	return img
}

// meanColour returns a sprite's colour from afar, and how many pixels it covers.
func meanColour(img *image.NRGBA) (rgb, float32) {
	var sum rgb
	var cover float32
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			c := img.NRGBAAt(x, y)
			alpha := float32(c.A) / 255
			sum = sum.plus(rgbOf(c).times(alpha))
			cover += alpha
		}
	}
	return sum.times(1 / max(cover, 1e-6)), cover
}
