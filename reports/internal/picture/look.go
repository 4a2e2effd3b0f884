package picture

import (
	"image"
	"image/color"
	"math"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/dress/statics"
)

// variant is a sprite with a look.
type variant struct {
	plain *image.NRGBA
	look  statics.Look
}

// shown returns a static's picture with its look, with its anchor at 0,0.
func (s *sprites) shown(st *statics.Static) (*image.NRGBA, error) {
	plain, err := s.of(st)
	if err != nil || st.Look == (statics.Look{}) {
		return plain, err
	}
	key := variant{plain, st.Look}
	if s.variants[key] == nil {
		s.variants[key], err = s.scene.shared.variants.Get(key, func() (*image.NRGBA, error) { return key.draw(filterFor(s.zoom)), nil })
	}
	return s.variants[key], err
}

// filterFor keeps pixels sharp only at a high zoom. At a lower one, pixels of uneven size would show.
func filterFor(zoom float64) imaging.ResampleFilter {
	if zoom >= 2 {
		return imaging.NearestNeighbor
	}
	return imaging.Linear
}

func (v variant) draw(filter imaging.ResampleFilter) *image.NRGBA {
	if v.plain.Rect.Empty() {
		return v.plain
	}
	box := scaledBy(v.plain.Rect, v.look.Size())
	img := imaging.Resize(v.plain, max(box.Dx(), 1), max(box.Dy(), 1), filter) // always a copy
	if v.look.Flip {
		img = imaging.FlipH(img)
		box.Min.X = -box.Max.X
	}
	img.Rect = img.Rect.Add(box.Min)
	return tinted(img, v.look.Tint)
}

// tinted returns a copy of a picture that is multiplied by a colour, or the picture itself if the colour is transparent.
func tinted(img *image.NRGBA, tint color.NRGBA) *image.NRGBA {
	if tint.A == 0 {
		return img
	}
	out := imaging.Clone(img)
	out.Rect = img.Rect
	for i := 0; i < len(out.Pix); i += 4 {
		for k, share := range [...]uint8{tint.R, tint.G, tint.B} {
			out.Pix[i+k] = uint8((int(out.Pix[i+k])*int(share) + 127) / 255)
		}
	}
	return out
}

func scaledBy(r image.Rectangle, factor float64) image.Rectangle {
	scale := func(n int) int { return int(math.Round(float64(n) * factor)) }
	return image.Rect(scale(r.Min.X), scale(r.Min.Y), scale(r.Max.X), scale(r.Max.Y))
}

// withLooks widens what sprites cover around their anchors to what they cover with any look of the bake.
func (s *Scene) withLooks(reach image.Rectangle) image.Rectangle {
	mirrored := image.Rect(-reach.Max.X, reach.Min.Y, -reach.Min.X, reach.Max.Y)
	widened := reach
	for i := range s.Bake.Rules {
		if r := &s.Bake.Rules[i]; r.Varies {
			widened = widened.Union(scaledBy(reach.Union(mirrored), max(r.MaxScale, 1)))
		}
	}
	return widened
}
