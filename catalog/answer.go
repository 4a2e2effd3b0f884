package catalog

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/requests"
)

const defaultFPS = record.DefaultFPS

// Animation is sprites that are shown in turn.
type Animation struct {
	Name   string
	Frames []*Sprite
	FPS    float64
	Loop   bool
}

// MarshalJSON names the frames by id.
func (a Animation) MarshalJSON() ([]byte, error) {
	ids := make([]string, len(a.Frames))
	for i, s := range a.Frames {
		ids[i] = s.ID
	}
	return json.Marshal(map[string]any{"name": a.Name, "frames": ids, "fps": a.FPS, "loop": a.Loop})
}

// Animations returns, by name, the animations that batches declared. With an order, it adds the numbered
// sprites of each prop that has Frames.
func (c *Catalog) Animations(order *requests.Order) []Animation {
	return animations(c.Sprites, c.Answers(order))
}

func animations(sprites []*Sprite, answers map[*requests.Prop][]*Sprite) []Animation {
	byName := declaredAnimations(sprites)
	for prop, frames := range answers {
		if key := requests.Fold(prop.ID); len(frames) > 1 && frames[0].version.Animations == nil && byName[key].Name == "" {
			byName[key] = Animation{prop.ID, frames, defaultFPS, true}
		}
	}
	all := slices.AppendSeq([]Animation{}, maps.Values(byName))
	slices.SortFunc(all, func(a, b Animation) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

func declaredAnimations(sprites []*Sprite) map[string]Animation {
	type frame struct {
		record.Cel
		sprite *Sprite
	}
	frames := map[string][]frame{}
	for _, s := range sprites {
		for _, cel := range s.version.Animations {
			key := requests.Fold(cel.Name)
			frames[key] = append(frames[key], frame{cel, s})
		}
	}
	animations := make(map[string]Animation, len(frames))
	for key, all := range frames {
		slices.SortStableFunc(all, func(a, b frame) int { return a.Index - b.Index })
		a := Animation{Name: all[0].Name, FPS: all[0].FPS, Loop: all[0].Loop}
		for _, f := range all {
			if all[0].Count == 0 || f.Index < all[0].Count {
				a.Frames = append(a.Frames, f.sprite)
			}
		}
		if a.Frames != nil {
			animations[key] = a
		}
	}
	return animations
}

// Answers returns the sprite that answers each ordered prop, or its frames in order. Props with none are left out.
//
// A sprite answers by its id or an alias of the prop or, if its id is a path, by a stem that no other has
// or by the path with "_" for "/".
// Frames answer by their animation's name or, if the prop has Frames, by its id and a number.
// Real art is preferred to a blockout.
func (c *Catalog) Answers(order *requests.Order) map[*requests.Prop][]*Sprite {
	return answers(c.Sprites, order)
}

// claim is sprites that go by one name: a still sprite, an animation, or numbered files.
type claim struct {
	name     string
	sprites  []*Sprite
	moving   bool
	numbered bool
}

func answers(sprites []*Sprite, order *requests.Order) map[*requests.Prop][]*Sprite {
	best := map[*requests.Prop][]*Sprite{}
	if order == nil {
		return best
	}
	all := claims(sprites)
	stems := ambiguousStems(all)
	ranks := map[*requests.Prop]int{}
	for _, cl := range all {
		prop := order.Find(cl.name)
		if stem := path.Base(cl.name); prop == nil && stem != cl.name && !stems[stemKey{requests.Fold(stem), cl.moving}] {
			prop = order.Find(stem)
		}
		if prop == nil {
			prop = findFlat(order, cl.name)
		}
		if prop == nil || cl.numbered && prop.Frames == 0 {
			continue
		}
		if cl.numbered { // rock_2 is no frame of rock if it was ordered itself
			cl.sprites = slices.DeleteFunc(cl.sprites, func(s *Sprite) bool { return cmp.Or(order.Find(s.ID), findFlat(order, s.ID)) != nil })
		}
		if len(cl.sprites) > 0 && cl.rank(prop) > ranks[prop] {
			best[prop] = cl.sprites
			ranks[prop] = cl.rank(prop)
		}
	}
	return best
}

// findFlat returns the prop that is ordered as a path with "_" for "/", or nil.
func findFlat(order *requests.Order, name string) *requests.Prop {
	if !strings.Contains(name, "/") {
		return nil
	}
	return order.Find(strings.ReplaceAll(name, "/", "_"))
}

// rank is higher for the better answer to a prop.
func (cl claim) rank(prop *requests.Prop) int {
	rank := 1
	for _, merit := range []bool{!cl.sprites[0].Blockout, cl.moving == (prop.Frames > 1), requests.Fold(cl.name) == requests.Fold(prop.ID), !cl.numbered} {
		rank *= 2
		if merit {
			rank++
		}
	}
	return rank
}

func claims(sprites []*Sprite) []claim {
	all := make([]claim, 0, len(sprites))
	runs := map[string][]*Sprite{}
	for _, s := range sprites {
		all = append(all, claim{name: s.ID, sprites: []*Sprite{s}})
		if name, _, ok := splitNumber(s.ID); ok && s.version.Animations == nil {
			runs[requests.Fold(name)] = append(runs[requests.Fold(name)], s)
		}
	}
	declared := declaredAnimations(sprites)
	for _, key := range slices.Sorted(maps.Keys(declared)) {
		all = append(all, claim{name: key, sprites: declared[key].Frames, moving: true})
	}
	for _, key := range slices.Sorted(maps.Keys(runs)) {
		frames := runs[key]
		if slices.ContainsFunc(frames, func(s *Sprite) bool { return !s.Blockout }) {
			frames = slices.DeleteFunc(frames, func(s *Sprite) bool { return s.Blockout })
		}
		slices.SortStableFunc(frames, func(a, b *Sprite) int { return frameNumber(a) - frameNumber(b) })
		all = append(all, claim{name: key, sprites: frames, moving: true, numbered: true})
	}
	return all
}

type stemKey struct {
	stem   string
	moving bool
}

// ambiguousStems marks the stems that several paths of real art end in.
func ambiguousStems(all []claim) map[stemKey]bool {
	stems := map[stemKey]bool{}
	for _, cl := range all {
		if strings.Contains(cl.name, "/") && !cl.sprites[0].Blockout {
			key := stemKey{requests.Fold(path.Base(cl.name)), cl.moving}
			_, again := stems[key]
			stems[key] = again
		}
	}
	return stems
}

// splitNumber takes the frame number off torch_02, torch-2, torch2 or torch/2.
func splitNumber(id string) (name string, number int, ok bool) {
	name = strings.TrimRight(id, "0123456789")
	if len(name) == len(id) {
		return "", 0, false
	}
	number, err := strconv.Atoi(id[len(name):])
	if n := len(name); n > 0 && strings.ContainsRune("_-. /", rune(name[n-1])) {
		name = name[:n-1]
	}
	return name, number, err == nil && name != ""
}

func frameNumber(s *Sprite) int {
	_, number, _ := splitNumber(s.ID)
	return number
}
