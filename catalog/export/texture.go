package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/gen2brain/webp"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
)

// The kinds of texture besides plain PNG.
const (
	textureWebP = "webp"
	texturePNG8 = "png8"
)

// Textures returns the kinds of file that a page can be.
func Textures() []string { return []string{"png", texturePNG8, textureWebP} }

func (o Options) validateTexture() error {
	switch {
	case o.Texture != "" && !slices.Contains(Textures(), o.Texture):
		return fmt.Errorf("unknown texture %q: expected one of %s", o.Texture, strings.Join(Textures(), ", "))
	case o.Quality != 0 && o.Texture != textureWebP:
		return errors.New("quality goes with the texture webp")
	case o.Quality < 0 || o.Quality > 100:
		return errors.New("quality must be from 1 to 100")
	case o.Texture == textureWebP && formats[o.Format].onlyPNG:
		return fmt.Errorf("%s cannot load WebP by itself: use png or png8", o.Format)
	case o.Texture == texturePNG8 && o.Bleed:
		return errors.New("choose bleed or png8: bleeding doubles the colours that a palette must hold")
	}
	return nil
}

func (o Options) pageExtension() string {
	if o.Texture == textureWebP {
		return ".webp"
	}
	return ".png"
}

// addWebP encodes a page. A companion map holds data, so it never loses any.
func (a *atlas) addWebP(ctx context.Context, out *output, name string, page atlaspack.Page, isMap bool) error {
	const maxSide = 16383
	if max(page.Size.X, page.Size.Y) > maxSide {
		return refusal{fmt.Errorf("%s would be over WebP's limit of 16,383 px a side", name)}
	}
	// Exact keeps the colour of clear pixels.
	o := webp.Options{Quality: a.Quality, Method: 4, Exact: a.Bleed || a.Premultiply || isMap}
	if a.Quality == 0 || isMap {
		// Without loss, quality is the effort. More of it takes much longer and saves little.
		o = webp.Options{Lossless: true, Quality: 25, Method: 2, Exact: true}
	}
	var b bytes.Buffer
	if err := webp.Encode(&b, page.Image(), o); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	out.add(name, b.Bytes())
	return ctx.Err()
}

const paletteSize = 256

// colours is a set of pixels. It always has the clear one, which fills the gaps of a page.
type colours map[[4]byte]bool

// coloursOf stops counting when there are too many for a palette.
func coloursOf(images ...*image.NRGBA) colours {
	found := colours{{}: true}
	for _, img := range images {
		for y := 0; y < img.Rect.Dy() && len(found) <= paletteSize; y++ {
			for pixel := range slices.Chunk(img.Pix[y*img.Stride:][:4*img.Rect.Dx()], 4) {
				found[[4]byte(pixel)] = true
			}
		}
	}
	return found
}

func (s *sprite) isRich() bool { return len(coloursOf(s.pixels)) > paletteSize }

// take adds other colours if they all fit the palette.
func (c colours) take(other colours) bool {
	size := len(c)
	for colour := range other {
		if !c[colour] {
			size++
		}
	}
	if size > paletteSize {
		return false
	}
	for colour := range other {
		c[colour] = true
	}
	return true
}

// byPalette splits blocks into groups that can each share a palette (first fit). Those with too many colours go last, together.
func byPalette(blocks []block) (groups [][]block) {
	var palettes []colours
	var rich []block
	for _, b := range blocks {
		var images []*image.NRGBA
		for _, s := range b.sprites {
			images = append(images, s.pixels)
		}
		own := coloursOf(images...)
		if len(own) > paletteSize {
			rich = append(rich, b)
			continue
		}
		i := slices.IndexFunc(palettes, func(p colours) bool { return p.take(own) })
		if i < 0 {
			i = len(palettes)
			palettes = append(palettes, own)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], b)
	}
	return append(groups, rich)
}

// warnOfRichArt names what png8 must leave in full colour.
func (a *atlas) warnOfRichArt(out *output) {
	if a.Texture != texturePNG8 {
		return
	}
	rich := a.spritesThat((*sprite).isRich)
	if a.format.oneFileAnimations {
		rich = append(rich, a.animationsThat(a.isRichAsAWhole)...)
	}
	if len(rich) > 0 {
		out.diags.Warnf(a.folder.at(""), "in %s, these have more than 255 colours, so they stay in full colour: %s", a.base, diag.Some(rich)).
			Hintf("reduce their colours, scale with nearest, or use the texture webp")
	}
}

// isRichAsAWhole reports whether frames that each fit a palette do not fit one together.
func (a *atlas) isRichAsAWhole(animation catalog.Animation) bool {
	var images []*image.NRGBA
	for _, frame := range animation.Frames {
		if a.of[frame].isRich() {
			return false
		}
		images = append(images, a.of[frame].pixels)
	}
	return len(coloursOf(images...)) > paletteSize
}
