package catalog

import (
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// orderCheck holds a merge's deliveries against the order, in the catalog as it would be afterwards.
type orderCheck struct {
	*merge
	after *scope
	// open are the ids of the props that would still lack real art.
	open []string
}

func (m *merge) checkOrder(after *scope) {
	if m.Order == nil || len(m.Order.Props) == 0 {
		return
	}
	oc := orderCheck{merge: m, after: after}
	lacking := map[string][]*requests.Prop{}
	for _, p := range m.Order.Props {
		if !p.Cut && !after.delivered(p) {
			oc.open, lacking[p.Group] = append(oc.open, p.ID), append(lacking[p.Group], p)
		}
	}
	var unordered []*delivery
	checked := map[*requests.Prop]bool{}
	for _, d := range m.current {
		s := after.Find(d.ID)
		switch p := after.props[s]; {
		case s.Blockout:
		case after.base(s) != s:
			oc.companion(d, s)
		case p == nil:
			unordered = append(unordered, d)
		default:
			oc.canvas(d, s, p)
			if !checked[p] {
				checked[p] = true
				oc.prop(d, p)
				oc.group(p.Group, lacking[p.Group])
				delete(lacking, p.Group)
			}
		}
	}
	oc.unordered(unordered)
}

func (oc orderCheck) warnf(at diag.Pos, format string, args ...any) *diag.Diagnostic {
	if oc.Strict {
		return oc.diags.Errorf(at, format, args...)
	}
	return oc.diags.Warnf(at, format, args...)
}

func (oc orderCheck) group(name string, lacking []*requests.Prop) {
	if len(lacking) == 0 {
		return
	}
	ids := make([]string, len(lacking))
	for i, p := range lacking {
		ids[i] = p.ID
	}
	what := "the order"
	if name != "" {
		what = fmt.Sprintf("group %q", name)
	}
	oc.warnf(lacking[0].Pos, "%s still lacks %d: %s", what, len(ids), some(ids))
}

// unordered names each likely slip. A whole pack of sprites that nobody ordered gets one line a batch.
func (oc orderCheck) unordered(all []*delivery) {
	const few, mostComparisons = 20, 2_000_000
	rest := map[*batchReader][]string{}
	for i, d := range all {
		stem, near := path.Base(d.ID), ""
		if p := oc.Order.Find(stem); p != nil {
			oc.warnf(d.at, "%q does not answer the ordered %q: another sprite goes by that name too", d.ID, p.ID).Hintf("rename or remove one")
			continue
		}
		if i*len(oc.open) < mostComparisons {
			near = diag.Nearest(stem, oc.open)
		}
		if near == "" && len(all) <= few {
			near = diag.Nearest(stem, oc.Order.IDs())
		}
		if near == "" && len(all) > few {
			rest[d.from] = append(rest[d.from], d.ID)
		} else if w := oc.warnf(d.at, "%q is not in the order", d.ID); near != "" {
			w.Hintf("did you mean %q?", near)
		}
	}
	for r, ids := range rest {
		oc.warnf(r.at(""), "not in the order: %s", some(ids))
	}
}

func (oc orderCheck) companion(d *delivery, s *Sprite) {
	if base := oc.after.base(s); base.Source != s.Source && !base.Blockout {
		oc.warnf(d.at, "%q is %dx%d, but goes with %q, which is %dx%d", s.ID, s.Source.W, s.Source.H, base.ID, base.Source.W, base.Source.H)
	}
}

func (oc orderCheck) canvas(d *delivery, s *Sprite, p *requests.Prop) {
	if p.Size != (requests.Size{}) && p.Size != s.Source {
		oc.warnf(d.at, "%q has a canvas of %dx%d, and the order asks for %dx%d", s.ID, s.Source.W, s.Source.H, p.Size.W, p.Size.H).Hintf("see %s", p.Pos)
	}
}

// prop checks what holds for all of a prop's sprites together.
func (oc orderCheck) prop(d *delivery, p *requests.Prop) {
	if p.Cut {
		oc.warnf(d.at, "%q was cut from the order", p.ID).Hintf("see %s", p.Pos)
		return
	}
	twins, _ := oc.Order.Twins(p)
	for _, twin := range twins {
		if twin != nil && !twin.Cut && !oc.after.delivered(twin) {
			oc.warnf(d.at, "%q is delivered without its twin %q", p.ID, twin.ID)
		}
	}
	frames := oc.after.answers[p]
	if p.Frames > 1 && len(frames) != p.Frames || p.Frames > 1 && missingFrames(frames, p.Frames) != nil {
		w := oc.warnf(d.at, "%q has %d of the %d frames that were ordered", p.ID, len(frames), p.Frames)
		if missing := missingFrames(frames, p.Frames); missing != nil {
			w.Hintf("missing: %s", some(missing))
		} else if len(frames) == 1 {
			w.Hintf("number the files from %s_0.png, or cut the sheet with animations in batch.yaml", p.ID)
		}
	}
	oc.height(d, p, slices.MaxFunc(frames, func(a, b *Sprite) int { return a.Frame.H - b.Frame.H }).Frame.H)
}

// missingFrames names the gaps among frames that are numbered from 0 or from 1.
func missingFrames(frames []*Sprite, want int) (missing []string) {
	have, stem := map[int]bool{}, ""
	for _, s := range frames {
		name, number, ok := splitNumber(s.ID)
		if !ok || len(s.version.Animations) > 0 && s.version.Animations[0].Count > 0 {
			return nil
		}
		have[number], stem = true, name
	}
	first := 1
	if have[0] || !have[1] && !have[want] {
		first = 0
	}
	for n := first; n < first+want; n++ {
		if !have[n] {
			missing = append(missing, stem+"_"+strconv.Itoa(n))
		}
	}
	return missing
}

// height allows half to twice the ordered height, and above that the depth of the ground that the prop covers.
func (oc orderCheck) height(d *delivery, p *requests.Prop, pixels int) {
	if p.Height == nil || oc.PixelsPerMetre == 0 {
		return
	}
	const slack = 2
	want := *p.Height * oc.PixelsPerMetre
	ground := float64(max(p.Footprint.W, p.Footprint.H) * oc.TileHeight)
	if got := float64(pixels); got < want/2-slack || got > 2*want+ground+slack {
		oc.warnf(d.at, "%q is %d px tall, and the ordered height of %g m is about %.0f px", p.ID, pixels, *p.Height, want).
			Hintf("check the export's scale, or the tile setting in propmaster.yaml")
	}
}
