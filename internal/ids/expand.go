package ids

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// MaxPerCell is the limit on the ids that one cell stands for.
const MaxPerCell = 10_000

var errTooMany = errors.New("this stands for more than the limit of 10,000 props from one cell")

// Expand spells out the braces and ranges in one name.
func Expand(name string) ([]string, error) {
	if !strings.ContainsAny(name, "{}.…") {
		return []string{name}, nil
	}
	open := strings.IndexAny(name, "{}")
	end := -1
	if open >= 0 && name[open] == '{' {
		end = closer(name, open)
	}
	var choices []string
	var err error
	switch m := plainRange().FindStringSubmatchIndex(name); {
	case open >= 0 && end < 0:
		return nil, fmt.Errorf("the braces in %q do not pair up", name)
	case open >= 0:
		choices, err = alternatives(name[open+1 : end])
	case m != nil:
		open = m[0]
		end = m[1] - 1
		choices, err = sequence(name[m[2]:m[3]], name[m[4]:m[5]])
	default:
		return []string{name}, nil
	}
	if err != nil {
		return nil, err
	}
	return expandEach(name[:open], choices, name[end+1:])
}

func expandEach(prefix string, choices []string, suffix string) ([]string, error) {
	var all []string
	for _, choice := range choices {
		names, err := Expand(prefix + choice + suffix)
		if err != nil {
			return nil, err
		}
		all = append(all, names...)
		if len(all) > MaxPerCell {
			return nil, errTooMany
		}
	}
	return all, nil
}

func closer(name string, open int) int {
	depth := 0
	for i := open; i < len(name); i++ {
		switch name[i] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

var (
	plainRange = lazy.Regexp(`(\d+)(?:\.\.\.?|…)(\d+)`)
	braceRange = lazy.Regexp(`^\s*(?:(\d+)\s*(?:\.\.\.?|…|-|–)\s*(\d+)|([a-zA-Z])\.\.([a-zA-Z]))\s*$`)
)

// ErrTemplate says that a name has a placeholder, and so names no prop.
var ErrTemplate = errors.New("it is a template, not an id")

func alternatives(body string) ([]string, error) {
	if m := braceRange().FindStringSubmatch(body); m != nil {
		return sequence(m[1]+m[3], m[2]+m[4])
	}
	choices := splitOutside(body, ",")
	if len(choices) == 1 && strings.Contains(body, "..") {
		return nil, fmt.Errorf("{%s} is no range; write one as {1..4}, {01..12} or {a..d}", body)
	} else if len(choices) == 1 {
		return nil, ErrTemplate
	}
	return choices, nil
}

// sequence counts from one number or letter to another. A leading zero sets the width.
func sequence(from, to string) ([]string, error) {
	first, errFrom := strconv.Atoi(from)
	last, errTo := strconv.Atoi(to)
	format := "%d"
	switch {
	case from[0] > '9' && (from[0] >= 'a') == (to[0] >= 'a'):
		first = int(from[0])
		last = int(to[0])
		format = "%c"
	case from[0] > '9':
		return nil, fmt.Errorf("the range from %s to %s mixes capital and small letters", from, to)
	case errFrom != nil || errTo != nil || last-first >= MaxPerCell:
		return nil, errTooMany
	case len(from) > 1 && from[0] == '0' || len(to) > 1 && to[0] == '0':
		format = "%0" + strconv.Itoa(max(len(from), len(to))) + "d"
	}
	if last < first {
		return nil, fmt.Errorf("the range from %s to %s runs backwards", from, to)
	}
	names := make([]string, last-first+1)
	for i := range names {
		names[i] = fmt.Sprintf(format, first+i)
	}
	return names, nil
}

var lastNumber = lazy.Regexp(`^(.*?)(\d+)(\D*)$`)

// through turns the ends of a range, such as a_0 and a_7, into one name with braces. The second may leave
// out the folder, or be only the number.
func through(first, last string) (string, bool) {
	a := lastNumber().FindStringSubmatch(first)
	b := lastNumber().FindStringSubmatch(last)
	if a == nil || b == nil || !strings.HasSuffix(a[1], b[1]) {
		return "", false
	}
	if a[3] != b[3] && dropExtension("x"+a[3]) != dropExtension("x"+b[3]) {
		return "", false
	}
	return a[1] + "{" + a[2] + ".." + b[2] + "}" + max(a[3], b[3]), true
}

// Join writes names for one cell, with braces where that is shorter. Read gives them back.
func Join(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	run, _ := through(names[0], names[len(names)-1])
	for _, text := range []string{run, braced(names), strings.Join(names, ", ")} {
		if spelt, _ := Read(text); slices.Equal(spelt, names) {
			return text
		}
	}
	return strings.Join(names, "; ")
}

// braced is "" if the names have no end in common.
func braced(names []string) string {
	prefix, suffix := sharedEnds(names)
	if prefix+suffix == "" {
		return ""
	}
	middles := make([]string, len(names))
	for i, name := range names {
		middles[i] = name[len(prefix) : len(name)-len(suffix)]
	}
	return prefix + "{" + strings.Join(middles, ",") + "}" + suffix
}

// sharedEnds returns the whole words with which all the names start and end.
func sharedEnds(names []string) (prefix, suffix string) {
	const breaks = "_-/."
	prefix = names[0]
	for _, name := range names {
		for !strings.HasPrefix(name, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	prefix = prefix[:strings.LastIndexAny(prefix, breaks)+1]
	suffix = names[0][len(prefix):]
	for _, name := range names {
		for !strings.HasSuffix(name[len(prefix):], suffix) {
			suffix = suffix[1:]
		}
	}
	if i := strings.IndexAny(suffix, breaks); i >= 0 {
		return prefix, suffix[i:]
	}
	return prefix, ""
}
