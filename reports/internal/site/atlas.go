package site

import (
	"context"
	"io/fs"
	"path"
	"slices"

	"github.com/propmaster/propmaster/catalog"
)

// atlas is the catalog's pages: first those in use, and then those that hold only replaced art.
type atlas struct {
	pages  []*shownPage
	byFile map[string]*shownPage
	fsys   fs.FS
}

type shownPage struct {
	catalog.Page
	// Number counts from 1. Href is "" if the page's file is missing.
	Number int
	Href   string
	// Live and Replaced are the sprites on it. Percent is how much of it the first cover.
	Live, Replaced []placedSprite
	Percent        int
}

// placedSprite is a sprite on a page, and the prop that it answers, if any.
type placedSprite struct {
	*catalog.Sprite
	Prop string
}

func (r *Report) readAtlas() *atlas {
	a := &atlas{byFile: map[string]*shownPage{}, fsys: r.options.Pages}
	c := r.status.Catalog
	if c == nil {
		return a
	}
	for _, page := range c.Pages {
		a.page(page)
	}
	props := map[*catalog.Sprite]string{}
	for _, item := range r.status.Items {
		for _, part := range item.Parts() {
			for _, sprite := range part.Sprites {
				props[sprite] = item.ID
			}
		}
	}
	type place struct {
		page  *shownPage
		frame catalog.Rect
	}
	taken := map[place]bool{}
	covered := map[*shownPage]int{}
	for _, sprite := range c.Sprites {
		page := a.pages[sprite.Page]
		page.Live = append(page.Live, placedSprite{sprite, props[sprite]})
		if !taken[place{page, sprite.Frame}] {
			taken[place{page, sprite.Frame}] = true
			covered[page] += sprite.Frame.W * sprite.Frame.H
		}
		page.Percent = 100 * covered[page] / max(page.Width*page.Height, 1)
	}
	for _, sprite := range c.Superseded() {
		if page := a.page(c.PageOf(sprite)); !taken[place{page, sprite.Frame}] {
			taken[place{page, sprite.Frame}] = true
			page.Replaced = append(page.Replaced, placedSprite{Sprite: sprite})
		}
	}
	return a
}

// page adds a page unless it is there already.
func (a *atlas) page(p catalog.Page) *shownPage {
	if a.byFile[p.File] == nil {
		page := &shownPage{Page: p, Number: len(a.pages) + 1}
		if a.fsys != nil {
			if _, err := fs.Stat(a.fsys, p.File); err == nil {
				page.Href = "atlas/" + path.Base(p.File)
			}
		}
		a.pages = append(a.pages, page)
		a.byFile[p.File] = page
	}
	return a.byFile[p.File]
}

// file returns a copy of a page, so that the site can be sent on by itself. It is nil if the page cannot be read.
func (a *atlas) file(href string) []byte {
	i := slices.IndexFunc(a.pages, func(p *shownPage) bool { return p.Href == href })
	if i < 0 || href == "" {
		return nil
	}
	data, _ := fs.ReadFile(a.fsys, a.pages[i].File) // the fault is reported with the pictures that are on it
	return data
}

func (r *Report) atlasPage(context.Context) (section, error) {
	return r.page(atlasPage, view{Content: r.atlas().pages}, section{})
}
