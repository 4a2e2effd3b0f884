package lang

import (
	"regexp"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

var placeholder = regexp.MustCompile(`\{([^{},.\s]+)\}`)

// expand links a name once for each value that its first placeholder can have.
func (l *linker) expand(p *Pick, name string, s *scope) {
	at := placeholder.FindStringSubmatchIndex(name)
	before := name[:at[0]]
	keyName := name[at[2]:at[3]]
	after := name[at[1]:]
	if value, filled := s.values[keyName]; filled {
		l.name(p, before+value+after, s)
		return
	}
	p.Key = l.placeholderKey(keyName, p, s)
	p.Cases = make([]*Pick, len(p.Key.Values))
	s = s.through("placeholder", p.Name, p.Pos)
	link := func(value string, s *scope) *Pick {
		filled := newPick(p.Pos)
		filled.Name = p.Name
		l.picks++
		l.name(filled, before+value+after, s)
		p.Sorts |= filled.Sorts
		return filled
	}
	met := map[string]bool{}
	for i, value := range p.Key.Values {
		if with := s.assuming(keyName, value); l.possible(with) {
			p.Cases[i] = link(value, with)
			met[value] = true
		}
	}
	// The names that fit the pattern show the other values that its author had in mind.
	guesses := l.guessValues(before, after)
	if len(met) == 0 && len(guesses) == 0 && name == requests.Fold(p.Name) {
		l.unknown(p, name, s)
	}
	sorts := p.Sorts
	for _, value := range guesses {
		if !met[value] {
			link(value, l.guessing(s, p, keyName, value))
		}
	}
	p.Sorts = sorts
}

func (l *linker) placeholderKey(name string, p *Pick, s *scope) *Key {
	if name != "stage" {
		k := l.key(Word{name, p.Pos}, namedKey)
		if !l.prove && s.flaw == nil && len(k.Values) > 0 && !slices.ContainsFunc(k.Values, func(v string) bool { return l.possible(s.assuming(name, v)) }) {
			l.fault(Undeclared, diag.Warning, name, p.Pos, "nothing that the rule %s dresses has a %s", s.rule.Name, name)
		}
		return k
	}
	k := newKey(name)
	for _, stage := range s.rule.Stages {
		k.add(stage.Text)
	}
	if len(k.Values) == 0 && s.rule.Name != "" {
		l.fault(Malformed, diag.Error, name, p.Pos, "{stage} needs a plots rule with stages, which %s is not", s.rule.Name)
	}
	return k
}

// guessing returns the scope for a value that no world offers. Where there are no worlds, it is taken on trust.
func (l *linker) guessing(s *scope, p *Pick, name, value string) *scope {
	s = s.assuming(name, value).with(func(s *scope) { s.guessed = true })
	switch {
	case name == "stage":
		return s.killed(Absent, p.Pos, value+" is not among the rule's stages")
	case l.vocabulary.World != nil && p.Key.Index(value) == None:
		return s.killed(Absent, p.Pos, "no world has "+name+" "+value)
	case l.vocabulary.World != nil || !l.possible(s):
		return s.killed(Absent, p.Pos, "no spot of this rule can have "+name+" "+value)
	}
	return s
}

// guessValues returns what could stand between the two parts of a name to make that of a prop, set or vignette.
func (l *linker) guessValues(before, after string) []string {
	after = placeholder.ReplaceAllString(after, "*")
	var values []string
	if start, isDefinition := strings.CutPrefix(before, "$"); isDefinition {
		lo, hi := globRange(l.defNames, start)
		for _, name := range l.defNames[lo:hi] {
			values = append(values, middles(name, start, after)...)
		}
	} else if start, isTag := strings.CutPrefix(before, "tag:"); isTag {
		for tag := range l.props.tags {
			values = append(values, middles(tag, start, after)...)
		}
	} else {
		lo, hi := globRange(l.props.ids, before)
		for _, p := range l.props.sorted[lo:hi] {
			found := middles(p.Family, before, after)
			if len(found) == 0 {
				found = middles(p.Folded, before, after)
			}
			values = append(values, found...)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// middles returns each part of a name that is left between a start and an end that match two globs.
func middles(name, before, after string) (found []string) {
	for i := range name {
		if !matchGlob(before, name[:i]) {
			continue
		}
		for j := i + 1; j <= len(name); j++ {
			if matchGlob(after, name[j:]) {
				found = append(found, name[i:j])
			}
		}
	}
	return found
}
