package lang

import (
	"reflect"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Linking writes a set or a vignette out again wherever it is used, so a few lines that nest can unfold to gigabytes.
// These limits stop that. The size is worked out before linking, so a refusal is quick.
const (
	maxPicks   = 2_000_000
	maxMembers = 10_000_000
)

// unfolded is how many picks something has at least once it is linked, and how many props they name. It stops growing past the limits.
type unfolded struct{ picks, members int }

func (u unfolded) plus(v unfolded) unfolded {
	return unfolded{min(u.picks+v.picks, maxPicks+1), min(u.members+v.members, maxMembers+1)}
}

// measure works out unfolded sizes. It visits each definition and each name once.
type measure struct {
	*linker
	ofDefinition map[*definition]unfolded
	ofName       map[string]unfolded
}

// refuseIfTooLarge reports the rule or the definition with which the rules pass a limit, and stops the linking.
func (l *linker) refuseIfTooLarge() {
	m := measure{l, map[*definition]unfolded{}, map[string]unfolded{}}
	var total unfolded
	add := func(size unfolded, at diag.Pos) {
		total = total.plus(size)
		limit := "2,000,000 choices"
		if total.picks <= maxPicks {
			limit = "10,000,000 props named in all"
		}
		if !l.tooLarge && (total.picks > maxPicks || total.members > maxMembers) {
			l.tooLarge = true
			l.fault(Malformed, diag.Error, "", at, "the rules unfold past the limit of %s", limit).
				Hintf("a set or a vignette counts again wherever it is used, so nest them less")
		}
	}
	for _, r := range l.book.rules {
		add(m.value(reflect.ValueOf(r)), r.Pos)
	}
	var unused []*definition
	for _, name := range l.defNames {
		if _, used := m.ofDefinition[l.book.defs[name]]; !used {
			unused = append(unused, l.book.defs[name])
		}
	}
	for _, d := range unused {
		add(m.definition(d), d.pos)
	}
}

// value sums the picks in a parsed rule or vignette. It finds them by reflection, so that a new verb needs no line here.
func (m measure) value(v reflect.Value) (size unfolded) {
	switch v.Kind() {
	case reflect.Pointer:
		if pick, isPick := v.Interface().(*Pick); isPick && pick != nil {
			return m.pick(pick)
		}
		return m.value(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			size = size.plus(m.value(v.Index(i)))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanInterface() {
				size = size.plus(m.value(v.Field(i)))
			}
		}
	}
	return size
}

func (m measure) pick(p *Pick) unfolded {
	size := unfolded{picks: 1}
	if p.Name != "" {
		size = size.plus(m.name(requests.Fold(p.Name)))
	}
	for _, option := range p.Options {
		size = size.plus(m.pick(option))
	}
	return size
}

func (m measure) name(name string) unfolded {
	size, known := m.ofName[name]
	if known {
		return size
	}
	if glob, isDefinition := strings.CutPrefix(placeholder.ReplaceAllString(name, "*"), "$"); isDefinition {
		size = m.smallest(glob)
	} else {
		props, _ := m.props.find(name)
		size.members = len(props)
	}
	m.ofName[name] = size
	return size
}

// smallest gives the size of the definition with a name or, where a placeholder stood, of the smallest that could be meant.
func (m measure) smallest(glob string) (size unfolded) {
	if !strings.Contains(glob, "*") {
		return m.definition(m.book.defs[glob])
	}
	for _, name := range m.defNames {
		if !matchGlob(glob, name) {
			continue
		}
		if other := m.definition(m.book.defs[name]); size.picks == 0 || other.picks < size.picks {
			size = other
		}
	}
	return size
}

func (m measure) definition(d *definition) unfolded {
	size, known := m.ofDefinition[d]
	if known || d == nil {
		return size
	}
	m.ofDefinition[d] = size // a cycle counts as nothing, and the linker reports it
	size = m.value(reflect.ValueOf(d.set)).plus(m.value(reflect.ValueOf(d.vignette)))
	m.ofDefinition[d] = size
	return size
}
