package usage

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// slip is a string in code that names a prop, but not as an engine spells it.
type slip struct {
	source.Text
	id, spelling string
}

// spellings returns the names of a prop's frames in an export. Until there is art, the order's spelling stands for them.
func (g *gate) spellings(v *Verdict) (names []string) {
	art := g.art[v.prop]
	for _, s := range art {
		names = append(names, path.Base(s.ID))
	}
	if len(art) != 1 {
		names = append(names, path.Base(v.ID))
	}
	return names
}

// checkCase keeps a string in code that names a prop in another letter case than its frame has.
func (s *searcher) checkCase(text *source.Text, m match) {
	isKnown := func(earlier slip) bool { return earlier.Value == text.Value }
	isExact := !m.format && slices.ContainsFunc(s.spellings[m.targets[0].verdict], func(name string) bool { return strings.Contains(text.Value, name) })
	if isExact || !source.IsCode(text.File) || slices.ContainsFunc(s.slips, isKnown) {
		return
	}
	literals := source.Literals(text.Value)
	for _, t := range m.targets {
		if spelling := misspelt(literals, s.spellings[t.verdict]); spelling != "" {
			s.slips = append(s.slips, slip{detached(*text), t.verdict.ID, spelling})
			return
		}
	}
}

// misspelt returns the spelling that holds all the literals but for letter case, or "" if one holds them exactly.
func misspelt(literals, spellings []string) (meant string) {
	for _, spelling := range spellings {
		if !slices.ContainsFunc(literals, func(s string) bool { return !strings.Contains(spelling, s) }) {
			return ""
		}
		lower := strings.ToLower(spelling)
		if !slices.ContainsFunc(literals, func(s string) bool { return !strings.Contains(lower, strings.ToLower(s)) }) {
			meant = spelling
		}
	}
	return meant
}

func (g *gate) warnOfSlips(slips []slip) {
	for _, s := range slips {
		g.add(letterCase, s.id, diag.Warning, s.Pos, "%q differs from %s in letter case", s.Value, s.spelling).Hintf("engines look frames up exactly, so spell it alike")
	}
}

// miss is what comes near to placing a prop.
type miss struct {
	hint string
	at   diag.Pos
}

// explainMisses tells what came near to placing the props that nothing names, or only a comment.
func (g *gate) explainMisses() {
	var open []*Finding
	var ids []string
	for i, f := range g.report.Findings {
		if f.Kind == unused && (f.Reason == unnamed || f.Reason == inComment) {
			open = append(open, &g.report.Findings[i])
			ids = append(ids, f.ID)
		}
	}
	if open == nil {
		return
	}
	misses := g.frameMisses()
	g.stringMisses(ids, misses)
	for _, f := range open {
		m, ok := misses[f.ID]
		if !ok {
			continue
		}
		f.Hint = m.hint
		if f.Reason == unnamed {
			f.Cause = m.at
		} else if m.at.File != "" {
			f.Hint += " (" + m.at.String() + ")"
		}
		v := g.verdicts[g.Order.Find(f.ID)]
		v.miss = m.hint
		if m.at.File != "" {
			v.miss += " (" + m.at.String() + ")"
		}
	}
}

// frameMisses finds the props that are frames of an animation which nobody ordered, and where the game names that.
func (g *gate) frameMisses() map[string]miss {
	misses := map[string]miss{}
	if g.Catalog == nil {
		return misses
	}
	for _, a := range g.Catalog.Animations(nil) {
		hint := fmt.Sprintf("it is a frame of the animation %[1]s: in place of its frames, order one row %[1]s with Frames %[2]d", a.Name, len(a.Frames))
		for _, s := range a.Frames {
			if prop := g.Order.Find(s.ID); prop != nil && prop != g.Order.Find(a.Name) {
				misses[prop.ID] = miss{hint, g.firstNamed[requests.Fold(a.Name)]}
			}
		}
	}
	return misses
}

// stringMisses finds the strings that misspell some ids, and the formats that fit one only within a word.
func (g *gate) stringMisses(ids []string, misses map[string]miss) {
	// A short id is a letter or two from many a word.
	const shortestID, mostComparisons = 5, 2_000_000
	add := func(id string, text source.Text, hint string) {
		if _, ok := misses[id]; !ok {
			misses[id] = miss{fmt.Sprintf(hint, text.Value), text.Pos}
		}
	}
	open := map[string]bool{}
	for _, id := range ids {
		open[id] = true
	}
	budget := mostComparisons
	tried := map[string]bool{}
	for _, s := range g.suspects {
		switch name := s.ref.Base(); {
		case s.meant != nil && open[s.meant.name] && len(s.meant.name) >= shortestID:
			add(s.meant.name, s.Text, "is the string %q a misspelling of it?")
		case s.targets == nil && source.IsPattern(name) && !tried[name] && budget > 0:
			tried[name] = true
			budget -= len(ids)
			for _, id := range splitBy(source.NewPattern(name), ids) {
				add(id, s.Text, "the format %q is no proof, since what it fills in would be only part of a word: write the prop's whole name")
			}
		}
	}
}

func splitBy(p *source.Pattern, ids []string) (fitting []string) {
	for _, id := range ids {
		if p != nil && p.Splits(requests.Fold(id)) {
			fitting = append(fitting, id)
		}
	}
	return fitting
}
