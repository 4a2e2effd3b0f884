package catalog

import (
	"context"
	"slices"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog/internal/stash"
	"github.com/propmaster/propmaster/internal/parallel"
)

// pixelsInFlight is the area of the pages that are encoded together: one page of the usual size, or several small ones.
const pixelsInFlight = 2048 * 2048

// encode makes the pages' files. Only the pictures of the pages in flight are in memory. Progress may be nil.
func (d *draft) encode(ctx context.Context, progress func(done, total int)) error {
	onPage := make([][]int, len(d.pages))
	for i, place := range d.layout.Places {
		onPage[place.Page] = append(onPage[place.Page], i)
	}
	var files stash.Stash
	var buffer []byte
	var finished [][]byte
	d.files = nil
	putAway := func() error {
		for _, file := range finished {
			d.files = append(d.files, files.Put(file))
		}
		if progress != nil && finished != nil {
			progress(len(d.files), len(d.pages))
		}
		return nil
	}
	for first := 0; first < len(d.pages); {
		pages, area := inFlight(d.pages[first:])
		pictures := slices.Concat(onPage[first : first+len(pages)]...)
		buffer = slices.Grow(buffer[:0], 4*area)[:4*area]
		// The last pages' files are put away while the next pages' pictures are loaded.
		err := parallel.Do(putAway, func() error { return d.stamp(ctx, pages, first, pictures, buffer) })
		if err == nil {
			finished, err = atlaspack.EncodePNG(ctx, pages, nil)
		}
		if err != nil {
			return err
		}
		first += len(pages)
	}
	return putAway()
}

// inFlight returns a copy of the first pages, at least one, and their area.
func inFlight(all []atlaspack.Page) (pages []atlaspack.Page, area int) {
	for _, page := range all {
		own := page.Size.X * page.Size.Y
		if pages != nil && area+own > pixelsInFlight {
			break
		}
		pages = append(pages, page)
		area += own
	}
	return pages, area
}

// stamp loads some of the distinct pictures into a buffer, and puts them on their pages. First is the number of the first of those.
func (d *draft) stamp(ctx context.Context, pages []atlaspack.Page, first int, pictures []int, buffer []byte) error {
	parts := make([][]byte, len(pictures))
	for i, n := range pictures {
		size := 4 * d.distinct[n].Rect.Dx() * d.distinct[n].Rect.Dy()
		parts[i] = buffer[:size:size]
		buffer = buffer[size:]
	}
	loaded := make([]art, len(pictures))
	err := forEach(ctx, len(pictures), func(i int) (err error) {
		loaded[i], err = d.distinct[pictures[i]].load(parts[i])
		return err
	})
	for i, n := range pictures {
		place := d.layout.Places[n]
		page := &pages[place.Page-first]
		page.Stamps = append(page.Stamps, atlaspack.Stamp{Image: loaded[i].NRGBA, At: place.At})
	}
	return err
}
