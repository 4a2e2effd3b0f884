package usage

import (
	"strings"

	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// hit is a way to a target.
type hit struct {
	*target
	way Way
}

// hits is what one file says.
type hits struct {
	// list has, for each target, the first way of each sort.
	list []hit
	// suspects are the live strings that may be broken references, and slips those that name a prop in the wrong letter case.
	suspects []suspect
	slips    []slip
	// keys are the folded names that the game gives to pictures that it loads.
	keys []string
	// linked are the texts that point at a file by an id, to be looked up when the ids are known.
	linked []source.Text
}

type hitKey struct {
	*target
	reason, format string
}

// searcher looks up the texts of one file after another, on one goroutine.
type searcher struct {
	resolver
	scanner source.Scanner
	// described has the slots that hold a sprite's name, by the settings.
	described slotSet
	habits    habits
	// nearFormats keeps the answers of comesNear.
	nearFormats map[string]bool

	*hits
	seen map[hitKey]bool
}

func (g *gate) newSearcher() searcher {
	return searcher{
		resolver:  resolver{index: g.index, fits: map[fitKey][]*target{}},
		described: g.described, habits: newHabits(), nearFormats: map[string]bool{}, seen: map[hitKey]bool{},
	}
}

// search looks a file's texts up. In a rule file, a comment may name a family.
func (s *searcher) search(file string, texts []source.Text, families bool) *hits {
	s.hits = &hits{}
	clear(s.seen)
	s.enter(file, texts)
	for i := range texts {
		text := &texts[i]
		switch {
		case text.IsRemark():
			s.mentions(text, families)
		case text.Link != "" && text.Link != followedLink:
			s.linked = append(s.linked, detached(*text))
		default:
			s.lookUpText(text, texts[:i])
		}
	}
	return s.hits
}

// detached returns a copy of a text that does not keep its whole file in memory.
func detached(text source.Text) source.Text {
	text.Value = strings.Clone(text.Value)
	text.Slot = text.Detached()
	text.Link = strings.Clone(text.Link)
	return text
}

// lookUpText takes a text whole or, if that names nothing, the pictures that it holds.
func (s *searcher) lookUpText(text *source.Text, before []source.Text) {
	ref, m := s.resolve(text.Value)
	if m.targets == nil && s.described.has(text.Slot) { // the game adds the folder
		m = match{s.lookUp(s.endings, ref.Stem), source.IsPattern(ref.Stem)}
	}
	if m.targets == nil && strings.Contains(text.Value, ".") && s.lookUpParts(text) {
		return
	}
	isNew := s.addMatch(m, text)
	if text.Inert != "" {
		return
	}
	if isNew {
		s.checkCase(text, m)
	}
	s.suspect(text, ref, m)
	if m.targets == nil && len(s.likelyStems) > 0 {
		s.noteStem(ref, text)
	}
	if ref.IsPicture() && !m.isLost() {
		s.noteKey(before, text)
	}
}

func (s *searcher) lookUpParts(text *source.Text) (some bool) {
	for picture := range source.Pictures(text.Value) {
		part := *text
		part.Value = picture
		s.lookUpText(&part, nil)
		some = true
	}
	return some
}

// addMatch reports whether the string is the file's first of its sort for some target, or differs from that target's name.
func (s *searcher) addMatch(m match, text *source.Text) (isNew bool) {
	kind := "string"
	if m.format {
		kind = "format"
	}
	for _, t := range m.targets {
		isFirst := s.add(t, kind, text.Value, text)
		isNew = isNew || isFirst || !m.format && text.Value != t.name
	}
	return isNew
}

// add records a way to a target, unless the file already has one of its sort.
func (s *searcher) add(t *target, kind, name string, text *source.Text) (added bool) {
	key := hitKey{target: t}
	if text.IsRemark() {
		key.reason = inComment
	} else if text.Inert != "" {
		key.reason = inert
	}
	if kind == "format" {
		key.format = name
	}
	if s.seen[key] {
		return false
	}
	s.seen[key] = true
	// Without the copy, the name would keep its whole file in memory.
	way := Way{Chain: []rules.Step{{Kind: kind, Name: strings.Clone(name), Pos: text.Pos}}, Reason: key.reason}
	if text.Inert != "" {
		way.Why = "it is named only in " + text.Inert
		way.At = text.Pos
	}
	s.list = append(s.list, hit{t, way})
	return true
}

// noteKey finds the name that the game gives to a picture as it loads it, as in load.image("seat", "art/pew.png").
// Such a name is the game's own, whatever prop it looks like.
func (s *searcher) noteKey(before []source.Text, picture *source.Text) {
	const reach = 4 // from the value of "key" to that of "url" in a list of assets
	for back := 1; back <= min(reach, len(before)); back++ {
		key := before[len(before)-back]
		isArgument := back == 1 && key.Key == picture.Key && key.Arg == 1 && picture.Arg == 2
		isListed := (key.Key == "key" || key.Key == "alias") && key.Arg == 0
		if key.Inert == "" && (isArgument || isListed) {
			s.keys = append(s.keys, strings.Clone(requests.Fold(key.Value)))
			return
		}
	}
}
