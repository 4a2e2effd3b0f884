package catalog

import (
	"context"
	"errors"
	"hash/crc32"
	"io/fs"
	"path"
	"slices"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
)

// Repacked is what a repack did, or would do.
type Repacked struct {
	Before []Page `json:"before"`
	After  []Page `json:"after"`
	// Moved counts the sprites that got a new place: none if the catalog was tight already.
	Moved int `json:"moved"`
}

// Repack lays every live sprite on fresh pages, and then deletes the pages that nothing uses. It changes
// no sprite's pixels, anchor or history. A page size or gap that is set becomes the catalog's own.
func (s Store) Repack(ctx context.Context, packing Packing, dryRun bool) (*Repacked, Diagnostics, error) {
	if err := packing.Validate(); err != nil {
		return nil, nil, err
	}
	var result Repacked
	var last *draft
	diags, err := s.change(ctx, func(c *Catalog) (d *draft, diags Diagnostics, err error) {
		result = Repacked{Before: c.Pages, After: c.Pages}
		last, diags, err = c.planRepack(ctx, packing.Or(c.Packing), c.keptVersions(s.Reviewed))
		if last == nil || dryRun || len(c.state.Records) == 0 {
			return nil, diags, err
		}
		last.committed = func() error { return s.finishRepack(c, last) }
		return last, diags, nil
	})
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	result.Moved = len(last.Moved)
	if result.Moved > 0 {
		result.After = last.sealedPages()
	}
	return &result, diags, nil
}

// planRepack returns an empty draft if a repack would gain nothing.
func (c *Catalog) planRepack(ctx context.Context, packing Packing, versions []*record.Version) (*draft, Diagnostics, error) {
	d := &draft{label: "repack", packing: packing}
	pictures, diags, err := c.arts(ctx, versions)
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	for i, v := range versions {
		d.Moved = append(d.Moved, record.Move{ID: v.ID, Record: v.Record.Hash})
		d.fits(v.ID, pictures[i], c.at(), &diags)
	}
	for _, r := range c.state.Records {
		if r.Moved != nil {
			d.Repacks = append(d.Repacks, r.Hash)
		}
	}
	d.pictures = pictures
	if diags.HasErrors() {
		return nil, diags, nil
	}
	if err := d.pack(); err != nil {
		return nil, nil, err
	}
	// Git takes a new page with the bytes of a deleted one for a rename, and renames on two branches conflict.
	// So each repack salts its pages, which changes their bytes and none of their pixels.
	d.Seal(d.label)
	for i := range d.pages {
		d.pages[i].Salt = uint16(crc32.ChecksumIEEE([]byte(d.Hash))) | 1
	}
	if !c.gains(d, usedPages(versions)) {
		d = &draft{packing: packing}
	}
	return d, c.conflicts(diag.Warning), nil
}

// gains reports whether a repack would save pages or area, apply new settings, or drop a page that a record brought.
func (c *Catalog) gains(d *draft, used map[string]bool) bool {
	before := 0
	for _, r := range c.state.Records {
		for i, size := range r.Pages {
			switch {
			case !used[r.PageFile(i)]:
				if _, err := fs.Stat(c.fsys, r.PageFile(i)); err == nil {
					return true
				}
			case r.Padding != d.Padding || max(size[0], size[1]) > d.packing.MaxSize:
				return true
			default:
				before += size[0] * size[1]
			}
		}
	}
	_, after := d.area()
	return len(d.Pages) < len(used) || after < before-before/100
}

func usedPages(versions []*record.Version) map[string]bool {
	used := map[string]bool{}
	for _, v := range versions {
		used[v.Home.PageFile(v.At.Page)] = true
	}
	return used
}

// finishRepack runs after the commit, so the old pages go last.
func (s Store) finishRepack(before *Catalog, d *draft) error {
	if text := d.packing.file(); text != before.Packing.file() {
		set := safefile.Set{Disk: s.disk}
		if err := errors.Join(set.AddBytes(s.path(settingsFile), []byte(text)), set.Commit()); err != nil {
			return err
		}
	}
	now, err := before.reread()
	if err != nil {
		return err
	}
	used := usedPages(now.keptVersions(s.Reviewed))
	entries, _ := fs.ReadDir(now.fsys, record.PageDir) // with no folder there is nothing to delete
	for _, e := range entries {
		if file := path.Join(record.PageDir, e.Name()); record.IsPage(e.Name()) && !used[file] {
			err = errors.Join(err, s.ops().Remove(s.path(file)))
		}
	}
	return err
}

// arts returns the pictures of versions, on a shelf. Pages that cannot be read are diagnostics.
func (c *Catalog) arts(ctx context.Context, versions []*record.Version) ([]art, Diagnostics, error) {
	onPage := map[Page][]int{}
	var pages []Page
	for i, v := range versions {
		page := pageOf(v.Home, v.At.Page)
		if onPage[page] == nil {
			pages = append(pages, page)
		}
		onPage[page] = append(onPage[page], i)
	}
	pictures := make([]art, len(versions))
	faults := make([]error, len(versions))
	pixels := &shelf{}
	err := forEach(ctx, len(pages), func(p int) error {
		img, pageErr := c.decodePage(pages[p])
		for _, i := range onPage[pages[p]] {
			var a art
			err := pageErr
			if err == nil {
				a, err = cut(img, versions[i])
			}
			if err != nil { // this follows a repack, and words the fault
				a, faults[i] = c.art(versions[i])
			}
			if faults[i] == nil {
				pictures[i] = pixels.put(a)
			}
		}
		return nil
	})
	var diags diag.List
	for _, fault := range faults {
		list, _ := errors.AsType[diag.List](fault)
		diags = append(diags, list...)
	}
	return pictures, diags.Sorted(), err
}

// area returns the pixels that the live sprites' frames cover with their gaps, and those of the pages.
func (c *Catalog) area(padding int) (used, all int) {
	for _, p := range c.Pages {
		all += p.Width * p.Height
	}
	return frameArea(c.Sprites, padding), all
}

// frameArea counts a frame that several sprites share once.
func frameArea(sprites []*Sprite, padding int) (area int) {
	type frame struct {
		page int
		Rect
	}
	counted := make(map[frame]bool, len(sprites))
	for _, s := range sprites {
		if f := (frame{s.Page, s.Frame}); !counted[f] {
			counted[f] = true
			area += (f.W + padding) * (f.H + padding)
		}
	}
	return area
}

// keptArea returns the pixels of the live sprites' pages on which a repack has kept old versions.
func (c *Catalog) keptArea(padding int) (area int) {
	for _, h := range c.state.IDs {
		for _, v := range h.All {
			isOld := v.Home != v.Record && !slices.Contains(h.Live, v)
			if isOld && slices.Contains(c.Pages, pageOf(v.Home, v.At.Page)) {
				area += (v.Frame[2] + padding) * (v.Frame[3] + padding)
			}
		}
	}
	return area
}

// repackPays reports whether the catalog has many more pages than it needs, or replaced art fills a quarter of them.
func (c *Catalog) repackPays(p Packing) bool {
	used, all := c.area(*p.Padding)
	used += c.keptArea(*p.Padding)
	needed := used/(p.MaxSize*p.MaxSize) + 1
	delivered := 0
	for _, r := range c.state.Records {
		delivered += len(r.Sprites)
	}
	const worthwhile = 512 * 512
	return len(c.Pages) >= 2*needed+8 || delivered > len(c.Sprites) && all-used > max(all/4, worthwhile)
}
