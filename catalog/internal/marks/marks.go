// Package marks reads the version marks that people add to files' names, such as _v2, _final and " (1)".
package marks

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Version is what a name's marks say of its age. The zero value is that of a name with no mark.
type Version struct {
	final bool
	// number is that of _v2 or _v1.3, and duplicate that of " (1)".
	number    []int
	duplicate int
}

// Compare returns a positive number if v is the newer, and 0 if the marks do not tell.
func (v Version) Compare(w Version) int {
	if v.final != w.final {
		if v.final {
			return 1
		}
		return -1
	}
	return cmp.Or(slices.Compare(v.number, w.number), v.duplicate-w.duplicate)
}

type kind int

const (
	numbered kind = iota
	final
	duplicate
)

// mark is one way to write a version. Its pattern's first group is the mark, and the second its number.
type mark struct {
	kind    kind
	pattern *regexp.Regexp
}

// Reader finds marks.
type Reader []mark

// NewReader returns a reader of the usual marks and of a team's own suffixes.
func NewReader(suffixes []string) Reader {
	var r Reader
	add := func(k kind, pattern string) {
		r = append(r, mark{k, regexp.MustCompile(`(?i)(` + pattern + `)(?:$|[-_. (/])`)})
	}
	// Where a mark has two forms, the shorter is first: in torch_final_2 the number may be a frame's.
	add(numbered, `[-_. ]v(?:er|ersion)?(\d{1,9})`)
	add(numbered, `[-_. ]v(?:er|ersion)?(\d{1,9}(?:\.\d{1,9})+)`)
	add(final, `[-_. ]final(\d{0,9})`)
	add(final, `[-_. ]final[-_ ](\d{1,9})`)
	add(duplicate, `[_ ]?\((\d{1,9})\)`)
	add(duplicate, `(?: - |[-_. ])copy()`)
	add(duplicate, `(?: - |[-_. ])copy (\d{1,9})`)
	add(numbered, `\.ase(?:prite)?()`)
	for _, suffix := range suffixes {
		add(numbered, regexp.QuoteMeta(strings.ToValidUTF8(suffix, ""))+`(\d{0,9})`)
	}
	return r
}

// Strip takes as few marks as it can out of a name, but at least one, until wanted accepts what is left.
func (r Reader) Strip(name string, wanted func(plain string) bool) (plain string, v Version, ok bool) {
	const mostTries = 200
	type try struct {
		name    string
		version Version
	}
	queue := []try{{name: name}}
	for i := 0; i < len(queue) && i < mostTries; i++ {
		t := queue[i]
		if i > 0 && t.name != "" && wanted(t.name) {
			return t.name, t.version, true
		}
		for _, m := range r {
			all := m.pattern.FindAllStringSubmatchIndex(t.name, -1)
			if all == nil {
				continue
			}
			at := all[len(all)-1]
			queue = append(queue, try{t.name[:at[2]] + t.name[at[3]:], t.version.with(m.kind, t.name[at[4]:at[5]])})
		}
	}
	return name, Version{}, false
}

func (v Version) with(k kind, digits string) Version {
	var number []int
	for part := range strings.FieldsFuncSeq(digits, func(r rune) bool { return r == '.' }) {
		n, _ := strconv.Atoi(part) // the patterns admit only short runs of digits
		number = append(number, n)
	}
	v.final = v.final || k == final
	if k == duplicate && number != nil {
		v.duplicate = max(v.duplicate, number[0])
	} else if slices.Compare(number, v.number) > 0 {
		v.number = number
	}
	return v
}
