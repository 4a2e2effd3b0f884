package tracker

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/requests"
)

// WriteCSV writes rows for a spreadsheet, in which no text can run as a formula.
func WriteCSV(w io.Writer, rows [][]string) error {
	for _, row := range rows {
		for i := range row {
			row[i] = table.Guard(row[i])
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// WriteRowCSV writes one line for each row of the order, empty ones too, so that the columns can be pasted
// beside the sheet that the order is a download of. Each further table starts with the header again.
// Reading an order skips these columns, so the next download is still the same order.
func (s *Status) WriteRowCSV(w io.Writer) error {
	var header []string
	for _, name := range []string{"Prop", "State", "Retakes", "Review note", "Problems"} {
		header = append(header, name+table.ComputedSuffix)
	}
	var lines [][]string
	for _, rows := range s.Order.ByFacing().Tables() {
		lines = append(lines, header)
		for _, props := range rows {
			lines = append(lines, s.rowLine(props))
		}
	}
	return WriteCSV(w, lines)
}

func (s *Status) rowLine(ordered []*requests.Prop) []string {
	var props []*requests.Prop
	for _, p := range ordered {
		props = append(props, s.Order.Find(p.ID)) // a facing finds its model
	}
	props = slices.Compact(props)
	var ids, states, notes, problems []string
	counts := map[requests.State]int{}
	retakes := 0
	for _, p := range props {
		item := s.byProp[p]
		whose := ""
		if len(props) > 1 {
			whose = p.ID + ": "
		}
		ids = append(ids, p.ID)
		retakes += p.Review.Retakes
		counts[item.State]++
		if item.ReviewNote() != "" {
			notes = append(notes, whose+item.ReviewNote())
		}
		if len(item.Problems) > 0 {
			problems = append(problems, whose+item.ProblemText())
		}
	}
	for _, state := range slices.DeleteFunc(slices.Clone(States), func(s requests.State) bool { return counts[s] == 0 }) {
		states = append(states, string(state))
		if len(counts) > 1 {
			states[len(states)-1] = fmt.Sprintf("%d %s", counts[state], state)
		}
	}
	return []string{strings.Join(ids, ", "), strings.Join(states, ", "), strings.TrimPrefix(strconv.Itoa(retakes), "0"),
		strings.Join(notes, "; "), strings.Join(problems, "; ")}
}
