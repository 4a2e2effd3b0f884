package requests

import (
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// heading is what a title says of the props under it.
type heading struct {
	group string
	size  Size
	// footprint is a size that the title gives in tiles.
	footprint Size
	// stated is the number of props that the title gives, or -1.
	stated int
	// unwanted titles, such as "Not needed", stand over things that are not ordered.
	unwanted bool

	props, cut int
}

const propNouns = `(?:props?|sprites?|assets?|items?|pieces?|files?|images?|objects?|total)`

var (
	headingSize  = lazy.Regexp(`(?i)\b(\d+\s*[x×]\s*\d+)\s*(px|pixels|tiles?)?(?:\s+each)?\b`)
	headingCount = lazy.Regexp(`(?i)[(\[]\s*(\d[\d,]*)\s*[)\]]|\b(\d+(?:,\d{3})*)[ -]` + propNouns + `\b`)
	headingLead  = lazy.Regexp(`^(?:(?:\d+(?:\.\d+)*[.):]|\d+(?:\.\d+)+|[A-Z][.)])\s+|[\p{So}\p{Mn}\p{Cf}\s])+`)
	emptyBracket = lazy.Regexp(`\s*[(\[][\s,;:]*(?:all|each)?[\s,;:]*[)\]]`)
	unnamedSheet = lazy.Regexp(`^(?i:sheet|tabelle|feuil|feuille|hoja|foglio|blad|лист) ?\d*$`)

	unwantedTitle = lazy.Regexp(`(?i)^(?:not (?:needed|required|wanted|ordered|in scope)|no longer needed|out of scope|won['’]?t do|do not (?:make|draw))\b|` +
		`^(?:cut|dropped|cancell?ed|removed|rejected|obsolete|deprecated)(?: ` + propNouns + `)?(?:$| ?[(:—–-])`)
)

var (
	lastWord = lazy.Regexp(`(\pL+)\s+$`)
	// numbered matches the words that a title's own number follows, and counted those that a count follows.
	numbered = lazy.Regexp(`(?i)^(?:world|level|stage|act|chapter|episode|season|phase|tier|zone|area|map|floor|room|biome|boss|player|` +
		`priority|batch|wave|part|set|pack|sprint|week|day|milestone|version|top)$`)
	counted = lazy.Regexp(`(?i)^(?:all|total|of|about|the|these|needed|remaining|\pL*[^su]s)$`)
)

// numbersATitle tells the 1 of "World 1 Sprites" from the count in "Trees 12 props" or "Quay: 12 Props".
func numbersATitle(title, match string) bool {
	before, _, _ := strings.Cut(title, match)
	word := lastWord().FindStringSubmatch(before)
	if word == nil {
		return false
	}
	return numbered().MatchString(word[1]) || !counted().MatchString(word[1]) && match != strings.ToLower(match)
}

func readHeading(text string) *heading {
	h := &heading{stated: -1}
	if m := headingSize().FindStringSubmatch(text); m != nil {
		const smallestCanvas = 8
		size, unit, ok := parseSize(m[1]+m[2], maxCanvas)
		tiles := unit == inTiles
		if ok && tiles && max(size.W, size.H) <= maxFootprint {
			h.footprint = size
			text = strings.Replace(text, m[0], "", 1)
		} else if ok && !tiles && (m[2] != "" || min(size.W, size.H) >= smallestCanvas) {
			h.size = size
			text = strings.Replace(text, m[0], "", 1)
		}
	}
	if m := headingCount().FindStringSubmatch(text); m != nil {
		n, err := strconv.Atoi(strings.ReplaceAll(m[1]+m[2], ",", ""))
		if isYear := m[1] != "" && n >= 1990 && n < 2100; err == nil && !isYear && (m[1] != "" || !numbersATitle(text, m[0])) {
			h.stated = n
			text = strings.Replace(text, m[0], "", 1)
		}
	}
	text = headingLead().ReplaceAllString(emptyBracket().ReplaceAllString(text, ""), "")
	h.group = strings.TrimRight(strings.Join(strings.Fields(text), " "), " :,-–—")
	h.unwanted = unwantedTitle().MatchString(h.group)
	if unnamedSheet().MatchString(h.group) {
		h.group = ""
	}
	return h
}
