package usage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// IsSource reports whether the gate can read a file of that name as a source.
func IsSource(name string) bool { return source.Reads(name) }

// target is a prop or a spare sprite that a string can name.
type target struct {
	verdict *Verdict
	sprite  *catalog.Sprite
}

// index answers folded names.
type index struct {
	targets map[string]target
	sorted  []string
	// words has the names that are spelt in camel case, as [source.Words] gives them.
	words map[string]string
	// spellings has, for each prop, the names that an engine would find it by.
	spellings map[*Verdict][]string
	// families has the props that a rule could name by family.
	families map[string][]*Verdict
}

func (g *gate) newIndex() *index {
	x := &index{targets: map[string]target{}, families: map[string][]*Verdict{}, words: map[string]string{}, spellings: map[*Verdict][]string{}}
	// Later names win: an id beats an alias, and both beat a frame's name.
	for s := range g.spare {
		x.add(s.ID, target{sprite: s})
	}
	for _, v := range g.report.Props {
		for frame := 0; frame <= v.prop.Frames && v.prop.Frames > 0; frame++ {
			if name := fmt.Sprint(v.ID, "_", frame); g.Order.Find(name) == nil {
				x.add(name, target{verdict: v})
			}
		}
		x.spellings[v] = g.spellings(v)
		family := g.Order.Family(v.prop)
		x.families[family] = append(x.families[family], v)
	}
	for _, v := range g.report.Props {
		for _, name := range append([]string{v.ID}, v.prop.Aliases...) {
			if g.Order.Find(name) == v.prop {
				x.add(name, target{verdict: v})
			}
		}
	}
	x.sorted = slices.Sorted(maps.Keys(x.targets))
	return x
}

func (x *index) add(name string, t target) {
	key := requests.Fold(name)
	x.targets[key] = t
	if key != name {
		x.words[key] = source.Words(name)
	}
}

// match returns what a string names, and whether it does so by a format.
func (x *index) match(text string) (found []target, format bool) {
	for _, name := range source.Names(text) {
		if t, ok := x.targets[name]; ok {
			return []target{t}, false
		}
		if !source.IsPattern(name) {
			continue
		}
		if p := source.NewPattern(name); p != nil {
			first, _ := slices.BinarySearch(x.sorted, p.Prefix)
			last, _ := slices.BinarySearch(x.sorted, p.Prefix+"\xff")
			for _, id := range x.sorted[first:last] {
				if p.Matches(id, cmp.Or(x.words[id], id)) {
					found = append(found, x.targets[id])
				}
			}
		}
		if found != nil {
			break
		}
	}
	return found, true
}

// hit is a way to a target.
type hit struct {
	target
	way Way
}

// hits is what one file says of the targets: for each, the first way of each sort.
type hits struct {
	list []hit
	seen map[hitKey]bool
	// strays are the live strings that name nothing outright, and slips those that do so in the wrong letter case.
	strays []source.Text
	slips  []slip
}

type hitKey struct {
	target
	reason, format string
}

func (h *hits) add(t target, kind, name string, text source.Text) {
	way := Way{Chain: []rules.Step{{Kind: kind, Name: name, Pos: text.Pos}}}
	if text.Inert != "" {
		way.Reason = inert
		way.Why = "it is named only in " + text.Inert
		way.At = text.Pos
	}
	if text.Inert == source.InComment {
		way.Reason = inComment
	}
	key := hitKey{target: t, reason: way.Reason}
	if kind == "format" {
		key.format = name
	}
	if !h.seen[key] {
		h.seen[key] = true
		h.list = append(h.list, hit{t, way})
	}
}

// search looks a file's texts up. In a rule file, a comment may name a family.
func (x *index) search(texts []source.Text, families bool) *hits {
	h := &hits{seen: map[hitKey]bool{}}
	tried := map[[2]string]bool{}
	for _, text := range texts {
		key := [2]string{text.Value, text.Inert}
		if tried[key] {
			continue
		}
		tried[key] = true
		if text.Inert == source.InComment {
			x.mentions(h, text, families)
			continue
		}
		found, format := x.match(text.Value)
		for _, t := range found {
			if format {
				h.add(t, "format", text.Value, text)
			} else {
				h.add(t, "string", text.Value, text)
			}
		}
		if text.Inert == "" {
			h.note(x, text, found, format)
		}
	}
	return h
}

func (x *index) mentions(h *hits, comment source.Text, families bool) {
	parts := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '_'
	}
	// The second way to cut it keeps an id such as "Oak Tree" or nature/oak-2 whole.
	quotes := func(r rune) bool { return strings.ContainsRune("\"'`,:[]{}()#\n", r) }
	for _, word := range slices.Concat(strings.FieldsFunc(comment.Value, parts), strings.FieldsFunc(comment.Value, quotes)) {
		word = strings.TrimSpace(word)
		if t, ok := x.targets[requests.Fold(word)]; ok {
			h.add(t, "mention", word, comment)
		} else if families {
			for _, v := range x.families[requests.Fold(word)] {
				h.add(target{verdict: v}, "mention", word, comment)
			}
		}
	}
}

// searchSources gives each prop the ways from the sources and from comments in the rules. It returns how many sources it searched.
func (g *gate) searchSources(ctx context.Context) (searched int, err error) {
	x := g.newIndex()
	files := slices.Concat(g.Sources, g.RuleFiles)
	found := make([]*hits, len(files))
	errs := make([]error, len(files))
	err = parallel.For(ctx, len(files), func(i int) error {
		read := source.Scan
		isRules := i >= len(g.Sources)
		if isRules {
			read = source.Comments
		}
		texts, err := read(g.FS, files[i])
		found[i] = x.search(texts, isRules)
		errs[i] = err
		return nil
	})
	if err != nil {
		return 0, err
	}
	var diags diag.List
	for i, name := range files {
		err := errs[i]
		at := (diag.Pos{File: name})
		switch {
		case errors.Is(err, source.ErrListing):
		case errors.Is(err, source.ErrPointer):
			g.add(skippedSource, name, diag.Warning, at, "not searched: %v", err).Hintf("fetch it with git lfs pull")
		case i >= len(g.Sources): // a rule file's comments only explain, so nothing is lost if they cannot be read
			g.record(found[i])
		case err != nil:
			diags.Errorf(at, "cannot search this source: %v", err).Hintf("mend it, or leave it out of usage.sources with %q", "!"+name)
		default:
			g.record(found[i])
			searched++
		}
	}
	return searched, diags.Err()
}

func (g *gate) record(found *hits) {
	g.strays = append(g.strays, found.strays...)
	g.warnOfSlips(found.slips)
	for _, h := range found.list {
		if h.verdict != nil {
			h.verdict.Ways = append(h.verdict.Ways, h.way)
		} else if h.way.Reason == "" && (!g.Strict || h.way.pattern() == nil) {
			g.spare[h.sprite] = true
		}
	}
}
