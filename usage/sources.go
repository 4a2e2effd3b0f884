package usage

import (
	"context"
	"errors"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// IsSource reports whether the gate can read a file of that name as a source.
func IsSource(name string) bool { return source.Reads(name) }

// searchSources gives each prop the ways from the sources and from comments in the rules. It returns how many sources it searched.
func (g *gate) searchSources(ctx context.Context) (searched int, err error) {
	g.index = g.newIndex()
	g.described = newSlotSet(g.NamedIn)
	searchers := make([]searcher, parallel.Cores())
	for i := range searchers {
		searchers[i] = g.newSearcher()
	}
	files := slices.Concat(g.Sources, g.RuleFiles)
	found := make([]*hits, len(files))
	errs := make([]error, len(files))
	err = parallel.With(ctx, searchers, len(files), func(s *searcher, i int) error {
		read := source.Scan
		isRules := i >= len(g.Sources)
		if isRules {
			read = source.Comments
		}
		texts, err := read(g.FS, files[i])
		found[i] = s.search(files[i], texts, isRules)
		errs[i] = err
		return nil
	})
	if err != nil {
		return 0, err
	}
	for _, s := range searchers {
		g.habits.merge(s.habits)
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
			diags.Errorf(at, "cannot search this source: %v", err).Hintf("fix it, or leave it out of usage.sources with %q", "!"+name)
		default:
			g.record(found[i])
			searched++
		}
	}
	return searched, diags.Err()
}

func (g *gate) record(found *hits) {
	g.suspects = append(g.suspects, found.suspects...)
	g.warnOfSlips(found.slips)
	for _, key := range found.keys {
		g.gameKeys[key] = true
	}
	for _, h := range found.list {
		isLive := h.way.Reason == ""
		if _, known := g.firstNamed[requests.Fold(h.name)]; isLive && !known {
			g.firstNamed[requests.Fold(h.name)] = h.way.Chain[0].Pos
		}
		if h.verdict != nil {
			h.verdict.Ways = append(h.verdict.Ways, h.way)
		} else if h.sprite != nil && isLive && (!g.Strict || h.way.pattern() == nil) {
			g.spare[h.sprite] = true
		}
	}
}
