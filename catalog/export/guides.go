package export

import (
	"encoding/json"
	"math"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
)

// stretchGuides fits a sprite's borders and slices to a canvas that was resized.
func (s *sprite) stretchGuides(across, down float64) {
	x := func(n int) int { return int(math.Round(float64(n) * across)) }
	y := func(n int) int { return int(math.Round(float64(n) * down)) }
	rect := func(r catalog.Rect) catalog.Rect { return catalog.Rect{X: x(r.X), Y: y(r.Y), W: x(r.W), H: y(r.H)} }
	if b := s.Borders; b != nil {
		left := x(b.Left)
		top := y(b.Top)
		s.Borders = &catalog.Borders{Left: left, Top: top, Right: min(x(b.Right), s.Source.W-left), Bottom: min(y(b.Bottom), s.Source.H-top)}
	}
	if s.Slices == nil {
		return
	}
	var all []catalog.Slice
	for _, slice := range *s.Slices {
		slice.Bounds = rect(slice.Bounds)
		if slice.Center != nil {
			slice.Center = new(rect(*slice.Center))
		}
		if slice.Pivot != nil {
			slice.Pivot = &catalog.Point[int]{X: x(slice.Pivot.X), Y: y(slice.Pivot.Y)}
		}
		all = append(all, slice)
	}
	s.Slices = &all
}

// centre is the part of a nine-patch that stretches both ways.
func (s *sprite) centre() catalog.Rect {
	b := s.Borders
	return catalog.Rect{X: b.Left, Y: b.Top, W: s.Source.W - b.Left - b.Right, H: s.Source.H - b.Top - b.Bottom}
}

// guides returns the JSON of a sprite's "borders" and "slices", of those that it has.
func (s *sprite) guides() map[string]string {
	guides := map[string]string{}
	if s.Borders != nil {
		guides["borders"] = compactJSON(s.Borders)
	}
	if s.Slices != nil {
		guides["slices"] = compactJSON(s.Slices)
	}
	return guides
}

func compactJSON(value any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // plain values cannot fail
	return strings.TrimSpace(b.String())
}

// warnOf says what the engine has no place for, if any of the names has it.
func (a *atlas) warnOf(out *output, names []string, format string) {
	if len(names) > 0 && a.scale == a.Scales[0] {
		out.diags.Warnf(diag.Pos{}, format, diag.Some(names))
	}
}

func (a *atlas) animationsThat(have func(catalog.Animation) bool) (names []string) {
	for _, animation := range a.animations {
		if have(animation) {
			names = append(names, animation.Name)
		}
	}
	return names
}

func (a *atlas) spritesThat(have func(*sprite) bool) (ids []string) {
	for _, s := range a.sprites {
		if have(s) {
			ids = append(ids, s.ID)
		}
	}
	return ids
}

func isUneven(animation catalog.Animation) bool { return !animation.Even() }

// timingOf returns an animation's speed and loop, and its frames' durations if those differ.
// For a stack it adds the pixels between the slices, at a scale.
func timingOf(animation catalog.Animation, scale float64) object {
	timing := object{"fps": animation.FPS, "loop": animation.Loop}
	if !animation.Even() {
		timing["durations"] = animation.Durations
	}
	if animation.Stack > 0 {
		timing["stack"] = animation.Stack * scale
	}
	return timing
}

// describeAnimations returns the animations as the json format has them.
func (j *job) describeAnimations(scale float64) []object {
	all := make([]object, len(j.animations))
	for i, animation := range j.animations {
		all[i] = timingOf(animation, scale)
		all[i]["name"] = animation.Name
		all[i]["frames"] = frameIDs(animation)
	}
	return all
}
