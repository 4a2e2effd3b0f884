package tiled

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/internal/tilemap"
)

var counters = lazy.Regexp(`next(?:layer|object)id"?[:=]["']?\d+`)

// Fingerprint returns a hash of a map that no export changes. It is empty for any other text.
// A map with no seal has a hash of what is the designer's, as the first release worked it out.
func Fingerprint(text string) string {
	if sum, _ := tilemap.SealOf(text); sum != "" {
		return sum
	}
	f, err := parse("", text)
	if err != nil || f.root.name != "map" {
		return ""
	}
	hash := sha256.New()
	done := 0
	// Between layers there are only names and their values, so spaces and commas mean nothing.
	between := func(end int) {
		packed := strings.Join(strings.FieldsFunc(text[done:end], func(r rune) bool { return r <= ' ' || r == ',' }), "")
		_, _ = io.WriteString(hash, counters().ReplaceAllString(packed, "")) // a hash cannot fail
	}
	var visit func(parent *node)
	visit = func(parent *node) {
		for _, n := range parent.children {
			if n.name == "group" {
				visit(n)
			} else if n.start >= done && n.end > n.start {
				between(n.start)
				unused := n.name == string(tilemap.ObjectLayer) && (isNamed(n, tilemap.Pinned) || isNamed(n, tilemap.Removed)) && len(n.all("object")) == 0
				done = n.end
				if ours(n) == "" && !isOurTileset(n) && !unused {
					_, _ = io.WriteString(hash, strings.ReplaceAll(text[n.start:n.end], "\r\n", "\n"))
				}
			}
		}
	}
	visit(f.root)
	between(len(text))
	return hex.EncodeToString(hash.Sum(nil))
}

// IsSealed reports whether a map is as an export left it. The first release wrote the fingerprint itself into a copy.
func IsSealed(text string) bool {
	if sum, intact := tilemap.SealOf(text); sum != "" {
		return intact
	}
	sum := Fingerprint(text)
	return sum != "" && strings.Contains(text, sum)
}
