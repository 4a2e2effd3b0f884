package export

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"image"
	"math/bits"
	"slices"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
)

// layOut gives each sprite its page and frame.
func (a *atlas) layOut() error {
	if a.keepsLayout() {
		a.keepLayout()
	} else if err := a.pack(); err != nil {
		return err
	}
	if len(a.pages) == 0 {
		a.pages = []image.Point{{1, 1}} // engines cannot load an atlas with no page
	}
	for i, size := range a.pages {
		if a.PowerOfTwo {
			a.pages[i] = image.Pt(1<<bits.Len(uint(size.X-1)), 1<<bits.Len(uint(size.Y-1)))
		}
	}
	return nil
}

// keepsLayout reports whether the catalog's own places will do. Then a new delivery moves nothing in the export either.
func (a *atlas) keepsLayout() bool {
	if a.Tight || a.ByPlace || a.format.keepsHomes || a.Texture == texturePNG8 || a.scale != 1 || a.Extrude > 0 || a.Packing != (catalog.Packing{}) || len(a.sprites) != len(a.catalog.Sprites) {
		return false
	}
	if slices.ContainsFunc(a.catalog.Sprites, func(s *catalog.Sprite) bool { return a.of[s].Frame != s.Frame }) { // a nine-patch got its margins back
		return false
	}
	tooLarge := func(p catalog.Page) bool { return max(p.Width, p.Height) > a.maxSize() }
	return !slices.ContainsFunc(a.catalog.Pages, tooLarge) && (!a.format.oneFileAnimations || !slices.ContainsFunc(a.animations, a.spansPages))
}

func (a *atlas) spansPages(animation catalog.Animation) bool {
	return slices.ContainsFunc(animation.Frames, func(s *catalog.Sprite) bool { return a.of[s].Page != a.of[animation.Frames[0]].Page })
}

// maxSize is the limit on a page, before it is rounded up to a power of two.
func (a *atlas) maxSize() int {
	size := a.MaxSize
	if size == 0 { // a merge may have been given a larger size than the catalog's own
		size = a.catalog.Packing.MaxSize
		for _, p := range a.catalog.Pages {
			size = max(size, p.Width, p.Height)
		}
		if a.PowerOfTwo && size > a.catalog.Packing.MaxSize {
			return 1 << bits.Len(uint(size-1))
		}
	}
	if a.PowerOfTwo {
		return 1 << (bits.Len(uint(size)) - 1)
	}
	return size
}

// keepLayout numbers the pages from the largest, so that a small delivery seldom renumbers the others.
func (a *atlas) keepLayout() {
	pages := a.catalog.Pages
	order := make([]int, len(pages))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return pages[j].Width*pages[j].Height - pages[i].Width*pages[i].Height })
	number := make([]int, len(pages))
	for n, i := range order {
		number[i] = n
		a.pages = append(a.pages, image.Pt(pages[i].Width, pages[i].Height))
	}
	for _, s := range a.sprites {
		s.Page = number[s.Page]
	}
}

// block is sprites that are packed as one rectangle, with their places inside it.
type block struct {
	size    image.Point
	sprites []*sprite
	at      []image.Point
}

func (a *atlas) pack() error {
	o := atlaspack.Options{MaxSize: a.maxSize(), Padding: *cmp.Or(a.Padding, a.catalog.Packing.Padding)}
	var blocks []block
	loose := a.sprites
	for _, s := range a.sprites {
		if size := s.pixels.Rect.Inset(-a.Extrude).Size(); max(size.X, size.Y) > o.MaxSize {
			return refusal{fmt.Errorf("%q needs %dx%d px in this export, and a page is at most %d: raise its max size", s.ID, size.X, size.Y, o.MaxSize)}
		}
	}
	if a.format.oneFileAnimations {
		blocks, loose = a.animationBlocks(o)
	}
	blocks = append(blocks, a.singles(loose)...)
	pages, err := a.packPages(blocks, o)
	for number, page := range pages {
		a.pages = append(a.pages, page.size)
		for i, b := range page.blocks {
			for j, s := range b.sprites {
				at := page.at[i].Add(b.at[j])
				s.Page = number
				s.Frame.X = at.X + a.Extrude
				s.Frame.Y = at.Y + a.Extrude
			}
		}
	}
	return err
}

// packPages keeps blocks at home where it should, and puts the rest on new pages.
func (a *atlas) packPages(blocks []block, o atlaspack.Options) ([]packed, error) {
	pages, homeless, err := a.packAtHome(blocks, o)
	if err != nil || !a.ByPlace && a.lodge(pages, homeless, o) {
		return pages, err
	}
	packNew := a.packGroup
	if a.ByPlace {
		packNew = a.packByPlace
	}
	if a.ByPlace && !a.format.keepsHomes && a.outgrown(pages) {
		return packNew(blocks, o)
	}
	more, err := packNew(homeless, o)
	return append(pages, more...), err
}

// packGroup packs blocks that belong together.
func (a *atlas) packGroup(blocks []block, o atlaspack.Options) ([]packed, error) {
	if a.Texture != texturePNG8 {
		return packFreely(blocks, o)
	}
	var all []packed
	for _, group := range byPalette(blocks) {
		pages, err := packFreely(group, o)
		if err != nil {
			return nil, err
		}
		all = append(all, pages...)
	}
	return all, nil
}

func packBlocks(blocks []block, o atlaspack.Options) (atlaspack.Layout, error) {
	sizes := make([]image.Point, len(blocks))
	for i, b := range blocks {
		sizes[i] = b.size
	}
	return atlaspack.Pack(sizes, o)
}

// singles makes a block of each distinct picture. Sprites share one only if their companion maps agree too.
func (a *atlas) singles(sprites []*sprite) (blocks []block) {
	index := map[[sha256.Size]byte]int{}
	for _, s := range sprites {
		h := sha256.New()
		for _, suffix := range append([]string{""}, a.suffixes...) {
			img := s.maps[suffix]
			if suffix == "" {
				img = s.pixels
			}
			fmt.Fprintln(h, s.Frame.W, s.Frame.H, img == nil)
			for y := 0; img != nil && y < s.Frame.H; y++ {
				h.Write(img.Pix[y*img.Stride:][:4*s.Frame.W])
			}
		}
		if page, ok := a.homes[a.homeKey(s)]; ok { // a sprite does not leave its home to share a frame
			fmt.Fprintln(h, page)
		}
		key := [sha256.Size]byte(h.Sum(nil))
		if _, ok := index[key]; !ok {
			index[key] = len(blocks)
			blocks = append(blocks, block{size: s.pixels.Rect.Inset(-a.Extrude).Size()})
		}
		b := &blocks[index[key]]
		b.sprites = append(b.sprites, s)
		b.at = append(b.at, image.Point{})
	}
	return blocks
}

// animationBlocks packs the frames of each animation together, and returns the other sprites too.
func (a *atlas) animationBlocks(o atlaspack.Options) (blocks []block, loose []*sprite) {
	families := a.families()
	members := map[*sprite][]*sprite{}
	for _, s := range a.sprites {
		members[families[s]] = append(members[families[s]], s)
	}
	loose = members[nil]
	for _, s := range a.sprites {
		if members[s] == nil {
			continue
		}
		frames := a.singles(members[s])
		layout, _ := packBlocks(frames, o) // each frame fits a page
		if len(layout.Pages) != 1 {
			loose = append(loose, members[s]...)
			continue
		}
		whole := block{size: layout.Pages[0]}
		for i, frame := range frames {
			whole.sprites = append(whole.sprites, frame.sprites...)
			whole.at = append(whole.at, slices.Repeat([]image.Point{layout.Places[i].At}, len(frame.sprites))...)
		}
		blocks = append(blocks, whole)
	}
	return blocks, loose
}

// families groups the animations that share a frame (union-find). It maps each frame to one frame that stands for its group.
func (a *atlas) families() map[*sprite]*sprite {
	parent := map[*sprite]*sprite{}
	root := func(s *sprite) *sprite {
		for parent[s] != nil && parent[s] != s {
			s = parent[s]
		}
		return s
	}
	for _, animation := range a.animations {
		first := root(a.of[animation.Frames[0]])
		for _, frame := range animation.Frames {
			parent[root(a.of[frame])] = first
		}
	}
	for s := range parent {
		parent[s] = root(s)
	}
	return parent
}

// wholeAnimations returns those whose frames share a page, and warns of the rest.
func (a *atlas) wholeAnimations(diags *diag.List) []catalog.Animation {
	return slices.DeleteFunc(slices.Clone(a.animations), func(animation catalog.Animation) bool {
		split := a.spansPages(animation)
		if split {
			diags.Warnf(diag.Pos{}, "the animation %q does not fit one page, so %s.json lists its frames but not the animation", animation.Name, a.base).Hintf("raise the max size")
		}
		return split
	})
}
