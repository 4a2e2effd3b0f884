// Package catalog keeps delivered sprites, packed on pages, in a folder that is safe under crashes and git.
//
// The folder only gains files: each change is one immutable record and the pages that it brought.
// [Read] shows what the records add up to, and a [Store] changes them.
package catalog

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// Diagnostics are remarks about users' files, each with its place.
type Diagnostics = diag.List

// Catalog is the live sprites at one moment. It may be read from several goroutines.
type Catalog struct {
	// Pages are those that a live sprite is on.
	Pages []Page `json:"pages"`
	// Sprites are in order of folded id.
	Sprites []*Sprite `json:"sprites"`
	// Packing is the catalog's own page size and gap.
	Packing Packing `json:"-"`

	fsys  fs.FS
	name  string
	state *record.State
	byKey map[string]*Sprite
	cache sync.Map // decoded pages and checked sprites; see once
}

// Page is one PNG of packed sprites.
type Page struct {
	// File is relative to the catalog's folder.
	File   string `json:"file"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// Sprite is one picture in the catalog. Its measures are in pixels.
type Sprite struct {
	ID     string `json:"id"`
	Batch  string `json:"batch"`
	Author string `json:"author,omitempty"`
	// Hash identifies the canvas and its pixels. See [Hash].
	Hash string `json:"hash"`
	// Page is an index into the catalog's pages, and Frame the trimmed pixels on it.
	Page  int  `json:"page"`
	Frame Rect `json:"frame"`
	// Offset is the frame's top left corner on the canvas, and Source the canvas's size.
	Offset Point[int]    `json:"offset"`
	Source requests.Size `json:"source"`
	// Anchor is the point of the canvas that stands on the ground.
	Anchor Point[float64] `json:"anchor"`
	// Blockout marks a stand-in, which never counts as delivered.
	Blockout bool `json:"blockout,omitempty"`
	// Borders is nil unless the sprite is a nine-patch.
	Borders *Borders `json:"borders,omitempty"`
	// Slices is nil if there are none. It is a pointer so that sprites can be compared.
	Slices *[]Slice `json:"slices,omitempty"`

	version *record.Version
}

// Point is measured from the top left corner.
type Point[T int | float64] struct {
	X T `json:"x"`
	Y T `json:"y"`
}

// Rect is a rectangle's top left corner and size.
type Rect struct {
	X int `json:"x"`
	Y int `json:"y"`
	W int `json:"w"`
	H int `json:"h"`
}

// Rectangle returns the same rectangle in the form of package image.
func (r Rect) Rectangle() image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.W, r.Y+r.H) }

// Bounds returns the visible pixels' rectangle on the canvas.
func (s *Sprite) Bounds() image.Rectangle {
	return Rect{s.Offset.X, s.Offset.Y, s.Frame.W, s.Frame.H}.Rectangle()
}

// Standing returns the rectangle that the visible pixels cover when the anchor is at 0,0.
func (s *Sprite) Standing() image.Rectangle {
	return s.Bounds().Sub(image.Pt(int(math.Round(s.Anchor.X)), int(math.Round(s.Anchor.Y))))
}

// Find returns the sprite with an id, however it is spelt, or nil.
func (c *Catalog) Find(id string) *Sprite { return c.byKey[requests.Fold(id)] }

// Removed returns the folded ids that the catalog once held and no longer does, in order.
func (c *Catalog) Removed() (ids []string) {
	if c.state == nil {
		return nil
	}
	for key, history := range c.state.IDs {
		if history.Removed && len(history.Live) == 0 {
			ids = append(ids, key)
		}
	}
	slices.Sort(ids)
	return ids
}

// Records returns the file names of the records, which identify the catalog's whole state.
func (c *Catalog) Records() []string {
	names := make([]string, len(c.state.Records))
	for i, r := range c.state.Records {
		names[i] = r.Name
	}
	return names
}

func (c *Catalog) ids() []string {
	ids := make([]string, len(c.Sprites))
	for i, s := range c.Sprites {
		ids[i] = s.ID
	}
	return ids
}

// at returns the place of one of the catalog's files, for a diagnostic.
func (c *Catalog) at(file ...string) diag.Pos {
	return diag.Pos{File: path.Join(c.name, path.Join(file...))}
}

// index lists the live sprites of the state, and their pages.
func (c *Catalog) index() {
	c.Pages = []Page{}
	c.Sprites = make([]*Sprite, 0, len(c.state.IDs))
	c.byKey = make(map[string]*Sprite, len(c.state.IDs))
	type home struct {
		record *record.Record
		page   int
	}
	pages := map[home]int{}
	for _, key := range slices.Sorted(maps.Keys(c.state.IDs)) {
		if live := c.state.IDs[key].Live; len(live) > 0 {
			s := newSprite(live[0])
			c.Sprites = append(c.Sprites, s)
			c.byKey[key] = s
			pages[home{s.version.Home, s.version.At.Page}] = 0
		}
	}
	byName := func(a, b home) int { return cmp.Or(cmp.Compare(a.record.Name, b.record.Name), a.page-b.page) }
	for i, h := range slices.SortedFunc(maps.Keys(pages), byName) {
		pages[h] = i
		c.Pages = append(c.Pages, pageOf(h.record, h.page))
	}
	for _, s := range c.Sprites {
		s.Page = pages[home{s.version.Home, s.version.At.Page}]
	}
}

func pageOf(r *record.Record, i int) Page { return Page{r.PageFile(i), r.Pages[i][0], r.Pages[i][1]} }

func newSprite(v *record.Version) *Sprite {
	f := v.At.Frame
	return &Sprite{
		ID: v.ID, Batch: v.Batch, Author: v.Author, Hash: v.Hash, Blockout: v.Blockout, version: v,
		Frame: Rect{f[0], f[1], f[2], f[3]}, Offset: Point[int]{v.Offset[0], v.Offset[1]},
		Source: requests.Size{W: v.Source[0], H: v.Source[1]}, Anchor: Point[float64]{v.Anchor[0], v.Anchor[1]},
		Borders: bordersOf(v.Borders), Slices: slicesOf(v.Slices),
	}
}

// conflicts reports what two branches did to one id.
func (c *Catalog) conflicts(severity diag.Severity) (diags Diagnostics) {
	for _, h := range c.state.IDs {
		rivals := h.Rivals()
		if len(rivals) > 1 {
			diags.Addf(severity, c.at(record.Dir, rivals[0].Record.Name), "conflict: %q was delivered on two branches: %s", rivals[0].ID, describe(rivals)).
				Hintf("settle it with: propmaster catalog resolve %s --keep BATCH_OR_RECORD", rivals[0].ID)
		} else if len(rivals) == 1 && h.Removed {
			diags.Warnf(c.at(record.Dir, rivals[0].Record.Name), "%q was removed on one branch and delivered on another; the art is kept", rivals[0].ID).
				Hintf("confirm it with propmaster catalog resolve %s, or remove it again", rivals[0].ID)
		}
	}
	return diags.Sorted()
}

func describe(versions []*record.Version) string {
	var parts []string
	for _, v := range versions {
		parts = append(parts, fmt.Sprintf("by batch %q in record %s", v.Batch, v.Record.Hash))
	}
	return strings.Join(parts, " and ")
}

// Match returns the sprites that ids, names of animations or patterns such as oak_* name, or all if there are
// none. A pattern that names nothing is an error.
func (c *Catalog) Match(patterns ...string) ([]*Sprite, Diagnostics) {
	if len(patterns) == 0 {
		return c.Sprites, nil
	}
	var diags diag.List
	chosen := map[*Sprite]bool{}
	animations := declaredAnimations(c.Sprites)
	for _, pattern := range patterns {
		key := requests.Fold(pattern)
		found := animations[key].Frames
		if s := c.byKey[key]; s != nil {
			found = []*Sprite{s}
		} else if isPattern(key) {
			found = slices.DeleteFunc(slices.Clone(c.Sprites), func(s *Sprite) bool { return !ids.Matches(key, requests.Fold(s.ID)) })
		}
		if len(found) == 0 {
			diags.Errorf(c.at(), "no sprite matches %q", pattern).Suggest(pattern, c.ids())
		}
		for _, s := range found {
			chosen[s] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(c.Sprites), func(s *Sprite) bool { return !chosen[s] }), diags
}
