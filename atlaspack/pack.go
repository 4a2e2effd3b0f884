// Package atlaspack places rectangles on pages, and turns placed sprites into PNG pages.
//
// It never rotates, since engines disagree on which way. The same input gives the same layout on every machine.
package atlaspack

import (
	"fmt"
	"image"
)

// Options bound a layout.
type Options struct {
	// MaxSize is the most that a page measures, each way.
	MaxSize int
	// Padding is the least gap between two rectangles. None is kept at a page's edge.
	Padding int
}

// Place is where one rectangle went.
type Place struct {
	Page int
	At   image.Point
}

// Layout is the result of packing.
type Layout struct {
	// Pages holds each page's size, cropped to what is on it.
	Pages []image.Point
	// Places has an item for each size, in the order given.
	Places []Place
}

// Pack places rectangles of the given sizes on as little page area as it can find.
// Its time grows in step with their number.
func Pack(sizes []image.Point, o Options) (Layout, error) {
	if o.Padding < 0 {
		return Layout{}, fmt.Errorf("the padding is %d, and cannot be negative", o.Padding)
	}
	// Growing both the rectangles and the page by the gap keeps it between neighbours and off the edge.
	gap := image.Pt(o.Padding, o.Padding)
	padded := make([]image.Point, len(sizes))
	for i, s := range sizes {
		if min(s.X, s.Y) < 1 || max(s.X, s.Y) > o.MaxSize {
			return Layout{}, fmt.Errorf("a rectangle of %dx%d does not fit a page of %d px", s.X, s.Y, o.MaxSize)
		}
		padded[i] = s.Add(gap)
	}
	layout := Layout{Places: make([]Place, len(sizes))}
	for page, s := range fillPages(padded, o.MaxSize+o.Padding) {
		layout.Pages = append(layout.Pages, s.extent.Sub(gap))
		for _, p := range s.placed {
			layout.Places[p.item] = Place{page, p.at}
		}
	}
	return layout, nil
}
