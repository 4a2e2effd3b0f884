package requests

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which ids are compared: letter case and Unicode form make no difference,
// and a space is an underscore.
func Fold(id string) string {
	// Every command folds every id, and nearly all are plain.
	plain := 0
	for plain < len(id) && id[plain] > ' ' && id[plain] < utf8.RuneSelf {
		plain++
	}
	if plain == len(id) {
		return strings.ToLower(id)
	}
	if strings.ContainsFunc(id, func(r rune) bool { return r >= utf8.RuneSelf }) {
		id = norm.NFC.String(cases.Fold().String(norm.NFD.String(id)))
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return '_'
		}
		return unicode.ToLower(r)
	}, id)
}
