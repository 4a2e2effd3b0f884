package tracker

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/requests"
)

// Breakdown counts the props, and adds up their amounts, for each value of one column.
type Breakdown struct {
	// By is the column's header.
	By string `json:"by"`
	// Rows are sorted by value, with the props that have none last. All is their total.
	Rows []*Subtotal `json:"rows"`
	All  *Subtotal   `json:"all"`
}

// Subtotal is a tally with the sums of the columns that were asked for.
type Subtotal struct {
	*Tally
	Sums []Sum `json:"sums"`
}

// Sum adds up one column's amounts for props that are not cut.
type Sum struct {
	// Column is the header. If its cells have different units, there is a sum for each, with the unit in brackets.
	Column string `json:"column"`
	// Total is for all the props, Done for those delivered or approved, and Approved for the approved alone.
	Total    float64 `json:"total"`
	Done     float64 `json:"done"`
	Approved float64 `json:"approved"`
}

// Breakdowns returns one for each column of By. With only Sum, it is by owner.
func (s *Status) Breakdowns() []Breakdown {
	by := s.By
	if len(by) == 0 && len(s.Sum) > 0 {
		by = []string{"Owner"}
	}
	var series []amounts
	for _, column := range s.Sum {
		read, _ := s.amounts(column)
		series = append(series, read...)
	}
	var all []Breakdown
	for _, column := range by {
		all = append(all, s.breakdown(column, series))
	}
	return all
}

func (s *Status) breakdown(column string, series []amounts) Breakdown {
	b := Breakdown{By: column, Rows: []*Subtotal{}, All: newSubtotal("", series)}
	byValue := map[string]*Subtotal{}
	for _, item := range s.Items {
		if item.State == requests.Cut {
			continue
		}
		value := item.Value(column)
		if column == "Status" {
			value = string(item.State)
		}
		key := requests.Fold(value)
		if byValue[key] == nil {
			byValue[key] = newSubtotal(value, series)
			b.Rows = append(b.Rows, byValue[key])
		}
		byValue[key].addItem(item, series)
		b.All.addItem(item, series)
	}
	slices.SortFunc(b.Rows, func(x, y *Subtotal) int { return cmp.Compare(sortKey(x.Name), sortKey(y.Name)) })
	for _, row := range append(b.Rows, b.All) {
		row.round()
	}
	return b
}

var digitRun = lazy.Regexp(`\d+`)

// sortKey puts M2 before M10, and no name last.
func sortKey(name string) string {
	padded := digitRun().ReplaceAllStringFunc(requests.Fold(name), func(digits string) string { return fmt.Sprintf("%020s", digits) })
	return cmp.Or(padded, "\xff")
}

func newSubtotal(name string, series []amounts) *Subtotal {
	t := &Subtotal{Tally: newTally(name), Sums: make([]Sum, len(series))}
	for i := range series {
		t.Sums[i].Column = series[i].name
	}
	return t
}

func (t *Subtotal) addItem(item *Item, series []amounts) {
	t.add(item)
	for i := range series {
		amount := series[i].of[item]
		t.Sums[i].Total += amount
		if item.Done() {
			t.Sums[i].Done += amount
		}
		if item.State == requests.Approved {
			t.Sums[i].Approved += amount
		}
	}
}

// round takes off what binary fractions have added.
func (t *Subtotal) round() {
	for i := range t.Sums {
		for _, n := range []*float64{&t.Sums[i].Total, &t.Sums[i].Done, &t.Sums[i].Approved} {
			*n = math.Round(*n*1e6) / 1e6
		}
	}
}
