package export

import (
	"context"
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/internal/parallel"
)

// atlas is the chosen sprites at one scale.
type atlas struct {
	*job
	scale float64
	// base starts the name of each of its files.
	base    string
	sprites []*sprite
	of      map[*catalog.Sprite]*sprite
	pages   []image.Point
	// moved has the sprites that could not stay at home.
	moved []string
}

// sprite is a catalog's sprite as it is exported. Its measures are its own, at the atlas's scale.
type sprite struct {
	catalog.Sprite
	pixels *image.NRGBA
	// maps holds its companions' pixels by suffix, within the same bounds.
	maps map[string]*image.NRGBA
}

func (j *job) atlasAt(ctx context.Context, scale float64) (*atlas, error) {
	a := &atlas{job: j, scale: scale, base: j.Name, sprites: make([]*sprite, len(j.chosen)), of: map[*catalog.Sprite]*sprite{}}
	if scale != 1 {
		a.base += "@" + number(scale) + "x"
	}
	for i, chosen := range j.chosen {
		a.sprites[i] = &sprite{Sprite: *chosen.Sprite, maps: map[string]*image.NRGBA{}}
		a.of[chosen.Sprite] = a.sprites[i]
	}
	return a, parallel.For(ctx, len(j.chosen), func(i int) error { return a.load(a.sprites[i], j.chosen[i]) })
}

func (a *atlas) load(s *sprite, chosen catalog.Chosen) (err error) {
	s.pixels, err = a.scaled(chosen.Sprite)
	if err != nil {
		return err
	}
	size := a.scaledSize(chosen.Sprite)
	across := float64(size.X) / float64(s.Source.W)
	down := float64(size.Y) / float64(s.Source.H)
	s.Anchor.X *= across
	s.Anchor.Y *= down
	s.Source.W = size.X
	s.Source.H = size.Y
	s.stretchGuides(across, down)
	if s.Borders != nil { // engines stretch a nine-patch wrongly if it is trimmed
		s.pixels = reframe(s.pixels, image.Rectangle{Max: size})
	}
	box := s.pixels.Rect
	s.Offset = catalog.Point[int]{X: box.Min.X, Y: box.Min.Y}
	s.Frame.W = box.Dx()
	s.Frame.H = box.Dy()
	for suffix, companion := range chosen.Companions {
		pixels, err := a.scaled(companion)
		if err != nil {
			return err
		}
		s.maps[suffix] = reframe(pixels, box)
	}
	return nil
}

// reframe returns the part of a picture that lies within a box, on a transparent ground.
func reframe(img *image.NRGBA, box image.Rectangle) *image.NRGBA {
	page := atlaspack.Page{Size: box.Size()}
	if common := img.Rect.Intersect(box); !common.Empty() {
		page.Stamps = []atlaspack.Stamp{{Image: img.SubImage(common).(*image.NRGBA), At: common.Min.Sub(box.Min)}}
	}
	out := page.Image()
	out.Rect = box
	return out
}

func (a *atlas) scaledSize(s *catalog.Sprite) image.Point {
	side := func(n int) int { return max(int(math.Round(float64(n)*a.scale)), 1) }
	return image.Pt(side(s.Source.W), side(s.Source.H))
}

// scaled returns a sprite's visible pixels as they are when its whole canvas is resized.
func (a *atlas) scaled(s *catalog.Sprite) (*image.NRGBA, error) {
	pixels, err := a.catalog.Pixels(s)
	if err != nil || a.scale == 1 {
		return pixels, err
	}
	size := a.scaledSize(s)
	if max(size.X, size.Y) > png.MaxSide {
		return nil, refusal{fmt.Errorf("at scale %s, %q is over the limit of 16,384 px a side", number(a.scale), s.ID)}
	}
	filter := imaging.CatmullRom
	if a.Nearest {
		filter = imaging.NearestNeighbor
	}
	// Most of a canvas is often empty, so only a window of it is resized.
	var from, to image.Rectangle
	from.Min.X, from.Max.X, to.Min.X, to.Max.X = window(pixels.Rect.Min.X, pixels.Rect.Max.X, s.Source.W, size.X)
	from.Min.Y, from.Max.Y, to.Min.Y, to.Max.Y = window(pixels.Rect.Min.Y, pixels.Rect.Max.Y, s.Source.H, size.Y)
	cut := png.Trim(imaging.Resize(reframe(pixels, from), to.Dx(), to.Dy(), filter))
	cut.Rect = cut.Rect.Add(to.Min)
	return cut.NRGBA, nil
}

// window returns the part of one side of a canvas that must be resized to get the span from lo to hi, before and
// after resizing. It adds twice the filter's reach, and then widens to points where old and new pixels line up.
func window(lo, hi, side, newSide int) (from, to, newFrom, newTo int) {
	parts := side // becomes the greatest common divisor of the two sides, by Euclid's algorithm
	for rest := newSide; rest != 0; {
		parts, rest = rest, parts%rest
	}
	step := side / parts
	newStep := newSide / parts
	reach := 4 * (side/newSide + 1)
	first := max(lo-reach, 0) / step
	last := min((hi+reach)/step+1, parts)
	return first * step, last * step, first * newStep, last * newStep
}

func (a *atlas) pageFile(page int, suffix string) string {
	return fmt.Sprintf("%s-%d%s%s", a.base, page, suffix, a.pageExtension())
}

// drawPages adds each page, and the same page of each kind of companion map.
func (a *atlas) drawPages(ctx context.Context, out *output) error {
	if a.Texture == textureWebP { // its encoder uses one core, where that of PNG uses all
		return parallel.For(ctx, len(a.pages), func(i int) error { return a.drawPage(ctx, out, i) })
	}
	for i := range a.pages {
		if err := a.drawPage(ctx, out, i); err != nil {
			return err
		}
	}
	return nil
}

func (a *atlas) drawPage(ctx context.Context, out *output, i int) (err error) {
	for _, suffix := range append([]string{""}, a.suffixes...) {
		page := atlaspack.Page{Size: a.pages[i], Stamps: a.stamps(i, suffix), Indexed: a.Texture == texturePNG8}
		if a.Bleed || a.Premultiply && suffix == "" { // a map holds data, which alpha must not scale
			page = a.finish(page.Image())
		}
		if a.Texture == textureWebP {
			err = a.addWebP(ctx, out, a.pageFile(i, suffix), page, suffix != "")
		} else {
			err = out.addPNG(ctx, a.pageFile(i, suffix), page)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *atlas) stamps(page int, suffix string) (stamps []atlaspack.Stamp) {
	drawn := map[catalog.Rect]bool{}
	for _, s := range a.on(page) {
		if drawn[s.Frame] {
			continue
		}
		drawn[s.Frame] = true
		img := s.pixels
		if suffix != "" {
			img = s.companion(suffix)
		}
		if a.Extrude > 0 {
			img = extrude(img, a.Extrude)
		}
		stamps = append(stamps, atlaspack.Stamp{Image: img, At: image.Pt(s.Frame.X-a.Extrude, s.Frame.Y-a.Extrude)})
	}
	return stamps
}

// companion returns a map of the sprite. Where there is none it is clear, or for a normal map flat.
func (s *sprite) companion(suffix string) *image.NRGBA {
	if img := s.maps[suffix]; img != nil {
		return img
	}
	img := image.NewNRGBA(s.pixels.Rect)
	for p := img.Pix; len(p) > 0 && isNormalMap(suffix); p = p[4:] {
		copy(p, "\x80\x80\xff\xff")
	}
	return img
}

var normalSuffix = lazy.Regexp(`(?i)^[_. -]*(n|nm|nrm|norm|normals?)$`)

func isNormalMap(suffix string) bool { return normalSuffix().MatchString(suffix) }

// normalMap returns the name of a page's normal map, or "".
func (a *atlas) normalMap(page int) string {
	for _, suffix := range a.suffixes {
		if isNormalMap(suffix) {
			return a.pageFile(page, suffix)
		}
	}
	return ""
}

// finish bleeds or premultiplies a whole picture. It comes last, since resizing would wipe the bleed.
func (a *atlas) finish(img *image.NRGBA) atlaspack.Page {
	if a.Bleed {
		bleed(img)
	} else if a.Premultiply {
		premultiply(img)
	}
	return atlaspack.Page{Size: img.Rect.Size(), Stamps: []atlaspack.Stamp{{Image: img}}, Indexed: a.Texture == texturePNG8}
}

// on returns the sprites of a page.
func (a *atlas) on(page int) (sprites []*sprite) {
	for _, s := range a.sprites {
		if s.Page == page {
			sprites = append(sprites, s)
		}
	}
	return sprites
}

func number(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }
