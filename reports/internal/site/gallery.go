package site

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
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
	Facts [][2]string
	// File is the file of its thumbnail, or "", and Thumb the place there.
	File  string
	Thumb image.Rectangle
	// Page is the atlas page of its first sprite, or nil.
	Page *shownPage
}

// spec is a prop's measures, without those that are the default.
func spec(item *tracker.Item) string {
	parts := []string{item.Value("Footprint") + " tiles"}
	for _, field := range [][3]string{{"Height", "", "%s"}, {"Size", "", "%s px"}, {"Frames", "", "%s frames"}, {"Blocks", "no", "blocks: %s"}, {"On", "land", "on %s"}} {
		if value := item.Value(field[0]); value != field[1] {
			parts = append(parts, strings.TrimSuffix(fmt.Sprintf(field[2], value), ": yes"))
		}
	}
	return strings.Join(parts, " · ")
}

func (c *card) Spec() string { return spec(c.Item) }

// Kinds lists the kinds of its problems, for the filter.
func (c *card) Kinds() string {
	var kinds []string
	for _, p := range c.Problems {
		kinds = append(kinds, p.Kind)
	}
	return strings.Join(kinds, " ")
}

// pixels holds the picture of each item, or nil, and says which pages could not be read.
type pixels struct {
	of    []*image.NRGBA
	diags diag.List
}

func (r *Report) readPixels(ctx context.Context) (pixels, error) {
	return r.pixels.Get(true, func() (p pixels, err error) {
		p.of = make([]*image.NRGBA, len(r.status.Items))
		p.diags, err = sprites.Each(ctx, r.status, func(i int, img *image.NRGBA) error {
			p.of[i] = img
			return nil
		})
		return p, err
	})
}

func (r *Report) gallery(ctx context.Context) (section, error) {
	whole, err := r.readPixels(ctx)
	if err != nil {
		return section{}, err
	}
	cards := make([]*card, len(r.status.Items))
	thumbs := make([]*image.NRGBA, len(cards))
	parallel.Each(len(cards), func(i int) {
		item := r.status.Items[i]
		cards[i] = &card{Item: item, Facts: r.facts(item)}
		if len(item.Sprites) > 0 {
			cards[i].Page = r.atlas().pages[item.Sprites[0].Page]
		}
		if whole.of[i] != nil {
			thumbs[i] = thumb.Fit(whole.of[i], image.Pt(thumbWidth, thumbHeight), sprites.MostGrowth)
		}
	})
	files, err := thumbnailGrids(ctx, cards, thumbs)
	if err != nil {
		return section{}, err
	}
	return r.page(galleryPage, view{Content: cards}, section{files, whole.diags})
}

// thumbnailGrids gives each card its place. A grid is named by its content, so an open page never gets another's pictures.
func thumbnailGrids(ctx context.Context, cards []*card, thumbs []*image.NRGBA) (map[string][]byte, error) {
	const gap = 2
	var shown []int
	for i := range cards {
		if thumbs[i] != nil {
			shown = append(shown, i)
		}
	}
	members := slices.Collect(slices.Chunk(shown, thumbColumns*thumbRows))
	grids := make([]atlaspack.Page, len(members))
	for g := range grids {
		for n, i := range members[g] {
			at := image.Pt(n%thumbColumns*(thumbWidth+gap), n/thumbColumns*(thumbHeight+gap))
			cards[i].Thumb = thumbs[i].Rect.Add(at)
			grids[g].Size = image.Rectangle{Max: grids[g].Size}.Union(cards[i].Thumb).Max
			grids[g].Stamps = append(grids[g].Stamps, atlaspack.Stamp{Image: thumbs[i], At: at})
		}
	}
	encoded, err := atlaspack.EncodePNG(ctx, grids, nil)
	files := map[string][]byte{}
	for g, data := range encoded {
		name := "thumbnails/" + digest(data) + ".png"
		files[name] = data
		for _, i := range members[g] {
			cards[i].File = name
		}
	}
	return files, err
}
