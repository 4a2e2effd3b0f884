package requests

import (
	"maps"
	"math"
	"slices"

	"github.com/propmaster/propmaster/internal/format/table"
)

const maxBeside = 64

// sideBySide cuts a section into the lists that stand beside each other in it. Most sections are one list.
func (s *section) sideBySide(o *Options) []*section {
	starts := s.listStarts(o)
	if len(starts) < 2 || len(starts) > maxBeside {
		return []*section{s}
	}
	lists := make([]*section, len(starts))
	for i, left := range starts {
		list := *s
		list.left = left
		list.right = math.MaxInt
		if i+1 < len(starts) {
			list.right = starts[i+1]
		}
		lists[i] = &list
	}
	return lists
}

// listStarts returns the first column of each list. Lists have the same headers over again, or are parted by an
// empty column and each have a column of ids and some header in common.
func (s *section) listStarts(o *Options) []int {
	keys := make([]string, len(s.headers()))
	isID := make([]bool, len(keys))
	for x, header := range s.headers() {
		if header.Text != "" && !header.Merged {
			m, _ := o.meaning(header.Text)
			keys[x] = headerKey(header.Text)
			isID[x] = m.field == idField || thingHeader().MatchString(header.Text)
		}
	}
	for len(keys) > 0 && keys[len(keys)-1] == "" {
		keys = keys[:len(keys)-1]
	}
	first := slices.IndexFunc(keys, func(key string) bool { return key != "" })
	if first < 0 || s.table.Kind > table.Markdown {
		return nil
	}
	if period := slices.Index(keys[first+1:], keys[first]) + 1; period > 0 && slices.Contains(isID[first:first+period], true) {
		if starts := repeats(keys, first, period); starts != nil {
			return starts
		}
	}
	starts := []int{0}
	seen := map[string]bool{}
	for left := first; left < len(keys); {
		right := left + slices.Index(append(keys[left:len(keys):len(keys)], ""), "")
		shares := slices.ContainsFunc(keys[left:right], func(key string) bool { return seen[key] })
		if shares && slices.Contains(isID[left:right], true) && slices.Contains(isID[:left], true) && len(starts) <= maxBeside {
			starts = append(starts, left)
		}
		for _, key := range keys[left:right] {
			seen[key] = true
		}
		left = right + 1
	}
	return starts
}

// repeats returns the start of each round if the headers repeat with a period, at least twice and in full.
func repeats(keys []string, first, period int) []int {
	starts := []int{0}
	for x := first + period; x < len(keys); x++ {
		if keys[x] != keys[x-period] {
			return nil
		}
		if (x-first)%period == 0 {
			starts = append(starts, x)
		}
	}
	rest := (len(keys) - first) % period
	if rest > 0 && slices.ContainsFunc(keys[first+rest:first+period], func(key string) bool { return key != "" }) {
		return nil
	}
	return starts
}

// isBeside reports whether the section shares its rows with another.
func (s *section) isBeside() bool { return s.right > 0 }

// holds reports whether a column belongs to the section.
func (s *section) holds(column int) bool {
	return !s.isBeside() || column >= s.left && column < s.right
}

// filled returns the section's columns that hold text in a row.
func (s *section) filled(row *table.Row) []int {
	return slices.DeleteFunc(row.Filled(), func(column int) bool { return !s.holds(column) })
}

// keepOutOfNeighbours empties the cells of the other lists in the rows that an edit adds.
func (s *section) keepOutOfNeighbours(edit table.Edit) {
	for _, column := range s.table.Rows[edit.Row].Filled() {
		for i := 1; i < len(edit.Becomes) && !s.holds(column); i++ {
			edit.Becomes[i].Cells[column] = ""
		}
	}
}

// joinEdits makes one edit of those that lists beside each other have for the same row.
func joinEdits(edits []table.Edit) []table.Edit {
	type key struct {
		table *table.Table
		row   int
	}
	var joined []table.Edit
	index := map[key]int{}
	for _, edit := range edits {
		i, again := index[key{edit.Table, edit.Row}]
		if !again || len(edit.Becomes) == 0 || len(joined[i].Becomes) == 0 {
			index[key{edit.Table, edit.Row}] = len(joined)
			joined = append(joined, edit)
			continue
		}
		maps.Copy(joined[i].Becomes[0].Cells, edit.Becomes[0].Cells)
		joined[i].Becomes = append(joined[i].Becomes, edit.Becomes[1:]...)
	}
	return joined
}
