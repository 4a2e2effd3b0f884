package catalog

import (
	"image"
	"path"

	"github.com/propmaster/propmaster/internal/anchor"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// visibleParts returns the rectangle of each delivery's visible pixels, which is empty for a blank one.
// The frames of an animation get the rectangle of them all, so that an anchor on it keeps still.
func visibleParts(deliveries []*delivery, order *requests.Order) []image.Rectangle {
	parts := make([]image.Rectangle, len(deliveries))
	names := make([]string, len(deliveries))
	shared := map[string]image.Rectangle{}
	for i, d := range deliveries {
		if !d.art.blank {
			parts[i] = d.art.Rect
		}
		names[i] = d.animation(order)
		if names[i] != "" {
			shared[names[i]] = shared[names[i]].Union(parts[i])
		}
	}
	for i, name := range names {
		if name != "" {
			parts[i] = shared[name]
		}
	}
	return parts
}

// animation returns the folded name of what the delivery is a frame of, or "".
func (d *delivery) animation(order *requests.Order) string {
	if len(d.Animations) > 0 {
		return requests.Fold(d.Animations[0].Name)
	}
	if name, _, numbered := ids.SplitNumber(d.ID); numbered && order != nil && order.Find(d.ID) == nil {
		if prop := order.Find(path.Base(name)); prop != nil && prop.Frames > 1 {
			return requests.Fold(name)
		}
	}
	return ""
}

// drift returns the distance from the anchor to the visible pixels, or 0 if that is near enough. A bird or a
// lantern is far from its anchor on purpose, so an anchor that is given for this very sprite only has to be on the canvas.
func (d *delivery) drift(visible image.Rectangle) int {
	const near = 32
	at := image.Pt(int(d.Anchor[0]), int(d.Anchor[1]))
	canvas := d.art.Canvas
	named := d.anchorFrom == fromName || d.anchorFrom == fromOrder || d.anchorFrom == fromEarlier
	gap := distance(at, visible)
	allowed := max(canvas.X, canvas.Y) / 4
	if d.anchorFrom == fromNothing {
		gap = at.Y - visible.Max.Y
		allowed = canvas.Y / 8
	}
	if visible.Empty() || gap <= max(near, allowed) || named && distance(at, image.Rectangle{Max: canvas}) == 0 {
		return 0
	}
	return gap
}

func distance(p image.Point, r image.Rectangle) int {
	return max(0, r.Min.X-p.X, p.X-r.Max.X, r.Min.Y-p.Y, p.Y-r.Max.Y)
}

// checkAnchors warns, once a batch, of sprites that would not stand where they are put.
func (m *merge) checkAnchors(after *scope) {
	type kind struct {
		from      *batchReader
		byDefault bool
	}
	ids := map[kind][]string{}
	worst := map[kind]int{}
	for _, d := range m.current {
		if d.adrift == 0 || d.Blockout {
			continue
		}
		// A companion map is drawn at its sprite's place.
		s := after.Find(d.ID)
		k := (kind{d.from, d.anchorFrom == fromNothing})
		if after.base(s) == s {
			ids[k] = append(ids[k], d.ID)
			worst[k] = max(worst[k], d.adrift)
		}
	}
	for k, names := range ids {
		if sprites := diag.Count(len(names), "sprite"); k.byDefault {
			m.diags.Warnf(k.from.at(""), "%s will float, since the default anchor (the canvas's bottom centre) is up to %d px below the lowest pixel: %s", sprites, worst[k], diag.Some(names)).
				Hintf(`put "anchor: [X, Y]" (the point on the ground) or "anchor: %s" in the batch's batch.yaml, and merge again`, anchor.VisibleBottomCentre)
		} else {
			m.diags.Warnf(k.from.at(""), "the anchor given to %s is up to %d px outside the visible pixels: %s", sprites, worst[k], diag.Some(names)).
				Hintf("it counts from the canvas's top left corner; try %s or, for what flies, give it by id under anchors", anchor.VisibleBottomCentre)
		}
	}
}

// checkOrderedAnchors warns, once a batch, of sprites whose batch gives another anchor than the order does,
// and of default anchors for a group or tag that no prop has.
func (m *merge) checkOrderedAnchors(after *scope) {
	ids := map[*batchReader][]string{}
	for _, d := range m.current {
		s := after.Find(d.ID)
		if a, ok := orderedAnchor(after.props[s], s.Source); ok && !s.Blockout && !a.Visible && a.On(s.Source) != s.Anchor {
			ids[d.from] = append(ids[d.from], d.ID)
		}
	}
	for r, names := range ids {
		m.diags.Warnf(r.at(""), "the batch gives %s another anchor than the order does, and the batch's is used: %s", diag.Count(len(names), "sprite"), diag.Some(names)).
			Hintf("correct the one that is wrong")
	}
	for _, d := range m.Anchors {
		m.diags = append(m.diags, d.selection().check(m.Order, diag.Warning, d.Anchor.at)...)
	}
}
