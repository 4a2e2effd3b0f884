package usage

import (
	"fmt"
	"path"
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// sortArt gives the catalog's sprites to the props that they answer, and finds those that are left over.
func (g *gate) sortArt() {
	g.spare = map[*catalog.Sprite]bool{}
	if g.Catalog == nil {
		return
	}
	g.art = g.Catalog.Answers(g.Order)
	for _, s := range g.Catalog.Sprites {
		g.spare[s] = false
	}
	for prop, sprites := range g.art {
		for _, s := range sprites {
			if !prop.Cut {
				delete(g.spare, s)
			}
		}
	}
	// A companion map goes with its sprite, whatever becomes of that.
	for _, s := range g.Catalog.Sprites {
		for _, companion := range g.withCompanions(s)[1:] {
			delete(g.spare, companion)
		}
	}
}

func (g *gate) withCompanions(sprites ...*catalog.Sprite) []*catalog.Sprite {
	all := slices.Clip(sprites)
	for _, s := range sprites {
		for _, suffix := range g.Companions {
			if companion := g.Catalog.Find(s.ID + suffix); companion != nil {
				all = append(all, companion)
			}
		}
	}
	return all
}

// frame is a place on a page. Sprites with the same pixels share one.
type frame struct {
	page int
	rect catalog.Rect
}

// ledger counts each frame once, and those that placed sprites need not at all.
type ledger map[frame]bool

// charge returns the bytes of the sprites' frames that are not yet counted.
func (l ledger) charge(sprites []*catalog.Sprite) (bytes int64) {
	for _, s := range sprites {
		if f := (frame{s.Page, s.Frame}); !l[f] {
			l[f] = true
			bytes += 4 * int64(s.Frame.W) * int64(s.Frame.H)
		}
	}
	return bytes
}

func (g *gate) checkArt() {
	counted := ledger{}
	for _, v := range g.report.Props {
		if v.mayStand() {
			counted.charge(g.withCompanions(g.art[v.prop]...))
			g.checkRelease(v)
		}
	}
	if g.Catalog == nil {
		return
	}
	for s, placed := range g.spare {
		if placed {
			counted.charge(g.withCompanions(s))
		}
	}
	for i, f := range g.report.Findings {
		if f.Kind == unused {
			g.report.Findings[i].Bytes = counted.charge(g.withCompanions(g.art[g.Order.Find(f.ID)]...))
		}
	}
	g.reportSpares(counted)
}

// mayStand reports whether the game may show the prop, although the options may not accept the proof.
func (v *Verdict) mayStand() bool {
	return v.Used || len(v.Ways) > 0 && (v.Ways[0].Reason == notBaked || v.Ways[0].Reason == byPattern)
}

// reportSpares puts the largest first, since an abridged report shows only a few.
func (g *gate) reportSpares(counted ledger) {
	var ids []string
	larger := func(a, b *catalog.Sprite) int { return b.Frame.W*b.Frame.H - a.Frame.W*a.Frame.H }
	for _, s := range slices.SortedStableFunc(slices.Values(g.Catalog.Sprites), larger) {
		if placed, spare := g.spare[s]; !spare || placed {
			continue
		}
		bytes := counted.charge(g.withCompanions(s))
		f := g.add(spareSprite, s.ID, diag.Warning, diag.Pos{File: g.CatalogFile}, "nothing orders or places the sprite %s of the batch %s; it takes up %s", s.ID, s.Batch, diag.Bytes(bytes))
		f.Bytes = bytes
		f.Hint = "order it, or take it out with catalog remove"
		if prop := g.Order.Find(s.ID); prop != nil && prop.Cut {
			f.Pos = prop.Pos
			f.Message = fmt.Sprintf("%s is cut, and its sprite takes up %s", prop.ID, diag.Bytes(bytes))
			f.Hint = "take it out with catalog remove"
			continue
		}
		if ids == nil {
			ids = g.undelivered()
		}
		if meant := diag.Nearest(path.Base(s.ID), ids); meant != "" {
			f.Hintf("did you mean %q? If so: propmaster order rename %q %q", meant, s.ID, meant)
		}
	}
}

// undelivered returns the ids that a misnamed sprite could have been meant for, if they are few enough to try each.
func (g *gate) undelivered() []string {
	const mostComparisons = 2_000_000
	ids := []string{}
	for _, v := range g.report.Props {
		if art := g.art[v.prop]; len(art) == 0 || art[0].Blockout {
			ids = append(ids, v.ID)
		}
	}
	if len(ids)*len(g.spare) > mostComparisons {
		return ids[:0]
	}
	return ids
}

// checkRelease holds a placed prop to --fail-missing and --fail-unapproved.
func (g *gate) checkRelease(v *Verdict) {
	art := g.art[v.prop]
	var lack string
	switch {
	case len(art) == 0:
		lack = "has no sprite in the catalog"
	case slices.ContainsFunc(art, func(s *catalog.Sprite) bool { return s.Blockout }):
		lack = "has only a blockout"
	case len(art) < v.prop.Frames:
		lack = fmt.Sprintf("has %d of its %d frames", len(art), v.prop.Frames)
	}
	if g.FailMissing && lack != "" {
		g.add(missingArt, v.ID, diag.Error, v.Pos, "%s is placed, but %s", v.ID, lack)
	}
	if lack == "" {
		lack = lackOfApproval(v.prop.Review, art)
	}
	if g.FailUnapproved && lack != "" {
		g.add(unapprovedArt, v.ID, diag.Error, v.Pos, "%s is placed, but %s", v.ID, lack)
	}
}

func lackOfApproval(review requests.Review, art []*catalog.Sprite) string {
	switch {
	case review.Verdict == "":
		return "its art has not been reviewed"
	case review.Hash != catalog.ArtHash(art):
		return "its art has changed since its review"
	case review.Verdict != requests.Approved:
		return "its art was sent back for a retake"
	}
	return ""
}
