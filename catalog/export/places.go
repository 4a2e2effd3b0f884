package export

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/catalog/export/internal/cluster"
)

// Place is somewhere that the game shows at once, such as a level or a region of a world.
type Place struct {
	Name string
	// Sprites are those seen there. Any that the export does not hold are skipped.
	Sprites []*catalog.Sprite
}

// placeSide is the side of a square whose area a page by place should keep within.
const placeSide = 1024

// placesDigest covers what decides which sprites share a page. While it stays the same, they stay at home.
func (j *job) placesDigest() string {
	if !j.ByPlace {
		return ""
	}
	h := sha256.New()
	fmt.Fprintln(h, compactJSON([]any{j.Packing, j.Extrude, j.PowerOfTwo, j.Texture == texturePNG8}))
	var line []byte
	for _, place := range j.Places {
		line = append(line[:0], place.Name...)
		for _, s := range place.Sprites {
			line = append(append(line, 0), s.ID...)
		}
		h.Write(append(line, '\n'))
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}

// placeCapacity is the most area of sprites that a page by place starts with.
func (a *atlas) placeCapacity() int {
	side := min(placeSide, a.maxSize())
	if side == a.maxSize() || a.PowerOfTwo { // the page cannot be any larger, and no packing is perfect
		return side * side * 3 / 4
	}
	return side * side
}

// packByPlace packs what is seen together onto the same small pages. What is seen nowhere goes on ordinary pages after them.
func (a *atlas) packByPlace(blocks []block, o atlaspack.Options) (pages []packed, err error) {
	var seen, unseen []block
	var items []cluster.Item
	for i, places := range a.placesOf(blocks) {
		b := blocks[i]
		if places == nil {
			unseen = append(unseen, b)
			continue
		}
		seen = append(seen, b)
		items = append(items, cluster.Item{Area: (b.size.X + o.Padding) * (b.size.Y + o.Padding), Places: places})
	}
	var groups [][]block
	for _, members := range cluster.Group(items, len(a.Places), a.placeCapacity()) {
		var group []block
		for _, i := range members {
			group = append(group, seen[i])
		}
		groups = append(groups, group)
	}
	for _, group := range append(groups, unseen) {
		more, err := a.packGroup(group, o)
		if err != nil {
			return nil, err
		}
		pages = append(pages, more...)
	}
	return pages, nil
}

// placesOf returns the numbers of the places where each block is seen.
func (a *atlas) placesOf(blocks []block) [][]int {
	blockOf := map[*sprite]int{}
	for i, b := range blocks {
		for _, s := range b.sprites {
			blockOf[s] = i
		}
	}
	places := make([][]int, len(blocks))
	for number, place := range a.Places {
		for _, s := range place.Sprites {
			if i, ok := blockOf[a.of[s]]; ok {
				places[i] = append(places[i], number)
			}
		}
	}
	return places
}

// outgrown reports whether deliveries have made so many pages too large that it is time to sort the sprites again.
func (a *atlas) outgrown(pages []packed) bool {
	large := 0
	for _, p := range pages {
		if len(p.blocks) > 1 && p.size.X*p.size.Y > 2*placeSide*placeSide && a.isSeen(p) {
			large++
		}
	}
	return large > max(1, len(pages)/8)
}

func (a *atlas) isSeen(p packed) bool {
	return slices.ContainsFunc(a.placesOf(p.blocks), func(places []int) bool { return places != nil })
}

// describePlaces lists the pages that each place needs.
func (a *atlas) describePlaces(out *output) {
	files := make([]string, len(a.pages))
	for i := range files {
		files[i] = a.pageFile(i, "")
	}
	text := fmt.Appendf(nil, "{\n \"app\": \"propmaster\",\n \"pages\": %s,\n \"places\": {", compactJSON(files))
	separator := ""
	for _, place := range a.Places {
		pages := []int{}
		for _, s := range place.Sprites {
			if a.of[s] != nil {
				pages = append(pages, a.of[s].Page)
			}
		}
		slices.Sort(pages)
		// A place has one line, since a large world has many thousands.
		text = fmt.Appendf(text, "%s\n  %s: %s", separator, compactJSON(place.Name), compactJSON(slices.Compact(pages)))
		separator = ","
	}
	out.add(a.base+".places.json", append(text, "\n }\n}\n"...))
}

// Layout returns the sprites of an export on the pages that [Folder.Write] would give them, at its largest scale. It writes nothing.
// The result is for reading each sprite's Page and the pages' sizes. It is nil if the diagnostics hold an error.
func (f Folder) Layout(ctx context.Context, c *catalog.Catalog, spec catalog.Spec, o Options) (*catalog.Catalog, catalog.Diagnostics, error) {
	j, _, diags, err := f.prepare(c, spec, o)
	if j == nil {
		return nil, diags, err
	}
	a, err := j.atlasAt(ctx, slices.Max(j.Scales))
	if err == nil {
		err = a.layOut()
	}
	if err != nil {
		return nil, diags, err
	}
	var sprites []*catalog.Sprite
	for _, s := range a.sprites {
		sprites = append(sprites, &s.Sprite)
	}
	laid := c.With(sprites)
	laid.Pages = nil
	for i, size := range a.pages {
		laid.Pages = append(laid.Pages, catalog.Page{File: a.pageFile(i, ""), Width: size.X, Height: size.Y})
	}
	for _, s := range a.sprites {
		laid.Find(s.ID).Page = s.Page
	}
	return laid, diags, nil
}
