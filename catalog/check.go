package catalog

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
)

// Check reads every page, and reports those that are missing, damaged or swapped, sprites that overlap,
// and files that no record names. It holds one page a core in memory.
func (c *Catalog) Check(ctx context.Context) (Diagnostics, error) {
	onPage := map[Page][]*record.Version{}
	var pages []Page
	for _, v := range c.liveVersions() {
		page := pageOf(v.Home, v.At.Page)
		if onPage[page] == nil {
			pages = append(pages, page)
		}
		onPage[page] = append(onPage[page], v)
	}
	found := make([]diag.List, len(pages))
	err := parallel.For(ctx, len(pages), func(i int) error {
		found[i] = append(c.checkPixels(pages[i], onPage[pages[i]]), c.checkOverlaps(pages[i], onPage[pages[i]])...)
		return nil
	})
	diags := append(slices.Concat(found...), c.checkStrays()...)
	// A repack in another process may have deleted pages while they were read. If so, check the new state.
	if now, _ := c.reread(); diags.HasErrors() && now != nil && !slices.Equal(now.Records(), c.Records()) {
		return now.Check(ctx)
	}
	return diags, err
}

// liveVersions returns the version behind each sprite, and its rivals.
func (c *Catalog) liveVersions() []*record.Version {
	versions := make([]*record.Version, 0, len(c.Sprites))
	for _, s := range c.Sprites {
		versions = append(versions, c.state.Of(s.ID).Live...)
	}
	return versions
}

func (c *Catalog) checkPixels(page Page, versions []*record.Version) diag.List {
	img, err := c.decodePage(page)
	var harmed []string
	for _, v := range versions {
		if err == nil {
			if _, cutErr := cut(img, v); cutErr == nil {
				continue
			}
		}
		harmed = append(harmed, v.ID)
	}
	if harmed == nil {
		return nil
	}
	if err == nil {
		err = errWrongPixels
	}
	d := c.pageFault(page, err)
	d.Message += fmt.Sprintf(" (it should hold %s)", diag.Some(harmed))
	if d.Hint == "" && !strings.Contains(d.Message, "git lfs") {
		d.Hint = "restore it from git, or delete it and merge its batch again"
	}
	return diag.List{d}
}

// checkOverlaps sweeps down a page. Sprites with the same pixels rightly have the very same frame.
func (c *Catalog) checkOverlaps(page Page, versions []*record.Version) (diags diag.List) {
	frame := func(v *record.Version) image.Rectangle {
		return Rect{v.At.Frame[0], v.At.Frame[1], v.At.Frame[2], v.At.Frame[3]}.Rectangle()
	}
	slices.SortStableFunc(versions, func(a, b *record.Version) int {
		return slices.Compare([]int{a.At.Frame[1], a.At.Frame[0]}, []int{b.At.Frame[1], b.At.Frame[0]})
	})
	versions = slices.CompactFunc(versions, func(a, b *record.Version) bool { return a.At == b.At })
	for i, v := range versions {
		for _, w := range versions[i+1:] {
			if frame(w).Min.Y >= frame(v).Max.Y {
				break
			}
			if frame(v).Overlaps(frame(w)) {
				diags.Errorf(c.at(page.File), "%q and %q overlap on the page", v.ID, w.ID)
			}
		}
	}
	return diags
}

func (c *Catalog) checkStrays() (diags diag.List) {
	named := map[string]bool{}
	for _, r := range c.state.Records {
		named[path.Join(record.Dir, r.Name)] = true
		for i := range r.Pages {
			named[r.PageFile(i)] = true
		}
	}
	for _, dir := range []string{record.Dir, record.PageDir} {
		entries, err := fs.ReadDir(c.fsys, dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			diags.Errorf(c.at(dir), "%s", diag.Cause(err))
		}
		for _, e := range entries {
			switch file := path.Join(dir, e.Name()); {
			case named[file] || strings.HasPrefix(e.Name(), ".") || isClutter(e.Name()) || strings.HasSuffix(file, ".png.import"):
			case dir == record.PageDir && record.IsPage(e.Name()):
				diags.Warnf(c.at(file), "an orphan page: no record names it").Hintf("commit or restore its record; if a merge was cut short, catalog repack deletes it")
			default:
				diags.Warnf(c.at(file), "an orphan file: it is no part of the catalog").Hintf("move it elsewhere")
			}
		}
	}
	return diags
}
