package export

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/requests"
)

// A sprite's home is the page that it had in the last export. Some exports keep their sprites at home: Unity refers to a
// sprite through its page, and pages by place should not all change for one delivery.

// packed is one page with its blocks.
type packed struct {
	size   image.Point
	blocks []block
	at     []image.Point
}

// packFreely puts blocks on as many pages as they need.
func packFreely(blocks []block, o atlaspack.Options) ([]packed, error) {
	layout, err := packBlocks(blocks, o)
	if err != nil {
		return nil, err
	}
	pages := make([]packed, len(layout.Pages))
	for i, place := range layout.Places {
		s := &pages[place.Page]
		s.size = layout.Pages[place.Page]
		s.blocks = append(s.blocks, blocks[i])
		s.at = append(s.at, place.At)
	}
	return pages, nil
}

func (a *atlas) homeKey(s *sprite) string { return a.base + "/" + requests.Fold(s.ID) }

// home returns the page that the first of some sprites had.
func (a *atlas) home(sprites []*sprite) (page int, ok bool) {
	for _, s := range sprites {
		if page, ok := a.homes[a.homeKey(s)]; ok {
			return page, true
		}
	}
	return 0, false
}

// packAtHome packs each page anew with the blocks that it had, and returns the blocks that are new or no longer fit.
func (a *atlas) packAtHome(blocks []block, o atlaspack.Options) (pages []packed, homeless []block, err error) {
	var groups [][]block
	for _, b := range blocks {
		page, ok := a.home(b.sprites)
		if !ok {
			homeless = append(homeless, b)
			continue
		}
		groups = append(groups, make([][]block, max(page+1-len(groups), 0))...)
		groups[page] = append(groups[page], b)
	}
	pages = make([]packed, len(groups))
	for page, group := range groups {
		parts, err := a.packGrowing(group, o)
		if err != nil {
			return nil, nil, err
		}
		pages[page] = packed{size: image.Pt(1, 1)} // a page that is empty keeps the numbers of those after it
		for i, s := range parts {
			if i == 0 {
				pages[page] = s
			} else {
				homeless = append(homeless, s.blocks...)
			}
		}
	}
	return pages, homeless, nil
}

// packGrowing lets a page outgrow the catalog's usual size, rather than move a sprite that an engine knows by its page.
func (a *atlas) packGrowing(blocks []block, o atlaspack.Options) ([]packed, error) {
	for {
		pages, err := a.packGroup(blocks, o)
		if err != nil || len(pages) <= 1 || o.MaxSize >= a.utmostSize() {
			return pages, err
		}
		o.MaxSize = min(o.MaxSize+max(o.MaxSize/8, 1), a.utmostSize())
	}
}

// utmostSize is how far a page may grow. A limit that the export itself sets is kept.
func (a *atlas) utmostSize() int {
	if !a.format.keepsHomes || a.MaxSize != 0 {
		return a.maxSize()
	}
	return min(2*a.maxSize(), png.MaxSide)
}

// lodge adds new blocks to the last page if they all fit there, so that each small delivery does not bring a page of its own.
func (a *atlas) lodge(pages []packed, blocks []block, o atlaspack.Options) (done bool) {
	if len(pages) == 0 || len(blocks) == 0 {
		return false
	}
	last := &pages[len(pages)-1]
	parts, err := a.packGroup(slices.Concat(last.blocks, blocks), o)
	if err != nil || len(parts) != 1 {
		return false
	}
	*last = parts[0]
	return true
}

// noteHomes records each sprite's page for the next export.
func (a *atlas) noteHomes(out *output) {
	for _, s := range a.sprites {
		if page, ok := a.homes[a.homeKey(s)]; ok && page != s.Page {
			a.moved = append(a.moved, s.ID)
		}
		out.homes[a.homeKey(s)] = s.Page
	}
}
