package usage

import (
	"slices"
	"strings"
	"unicode"
)

// nearIndex finds the names that a word resembles, without trying them all. One wrong letter leaves the first or
// the last half of a word as it was, so each name is filed under both halves, for each length that a word near it can have.
type nearIndex struct {
	names map[half][]string
	added map[string]bool
}

// half is the start or the end of a word of some length.
type half struct {
	text   string
	length int
	isEnd  bool
}

const shortestNear = 3

func halves(name string, length int) [2]half {
	n := min((length-1)/2, len(name))
	return [2]half{{name[:n], length, false}, {name[len(name)-n:], length, true}}
}

func (x *nearIndex) add(name string) {
	if x.names == nil {
		x.names = map[half][]string{}
		x.added = map[string]bool{}
	}
	if x.added[name] {
		return
	}
	x.added[name] = true
	for length := max(len(name)-1, shortestNear); length <= len(name)+1; length++ {
		for _, h := range halves(name, length) {
			x.names[h] = append(x.names[h], name)
		}
	}
}

// neighbour is a name that is one edit from a word.
type neighbour struct {
	name string
	edit edit
}

// find returns the names that are one edit from a word, the likeliest first.
func (x *nearIndex) find(word string) (found []neighbour) {
	if len(word) < shortestNear {
		return nil
	}
	for _, h := range halves(word, len(word)) {
		for _, name := range x.names[h] {
			if e := editBetween(word, name); e != tooFar {
				found = append(found, neighbour{name, e})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b neighbour) int { return int(a.edit - b.edit) })
	return slices.Compact(found)
}

// edit is how a word differs from a name, from the likeliest mistake to the least likely.
type edit int

const (
	// typo is two letters that changed places, a letter typed twice, or one left out of the middle. That seldom gives another word.
	typo edit = iota
	// otherLetter is any other change of one letter, which often does: stone and store.
	otherLetter
	// variant is another number or separator, or a plural. Games often have such names for other things.
	variant
	tooFar
)

func editBetween(word, name string) edit {
	start := 0
	for start < min(len(word), len(name)) && word[start] == name[start] {
		start++
	}
	end := 0
	for end < min(len(word), len(name))-start && word[len(word)-1-end] == name[len(name)-1-end] {
		end++
	}
	typed := word[start : len(word)-end]
	meant := name[start : len(name)-end]
	isSwap := len(typed) == 2 && len(meant) == 2 && typed[0] == meant[1] && typed[1] == meant[0]
	if !isSwap && max(len(typed), len(meant)) != 1 {
		return tooFar
	}
	changed := typed + meant
	switch {
	case strings.ContainsFunc(changed, func(r rune) bool { return !unicode.IsLetter(r) }), changed == "s" && end == 0:
		return variant
	case isSwap:
		return typo
	case meant == "" && start > 0 && word[start-1] == typed[0]:
		return typo
	case typed == "" && start > 0 && (end > 0 || name[start-1] == meant[0]):
		return typo
	}
	return otherLetter
}
