package catalog

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// The flaws that a merge looks for, by the names that [ArtRule.Allow] takes.
const (
	flawBlank      = "blank"
	flawBackground = "background"
	flawSameFacing = "same_facings"
	flawCutOff     = "cut_off"
	flawUnchanged  = "unchanged_retake"
	flawJump       = "jump"
)

// Flaws returns the names of what a merge looks for in the art itself. They are warnings, or errors if it is strict.
func Flaws() []string {
	return []string{flawBlank, flawBackground, flawSameFacing, flawCutOff, flawUnchanged, flawJump}
}

// inspection looks at a merge's deliveries for what an art lead would send back at a glance.
type inspection struct {
	*merge
	after *scope
	// sprites are the real art among the deliveries, without companion maps. Source has the delivery of each.
	sprites []*Sprite
	source  map[*Sprite]*delivery
	// frames has the animation that a sprite is in.
	frames map[*Sprite][]*Sprite
	// byModel has the facings that each row orders.
	byModel map[string][]*requests.Prop
}

func (m *merge) checkFlaws(after *scope, animations []Animation) {
	in := &inspection{merge: m, after: after, source: map[*Sprite]*delivery{}, frames: map[*Sprite][]*Sprite{}}
	for _, d := range m.current {
		if s := after.Find(d.ID); !s.Blockout && after.base(s) == s {
			in.sprites = append(in.sprites, s)
			in.source[s] = d
		}
	}
	for _, a := range animations {
		for _, s := range a.Frames {
			in.frames[s] = a.Frames
		}
		in.jumps(a)
	}
	in.blanks()
	in.backgrounds()
	in.cutOffs()
	seen := map[*requests.Prop]bool{}
	compared := map[*requests.Prop]bool{}
	for _, s := range in.sprites {
		if p := after.props[s]; p != nil && !seen[p] {
			seen[p] = true
			in.unchangedRetake(s, p)
			in.sameFacings(s, p, compared)
		}
	}
}

// report adds a flaw of a delivered sprite, unless a rule allows it.
func (in *inspection) report(flaw string, s *Sprite, remedy, format string, args ...any) {
	if slices.ContainsFunc(in.Art, func(r ArtRule) bool { return slices.Contains(r.Allow, flaw) && in.after.picks(r.Selection, s) }) {
		return
	}
	severity := diag.Warning
	if in.Strict {
		severity = diag.Error
	}
	in.diags.Addf(severity, in.source[s].at, format, args...).Hintf(`%s, or accept it with "allow: %s" in an art rule`, remedy, flaw)
}

// once returns a function that is true the first time that it meets a sprite's animation, and for every still sprite.
func (in *inspection) once() func(*Sprite) bool {
	met := map[*Sprite]bool{}
	return func(s *Sprite) bool {
		if frames := in.frames[s]; frames != nil {
			s = frames[0]
		}
		first := !met[s]
		met[s] = true
		return first
	}
}

// blanks accepts blank frames in an animation that has others.
func (in *inspection) blanks() {
	first := in.once()
	shows := func(s *Sprite) bool { return in.source[s] == nil || !in.source[s].art.blank }
	for _, s := range in.sprites {
		if !shows(s) && first(s) && !slices.ContainsFunc(in.frames[s], shows) {
			in.report(flawBlank, s, "export it again", "%q is blank: it has no visible pixel", s.ID)
		}
	}
}

// backgrounds compares each opaque sprite with the other props of its group. Of the art that the catalog has
// already, only what was trimmed is known to have no background.
func (in *inspection) backgrounds() {
	opaque := func(s *Sprite) bool {
		if d := in.source[s]; d != nil {
			return d.art.hasBackground()
		}
		return s.Frame.W == s.Source.W && s.Frame.H == s.Source.H
	}
	with := map[string]int{}
	without := map[string]int{}
	for p, sprites := range in.after.answers {
		switch s := sprites[0]; {
		case s.Blockout || in.source[s] != nil && in.source[s].art.blank:
		case slices.ContainsFunc(sprites, opaque):
			with[p.Group]++
		default:
			without[p.Group]++
		}
	}
	first := in.once()
	for _, s := range in.sprites {
		p := in.after.props[s]
		if p == nil || !opaque(s) || !first(s) {
			continue
		}
		if others := without[p.Group]; others >= with[p.Group] && others > 0 {
			in.report(flawBackground, s, "export it with transparency", "%q has an opaque background, unlike %s of group %q", s.ID, diag.Count(others, "other prop"), p.Group)
		}
	}
}

func (in *inspection) cutOffs() {
	first := in.once()
	for _, s := range in.sprites {
		a := in.source[s].art
		if side := a.cutSide(s.Anchor.Y >= float64(s.Source.H-1)); side >= 0 && first(s) {
			in.report(flawCutOff, s, "render it on a larger canvas", "%q is cut off at the %s edge of its canvas, along %d px", s.ID, sideNames[side], a.solid[side])
		}
	}
}

func (in *inspection) unchangedRetake(s *Sprite, p *requests.Prop) {
	if p.Review.Verdict == requests.Retake && p.Review.Hash == ArtHash(in.after.answers[p]) {
		in.report(flawUnchanged, s, "deliver the new version", "%q is the same as what was sent back for a retake", p.ID)
	}
}

// sameFacings reports the facings that have a prop's pixels, and marks them as compared.
func (in *inspection) sameFacings(s *Sprite, p *requests.Prop, compared map[*requests.Prop]bool) {
	if compared[p] || in.source[s].art.blank {
		return
	}
	facings := in.facingsOf(p)
	samePixels := func(a, b *Sprite) bool { return a.Hash == b.Hash }
	var same []string
	for _, twin := range facings {
		if twin != nil && in.after.delivered(twin) && slices.EqualFunc(in.after.answers[p], in.after.answers[twin], samePixels) {
			same = append(same, twin.ID)
			compared[twin] = true
		}
	}
	if len(same) > 1 && !in.isSymmetric(facings, len(same) == len(facings)) {
		in.report(flawSameFacing, s, "render each facing", "these facings have the same pixels: %s", diag.Some(same))
	}
}

// facingsOf returns the props that face another way than a prop, and the prop itself, in turn. Some may be nil.
func (in *inspection) facingsOf(p *requests.Prop) []*requests.Prop {
	twins, _ := in.Order.Twins(p)
	if len(twins) > 1 || p.Model == "" {
		return twins
	}
	if in.byModel == nil {
		in.byModel = map[string][]*requests.Prop{}
		for _, other := range in.Order.Props {
			in.byModel[other.Model] = append(in.byModel[other.Model], other)
		}
	}
	return in.byModel[p.Model]
}

// isSymmetric reports whether the model's shape explains why some of its facings, or all, have the same pixels. That takes at
// least four facings. If all are the same, they must look round. Otherwise each must look nearly like another.
func (in *inspection) isSymmetric(facings []*requests.Prop, all bool) bool {
	var views []*image.NRGBA
	for _, p := range facings {
		if p == nil || !in.after.delivered(p) {
			return false
		}
		views = append(views, in.pixels(in.after.answers[p][0]))
	}
	if len(views) < 4 || slices.Contains(views, nil) {
		return false
	}
	if all {
		return looksRound(views[0])
	}
	for i, view := range views {
		others := slices.Delete(slices.Clone(views), i, i+1)
		if !slices.ContainsFunc(others, func(other *image.NRGBA) bool { return nearlyEqual(view, other) }) {
			return false
		}
	}
	return true
}

// pixels returns nil for a sprite whose pixels cannot be read. Other steps report that.
func (in *inspection) pixels(s *Sprite) *image.NRGBA {
	if d := in.source[s]; d != nil {
		a, err := d.art.load(nil)
		if err != nil {
			return nil
		}
		return a.NRGBA
	}
	old := in.before.Find(s.ID)
	if old == nil {
		return nil
	}
	img, _ := in.before.Pixels(old)
	return img
}

// jumps finds a frame that stands elsewhere than both its neighbours, by much more than the animation otherwise moves.
func (in *inspection) jumps(a Animation) {
	const leastPixels, leastShare, timesTheOthers = 4, 0.05, 3
	frames := slices.DeleteFunc(slices.Clone(a.Frames), func(s *Sprite) bool { return s.Frame.W*s.Frame.H == 1 })
	n := len(frames)
	if n < 3 || a.Stack > 0 { // the slices of a stack do not move
		return
	}
	step := func(from, to int) int {
		if !a.Loop && (min(from, to) < 0 || max(from, to) >= n) {
			return 0
		}
		return shift(frames[(from+n)%n].Standing(), frames[(to+n)%n].Standing())
	}
	for i, s := range frames {
		if in.source[s] == nil {
			continue
		}
		away := min(step(i-1, i), step(i, i+1))
		usual := step(i-1, i+1)
		if n > 3 {
			usual = max(usual, step(i-2, i-1), step(i+1, i+2))
		}
		size := max(s.Frame.W, s.Frame.H)
		if away >= leastPixels && float64(away) >= leastShare*float64(size) && away > timesTheOthers*usual {
			in.report(flawJump, s, "check its place on the canvas and its anchor", "%q jumps by %d px from the frames before and after it in %q", s.ID, away, a.Name)
		}
	}
}

// shift returns how far a rectangle has moved as a whole. One that only grows or shrinks has not moved.
func shift(from, to image.Rectangle) int {
	together := func(a, b int) int { return max(min(a, b), min(-a, -b), 0) }
	return max(together(to.Min.X-from.Min.X, to.Max.X-from.Max.X), together(to.Min.Y-from.Min.Y, to.Max.Y-from.Max.Y))
}
