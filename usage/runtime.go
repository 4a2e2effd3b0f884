package usage

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// This file follows the settings for names that a game builds at run time.

// withoutSuffix returns an id without a suffix, in any letter case.
func withoutSuffix(id, suffix string) (stem string, ok bool) {
	cut := len(id) - len(suffix)
	if suffix == "" || cut <= 0 || !strings.EqualFold(id[cut:], suffix) {
		return "", false
	}
	return id[:cut], true
}

// addStems lets a string name "tab" although only tab_up and tab_down were ordered. Such a stem gets a verdict with no prop.
func (g *gate) addStems(all targetSet) {
	for _, v := range g.report.Props {
		for _, suffix := range g.Suffixes {
			stem, ok := withoutSuffix(v.ID, suffix)
			key := requests.Fold(stem)
			if !ok || all[key] != nil && all[key].verdict != nil {
				continue
			}
			if all[key] == nil { // otherwise it is a spare sprite or a lost name, and stays that too
				all.put(target{name: stem})
			}
			all[key].verdict = &Verdict{ID: stem}
		}
	}
}

// isStem reports whether a target is only the start of some ids.
func (t *target) isStem() bool { return t.verdict != nil && t.verdict.prop == nil }

// followSuffixes gives a prop the proof of the name that its id is made from.
func (g *gate) followSuffixes() {
	if len(g.Suffixes) == 0 {
		return
	}
	// Shorter ids go first, so that ok_on_h follows from ok_on, and that from ok.
	shorter := func(a, b *Verdict) int { return len(a.ID) - len(b.ID) }
	for _, v := range slices.SortedStableFunc(slices.Values(g.report.Props), shorter) {
		for _, suffix := range g.Suffixes {
			if stem, ok := withoutSuffix(v.ID, suffix); ok {
				g.inherit(v, g.index.whole.targets[requests.Fold(stem)][0].verdict, suffix)
			}
		}
	}
}

func (g *gate) inherit(v, from *Verdict, suffix string) {
	live := slices.DeleteFunc(slices.Clone(from.Ways), func(w Way) bool { return w.Reason != "" })
	if len(live) == 0 {
		return
	}
	way := slices.MinFunc(live, func(a, b Way) int { return a.rank() - b.rank() })
	way.Chain = append(slices.Clip(way.Chain), rules.Step{Kind: "suffix", Name: suffix, Pos: way.Chain[len(way.Chain)-1].Pos})
	way.base = cmp.Or(way.base, from)
	v.Ways = append(v.Ways, way)
}

// followLoaded gives proof to the sprites that the game loads whole, and then takes proof by pattern from the exceptions.
func (g *gate) followLoaded() {
	for _, l := range g.Loaded {
		if !l.Except {
			g.proveLoaded(l)
		}
	}
	for _, l := range g.Loaded {
		if l.Except {
			g.doubtLoaded(l)
		}
	}
}

// loadedBy returns what an entry matches, and warns if that is nothing.
func (g *gate) loadedBy(l Loaded) []*target {
	found := slices.Concat(g.loadedByID(l.Glob), g.loadedFromDisk(l.Glob))
	if len(found) == 0 {
		g.add(string(rules.EmptyPattern), l.Glob, diag.Warning, l.Pos, "%q in usage.loaded matches no prop", l.Glob).
			Hintf("write a folder or a glob of ids, or of the game's pictures")
	}
	return found
}

func (g *gate) proveLoaded(l Loaded) {
	way := Way{Chain: []rules.Step{{Kind: "loaded", Name: l.Glob, Pos: l.Pos}}}
	added := map[*Verdict]bool{nil: true}
	for _, t := range g.loadedBy(l) {
		if t.sprite != nil && !g.Strict {
			g.spare[t.sprite] = true
		}
		if !added[t.verdict] && t.loss != wasRenamed {
			added[t.verdict] = true
			t.verdict.Ways = append(t.verdict.Ways, way)
		}
	}
}

// doubtLoaded leaves a prop only the proof of a rule, or of a string that names it outright.
func (g *gate) doubtLoaded(l Loaded) {
	for _, t := range g.loadedBy(l) {
		if t.verdict == nil {
			continue
		}
		for i, w := range t.verdict.Ways {
			if w.Reason == "" && w.rule() == "" && w.pattern() != nil {
				why := "only the " + stepName(*w.pattern()) + " stands for it, and usage.loaded leaves it out"
				t.verdict.Ways[i] = Way{Chain: w.Chain, Reason: inert, Why: why, At: l.Pos}
			}
		}
	}
}

// loadedByID matches a glob against ids. Either may have folders before those that the other has.
func (g *gate) loadedByID(glob string) (found []*target) {
	if source.IsPicture(glob) {
		glob = strings.TrimSuffix(glob, path.Ext(glob))
	}
	glob = requests.Fold(glob)
	isFolder := !strings.Contains(path.Base(glob), "*")
	for ending := range source.Endings(glob) {
		if ending != glob && strings.HasPrefix(ending, "*") {
			break
		}
		for _, name := range g.index.whole.sorted {
			isInside := isFolder && doublestar.MatchUnvalidated("**/"+ending+"/*/**", name)
			isMatch := doublestar.MatchUnvalidated("**/"+ending, name) && (ending == glob || strings.Contains(ending, "/") || strings.Contains(ending, "*"))
			if isInside || isMatch {
				found = append(found, g.index.whole.targets[name]...)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// loadedFromDisk matches a glob against the game's pictures, for ids that have no folders.
func (g *gate) loadedFromDisk(glob string) (found []*target) {
	start, _ := doublestar.SplitPattern(glob)
	if info, err := fs.Stat(g.FS, glob); err == nil && info.IsDir() {
		start = glob
		glob += "/**"
	}
	if start == "." {
		return nil
	}
	r := g.newSearcher().resolver
	g.walk(start, func(name string) {
		if source.IsPicture(name) && doublestar.MatchUnvalidated(glob, name) {
			_, m := r.resolve("/" + name)
			found = append(found, m.targets...)
		}
	})
	return found
}
