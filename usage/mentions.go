package usage

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// sieve rules out most words that are no name, without folding them. It is a Bloom filter with one hash:
// of a word's length and its first and last bytes.
type sieve [1 << 16]bool

func sieveHash(word string) uint16 {
	const lower = 0x20
	return uint16(len(word))*961 + uint16(word[0]|lower)*31 + uint16(word[len(word)-1]|lower)*7919
}

func (s *sieve) add(folded string) {
	if folded != "" {
		s[sieveHash(folded)] = true
	}
}

// cutter says which bytes of ASCII part a text.
type cutter [utf8.RuneSelf]bool

func newCutter(cuts func(r rune) bool) *cutter {
	var c cutter
	for r := range c {
		c[r] = cuts(rune(r))
	}
	return &c
}

var (
	intoWords = newCutter(partsWords)
	// intoNames keeps an id such as "Oak Tree" or nature/oak-2 whole.
	intoNames = newCutter(partsNames)
)

func partsWords(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '_'
}

func partsNames(r rune) bool { return strings.ContainsRune("\"'`,:=[]{}()#\n", r) }

// mentions looks up the words of a comment. In a rule file, a comment may name a family.
func (s *searcher) mentions(comment *source.Text, families bool) {
	if !families && isASCII(comment.Value) {
		s.sift(comment, intoWords)
		s.sift(comment, intoNames)
		return
	}
	for word := range strings.FieldsFuncSeq(comment.Value, partsWords) {
		s.mention(word, comment, families)
	}
	for name := range strings.FieldsFuncSeq(comment.Value, partsNames) {
		s.mention(strings.TrimSpace(name), comment, families)
	}
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// sift is the quick way through a comment in ASCII.
func (s *searcher) sift(comment *source.Text, cuts *cutter) {
	text := comment.Value
	for start := 0; start < len(text); start++ {
		end := start
		for end < len(text) && !cuts[text[end]] {
			end++
		}
		if word := strings.TrimSpace(text[start:end]); word != "" && (s.sieve[sieveHash(word)] || cuts == intoNames && source.IsPicture(word)) {
			s.mention(word, comment, false)
		}
		start = end
	}
}

func (s *searcher) mention(word string, comment *source.Text, families bool) {
	key := requests.Fold(word)
	found := s.whole.targets[key]
	if found == nil && source.IsPicture(word) {
		_, m := s.resolve(word)
		found = m.targets
	}
	for _, t := range found {
		s.add(t, "mention", word, comment)
	}
	if found == nil && families {
		for _, v := range s.families[key] {
			s.add(s.whole.targets[requests.Fold(v.ID)][0], "mention", word, comment)
		}
	}
}
