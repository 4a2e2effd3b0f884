package catalog

import (
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

// table finds the setting for an id. Its own key wins, and then the longest pattern that matches.
type table[V any] struct {
	exact    map[string]V
	patterns []string
	used     map[string]bool
}

func newTable[V any](settings map[string]V) *table[V] {
	t := &table[V]{exact: make(map[string]V, len(settings)), used: map[string]bool{}}
	for _, written := range slices.Sorted(maps.Keys(settings)) {
		key := requests.Fold(trimPicture(strings.ReplaceAll(written, `\`, "/")))
		t.exact[key] = settings[written]
		if isPattern(key) {
			t.patterns = append(t.patterns, key)
		}
	}
	slices.SortStableFunc(t.patterns, func(a, b string) int { return len(b) - len(a) })
	return t
}

// find looks a sprite up by each of the names that it goes by.
func (t *table[V]) find(names ...string) (value V, ok bool) {
	if len(t.exact) == 0 {
		return value, false
	}
	for i, name := range names {
		names[i] = requests.Fold(name)
		value, ok = t.exact[names[i]]
		if ok {
			t.used[names[i]] = true
			return value, true
		}
	}
	for _, pattern := range t.patterns {
		if slices.ContainsFunc(names, func(name string) bool { return ids.Matches(pattern, name) }) {
			t.used[pattern] = true
			if !ok {
				value = t.exact[pattern]
				ok = true
			}
		}
	}
	return value, ok
}

// hasKey reports whether a key is one of the names, and not only a pattern that matches one.
func (t *table[V]) hasKey(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := t.exact[requests.Fold(name)]
		return ok
	})
}

// unused returns the keys that find has not matched.
func (t *table[V]) unused() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.exact)), func(key string) bool { return t.used[key] })
}

// newSet returns a table that only says whether a name is listed.
func newSet(patterns []string) *table[bool] {
	listed := make(map[string]bool, len(patterns))
	for _, pattern := range patterns {
		listed[strings.TrimSuffix(pattern, "/")] = true
	}
	return newTable(listed)
}

func isPattern(s string) bool { return strings.ContainsAny(s, "*?[") }
