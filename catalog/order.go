package catalog

import (
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// Spec is what a project asks of its sprites. Any part may be zero.
type Spec struct {
	Order *requests.Order
	// PixelsPerMetre is how tall a metre stands in a sprite, and TileHeight how tall a flat tile is.
	PixelsPerMetre float64
	TileHeight     int
	// Companions are the suffixes of maps that go with a sprite, such as "_normal".
	Companions []string
	Art        []ArtRule
	// Anchors are for the sprites that get none from their batch or the order. The first that fits is used.
	Anchors []DefaultAnchor
	// Intake holds for every batch, besides the batch's own.
	Intake Intake
}

// Mismatch is one way in which real art differs from the order.
type Mismatch struct {
	// Kind is "unordered", "cut", "twin", "frames", "canvas" or "height".
	Kind   string
	Sprite *Sprite
	// Prop is what the sprite answers, or nil.
	Prop          *requests.Prop
	Message, Hint string

	// meant is the prop with no art that an unordered sprite resembles.
	meant string
}

// Mismatches compares the whole catalog with the order. It reads no pixels.
func (c *Catalog) Mismatches(spec Spec) []Mismatch { return newScope(c, spec).mismatches(c.Sprites) }

// orderCheck collects mismatches.
type orderCheck struct {
	*scope
	found []Mismatch
}

func (sc *scope) mismatches(sprites []*Sprite) []Mismatch {
	if sc.Order == nil || len(sc.Order.Props) == 0 {
		return nil
	}
	oc := &orderCheck{scope: sc}
	var unordered []*Sprite
	checked := map[*requests.Prop]bool{}
	for _, s := range sprites {
		p := sc.props[s]
		base := sc.base(s)
		switch {
		case s.Blockout:
		case base != s:
			if base.Source != s.Source && !base.Blockout {
				oc.add("canvas", s, "%q is %dx%d, but goes with %q, which is %dx%d", s.ID, s.Source.W, s.Source.H, base.ID, base.Source.W, base.Source.H)
			}
		case p == nil:
			unordered = append(unordered, s)
		default:
			if p.Size != (requests.Size{}) && p.Size != s.Source {
				oc.add("canvas", s, "%q has a canvas of %dx%d, and the order asks for %dx%d", s.ID, s.Source.W, s.Source.H, p.Size.W, p.Size.H).Hint = fmt.Sprint("see ", p.Pos)
			}
			if !checked[p] {
				checked[p] = true
				oc.prop(s, p)
			}
		}
	}
	oc.unordered(unordered)
	return oc.found
}

func (oc *orderCheck) add(kind string, s *Sprite, format string, args ...any) *Mismatch {
	oc.found = append(oc.found, Mismatch{Kind: kind, Sprite: s, Prop: oc.props[s], Message: fmt.Sprintf(format, args...)})
	return &oc.found[len(oc.found)-1]
}

// fewUnordered is how many sprites that nobody ordered are reported one by one.
const fewUnordered = 20

// unordered suggests props that still lack art first: a misspelt delivery leaves its prop open.
func (oc *orderCheck) unordered(sprites []*Sprite) {
	const mostComparisons = 2_000_000
	var open []string
	for _, p := range oc.lacking() {
		open = append(open, p.ID)
	}
	for i, s := range sprites {
		stem := path.Base(s.ID)
		near := ""
		if p := oc.Order.Find(stem); p != nil {
			oc.add("unordered", s, "%q does not count as the ordered %q, because another sprite has that name too", s.ID, p.ID).Hint = "rename or remove one"
			continue
		}
		if i*len(open) < mostComparisons {
			near = diag.Nearest(stem, open)
		}
		m := oc.add("unordered", s, "%q is not in the order", s.ID)
		if near != "" {
			m.Hint = fmt.Sprintf("did you mean %q?", near)
			m.meant = near
		} else if len(sprites) <= fewUnordered {
			near = diag.Nearest(stem, oc.Order.IDs())
			if near != "" {
				m.Hint = fmt.Sprintf("did you mean %q?", near)
			}
		}
	}
}

// prop checks what holds for all of a prop's sprites together.
func (oc *orderCheck) prop(s *Sprite, p *requests.Prop) {
	if p.Cut {
		oc.add("cut", s, "%q was cut from the order", p.ID).Hint = fmt.Sprint("see ", p.Pos)
		return
	}
	twins, _ := oc.Order.Twins(p)
	for _, twin := range twins {
		if twin != nil && !twin.Cut && !oc.delivered(twin) {
			oc.add("twin", s, "%q is delivered without its twin %q", p.ID, twin.ID)
		}
	}
	frames := oc.answers[p]
	if missing := missingFrames(frames, p); missing != nil {
		oc.add("frames", s, "%q lacks %d of its %d frames: %s", p.ID, len(missing), p.Frames, diag.Some(missing))
	} else if p.Frames > 1 && len(frames) != p.Frames {
		oc.add("frames", s, "%q was ordered with %d frames, and has %d", p.ID, p.Frames, len(frames)).
			Hint = fmt.Sprintf("number the files from %s_0.png, or cut a sheet with animations in batch.yaml", p.ID)
	}
	tallest := slices.MaxFunc(frames, func(a, b *Sprite) int { return a.Frame.H - b.Frame.H })
	oc.height(s, p, max(tallest.Frame.H, stackHeight(frames)))
}

// missingFrames names the gaps among files that are numbered from 0 or from 1. A whole run may start at any number.
func missingFrames(frames []*Sprite, p *requests.Prop) (missing []string) {
	have := map[int]bool{}
	for _, s := range frames {
		_, number, ok := ids.SplitNumber(s.ID)
		cels := s.version.Animations
		if !ok || p.Frames < 2 || requests.Fold(path.Base(s.ID)) == requests.Fold(p.ID) || s.isTagged() || isNumber(path.Base(s.ID)) && len(frames) == p.Frames || len(cels) > 0 && cels[0].Count > 0 {
			return nil
		}
		have[number] = true
	}
	if len(have) == p.Frames && numberOf(frames[len(frames)-1].ID)-numberOf(frames[0].ID) == p.Frames-1 {
		return nil
	}
	first := 1
	if have[0] || !have[1] && !have[p.Frames] {
		first = 0
	}
	for n := first; n < first+p.Frames; n++ {
		if !have[n] {
			missing = append(missing, p.ID+"_"+strconv.Itoa(n))
		}
	}
	return missing
}

// height allows half to twice the ordered height, and above that the depth of the ground that the prop covers.
func (oc *orderCheck) height(s *Sprite, p *requests.Prop, pixels int) {
	if p.Height == nil || oc.PixelsPerMetre == 0 {
		return
	}
	const slack = 2
	want := *p.Height * oc.PixelsPerMetre
	ground := float64(max(p.Footprint.W, p.Footprint.H) * oc.TileHeight)
	if got := float64(pixels); got < want/2-slack || got > 2*want+ground+slack {
		oc.add("height", s, "%q is %d px tall, and the ordered height of %g m is about %.0f px", p.ID, pixels, *p.Height, want).
			Hint = "check the export's scale, or the tile setting in propmaster.yaml"
	}
}

// checkOrder reports the mismatches among a merge's deliveries, and what their groups still lack.
func (m *merge) checkOrder(after *scope) {
	severity := diag.Warning
	if m.Strict {
		severity = diag.Error
	}
	sprites := make([]*Sprite, len(m.current))
	source := make(map[*Sprite]*delivery, len(m.current))
	for i, d := range m.current {
		sprites[i] = after.Find(d.ID)
		source[sprites[i]] = d
		// Where the order asks for the same canvas, the mismatch below says so.
		p := after.props[sprites[i]]
		want := (requests.Size{W: d.briefed[0], H: d.briefed[1]})
		if want.W > 0 && (p == nil || p.Size != want) {
			m.diags.Addf(severity, d.at, "%q has a canvas of %dx%d, and was briefed at %dx%d, so the brief's anchor is not used", d.ID, d.Source[0], d.Source[1], want.W, want.H).
				Hintf("send it back, or correct its canvases and anchors in batch.yaml")
		}
	}
	// A whole pack of sprites that nobody ordered gets one line.
	strangers := map[*batchReader][]Mismatch{}
	for _, found := range after.mismatches(sprites) {
		if found.meant != "" {
			found.Hint += fmt.Sprintf(" Once it is merged: propmaster order rename %s %s", shellWord(found.Sprite.ID), shellWord(found.meant))
		}
		if d := source[found.Sprite]; found.Kind == "unordered" && found.Hint == "" {
			strangers[d.from] = append(strangers[d.from], found)
		} else {
			m.diags.Addf(severity, d.at, "%s", found.Message).Hint = found.Hint
		}
	}
	for r, all := range strangers {
		var ids []string
		for _, found := range all {
			ids = append(ids, found.Sprite.ID)
			if len(all) <= fewUnordered {
				m.diags.Addf(severity, source[found.Sprite].at, "%s", found.Message)
			}
		}
		if len(all) > fewUnordered {
			m.diags.Addf(severity, r.at(""), "%d sprites are not in the order: %s", len(ids), diag.Some(ids))
		}
	}
	m.checkGroups(after, sprites, severity)
}

func (m *merge) checkGroups(after *scope, sprites []*Sprite, severity diag.Severity) {
	touched := map[string]bool{}
	for _, s := range sprites {
		if p := after.props[s]; p != nil && !s.Blockout {
			touched[p.Group] = true
		}
	}
	ids := map[string][]string{}
	first := map[string]diag.Pos{}
	for _, p := range after.lacking() {
		if !touched[p.Group] || p.Status == requests.OnHold {
			continue
		}
		ids[p.Group] = append(ids[p.Group], p.ID)
		if len(ids[p.Group]) == 1 {
			first[p.Group] = p.Pos
		}
	}
	for group, at := range first {
		what := "the order"
		if group != "" {
			what = fmt.Sprintf("group %q", group)
		}
		m.diags.Addf(severity, at, "%s still lacks %d: %s", what, len(ids[group]), diag.Some(ids[group]))
	}
}
