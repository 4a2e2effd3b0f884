package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strconv"

	"github.com/disintegration/imaging"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/thumb"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// The measures of the picture of a mapping, in pixels.
const (
	tileSide    = 64
	tileGap     = 6
	labelHeight = 16
	tilesPerRow = 20
	mostRows    = 4
)

// pictureOf returns a PNG with a row for each line of a mapping: its number, its terrain, and its tiles with their ids, commonest first.
func pictureOf(lines []*line, art *tilemap.Art) []byte {
	const stepX, stepY = tileSide + tileGap, tileSide + labelHeight + tileGap
	lines = slices.SortedFunc(slices.Values(lines), func(a, b *line) int { return a.number - b.number })
	rowsOf := func(l *line) int { return min((len(l.tiles)+tilesPerRow-1)/tilesPerRow, mostRows) }
	height := tileGap
	for _, l := range lines {
		height += labelHeight + tileGap + rowsOf(l)*stepY
	}
	img := imaging.New(tilesPerRow*stepX+tileGap, height, color.NRGBA{40, 42, 48, 255})
	shown := false
	top := tileGap
	for _, l := range lines {
		slices.SortStableFunc(l.tiles, func(a, b usedTile) int { return cmp.Or(b.cells-a.cells, a.ID-b.ID) })
		tiles := l.tiles[:min(len(l.tiles), mostRows*tilesPerRow)]
		write(img, image.Pt(tileGap, top), l.heading(len(tiles)), color.NRGBA{255, 220, 110, 255})
		top += labelHeight + tileGap
		for i, t := range tiles {
			corner := image.Pt(tileGap+i%tilesPerRow*stepX, top+i/tilesPerRow*stepY)
			shown = drawTile(img, corner, art, t.Tile) || shown
			write(img, corner.Add(image.Pt(0, tileSide)), strconv.Itoa(t.ID), color.NRGBA{220, 220, 220, 255})
		}
		top += rowsOf(l) * stepY
	}
	if !shown {
		return nil
	}
	var data bytes.Buffer
	_ = png.Encode(&data, img) // it has pixels, and a buffer cannot fail
	return data.Bytes()
}

func (l *line) heading(shown int) string {
	heading := fmt.Sprintf("line %d: terrain %s, %s, tileset %s", l.number, l.terrain, diag.Count(l.cells, "cell"), l.tiles[0].Set.Name)
	if shown < len(l.tiles) {
		heading += fmt.Sprintf(" (the commonest %d of %d tiles)", shown, len(l.tiles))
	}
	return heading
}

// drawTile draws the visible part of a tile as large as its square allows, and reports whether it has one.
func drawTile(to *image.NRGBA, corner image.Point, art *tilemap.Art, t *tilemap.Tile) bool {
	img, err := art.Pixels(t)
	if err != nil || tilemap.Visible(img, 1).Empty() {
		return false
	}
	if img.Rect.Dy() > img.Rect.Dx() {
		img = img.SubImage(tilemap.Visible(img, 1)).(*image.NRGBA)
	}
	fitted := thumb.Fit(img, image.Pt(tileSide, tileSide), thumb.AnyGrowth)
	draw.Draw(to, fitted.Rect.Add(corner), fitted, image.Point{}, draw.Over)
	return true
}

func write(to *image.NRGBA, corner image.Point, text string, colour color.NRGBA) {
	face := basicfont.Face7x13
	pen := font.Drawer{Dst: to, Src: image.NewUniform(colour), Face: face, Dot: fixed.P(corner.X, corner.Y+face.Height)}
	pen.DrawString(text)
}
