package catalog

import (
	"image"
	"path"
	"sync"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// placer gives the sprites of one batch their anchors.
type placer struct {
	*batchReader
	anchors  *table[Anchor]
	canvases *table[Canvas]
	// answers and roles are those of the catalog. Most batches need neither.
	answers func() map[*requests.Prop][]*Sprite
	roles   func() map[string][]role
}

func (r *batchReader) placeAnchors() {
	pl := placer{
		batchReader: r,
		anchors:     newTable(r.Anchors),
		canvases:    newTable(r.Canvases),
		answers:     sync.OnceValue(func() map[*requests.Prop][]*Sprite { return r.known.Answers(r.spec.Order) }),
		roles:       sync.OnceValue(func() map[string][]role { return declaredRoles(r.known.Sprites) }),
	}
	blockouts := newTable(r.Blockouts)
	visible := visibleParts(r.deliveries, r.spec.Order)
	var unnamed []string
	for i, d := range r.deliveries {
		hash, wasBlockout := blockouts.find(d.names()...)
		if wasBlockout {
			d.Blockout = hash == d.Hash
		}
		pl.place(d, visible[i], wasBlockout)
		d.ProjectAnchor = d.anchorFrom <= fromOrder
		d.adrift = d.drift(visible[i])
		if d.anchorFrom != fromName {
			unnamed = append(unnamed, d.ID, path.Base(d.path))
		}
	}
	// A brief lists anchors for props that are still to come, so a key that names nothing is reported only if it looks like a typo.
	for _, key := range pl.anchors.unused() {
		at := pl.anchors.exact[key].at
		if near := diag.Nearest(key, unnamed); near != "" {
			r.diags.Warnf(at, "no sprite in the batch is called %q", key).Hintf("did you mean %q?", near)
		} else if isPattern(key) && len(r.pictures) > 1 {
			r.diags.Addf(diag.Note, at, "no sprite in the batch matches %q", key)
		}
	}
}

func (pl placer) place(d *delivery, visible image.Rectangle, wasBlockout bool) {
	canvas, briefed := pl.canvases.find(d.names()...)
	if canvas != d.Source {
		d.briefed = canvas
	}
	a, named := pl.anchors.find(d.names()...)
	d.anchorFrom = fromBatch
	switch {
	case named && d.briefed == [2]int{}:
		d.anchorFrom = fromName
		// A brief states its anchors on the project's canvas, and anyone else on that of the file.
		if !briefed {
			a = d.stretched(a)
		}
	case d.anchored:
		return
	case pl.Anchor != nil:
		a = d.stretched(*pl.Anchor)
	case wasBlockout: // its batch states every anchor that is not this one
		a = bottomCentre
		d.anchorFrom = fromNothing
	default:
		p := pl.propFor(d, d.ID)
		a, d.anchorFrom = pl.spec.anchorFor(p, requests.Size{W: d.Source[0], H: d.Source[1]}, pl.earlier(d, p))
	}
	d.Anchor = a.on(d.art.Canvas, visible)
}

// earlier returns the catalog's sprites whose anchor a delivery may keep: its own, and then those of its animation or prop.
func (pl placer) earlier(d *delivery, p *requests.Prop) []*Sprite {
	own := pl.known.Find(d.ID)
	if own != nil || len(pl.known.Sprites) == 0 {
		return []*Sprite{own}
	}
	var sprites []*Sprite
	for _, cel := range d.Animations {
		if roles := pl.roles()[requests.Fold(cel.Name)]; roles != nil && roles[0].Of == cel.Of {
			sprites = append(sprites, roles[0].sprite)
		}
	}
	if p != nil {
		sprites = append(sprites, pl.answers()[p]...)
	}
	return sprites
}
