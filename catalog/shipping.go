package catalog

import (
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/requests"
)

// With returns a catalog that has copies of these sprites and no others. They may be old versions from [Catalog.Histories].
// Of two with one id, it has the first.
func (c *Catalog) With(sprites []*Sprite) *Catalog {
	view := &Catalog{Pages: []Page{}, Sprites: []*Sprite{}, Packing: c.Packing, fsys: c.fsys, name: c.name, state: c.state, byKey: map[string]*Sprite{}}
	for _, s := range slices.Backward(sprites) {
		view.byKey[requests.Fold(s.ID)] = new(*s)
	}
	pages := map[Page]int{}
	for _, key := range slices.Sorted(maps.Keys(view.byKey)) {
		s := view.byKey[key]
		page := pageOf(s.version.Home, s.version.At.Page)
		if _, ok := pages[page]; !ok {
			pages[page] = len(view.Pages)
			view.Pages = append(view.Pages, page)
		}
		s.Page = pages[page]
		view.Sprites = append(view.Sprites, s)
	}
	return view
}

// Restore returns the sprites of one of a prop's versions under the prop's present name, and then the companion maps
// that went with them. It also returns the ids of those that it lacks, because a repack dropped their pixels.
func (c *Catalog) Restore(p *requests.Prop, h History, v *Version, companions []string) (sprites []*Sprite, gone []string) {
	var replacedBy *record.Record
	for _, later := range h.Versions[slices.Index(h.Versions, v)+1:] {
		if replacedBy == nil {
			replacedBy = later.record
		}
	}
	all := slices.Clone(v.Sprites)
	for _, s := range v.Sprites {
		for _, suffix := range companions {
			if companion := c.before(s.ID+suffix, replacedBy); companion != nil {
				all = append(all, companion)
			}
		}
	}
	for _, s := range all {
		if live := c.Find(s.ID); live != nil && live.version == s.version {
			sprites = append(sprites, live)
		} else if c.Holds(s) {
			sprites = append(sprites, c.renamed(s, p))
		} else {
			gone = append(gone, s.ID)
		}
	}
	return sprites, gone
}

// before returns a sprite as it was before a record, or as it is if there is no record.
func (c *Catalog) before(id string, r *record.Record) *Sprite {
	history := c.state.IDs[requests.Fold(id)]
	if r == nil || history == nil {
		return c.Find(id)
	}
	var last *record.Version
	for _, v := range history.All {
		if c.state.Compare(v.Record, r) < 0 && (last == nil || c.state.Compare(v.Record, last.Record) > 0) {
			last = v
		}
	}
	if last == nil {
		return nil
	}
	return newSprite(last)
}

// renamed gives an old sprite the id that a rename of its prop would have given it.
func (c *Catalog) renamed(s *Sprite, p *requests.Prop) *Sprite {
	if c.Find(s.ID) != nil {
		return s
	}
	// The longest name that fits is the one that the sprite had: oak_tree before oak.
	var old string
	for _, name := range append([]string{p.ID}, p.Aliases...) {
		if len(name) > len(old) && strings.Contains(strings.ToLower(s.ID), strings.ToLower(name)) {
			old = name
		}
	}
	rename := func(name string) string {
		lower := strings.ToLower(name)
		at := strings.LastIndex(lower, strings.ToLower(old))
		if old == "" || at < 0 || len(lower) != len(name) {
			return name
		}
		return name[:at] + p.ID + name[at+len(strings.ToLower(old)):]
	}
	v := *s.version
	v.ID = rename(v.ID)
	v.Animations = slices.Clone(v.Animations)
	for i, cel := range v.Animations {
		v.Animations[i].Name = rename(cel.Name)
		v.Animations[i].Of = rename(cel.Of)
	}
	return newSprite(&v)
}
