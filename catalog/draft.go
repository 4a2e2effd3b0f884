package catalog

import (
	"crypto/sha256"
	"image"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/catalog/internal/stash"
	"github.com/propmaster/propmaster/internal/diag"
)

// draft is a change that is not yet written.
type draft struct {
	record.Record
	label   string
	packing Packing
	// pictures holds the pixels of each of the record's sprites or, for a repack, of each of its moves.
	pictures []art
	// committed runs after the commit, with the lock still held.
	committed func() error

	shapes [][sha256.Size]byte
	layout atlaspack.Layout
	pages  []atlaspack.Page
	// distinct has a picture for each place of the layout. The pages get their stamps only when they are encoded.
	distinct []art
	files    []*stash.Item
}

func (d *draft) empty() bool {
	return len(d.Sprites)+len(d.Removed)+len(d.Seen)+len(d.Moved) == 0
}

// add puts a version in the draft.
func (d *draft) add(s record.Sprite, a art, at diag.Pos, diags *diag.List) {
	d.fits(s.ID, a, at, diags)
	d.Sprites = append(d.Sprites, s)
	d.pictures = append(d.pictures, a)
}

// fits reports a picture that is too large for a page.
func (d *draft) fits(id string, a art, at diag.Pos, diags *diag.List) {
	if size := a.Rect.Size(); max(size.X, size.Y) > d.packing.MaxSize {
		diags.Errorf(at, "%q is %dx%d after trimming, and a page is at most %d px", id, size.X, size.Y, d.packing.MaxSize).Hintf("raise --max-size")
	}
}

// pack gives each picture its place. Those with the same pixels share one.
func (d *draft) pack() (err error) {
	d.Padding = *d.packing.Padding
	slots := make(map[[sha256.Size]byte]int, len(d.pictures))
	var sizes []image.Point
	for _, a := range d.pictures {
		if _, ok := slots[a.shape]; !ok {
			slots[a.shape] = len(sizes)
			d.shapes = append(d.shapes, a.shape)
			sizes = append(sizes, a.Rect.Size())
			d.distinct = append(d.distinct, a)
		}
	}
	d.layout, err = atlaspack.Pack(sizes, atlaspack.Options{MaxSize: d.packing.MaxSize, Padding: d.Padding})
	if err != nil {
		return err
	}
	for _, size := range d.layout.Pages {
		d.Pages = append(d.Pages, [2]int{size.X, size.Y})
		d.pages = append(d.pages, atlaspack.Page{Size: size, Indexed: true})
	}
	for i, a := range d.pictures {
		p := d.layout.Places[slots[a.shape]]
		place := record.Place{Page: p.Page, Frame: [4]int{p.At.X, p.At.Y, a.Rect.Dx(), a.Rect.Dy()}}
		if d.Moved != nil {
			d.Moved[i].Place = place
		} else {
			d.Sprites[i].Place = place
		}
	}
	return nil
}

// area returns the pixels that sprites cover, and those of the pages.
func (d *draft) area() (used, all int) {
	for _, page := range d.pages {
		all += page.Size.X * page.Size.Y
	}
	for _, a := range d.distinct {
		used += a.Rect.Dx() * a.Rect.Dy()
	}
	return used, all
}

// sealedPages returns the pages under the names that they have, or after a dry run would have.
func (d *draft) sealedPages() []Page {
	if d.Hash == "" {
		d.Seal(d.label)
	}
	pages := make([]Page, len(d.Pages))
	for i := range pages {
		pages[i] = pageOf(&d.Record, i)
	}
	return pages
}
