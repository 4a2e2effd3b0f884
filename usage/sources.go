package usage

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// IsSource reports whether the gate may read a file of that name as a source. It counts and skips the others, such as pictures and prose.
func IsSource(name string) bool { return source.SkipByName(name) == "" }

// searchSources gives each prop the ways from the sources and from comments in the rules.
func (g *gate) searchSources(ctx context.Context) error {
	g.index = g.newIndex()
	g.described = newSlotSet(g.NamedIn)
	searchers := make([]searcher, parallel.Cores())
	for i := range searchers {
		searchers[i] = g.newSearcher()
	}
	files := slices.Concat(g.Sources, g.RuleFiles)
	found := make([]*hits, len(files))
	errs := make([]error, len(files))
	err := parallel.With(ctx, searchers, len(files), func(s *searcher, i int) error {
		var texts []source.Text
		isRules := i >= len(g.Sources)
		if isRules {
			texts, _ = source.Comments(g.FS, files[i]) // they only explain, so nothing is lost if they cannot be read
		} else {
			texts, errs[i] = g.scan(&s.scanner, files[i])
		}
		found[i] = s.search(files[i], texts, isRules)
		return nil
	})
	if err != nil {
		return err
	}
	links, err := g.readLinks(ctx, found)
	if err != nil {
		return err
	}
	g.addConstants(links, errs)
	for i, name := range files {
		g.record(found[i])
		if texts := links.follow(found[i].linked); len(texts) > 0 {
			g.record(searchers[0].search(name, texts, false))
		}
	}
	for _, s := range searchers {
		g.habits.merge(s.habits)
	}
	return g.countSources(errs[:len(g.Sources)])
}

// scan reads a source, and minds the folders that it is in.
func (g *gate) scan(scanner *source.Scanner, name string) ([]source.Text, error) {
	local := g.localName(name)
	if IsSource(name) && source.InTranslations(local) {
		return nil, source.Translation
	}
	texts, err := scanner.Scan(g.FS, name)
	if source.IsTest(local) {
		for i := range texts {
			texts[i].Inert = cmp.Or(texts[i].Inert, source.InTest)
		}
	}
	return texts, err
}

// localName returns a source's path from the last folder of its root on. The folders above that say nothing about it.
func (g *gate) localName(name string) string {
	local := path.Base(name)
	for _, root := range g.Roots {
		if root == "." && !path.IsAbs(name) && !strings.HasPrefix(name, "../") {
			return name
		}
		if rest, ok := strings.CutPrefix(name, root); ok && strings.HasPrefix(rest, "/") && len(rest) > len(local)-len(path.Base(root)) {
			local = path.Base(root) + rest
		}
	}
	return local
}

// countSources takes the outcome of each source. The error lists those that are damaged.
func (g *gate) countSources(errs []error) error {
	var diags diag.List
	for i, err := range errs {
		name := g.Sources[i]
		at := diag.Pos{File: name}
		kind, isSkip := errors.AsType[source.Skip](err)
		switch {
		case err == nil:
			g.report.Searched++
		case !isSkip:
			diags.Errorf(at, "cannot search this source: %v", err).Hintf("fix it, or leave it out of usage.sources with %q", "!"+name)
		default:
			g.report.Skipped[string(kind)]++
		}
		if kind == source.Pointer && source.IsKnown(name) {
			g.add(skippedSource, name, diag.Warning, at, "not searched: %v", err).Hintf("fetch it with git lfs pull")
		} else if kind == source.Unreadable {
			g.add(skippedSource, name, diag.Warning, at, "not searched: %v", err).Hintf("fix it, or leave it out of usage.sources with %q", "!"+name)
		}
	}
	return diags.Err()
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
