package catalog

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/catalog/internal/stash"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
)

// Hash returns a sprite's identity: a hash of its size and its pixels. The colour of wholly transparent
// pixels is no part of it, and neither is the way that a PNG stores them.
func Hash(img image.Image) string { return newArt(png.Trim(img)).hash }

// ArtHash returns the hash that a verdict is given to: that of a prop's one sprite, or of all its frames.
// It changes with their pixels, and also when the same pixels get another anchor or timing. It is "" for no sprites.
func ArtHash(sprites []*Sprite) string {
	hashes := make([]string, len(sprites))
	for i, s := range sprites {
		hashes[i] = s.reviewHash()
	}
	all := strings.Join(hashes, "\n")
	if len(hashes) <= 1 {
		return all
	}
	sum := sha256.Sum256([]byte(all))
	return hex.EncodeToString(sum[:16])
}

func (s *Sprite) reviewHash() string {
	if s.version == nil {
		return s.Hash
	}
	return cmp.Or(s.version.Review, s.Hash)
}

// art is a sprite's pixels, with their hashes.
type art struct {
	png.Cutout
	outline
	// shape covers the trimmed pixels alone: sprites that have the same share a frame.
	shape [sha256.Size]byte
	hash  string
	// shelved holds the pixels if they are on a shelf. Pix is then nil.
	shelved *stash.Item
}

func newArt(c png.Cutout) art {
	size := c.Rect.Size()
	h := sha256.New()
	h.Write(appendPoints(nil, size))
	if c.Stride == 4*size.X {
		h.Write(c.Pix[:c.Stride*size.Y])
	} else {
		for y := range size.Y {
			h.Write(c.Pix[y*c.Stride:][:4*size.X])
		}
	}
	a := art{Cutout: c, outline: outlineOf(c)}
	h.Sum(a.shape[:0])
	whole := sha256.Sum256(append(appendPoints(nil, c.Canvas, c.Rect.Min), a.shape[:]...))
	a.hash = hex.EncodeToString(whole[:16])
	return a
}

func appendPoints(b []byte, points ...image.Point) []byte {
	for _, p := range points {
		b = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(b, uint32(p.X)), uint32(p.Y))
	}
	return b
}

// Pixels returns a sprite's visible pixels; their bounds are [Sprite.Bounds]. They are shared: do not change
// them. Each page is decoded once, and a sprite that does not match its hash is an error.
func (c *Catalog) Pixels(s *Sprite) (*image.NRGBA, error) {
	a, err := c.art(s.version)
	return a.NRGBA, err
}

// Canvas returns a copy of the sprite as it was delivered, before trimming.
func (c *Catalog) Canvas(s *Sprite) (*image.NRGBA, error) {
	a, err := c.art(s.version)
	if err != nil {
		return nil, err
	}
	return a.untrimmed(), nil
}

func (a art) onCanvas() atlaspack.Page {
	return atlaspack.Page{Size: a.Canvas, Stamps: []atlaspack.Stamp{{Image: a.NRGBA, At: a.Rect.Min}}}
}

func (a art) untrimmed() *image.NRGBA { return a.onCanvas().Image() }

// once runs load for the first caller with a key, and gives all callers its result.
func once[T any](cache *sync.Map, key any, load func() (T, error)) (T, error) {
	get, ok := cache.Load(key)
	if !ok {
		get, _ = cache.LoadOrStore(key, sync.OnceValues(load))
	}
	return get.(func() (T, error))()
}

// art returns a version's pixels, checked against its hash.
func (c *Catalog) art(v *record.Version) (art, error) {
	return once(&c.cache, v, func() (art, error) {
		page := pageOf(v.Home, v.At.Page)
		img, err := once(&c.cache, page, func() (*image.NRGBA, error) { return c.decodePage(page) })
		if errors.Is(err, fs.ErrNotExist) {
			if now, moved := c.repacked(v); moved != nil {
				return now.art(moved)
			}
		}
		var a art
		if err == nil {
			a, err = cut(img, v)
		}
		if err != nil {
			return art{}, diag.List{c.pageFault(page, err)}
		}
		return a, nil
	})
}

// repacked finds a version that a repack has moved since the records were read.
func (c *Catalog) repacked(v *record.Version) (*Catalog, *record.Version) {
	if now, err := once(&c.cache, "now", c.reread); err == nil {
		for _, w := range now.state.Of(v.ID).Live {
			if w.Hash == v.Hash && w.Home != v.Home {
				return now, w
			}
		}
	}
	return nil, nil
}

func (c *Catalog) pageFault(page Page, err error) diag.Diagnostic {
	d := diag.Diagnostic{Pos: c.at(page.File), Severity: diag.Error, Message: diag.Cause(err)}
	if errors.Is(err, fs.ErrNotExist) {
		d.Message = "the page is missing"
		d.Hint = "restore it from git, or merge its batch again"
	}
	return d
}

func (c *Catalog) decodePage(page Page) (*image.NRGBA, error) {
	data, err := fs.ReadFile(c.fsys, page.File)
	if err != nil {
		return nil, err
	}
	if size, err := png.Size(data); err == nil && size != image.Pt(page.Width, page.Height) {
		return nil, fmt.Errorf("the page is %dx%d, but its record says %dx%d: it was swapped or edited", size.X, size.Y, page.Width, page.Height)
	}
	return decodeWhole(data)
}

func decodeWhole(data []byte) (*image.NRGBA, error) {
	whole, err := png.DecodeTrimmed(data)
	if err != nil {
		return nil, err
	}
	return uncut(whole), nil
}

// uncut returns a picture on its whole canvas, without a copy if it fills that.
func uncut(c png.Cutout) *image.NRGBA {
	if c.Rect.Size() == c.Canvas {
		return c.NRGBA
	}
	return art{Cutout: c}.untrimmed()
}

var errWrongPixels = errors.New("the page's pixels are not those that its record names: it was swapped or edited")

// cut takes a version from its page, without copying.
func cut(page *image.NRGBA, v *record.Version) (art, error) {
	s := newSprite(v)
	frame := page.SubImage(s.Frame.Rectangle()).(*image.NRGBA)
	frame.Rect = s.Bounds()
	a := newArt(png.Cutout{NRGBA: frame, Canvas: image.Pt(s.Source.W, s.Source.H)})
	if a.hash != v.Hash {
		return art{}, errWrongPixels
	}
	return a, nil
}
