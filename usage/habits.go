package usage

import (
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/usage/internal/source"
)

// slotSet has the slots that the settings describe. One with no Arg stands for a key, or for any argument of a function.
type slotSet map[source.Slot]bool

// newSlotSet reads names such as icon, findRegion and add.image:4.
func newSlotSet(names []string) slotSet {
	set := slotSet{}
	for _, name := range names {
		var slot source.Slot
		if colon := strings.LastIndexByte(name, ':'); colon >= 0 {
			slot.Arg, _ = strconv.Atoi(name[colon+1:]) // if it is no number, the colon is part of the name
			if slot.Arg > 0 {
				name = name[:colon]
			}
		}
		slot.Key = name[strings.LastIndexAny(name, ".:")+1:]
		set[slot] = slot.Key != ""
	}
	return set
}

func (s slotSet) has(slot source.Slot) bool {
	return len(s) > 0 && (s[slot] || s[source.Slot{Key: slot.Key}])
}

// habits tells where the game is used to naming sprites.
type habits struct {
	slots   tallies[source.Slot]
	folders tallies[fileKind]
}

func newHabits() habits { return habits{tallies[source.Slot]{}, tallies[fileKind]{}} }

func (h habits) merge(other habits) {
	h.slots.merge(other.slots)
	h.folders.merge(other.folders)
}

// fileKind is a folder and an extension.
type fileKind struct{ folder, ext string }

// Detached returns a copy that does not keep its whole file in memory.
func (k fileKind) Detached() fileKind { return fileKind{strings.Clone(k.folder), strings.Clone(k.ext)} }

// trait is something that strings have in common.
type trait[T any] interface {
	comparable
	Detached() T
}

// tally counts the strings with one trait, and those of them that name a sprite.
type tally struct{ strings, sprites int }

type tallies[T trait[T]] map[T]*tally

func (all tallies[T]) of(key T) *tally {
	t := all[key]
	if t == nil {
		t = &tally{}
		all[key.Detached()] = t
	}
	return t
}

func (all tallies[T]) count(key T, namesSprite bool) {
	t := all.of(key)
	t.strings++
	if namesSprite {
		t.sprites++
	}
}

func (all tallies[T]) merge(other tallies[T]) {
	for key, t := range other {
		sum := all.of(key)
		sum.strings += t.strings
		sum.sprites += t.sprites
	}
}

// isForSprites reports whether at least half of the strings with a trait name sprites.
func (all tallies[T]) isForSprites(key T) bool {
	t := all[key]
	return t != nil && 2*t.sprites >= t.strings
}
