package export

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// conflict matches one conflict in git, and captures its first side.
var conflict = lazy.Regexp(`(?ms)^<{7} [^\n]*\n(.*?)^(?:\|{7}|={7}).*?^>{7} [^\n]*\n`)

// readSides takes what both sides of a list in conflict remember. The first side wins where they differ.
func (m *manifest) readSides(text string) {
	m.conflicted = true
	m.Files = m.listed.Files()
	m.Homes = numbersUnder("homes", text)
	m.Tiles = numbersUnder("tiles", text)
	// Both branches may have given the next free number to a tile of their own.
	taken := map[int]bool{}
	for _, id := range slices.Sorted(maps.Keys(m.Tiles)) {
		number := m.Tiles[id]
		if taken[number] {
			delete(m.Tiles, id)
			m.renumbered = append(m.renumbered, id)
		}
		taken[number] = true
	}
}

// numbersUnder reads an object of whole numbers line by line, and skips the marks of a conflict.
func numbersUnder(key, text string) map[string]int {
	numbers := map[string]int{}
	inside := false
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, ",\r\n")
		if strings.HasPrefix(line, ` "`) {
			inside = strings.HasPrefix(line, ` "`+key+`":`)
		}
		var entry map[string]int
		if !inside || json.Unmarshal([]byte("{"+line+"}"), &entry) != nil {
			continue
		}
		for id, number := range entry {
			if _, known := numbers[id]; !known {
				numbers[id] = number
			}
		}
	}
	return numbers
}
