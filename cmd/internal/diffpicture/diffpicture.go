// Package diffpicture draws what changed between two catalogs.
package diffpicture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"

	"github.com/disintegration/imaging"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/thumb"
)

// The measures of the picture of a diff, in pixels.
const (
	panelSide   = 160
	panelGap    = 8
	labelHeight = 18
	cellWidth   = 3*(panelSide+panelGap) + panelGap
)

// Draw draws each change as three panels: before, after, and the pixels that differ in red.
// The two versions stand on the same anchor, which a cross marks.
func Draw(before, after *catalog.Catalog, changes []catalog.Change) (*image.NRGBA, error) {
	cell := image.Pt(cellWidth, panelSide+2*labelHeight+panelGap)
	columns := min(len(changes)/6+1, 4)
	rows := max((len(changes)+columns-1)/columns, 1)
	picture := imaging.New(columns*cell.X+panelGap, rows*cell.Y+panelGap, color.White)
	if len(changes) == 0 {
		label(picture, image.Pt(panelGap, panelGap), "no changes")
	}
	for i, change := range changes {
		panels, err := drawPanels(change, before, after)
		if err != nil {
			return nil, err
		}
		at := image.Pt(i%columns*cell.X+panelGap, i/columns*cell.Y+panelGap)
		inCell := picture.SubImage(image.Rectangle{at, at.Add(cell).Sub(image.Pt(panelGap, 0))}).(*image.NRGBA)
		label(inCell, at, strings.TrimSpace(change.ID+": "+change.Kind+" "+strings.Join(change.What, ", ")))
		for j, caption := range []string{"before", "after", "difference"} {
			corner := at.Add(image.Pt(j*(panelSide+panelGap), labelHeight))
			draw.Draw(picture, panels[j].Rect.Add(corner), panels[j], image.Point{}, draw.Src)
			label(picture, corner.Add(image.Pt(0, panelSide)), caption)
		}
	}
	return picture, nil
}

func label(dst draw.Image, at image.Point, text string) {
	(&font.Drawer{Dst: dst, Src: image.Black, Face: basicfont.Face7x13, Dot: fixed.P(at.X, at.Y+13)}).DrawString(text)
}

func drawPanels(change catalog.Change, before, after *catalog.Catalog) (panels [3]*image.NRGBA, err error) {
	// Both versions are drawn with their anchors at 0,0, in a box that holds both.
	var box image.Rectangle
	sprites := []*catalog.Sprite{change.Before, change.After}
	for _, s := range sprites {
		if s != nil {
			box = box.Union(s.Standing())
		}
	}
	if box.Dx()*box.Dy() > 1<<28 {
		return panels, fmt.Errorf("cannot draw %q: its two anchors are too far apart", change.ID)
	}
	var layers [3]*image.NRGBA
	for i, c := range []*catalog.Catalog{before, after} {
		layers[i] = image.NewNRGBA(box)
		if s := sprites[i]; s != nil {
			pixels, err := c.Pixels(s)
			if err != nil {
				return panels, err
			}
			for y := range pixels.Rect.Dy() {
				copy(layers[i].Pix[layers[i].PixOffset(s.Standing().Min.X, s.Standing().Min.Y+y):], pixels.Pix[y*pixels.Stride:][:4*s.Frame.W])
			}
		}
	}
	layers[2] = difference(layers[0], layers[1])
	for i, layer := range layers {
		panels[i] = panel(layer)
	}
	return panels, nil
}

func difference(a, b *image.NRGBA) *image.NRGBA {
	out := image.NewNRGBA(a.Rect)
	for i := 0; i < len(out.Pix); i += 4 {
		if [4]byte(a.Pix[i:]) != [4]byte(b.Pix[i:]) {
			copy(out.Pix[i:], "\xe0\x10\x10\xff")
		} else {
			out.Pix[i+3] = a.Pix[i+3] / 4
		}
	}
	return out
}

// panel fits a layer on a chequered ground. Small sprites grow by a whole factor, so that their pixels stay sharp.
func panel(layer *image.NRGBA) *image.NRGBA {
	const room, square = panelSide - 12, 8
	ground := image.NewNRGBA(image.Rect(0, 0, panelSide, panelSide))
	for i := range panelSide * panelSide {
		grey := uint8(0xd8 + (i%panelSide/square+i/panelSide/square)%2*0x14)
		ground.SetNRGBA(i%panelSide, i/panelSide, color.NRGBA{grey, grey, grey, 0xff})
	}
	scale := thumb.Fitting(layer.Rect.Size(), image.Pt(room, room), thumb.AnyGrowth)
	fitted := thumb.Scale(layer, scale)
	corner := ground.Rect.Max.Sub(fitted.Rect.Max).Div(2)
	draw.Draw(ground, fitted.Rect.Add(corner), fitted, image.Point{}, draw.Over)
	anchor := corner.Sub(scale.Of(layer.Rect.Min))
	blue := color.NRGBA{0, 0x50, 0xff, 0xff}
	for d := -4; d <= 4; d++ {
		ground.SetNRGBA(anchor.X+d, anchor.Y, blue)
		ground.SetNRGBA(anchor.X, anchor.Y+d, blue)
	}
	return ground
}

// Resembles reports whether a file has the width of a picture of a diff, and the bytes that Go's encoder gives its pixels.
func Resembles(file []byte) bool {
	const tallest = 1 << 14
	config, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil || config.Width%cellWidth != panelGap || config.Width > 5*cellWidth || config.Height > tallest {
		return false
	}
	img, err := png.Decode(bytes.NewReader(file))
	var again bytes.Buffer
	return err == nil && png.Encode(&again, img) == nil && bytes.Equal(again.Bytes(), file)
}
