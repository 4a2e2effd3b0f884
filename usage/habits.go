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

// trait is something that strings have in common: a slot, or a folder and an extension.
type trait struct {
	slot        source.Slot
	folder, ext string
}

// tally counts the strings with one trait, and those of them that name a sprite.
type tally struct{ strings, sprites int }

// habits tells where the game is used to naming sprites.
type habits map[trait]*tally

func (h habits) count(s trait, namesSprite bool) {
	t := h[s]
	if t == nil {
		t = &tally{}
		// Without the copies, the key would keep its whole file in memory.
		s.slot.Key = strings.Clone(s.slot.Key)
		s.folder = strings.Clone(s.folder)
		s.ext = strings.Clone(s.ext)
		h[s] = t
	}
	t.strings++
	if namesSprite {
		t.sprites++
	}
}

func (h habits) merge(other habits) {
	for s, t := range other {
		if h[s] == nil {
			h[s] = &tally{}
		}
		h[s].strings += t.strings
		h[s].sprites += t.sprites
	}
}

// isForSprites reports whether at least half of the strings with a trait name sprites.
func (h habits) isForSprites(s trait) bool {
	t := h[s]
	return t != nil && 2*t.sprites >= t.strings
}
