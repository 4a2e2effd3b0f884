package usage

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// Suggestion is a line for the settings that would explain many unused props, if the game builds their names at run time.
type Suggestion struct {
	// Key is "suffixes" or "loaded", under usage, and Value is an item for its list.
	Key   string `json:"key"`
	Value string `json:"value"`
	// Props counts the unused props that it would explain.
	Props int `json:"props"`
}

func (s Suggestion) text() string {
	line := fmt.Sprintf("%s: [%s]", s.Key, strconv.Quote(s.Value))
	if s.Key == "suffixes" {
		return diag.Printable(fmt.Sprintf("%d unused props are a used name and %s. If the game adds that, write under usage: %s", s.Props, s.Value, line))
	}
	return diag.Printable(fmt.Sprintf("%d unused props are in %s. If the game loads them all, write under usage: %s", s.Props, s.Value, line))
}

// The fewest unused props for which a line is suggested.
const (
	fewestWithSuffix = 3
	fewestLoaded     = 5
)

// splitSuffix cuts an id before its last word, if that has a letter: ok_hover and ok@2x, but not ok_2.
func splitSuffix(id string) (stem, suffix string) {
	cut := strings.LastIndexAny(id, "_-@./")
	if cut <= 0 || id[cut] == '/' || id[cut-1] == '/' || !strings.ContainsFunc(id[cut:], unicode.IsLetter) {
		return id, ""
	}
	return id[:cut], id[cut:]
}

// likelyStems returns what is left of ids without a suffix that many have, if nothing has that name. It is keyed by each of its endings.
func (g *gate) likelyStems(all targetSet) map[string]*target {
	if len(g.Sources) == 0 {
		return nil
	}
	bySuffix := map[string][]string{}
	for _, v := range g.report.Props {
		if stem, suffix := splitSuffix(v.ID); suffix != "" {
			bySuffix[suffix] = append(bySuffix[suffix], stem)
		}
	}
	stems := map[string]*target{}
	for _, suffix := range slices.Sorted(maps.Keys(bySuffix)) {
		if len(bySuffix[suffix]) < fewestWithSuffix {
			continue
		}
		isNamed := func(stem string) bool { return all[requests.Fold(stem)] != nil }
		for _, stem := range slices.DeleteFunc(bySuffix[suffix], isNamed) {
			for ending := range source.Endings(requests.Fold(stem)) {
				if strings.Contains(ending, "/") || !strings.Contains(stem, "/") {
					stems[ending] = &target{name: stem}
				}
			}
		}
	}
	return stems
}

// noteStem records a string that names nothing, but would name some props with a suffix.
func (s *searcher) noteStem(ref source.Ref, text *source.Text) {
	for ending := range source.Endings(ref.Stem) {
		if t := s.likelyStems[ending]; t != nil {
			s.add(t, "string", text.Value, text)
			return
		}
	}
}

// suggest finds the patterns that many unused props share. Each prop counts for one suggestion at most.
func (g *gate) suggest() {
	if g.report.Searched == 0 {
		return
	}
	open := map[string]bool{}
	for _, f := range g.report.Findings {
		if f.Kind == unused && f.Waived == "" && (f.Reason == unnamed || f.Reason == inComment) {
			open[f.ID] = true
		}
	}
	g.suggestEach(open, "suffixes", g.suffixOnUsedName)
	g.suggestEach(open, "loaded", g.mostlyIn(open, folderOf))
	g.suggestEach(open, "loaded", g.mostlyIn(open, seriesOf))
	slices.SortFunc(g.report.Suggestions, func(a, b Suggestion) int {
		return cmp.Or(cmp.Compare(b.Key, a.Key), b.Props-a.Props, cmp.Compare(a.Value, b.Value))
	})
}

// suggestEach suggests each value that many open props have, and takes those out. A prop with the value "" has none.
func (g *gate) suggestEach(open map[string]bool, key string, valueOf func(id string) string) {
	fewest := fewestLoaded
	if key == "suffixes" {
		fewest = fewestWithSuffix
	}
	byValue := map[string][]string{}
	for id := range open {
		byValue[valueOf(id)] = append(byValue[valueOf(id)], id)
	}
	for value, ids := range byValue {
		if value == "" || len(ids) < fewest {
			continue
		}
		g.report.Suggestions = append(g.report.Suggestions, Suggestion{Key: key, Value: value, Props: len(ids)})
		for _, id := range ids {
			delete(open, id)
		}
	}
}

func (g *gate) suffixOnUsedName(id string) string {
	stem, suffix := splitSuffix(id)
	_, isNamed := g.firstNamed[requests.Fold(stem)]
	if base := g.verdicts[g.Order.Find(stem)]; isNamed || base != nil && base.Used {
		return suffix
	}
	return ""
}

// mostlyIn returns a function that gives an id's set, if at least three in four of the props in that set are open.
func (g *gate) mostlyIn(open map[string]bool, setOf func(id string) string) func(id string) string {
	all := map[string]int{}
	unused := map[string]int{}
	for _, v := range g.report.Props {
		all[setOf(v.ID)]++
		if open[v.ID] {
			unused[setOf(v.ID)]++
		}
	}
	return func(id string) string {
		if set := setOf(id); 4*unused[set] >= 3*all[set] {
			return set
		}
		return ""
	}
}

func folderOf(id string) string {
	if folder := path.Dir(id); folder != "." {
		return folder
	}
	return ""
}

// seriesOf returns a glob for the ids that start with the same word, as icon_* does.
func seriesOf(id string) string {
	start := len(id) - len(path.Base(id))
	cut := strings.IndexAny(id[start:], "_-0123456789")
	if cut <= 0 {
		return ""
	}
	if !unicode.IsDigit(rune(id[start+cut])) {
		cut++
	}
	return id[:start+cut] + "*"
}
