package tilemap

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"io/fs"
	"strings"

	"slices"
	"sync"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
)

// Art reads tiles' pixels, decoding each picture once. It is safe for use by several goroutines.
type Art struct {
	fsys     fs.FS
	mu       sync.Mutex
	pictures map[Image]picture
	// sum is the sum of the checksums of the files that have been read.
	sum uint32
}

type picture struct {
	*image.NRGBA
	err error
}

// NewArt reads pictures from a file system.
func NewArt(fsys fs.FS) *Art { return &Art{fsys: fsys, pictures: map[Image]picture{}} }

// Pixels returns a tile's part of its picture. They are shared: do not change them.
func (a *Art) Pixels(t *Tile) (*image.NRGBA, error) {
	if t.Colour.A != 0 {
		return imaging.New(t.Part.Dx(), t.Part.Dy(), t.Colour), nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	key := Image{File: t.Image.File, Transparent: t.Image.Transparent}
	p, ok := a.pictures[key]
	if !ok {
		p.NRGBA, p.err = a.decode(t.Image)
		if p.err != nil {
			p.err = fmt.Errorf("cannot read %s: %s", t.Image.File, diag.Cause(p.err))
		}
		a.pictures[key] = p
	}
	if p.err != nil || t.Part.Empty() && t.Set.Image.File == "" {
		return p.NRGBA, p.err
	}
	return p.SubImage(t.Part).(*image.NRGBA), nil
}

// Checksum differs whenever one of the pictures that have been read so far does.
func (a *Art) Checksum() uint32 {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.sum
}

// IsBlank reports whether nothing of a tile can be seen, in any frame. A tile whose picture cannot be read is not blank.
func (a *Art) IsBlank(t *Tile) bool {
	frames := []*Tile{t}
	for _, frame := range t.Frames {
		frames = append(frames, t.Set.Tile(frame.Tile))
	}
	return !slices.ContainsFunc(frames, func(frame *Tile) bool {
		img, err := a.Pixels(frame)
		return err != nil || img.Rect.Empty() || !Visible(img, 1).Empty()
	})
}

func (a *Art) decode(from Image) (*image.NRGBA, error) {
	if from.File == "" {
		return nil, errors.New("the tile has no picture")
	}
	data, err := fs.ReadFile(a.fsys, from.File)
	if err != nil {
		return nil, err
	}
	a.sum += crc32.ChecksumIEEE(data)
	decoded, err := png.Decode(data)
	if err != nil {
		return nil, err
	}
	img, ok := decoded.(*image.NRGBA)
	if !ok {
		img = image.NewNRGBA(decoded.Bounds())
		draw.Draw(img, img.Rect, decoded, img.Rect.Min, draw.Src)
	}
	if key, _ := hex.DecodeString(from.Transparent); len(key) == 3 { // anything else is no colour
		for i := 0; i < len(img.Pix); i += 4 {
			if bytes.Equal(img.Pix[i:i+3], key) {
				img.Pix[i+3] = 0
			}
		}
	}
	return img, nil
}

// Body returns the bounds of the pixels that are more than a shadow.
func Body(img *image.NRGBA) image.Rectangle {
	const solid = 192
	return Visible(img, solid)
}

// Visible returns the bounds of the pixels that have at least some alpha.
func Visible(img *image.NRGBA, alpha uint8) (body image.Rectangle) {
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if img.Pix[img.PixOffset(x, y)+3] >= alpha {
				body = body.Union(Square(image.Pt(x, y)))
			}
		}
	}
	return body
}

// ParseColour reads #rrggbb or #aarrggbb. Anything else gives the zero colour.
func ParseColour(text string) color.NRGBA {
	switch c, _ := hex.DecodeString(strings.TrimPrefix(text, "#")); len(c) {
	case 3:
		return color.NRGBA{c[0], c[1], c[2], 255}
	case 4:
		return color.NRGBA{c[1], c[2], c[3], c[0]}
	}
	return color.NRGBA{}
}

// Multiply tints one colour with another.
func Multiply(a, b color.NRGBA) color.NRGBA {
	times := func(x, y uint8) uint8 { return uint8((int(x)*int(y) + 127) / 255) }
	return color.NRGBA{times(a.R, b.R), times(a.G, b.G), times(a.B, b.B), times(a.A, b.A)}
}

// Flipped returns a picture as the bits of a gid show it.
func Flipped(img *image.NRGBA, flips GID) *image.NRGBA {
	if flips&FlipDiagonal != 0 {
		img = imaging.Transpose(img)
	}
	if flips&FlipX != 0 {
		img = imaging.FlipH(img)
	}
	if flips&FlipY != 0 {
		img = imaging.FlipV(img)
	}
	return img
}
