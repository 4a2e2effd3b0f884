package catalog

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// Answers returns the sprite that answers each ordered prop, or its frames in order. Props with none are left out.
//
// A sprite answers by its id or an alias of the prop or, if its id is a path, by a stem that no other has
// or by the path with "_" for "/".
// Frames answer by their animation's name, or by the prop's id and a number if it has Frames or they are an atlas's animation.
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
		if prop == nil {
			prop = findFlat(order, cl.name)
		}
		if stem := path.Base(cl.name); prop == nil && stem != cl.name && !stems[stemKey{requests.Fold(stem), cl.moving}] {
			prop = order.Find(stem)
		}
		if prop == nil || cl.numbered && prop.Frames == 0 && !slices.ContainsFunc(cl.sprites, (*Sprite).isTagged) {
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
		if name, _, ok := ids.SplitNumber(s.ID); ok && !s.isFrameOf(name) {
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
		slices.SortStableFunc(frames, func(a, b *Sprite) int { return numberOf(a.ID) - numberOf(b.ID) })
		all = append(all, claim{name: key, sprites: frames, moving: true, numbered: true})
	}
	return all
}

// isFrameOf reports whether a numbered sprite answers only through an animation. One that is in an atlas's animation
// with another name, as lamp_0 may be in idle, still answers to the name before its number.
func (s *Sprite) isFrameOf(name string) bool {
	namesIt := func(cel record.Cel) bool { return requests.Fold(cel.Name) == requests.Fold(name) }
	return len(s.version.Animations) > 0 && (!s.isTagged() || slices.ContainsFunc(s.version.Animations, namesIt))
}

func (s *Sprite) isTagged() bool {
	return slices.ContainsFunc(s.version.Animations, func(cel record.Cel) bool { return cel.Of != "" })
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

func numberOf(id string) int {
	_, number, _ := ids.SplitNumber(id)
	return number
}
