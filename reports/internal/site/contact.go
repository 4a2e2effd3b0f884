package site

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/thumb"
	"github.com/propmaster/propmaster/reports/internal/lettering"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

const (
	pictureWidth = 1600
	// A group that would be taller is drawn smaller, all alike, and then continues on further pictures.
	pictureHeight = 8000
	smallestScale = 0.25
	margin        = 24
	gap           = 14
	titleHeight   = 64
	labelHeight   = 26
	widestLabel   = 220
)

var (
	paper     = color.RGBA{0xdf, 0xe3, 0xe0, 0xff}
	shelfLine = color.RGBA{0xb9, 0xbf, 0xbb, 0xff}
	textInk   = color.RGBA{0x1f, 0x29, 0x33, 0xff}
)

// contactPicture shows a group's sprites, all at one scale.
type contactPicture struct {
	Group, Href   string
	Width, Height int

	scale   float64
	entries []entry
}

// entry is a sprite in a picture. Its box stands on a shelf, with the label under it.
type entry struct {
	item   *tracker.Item
	pixels *image.NRGBA
	box    image.Rectangle
}

const labelSize, titleSize = 12, 22

func (r *Report) contactSheets(ctx context.Context) (section, error) {
	whole, err := r.readPixels(ctx)
	if err != nil {
		return section{}, err
	}
	byGroup := map[string][]entry{}
	var unwritten []string
	for i, item := range r.status.Items {
		if whole.of[i] == nil || item.State == requests.Cut {
			continue
		}
		byGroup[requests.Fold(item.Group)] = append(byGroup[requests.Fold(item.Group)], entry{item: item, pixels: whole.of[i]})
		if !lettering.Complete(item.ID + item.Group) {
			unwritten = append(unwritten, item.ID)
		}
	}
	var pictures []contactPicture
	slugs := tracker.Slugs{}
	for _, group := range r.status.ByGroup() {
		for _, picture := range layOut(byGroup[requests.Fold(group.Name)], lettering.NewPen(labelSize)) {
			picture.Group = cmp.Or(group.Name, "Props")
			picture.Href = "sheets/group-" + slugs.Of(group.Name) + ".png"
			pictures = append(pictures, picture)
		}
	}
	encoded := make([][]byte, len(pictures))
	err = parallel.For(ctx, len(pictures), func(i int) (err error) {
		encoded[i], err = pictures[i].render(ctx, r.status.PixelsPerMetre)
		return err
	})
	if err != nil {
		return section{}, err
	}
	made := section{files: map[string][]byte{}}
	for i, picture := range pictures {
		made.files[picture.Href] = encoded[i]
	}
	if unwritten != nil {
		made.diags.Warnf(diag.Pos{}, "no font on this machine has all the letters for the contact sheets' labels of %s", diag.Some(unwritten)).
			Hintf("install one that has them, such as Noto Sans")
	}
	return r.page(sheetsPage, view{Content: pictures}, made)
}

// layOut halves the scale until the sprites fit one picture.
func layOut(entries []entry, pen *lettering.Pen) []contactPicture {
	if len(entries) == 0 {
		return nil
	}
	for scale := 1.0; ; scale /= 2 {
		tooBig := slices.ContainsFunc(entries, func(e entry) bool {
			return float64(max(e.pixels.Rect.Dx(), e.pixels.Rect.Dy()))*scale > pictureWidth-2*margin
		})
		if pictures := shelve(entries, scale, pen); !tooBig && (len(pictures) == 1 || scale <= smallestScale) {
			return pictures
		}
	}
}

// shelve sets the sprites in rows, in the order's sequence, so that a family stands side by side.
func shelve(entries []entry, scale float64, pen *lettering.Pen) []contactPicture {
	var pictures []contactPicture
	for len(entries) > 0 {
		var shelf []entry
		x := margin
		tallest := 0
		for _, e := range entries {
			w := max(1, int(float64(e.pixels.Rect.Dx())*scale))
			h := max(1, int(float64(e.pixels.Rect.Dy())*scale))
			w = max(w, min(pen.Width(e.item.ID), widestLabel))
			if x+w > pictureWidth-margin && len(shelf) > 0 {
				break
			}
			e.box = image.Rect(x, -h, x+w, 0)
			shelf = append(shelf, e)
			x = x + w + gap
			tallest = max(tallest, h)
		}
		if len(pictures) == 0 || pictures[len(pictures)-1].Height+tallest > pictureHeight {
			pictures = append(pictures, contactPicture{Width: pictureWidth, Height: titleHeight, scale: scale})
		}
		picture := &pictures[len(pictures)-1]
		for _, e := range shelf {
			e.box = e.box.Add(image.Pt(0, picture.Height+tallest))
			picture.entries = append(picture.entries, e)
		}
		picture.Height = picture.Height + tallest + labelHeight + gap
		entries = entries[len(shelf):]
	}
	return pictures
}

func paint(on draw.Image, area image.Rectangle, c color.Color) {
	draw.Draw(on, area, image.NewUniform(c), image.Point{}, draw.Src)
}

func (c *contactPicture) render(ctx context.Context, pixelsPerMetre float64) ([]byte, error) {
	small := lettering.NewPen(labelSize)
	img := image.NewRGBA(image.Rect(0, 0, c.Width, c.Height))
	paint(img, img.Rect, paper)
	lettering.NewPen(titleSize).Write(img, margin, 38, textInk, c.Group)
	c.legend(img, small, pixelsPerMetre)
	for _, e := range c.entries {
		if e.box.Min.X == margin {
			paint(img, image.Rect(margin, e.box.Max.Y+2, c.Width-margin, e.box.Max.Y+3), shelfLine)
		}
		e.draw(img, c.scale, small)
	}
	// The picture is opaque, so its premultiplied pixels are the straight ones.
	opaque := &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}
	files, err := atlaspack.EncodePNG(ctx, []atlaspack.Page{{Size: img.Rect.Size(), Stamps: []atlaspack.Stamp{{Image: opaque}}}}, nil)
	if err != nil {
		return nil, err
	}
	return files[0], nil
}

func stateColour(state requests.State) color.RGBA {
	c := color.RGBA{A: 0xff}
	_, _ = fmt.Sscanf(tracker.Colours[state].Strong, "%02x%02x%02x", &c.R, &c.G, &c.B) // the table is ours
	return c
}

// legend gives the scale and the colours of the states, from the right edge inward.
func (c *contactPicture) legend(img draw.Image, pen *lettering.Pen, pixelsPerMetre float64) {
	x := c.Width - margin
	key := func(text string, width int, colour color.Color) {
		x -= pen.Width(text)
		pen.Write(img, x, 36, textInk, text)
		x -= width + 6
		paint(img, image.Rect(x, 30, x+width, 34), colour)
		x -= margin
	}
	if metre := int(pixelsPerMetre*c.scale + 0.5); metre > 0 && metre < 400 {
		key(fmt.Sprintf("1 m of height, at %g%%", 100*c.scale), metre, textInk)
	} else {
		key(fmt.Sprintf("at %g%%", 100*c.scale), 0, textInk)
	}
	for _, state := range slices.Backward(tracker.Live) {
		if slices.ContainsFunc(c.entries, func(e entry) bool { return e.item.State == state }) {
			key(tracker.Label(state), 18, stateColour(state))
		}
	}
}

func (e entry) draw(img draw.Image, scale float64, pen *lettering.Pen) {
	pixels := e.pixels
	if scale != 1 {
		pixels = thumb.Scale(pixels, thumb.Ratio{Times: 1, Over: int(1 / scale)}) // the scale is a power of two
	}
	at := e.box.Min.Add(image.Pt((e.box.Dx()-pixels.Rect.Dx())/2, 0))
	draw.Draw(img, image.Rectangle{at, at.Add(pixels.Rect.Size())}, pixels, pixels.Rect.Min, draw.Over)
	paint(img, image.Rect(e.box.Min.X, e.box.Max.Y+2, e.box.Max.X, e.box.Max.Y+5), stateColour(e.item.State))
	label := e.item.ID
	for runes := []rune(label); len(runes) > 1 && pen.Width(label) > e.box.Dx(); label = "…" + string(runes) {
		runes = runes[1:]
	}
	pen.Write(img, e.box.Min.X+(e.box.Dx()-pen.Width(label))/2, e.box.Max.Y+19, textInk, label)
}
