package catalog

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/requests"
)

// Animation is sprites that are shown in turn.
type Animation struct {
	Name   string
	Frames []*Sprite
	// FPS is the frames a second, on average if their durations differ.
	FPS  float64
	Loop bool
	// Durations has each frame's duration, in milliseconds.
	Durations []float64
	// Stack, if not zero, says that the frames are slices, which are all drawn at once. See [Sprite.Stack].
	Stack float64
}

// MarshalJSON names the frames by id.
func (a Animation) MarshalJSON() ([]byte, error) {
	ids := make([]string, len(a.Frames))
	for i, s := range a.Frames {
		ids[i] = s.ID
	}
	fields := map[string]any{"name": a.Name, "frames": ids, "fps": a.FPS, "loop": a.Loop, "durations": a.Durations}
	if a.Stack > 0 {
		fields["stack"] = a.Stack
	}
	return json.Marshal(fields)
}

// Even reports whether all frames last equally long, so that FPS says all about the speed.
func (a Animation) Even() bool {
	return !slices.ContainsFunc(a.Durations, func(millis float64) bool { return millis != a.Durations[0] })
}

// Animations returns, by name, the animations that batches declared. With an order, it adds the numbered
// sprites of each prop that has Frames.
func (c *Catalog) Animations(order *requests.Order) []Animation {
	return animations(c.Sprites, c.Answers(order))
}

func animations(sprites []*Sprite, answers map[*requests.Prop][]*Sprite) []Animation {
	byName := declaredAnimations(sprites)
	animated := func(s *Sprite) bool { return len(s.version.Animations) > 0 }
	for prop, frames := range answers {
		key := requests.Fold(prop.ID)
		if len(frames) > 1 && !animated(frames[0]) && !slices.ContainsFunc(frames, (*Sprite).isTagged) && byName[key].Name == "" {
			durations := slices.Repeat([]float64{1000 / record.DefaultFPS}, len(frames))
			byName[key] = Animation{Name: prop.ID, Frames: frames, FPS: record.DefaultFPS, Loop: true, Durations: durations}
		}
	}
	all := slices.AppendSeq([]Animation{}, maps.Values(byName))
	slices.SortFunc(all, func(a, b Animation) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// role is a sprite's part in one animation.
type role struct {
	record.Cel
	sprite *Sprite
}

// declaredRoles returns the frames of each animation in order, by its folded name. A merge gives no two animations
// one name, but two git branches may. Then each is named after its frames too.
func declaredRoles(sprites []*Sprite) map[string][]role {
	type identity struct{ name, of string }
	groups := map[identity][]role{}
	uses := map[string]int{}
	for _, s := range sprites {
		for _, cel := range s.version.Animations {
			id := identity{requests.Fold(cel.Name), requests.Fold(cel.Of)}
			if groups[id] == nil {
				uses[id.name]++
			}
			groups[id] = append(groups[id], role{cel, s})
		}
	}
	byName := make(map[string][]role, len(groups))
	inOrder := func(a, b identity) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.of, b.of)) }
	for _, id := range slices.SortedFunc(maps.Keys(groups), inOrder) {
		key := id.name
		for id.of != "" && (uses[key] > 1 || byName[key] != nil || key != id.name && uses[key] > 0) {
			key = id.of + "_" + key
		}
		roles := groups[id]
		slices.SortStableFunc(roles, func(a, b role) int { return a.Index - b.Index })
		count := roles[0].Count
		roles = slices.DeleteFunc(roles, func(r role) bool { return count > 0 && r.Index >= count })
		if len(roles) > 0 {
			byName[key] = roles
		}
	}
	return byName
}

func declaredAnimations(sprites []*Sprite) map[string]Animation {
	animations := map[string]Animation{}
	for key, roles := range declaredRoles(sprites) {
		first := roles[0]
		a := Animation{Name: first.Name, FPS: first.FPS, Loop: first.Loop, Stack: first.Stack}
		if key != requests.Fold(a.Name) {
			a.Name = key
		}
		for _, r := range roles {
			r.FPS = first.FPS
			a.Frames = append(a.Frames, r.sprite)
			a.Durations = append(a.Durations, r.Duration())
		}
		animations[key] = a
	}
	return animations
}

// timing is how an animation plays. Millis has each frame's duration, or is nil if they all go by fps.
type timing struct {
	fps    float64
	millis []int
	once   bool
	stack  float64
}

// newTiming takes each frame's duration if there is a valid one for each of them, and else the speed.
func newTiming(frames int, millis []float64, fps float64, once bool) timing {
	const longest = 1e6
	t := timing{fps: record.DefaultFPS, once: once}
	if fps > 0 && fps <= longest {
		t.fps = fps
	}
	if len(millis) != frames || frames == 0 || !(slices.Min(millis) >= 1 && slices.Max(millis) <= longest) {
		return t
	}
	even := slices.Min(millis) == slices.Max(millis)
	total := 0.0
	for _, ms := range millis {
		if !even {
			ms = math.Round(ms)
			t.millis = append(t.millis, int(ms))
		}
		total += ms
	}
	t.fps = math.Round(1e6*float64(frames)/total) / 1e3
	return t
}

// cel returns the part of the frame with a position in the animation.
func (t timing) cel(name string, position, count int) record.Cel {
	cel := record.Cel{Name: name, Index: position, Count: count, FPS: t.fps, Loop: !t.once, Stack: t.stack}
	if position < len(t.millis) {
		cel.Millis = t.millis[position]
	}
	return cel
}
