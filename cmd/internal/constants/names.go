package constants

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/propmaster/propmaster/internal/safefile"
)

// reserved are the names that a language, or the file itself, has another use for.
var reserved = strings.Fields("Prop Props Info Infos Self Equals ToString GetType GetHashCode INFO PI TAU INF NAN RID AABB OS IP JSON")

// named gives each entry a name, as OldOak or, in capitals, as OLD_OAK. It also returns the ids whose names would be equal.
func named(entries []Entry, capitals bool) (all []Entry, clashing []string) {
	all = slices.Clone(entries)
	slices.SortFunc(all, func(a, b Entry) int { return strings.Compare(a.ID, b.ID) })
	uses := map[string]int{}
	for i := range all {
		all[i].Name = identifier(all[i].ID, capitals)
		uses[all[i].Name]++
	}
	for i, e := range all {
		// No id keeps the plain name, since code that has it might then get another prop without a word.
		if uses[e.Name] > 1 {
			all[i].Name += "_" + strings.ToUpper(safefile.Hash([]byte(e.ID))[:6])
			clashing = append(clashing, e.ID)
		}
	}
	return all, clashing
}

func identifier(id string, capitals bool) string {
	var name string
	for _, word := range words(id) {
		// Two numbers stay apart, so that wall_1_12 and wall_11_2 differ.
		if name != "" && (capitals || isDigit(name[len(name)-1]) && isDigit(word[0])) {
			name += "_"
		}
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	if capitals {
		name = strings.ToUpper(name)
	}
	if name == "" || isDigit(name[0]) {
		name = "N" + name
	}
	if slices.Contains(reserved, name) {
		name += "_"
	}
	return name
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// words splits an id into words of ASCII, since Godot 3 takes no other. Accents go, and another letter becomes its code.
func words(id string) []string {
	var b strings.Builder
	for _, r := range norm.NFKD.String(strings.ReplaceAll(id, "ß", "ss")) {
		switch {
		case unicode.Is(unicode.Mn, r):
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			b.WriteByte(' ')
		case r <= unicode.MaxASCII:
			b.WriteRune(r)
		default:
			fmt.Fprintf(&b, " U%04X ", r)
		}
	}
	return strings.Fields(b.String())
}
