package diag

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Suggest sets the hint to the known name nearest to the one given. If none is near and they are
// few, it lists them.
func (d *Diagnostic) Suggest(name string, known []string) {
	const few = 16
	if near := Nearest(name, known); near != "" {
		d.Hint = fmt.Sprintf("did you mean %q?", near)
	} else if len(known) > 0 && len(known) <= few {
		d.Hint = "expected one of: " + strings.Join(slices.Sorted(slices.Values(known)), ", ")
	}
}

// Nearest returns the known name that the given one most likely misspells, or "".
func Nearest(name string, known []string) string {
	const longest = 200
	want := []rune(strings.ToLower(name))
	if len(want) > longest {
		return ""
	}
	best := ""
	bestCost := min(len(want)/4+1, 3)
	var other []rune
	rows := make([]int, 3*(len(want)+bestCost+1))
	for _, k := range known {
		other = other[:0]
		for _, r := range k {
			other = append(other, unicode.ToLower(r))
		}
		cost := editDistance(want, other, bestCost, rows)
		if cost < bestCost || cost == bestCost && (best == "" || k < best) {
			best = k
			bestCost = cost
		}
	}
	return best
}

// editDistance counts insertions, deletions, changes and swaps of neighbours. It gives up past the limit.
// Rows is room for three rows of its table.
func editDistance(a, b []rune, limit int, rows []int) int {
	if max(len(a)-len(b), len(b)-len(a)) > limit {
		return limit + 1
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a = a[1:]
		b = b[1:]
	}
	n := len(b) + 1
	older := rows[:n]
	old := rows[n : 2*n]
	row := rows[2*n : 3*n]
	for j := range old {
		old[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		if slices.Min(row) > limit {
			return limit + 1
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}
