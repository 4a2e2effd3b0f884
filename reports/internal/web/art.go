package web

import (
	"context"
	"fmt"
	"hash/crc32"
	"image"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/reports/internal/picture"
)

type page struct {
	File   string `json:"file"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// frame is a page, a rectangle on it, and the way from the anchor to that rectangle's corner.
type frame [7]int

func newFrame(page int, at image.Point, standing image.Rectangle) frame {
	return frame{page, at.X, at.Y, standing.Dx(), standing.Dy(), standing.Min.X, standing.Min.Y}
}

type prop struct {
	ID        string          `json:"id"`
	Group     string          `json:"group"`
	Tags      []string        `json:"tags,omitempty"`
	On        string          `json:"on"`
	Blocks    string          `json:"blocks"`
	Resource  string          `json:"resource,omitempty"`
	Stages    []string        `json:"stages,omitempty"`
	Missing   bool            `json:"missing,omitempty"`
	Frames    []int           `json:"frames"`
	Durations []float64       `json:"durations,omitempty"`
	Once      bool            `json:"once,omitempty"`
	Stack     float64         `json:"stack,omitempty"`
	Shadow    *picture.Shadow `json:"shadow,omitempty"`
}

// drawnPage is a page of pictures that the atlas lacks: a map's own tiles, or the spots that stand in for missing art.
type drawnPage struct{ atlaspack.Page }

func (p *drawnPage) encode(ctx context.Context) ([]byte, error) {
	files, err := atlaspack.EncodePNG(ctx, []atlaspack.Page{p.Page}, nil)
	if err != nil {
		return nil, err
	}
	return files[0], nil
}

// pixelHash differs for pictures whose pixels or sizes differ.
func pixelHash(hash uint32, img *image.NRGBA) uint32 {
	hash = crc32.Update(hash, crc32.IEEETable, fmt.Append(nil, img.Rect.Size()))
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		hash = crc32.Update(hash, crc32.IEEETable, img.Pix[img.PixOffset(img.Rect.Min.X, y):][:4*img.Rect.Dx()])
	}
	return hash
}

// addPictures packs pictures whose anchors are at 0,0 onto new pages. It returns the number of each one's frame.
func (e *Export) addPictures(pictures []*image.NRGBA) ([]int, error) {
	o := atlaspack.Options{MaxSize: 1024, Padding: 2}
	sizes := make([]image.Point, len(pictures))
	for i, img := range pictures {
		sizes[i] = img.Rect.Size()
		o.MaxSize = max(o.MaxSize, sizes[i].X, sizes[i].Y)
	}
	layout, err := atlaspack.Pack(sizes, o)
	if err != nil {
		return nil, err
	}
	pages := make([]drawnPage, len(layout.Pages))
	hashes := make([]uint32, len(pages))
	numbers := make([]int, len(pictures))
	for i, place := range layout.Places {
		pages[place.Page].Stamps = append(pages[place.Page].Stamps, atlaspack.Stamp{Image: pictures[i], At: place.At})
		hashes[place.Page] = pixelHash(hashes[place.Page], pictures[i])
		numbers[i] = len(e.index.Frames)
		e.index.Frames = append(e.index.Frames, newFrame(len(e.index.Pages)+place.Page, place.At, pictures[i].Rect))
	}
	for i, size := range layout.Pages {
		name := fmt.Sprintf("extra-%d.png", len(e.drawn))
		pages[i].Size = size
		e.drawn[name] = &pages[i]
		e.index.Pages = append(e.index.Pages, page{versioned(name, hashes[i]), size.X, size.Y})
	}
	return numbers, nil
}

// addAtlas lists the pages of the atlas, and returns the number of each sprite's frame, by id.
func (e *Export) addAtlas(atlas *catalog.Catalog) map[string]int {
	numbers := map[string]int{}
	hashes := make([]uint32, len(atlas.Pages))
	for _, s := range atlas.Sprites {
		numbers[s.ID] = len(e.index.Frames)
		e.index.Frames = append(e.index.Frames, newFrame(len(e.index.Pages)+s.Page, s.Frame.Rectangle().Min, s.Standing()))
		hashes[s.Page] = crc32.Update(hashes[s.Page], crc32.IEEETable, fmt.Append(nil, s.Hash, s.Frame))
	}
	for i, p := range atlas.Pages {
		e.index.Pages = append(e.index.Pages, page{versioned(p.File, hashes[i]), p.Width, p.Height})
	}
	return numbers
}

// addProps describes each prop of the bake, with its art.
func (e *Export) addProps(ctx context.Context, atlas *catalog.Catalog) error {
	s := e.scene
	answers := s.Catalog.Answers(s.Order)
	art := make([][]*catalog.Sprite, len(s.Bake.Props))
	for i, baked := range s.Bake.Props {
		p := prop{ID: baked.ID, On: baked.On, Resource: baked.Resource, Stages: baked.Stages}
		if ordered := s.Order.Find(baked.ID); ordered != nil {
			p.Group = ordered.Group
			p.Tags = ordered.Tags
			p.Blocks = string(ordered.Blocks)
			art[i] = answers[ordered]
			size := s.Order.Extent(ordered)
			e.index.Longest = max(e.index.Longest, size.W, size.H)
		}
		p.Missing = len(art[i]) == 0
		e.index.Props = append(e.index.Props, p)
	}
	e.addTiming(art)
	spots, err := e.addStills(ctx)
	if err != nil {
		return err
	}
	if err := e.addSpots(spots); err != nil {
		return err
	}
	if atlas == nil {
		return e.addLooseArt(art)
	}
	numbers := e.addAtlas(atlas)
	for i, sprites := range art {
		for _, sprite := range sprites {
			number, exported := numbers[sprite.ID]
			if !exported {
				return fmt.Errorf("the atlas lacks the sprite %q", sprite.ID)
			}
			e.index.Props[i].Frames = append(e.index.Props[i].Frames, number)
		}
	}
	return nil
}

// addTiming says how each prop's frames are shown. Frames that are not one whole animation show only the first.
func (e *Export) addTiming(art [][]*catalog.Sprite) {
	type identity struct {
		first *catalog.Sprite
		count int
	}
	animations := map[identity]catalog.Animation{}
	for _, a := range e.scene.Catalog.Animations(e.scene.Order) {
		animations[identity{a.Frames[0], len(a.Frames)}] = a
	}
	for i, sprites := range art {
		if len(sprites) < 2 {
			continue
		}
		p := &e.index.Props[i]
		p.Stack = sprites[0].Stack()
		if a, found := animations[identity{sprites[0], len(sprites)}]; found && p.Stack == 0 {
			p.Durations = a.Durations
			p.Once = !a.Loop
		}
	}
}

// addStills looks at each prop as a picture shows it. It notes the shadows, and returns the spot of each prop that has no art.
func (e *Export) addStills(ctx context.Context) (spots []*image.NRGBA, err error) {
	tiler := picture.NewTiler(*e.scene, "", picture.Cache{})
	spots = make([]*image.NRGBA, len(e.index.Props))
	hasDetail := len(e.index.Ecotypes) > 0
	return spots, parallel.For(ctx, len(spots), func(i int) error {
		p := &e.index.Props[i]
		if !p.Missing && !hasDetail {
			return nil
		}
		img, err := tiler.Sprite(i)
		if err == nil && p.Missing {
			spots[i] = img
		} else if err == nil {
			p.Shadow = picture.ShadowOf(img, e.index.ShadowCell)
		}
		return err
	})
}

func (e *Export) addSpots(byProp []*image.NRGBA) error {
	var spots []*image.NRGBA
	var owners []*prop
	for i, img := range byProp {
		if img != nil {
			spots = append(spots, img)
			owners = append(owners, &e.index.Props[i])
		}
	}
	numbers, err := e.addPictures(spots)
	for i, number := range numbers {
		owners[i].Frames = []int{number}
	}
	return err
}

// addLooseArt gives each prop pages of its own, so that only what is seen need ever be encoded.
func (e *Export) addLooseArt(art [][]*catalog.Sprite) error {
	for i, sprites := range art {
		var pictures []*image.NRGBA
		for _, sprite := range sprites {
			pixels, err := e.scene.Catalog.Pixels(sprite)
			if err != nil {
				return err
			}
			pictures = append(pictures, &image.NRGBA{Pix: pixels.Pix, Stride: pixels.Stride, Rect: sprite.Standing()})
		}
		numbers, err := e.addPictures(pictures)
		if err != nil {
			return err
		}
		e.index.Props[i].Frames = append(e.index.Props[i].Frames, numbers...)
	}
	return nil
}
