// Package workbook writes the art lead's tracker as a workbook or a CSV file, and merges an edited one back.
package workbook

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/format/table"
	"github.com/propmaster/propmaster/reports/internal/tracker"
)

const (
	propsSheet = "Props"

	idColumn     = "Prop"
	statusColumn = "Status"
	reviewColumn = "Review note"
)

// format is how a column's cells are stored and shown.
type format int

const (
	prose format = iota
	identifier
	centred
	date
	metres
	// loose is a number if it is written as one, so that the team can sum its own columns.
	loose
	share
)

type column struct {
	name   string
	width  float64
	format format
	// compute is nil for a column that may be edited.
	compute func(*tracker.Item) string
}

func (c column) header() string {
	if c.compute != nil {
		return c.name + table.ComputedSuffix
	}
	return c.name
}

// value is the item's text for a column that may be edited.
func value(item *tracker.Item, name string) string {
	switch name {
	case idColumn:
		return item.ID
	case statusColumn:
		return string(item.State)
	case reviewColumn:
		return item.ReviewNote()
	}
	return item.Value(name)
}

func (c column) text(item *tracker.Item) string {
	if c.compute != nil {
		return c.compute(item)
	}
	return value(item, c.name)
}

// What a lead changes every day comes first, then the spec.
var editable = []column{
	{idColumn, 28, identifier, nil}, {"Group", 18, prose, nil}, {"Description", 44, prose, nil}, {statusColumn, 13, centred, nil},
	{"Owner", 15, prose, nil}, {"Due", 12, date, nil}, {"Priority", 10.5, loose, nil}, {"Notes", 28, prose, nil}, {reviewColumn, 28, prose, nil},
	{"Footprint", 12, centred, nil}, {"Height", 10, metres, nil}, {"Blocks", 10, centred, nil}, {"On", 8, centred, nil},
	{"Tags", 20, prose, nil}, {"Size", 11, centred, nil}, {"Frames", 10.5, loose, nil}, {"Look", 20, prose, nil},
}

func columnsOf(s *tracker.Status) []column {
	columns := slices.Clone(editable)
	for _, name := range s.Order.Columns {
		if !strings.EqualFold(name, reviewColumn) {
			columns = append(columns, column{name, min(max(float64(len(name))+5, 14), 30), loose, nil})
		}
	}
	columns = append(columns,
		column{"Problems", 34, prose, (*tracker.Item).ProblemText},
		column{"Retakes", 11, loose, func(i *tracker.Item) string { return strings.TrimPrefix(strconv.Itoa(i.Review.Retakes), "0") }},
		column{"Delivery", 26, prose, delivery})
	if s.World() != nil {
		columns = append(columns, column{"World share", 12, share, func(i *tracker.Item) string { return strconv.FormatFloat(math.Round(1e6*i.Share)/1e6, 'f', -1, 64) }})
	}
	if s.Rules != nil {
		columns = append(columns, column{"Placed by", 34, prose, func(i *tracker.Item) string { return strings.Join(i.Rules, ", ") }})
	}
	return columns
}

func delivery(item *tracker.Item) string {
	if item.Hash == "" {
		return ""
	}
	s := item.Sprites[0]
	return strings.TrimSuffix(fmt.Sprintf("%dx%d in %s by %s", s.Source.W, s.Source.H, s.Batch, s.Author), " by ")
}

// CSV returns the rows of the Props sheet, the header first.
func CSV(s *tracker.Status) [][]string {
	columns := columnsOf(s)
	rows := make([][]string, 1+len(s.Items))
	for _, c := range columns {
		rows[0] = append(rows[0], c.header())
		for i, item := range s.Items {
			rows[i+1] = append(rows[i+1], c.text(item))
		}
	}
	return rows
}
