package xlsx

import (
	"cmp"
	"sort"
	"strings"

	"github.com/propmaster/propmaster/internal/format/xlsx/formula"
)

// insertion is some new rows just under an old one.
type insertion struct {
	under, count int
	// parts counts the new rows that are parts of the old one. They come first.
	parts int
	// above counts the new rows of all insertions further up.
	above int
}

// moves are the insertions of one sheet, from the top. They tell where each old row is afterwards.
type moves []insertion

func (m *moves) add(under, count, parts int) {
	*m = append(*m, insertion{under, count, parts, m.first(under) - under})
}

// at returns the insertion under a row. If there is none, it returns one with no rows.
func (m moves) at(row int) insertion {
	i := sort.Search(len(m), func(i int) bool { return m[i].under > row }) - 1
	switch {
	case i < 0:
		return insertion{under: row}
	case m[i].under < row:
		return insertion{under: row, above: m[i].above + m[i].count}
	}
	return m[i]
}

// first returns where an old row is now, and last where the last of the new rows under it is.
func (m moves) first(row int) int { return row + m.at(row).above }

func (m moves) last(row int) int { return m.first(row) + m.at(row).count }

// cover moves a list of areas, such as those of a validation. An area also covers the new rows under its last row.
func (m moves) cover(list string) string {
	return formula.Move(list, func(r *formula.Ref) {
		if r.From.Row >= 0 {
			r.From.Row = m.first(r.From.Row)
			r.To.Row = m.last(r.To.Row)
			r.IsRange = r.IsRange || r.To.Row != r.From.Row
		}
	})
}

// carry moves a list of areas that belong to one row each, such as the cell of a comment.
func (m moves) carry(list string) string {
	return formula.Move(list, func(r *formula.Ref) {
		if r.From.Row >= 0 {
			r.From.Row = m.first(r.From.Row)
			r.To.Row = m.first(r.To.Row)
		}
	})
}

// site is where a formula stands, in the rows from before the edit.
type site struct {
	// The row is -1 for a formula that is in no cell, such as a chart's.
	place
	// copy is 0 in the old row, 1 in the first new row under it, and so on.
	copy int
	// filledDown says that the row above or below has the same formula.
	filledDown bool
}

// follow rewrites a formula so that each reference means the same cells as before.
func (e *editor) follow(text string, at site) string {
	return formula.Move(text, func(r *formula.Ref) {
		g := e.grids[strings.ToLower(cmp.Or(r.Sheet, at.sheet))]
		if g == nil || len(g.moves) == 0 || r.From.Row < 0 {
			return
		}
		if r.From.Row > r.To.Row {
			r.From, r.To = r.To, r.From
		}
		from := at.rowAfter(g, r, r.From, !r.IsRange)
		r.To.Row = at.rowAfter(g, r, r.To, true)
		r.From.Row = from
	})
}

// rowAfter returns the new row of one end of a reference.
func (at site) rowAfter(g *grid, r *formula.Ref, p formula.Point, isEnd bool) int {
	m := g.moves
	local := g.sheet.Name == at.sheet && at.row >= 0
	ownRow := local && p.Row == at.row
	// A running total or a row's number builds on the row above, whichever that now is.
	rowAbove := local && p.Row == at.row-1 && !p.FixedRow && isEnd && (r.IsRange || p.Column == at.column)
	switch {
	case ownRow && !p.FixedRow:
		return m.first(p.Row) + at.copy
	case rowAbove && (at.filledDown || at.copy > 0):
		return m.first(at.row) + at.copy - 1
	case !isEnd || !r.IsRange:
		return m.first(p.Row)
	case !isAlongRow(r):
		return m.last(p.Row) // a range that ended on the old row takes in the new ones
	case at.row >= 0 && !ownRow:
		return m.first(p.Row) + m.at(p.Row).parts
	}
	return m.first(p.Row)
}
