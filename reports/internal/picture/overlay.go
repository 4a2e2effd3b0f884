package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/propmaster/propmaster/dress/statics"
)

var (
	blockedColour = color.NRGBA{230, 30, 40, 130}
	edgeColour    = color.NRGBA{255, 40, 200, 255}
	deckColour    = color.NRGBA{40, 230, 230, 130}
	siteColour    = color.NRGBA{255, 240, 90, 255}
	labelColour   = color.NRGBA{20, 20, 20, 200}
)

func blot(img *image.RGBA, r image.Rectangle, c color.NRGBA) {
	draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Over)
}

func dot(img *image.RGBA, at image.Point, c color.NRGBA) {
	blot(img, image.Rect(-1, -1, 1, 1).Add(at), c)
}

// markBlocking tints the tiles that a static blocks or decks, and lines the sides that it blocks.
func markBlocking(img *image.RGBA, c camera, s *statics.Static) {
	tiles := s.Bounds()
	if tint := map[statics.Flags]color.NRGBA{statics.Blocks: blockedColour, statics.Deck: deckColour}[s.Flags&(statics.Blocks|statics.Deck)]; tint.A != 0 {
		pixels := c.bounds(tiles)
		mask := image.NewAlpha(pixels)
		for i := range mask.Pix {
			x, y := c.ground(pixels.Min.X+i%pixels.Dx(), pixels.Min.Y+i/pixels.Dx())
			if image.Pt(int(math.Floor(x)), int(math.Floor(y))).In(tiles) {
				mask.Pix[i] = 255
			}
		}
		draw.DrawMask(img, pixels, image.NewUniform(tint), image.Point{}, mask, pixels.Min, draw.Over)
	}
	ends := corners(tiles)
	for facing := range 4 {
		if s.Edges>>facing&1 == 0 {
			continue
		}
		from := ends[3-facing]
		to := ends[(6-facing)%4]
		steps := int(c.w)*int(max(s.W, s.H)) + 1
		for i := range steps + 1 {
			t := float64(i) / float64(steps)
			dot(img, c.pixel(float64(from.X)+t*float64(to.X-from.X), float64(from.Y)+t*float64(to.Y-from.Y)), edgeColour)
		}
	}
}

// markSites rings each site, and names those whose labels have room.
func markSites(img *image.RGBA, c camera, sites []statics.Site) {
	const mostLabels = 400
	var labels []image.Rectangle
	face := basicfont.Face7x13
	for _, s := range sites {
		x := float64(s.X) + 0.5
		y := float64(s.Y) + 0.5
		radius := max(float64(s.Radius)+0.5, 2/c.w)
		centre := c.pixel(x, y)
		if !centre.In(img.Rect.Inset(-int(radius * c.w))) {
			continue
		}
		for angle := 0.0; angle < 2*math.Pi; angle += 1 / (radius * c.w) {
			dot(img, c.pixel(x+radius*math.Cos(angle), y+radius*math.Sin(angle)), siteColour)
		}
		width := font.MeasureString(face, s.Kind).Ceil()
		box := image.Rect(-width/2-3, 5, width/2+3, 20).Add(centre)
		if len(labels) == mostLabels || slices.ContainsFunc(labels, box.Inset(-8).Overlaps) {
			continue
		}
		labels = append(labels, box)
		blot(img, box, labelColour)
		(&font.Drawer{Dst: img, Src: image.NewUniform(siteColour), Face: face, Dot: fixed.P(box.Min.X+3, box.Max.Y-4)}).DrawString(s.Kind)
	}
}
