package tracker

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
)

// Slugs turns users' names into distinct names that are safe for files, on every system.
type Slugs map[string]bool

// Of returns a slug that no earlier call gave.
func (taken Slugs) Of(name string) string {
	const longest = 48
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	runes := []rune(cmp.Or(strings.Join(words, "-"), "props"))
	base := string(runes[:min(len(runes), longest)])
	slug := base
	for n := 2; taken[slug]; n++ {
		slug = base + "-" + strconv.Itoa(n)
	}
	taken[slug] = true
	return slug
}
