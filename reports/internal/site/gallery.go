package site

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"strings"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/thumb"
	"github.com/propmaster/propmaster/reports/internal/sprites"
	"github.com/propmaster/propmaster/reports/internal/tracker"
)

// Thumbnails lie in a grid in a few large pictures: a file for each would be slow to write and to send.
const (
	thumbWidth, thumbHeight = 184, 132
	thumbColumns, thumbRows = 10, 10
)

// card is a prop in the gallery.
type card struct {
	*tracker.Item
	// File is the file of its thumbnail, or "", and Thumb the place there.
	File  string
	Thumb image.Rectangle
	// Frames tells the gallery's script where its sprites are on the atlas pages, in JSON.
	Frames string
}

// Spec is the prop's measures, without those that are the default.
func (c card) Spec() string {
	parts := []string{c.Value("Footprint") + " tiles"}
	for _, field := range [][3]string{{"Height", "", "%s"}, {"Size", "", "%s px"}, {"Frames", "", "%s frames"}, {"Blocks", "no", "blocks: %s"}, {"On", "land", "on %s"}} {
		if value := c.Value(field[0]); value != field[1] {
			parts = append(parts, strings.TrimSuffix(fmt.Sprintf(field[2], value), ": yes"))
		}
	}
	return strings.Join(parts, " · ")
}

// Kinds lists the kinds of its problems, for the filter.
func (c card) Kinds() string {
	var kinds []string
	for _, p := range c.Problems {
		kinds = append(kinds, p.Kind)
	}
	return strings.Join(kinds, " ")
}

func (s *site) pictures(ctx context.Context) (diag.List, error) {
	whole := make([]*image.NRGBA, len(s.Items))
	small := make([]*image.NRGBA, len(s.Items))
	diags, err := sprites.Each(ctx, s.Status, func(i int, pixels *image.NRGBA) error {
		whole[i] = pixels
		small[i] = thumb.Fit(pixels, image.Pt(thumbWidth, thumbHeight), sprites.MostGrowth)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := s.gallery(ctx, small); err != nil {
		return nil, err
	}
	return diags, s.contactPictures(ctx, whole)
}

func (s *site) gallery(ctx context.Context, thumbs []*image.NRGBA) error {
	var grids []atlaspack.Page
	name := func(grid int) string { return fmt.Sprintf("thumbnails/%d.png", grid) }
	placed := 0
	for i, item := range s.Items {
		c := card{Item: item}
		if thumbs[i] != nil {
			if placed%(thumbColumns*thumbRows) == 0 {
				grids = append(grids, atlaspack.Page{})
			}
			const gap = 2
			at := image.Pt(placed%thumbColumns*(thumbWidth+gap), placed/thumbColumns%thumbRows*(thumbHeight+gap))
			c.File = name(len(grids) - 1)
			c.Thumb = thumbs[i].Rect.Add(at)
			c.Frames = s.frames(item.Sprites)
			grid := &grids[len(grids)-1]
			grid.Size = image.Rectangle{Max: grid.Size}.Union(c.Thumb).Max
			grid.Stamps = append(grid.Stamps, atlaspack.Stamp{Image: thumbs[i], At: at})
			placed++
		}
		s.Cards = append(s.Cards, c)
	}
	files, err := atlaspack.EncodePNG(ctx, grids, nil)
	for i, data := range files {
		s.add(name(i), data)
	}
	return err
}

func (s *site) frames(list []*catalog.Sprite) string {
	type frame struct {
		Page   string                 `json:"page"`
		Frame  catalog.Rect           `json:"frame"`
		Anchor catalog.Point[float64] `json:"anchor"`
	}
	frames := []frame{}
	for _, sprite := range list {
		if sprite.Page < len(s.Atlas) {
			anchor := catalog.Point[float64]{X: sprite.Anchor.X - float64(sprite.Offset.X), Y: sprite.Anchor.Y - float64(sprite.Offset.Y)}
			frames = append(frames, frame{s.Atlas[sprite.Page].Href, sprite.Frame, anchor})
		}
	}
	data, _ := json.Marshal(frames) // numbers and text always encode
	return string(data)
}
