package requests

import (
	"cmp"
	"strings"
	"time"
)

// dateStyle is how a column writes its dates.
type dateStyle struct {
	layout string
	// order is what settles a date such as 03/04/27 once the edit is made, or "".
	order string
}

// dateLayouts are those that a column's style is looked for among. Of two that fit as well, the first wins.
var dateLayouts = strings.Split("2006-01-02|2006/01/02|"+
	"02/01/2006|2/1/2006|02/01/06|2/1/06|01/02/2006|1/2/2006|01/02/06|1/2/06|"+
	"02-01-2006|2-1-2006|02-01-06|01-02-2006|1-2-2006|01-02-06|02.01.2006|2.1.2006|02.01.06|2.1.06|"+
	"2 Jan 2006|02 Jan 2006|2 January 2006|2-Jan-2006|02-Jan-2006|2-Jan-06|02-Jan-06|Jan 2, 2006|January 2, 2006", "|")

// dueText writes a due date as most of its column's are written, unless it could then be misread.
func (e *editor) dueText(d *draft) string {
	s := d.origin.section
	day, err := time.Parse(time.DateOnly, d.Due)
	if err != nil {
		return d.Due
	}
	// A workbook's true date reads in this layout, and must stay a date.
	if _, err := time.Parse(time.DateOnly, d.origin.cell(dueField).Text); err == nil && s.table.Sheet != "" {
		return d.Due
	}
	changes := e.touch(s)
	if changes.dates == nil {
		changes.dates = &dateStyle{s.dateLayout(), cmp.Or(e.source.Dates, dateOrder(e.keptDates(s)))}
	}
	text := day.Format(changes.dates.layout)
	back := Prop{}
	if setDue(&back, text, reading{dates: changes.dates.order}) != nil || back.Due != d.Due {
		return d.Due
	}
	return text
}

func (s *section) dateLayout() string {
	fits := map[string]int{}
	for _, text := range s.values(s.column(dueField)) {
		var p Prop
		_ = setDue(&p, text, reading{dates: s.dates}) // what is no date has no say
		if day, err := time.Parse(time.DateOnly, p.Due); err == nil {
			for _, layout := range dateLayouts {
				if day.Format(layout) == text {
					fits[layout]++
				}
			}
		}
	}
	best := dateLayouts[0]
	for _, layout := range dateLayouts {
		if fits[layout] > fits[best] {
			best = layout
		}
	}
	return best
}

// keptDates returns the section's due dates that the edit leaves as they are.
func (e *editor) keptDates(s *section) (dates []string) {
	for _, p := range e.propsOf(s) {
		if d := e.drafts[Fold(p.ID)]; d == nil || d.Due == p.Due && d.Group == p.Group {
			dates = append(dates, p.origin.cell(dueField).Text)
		}
	}
	return dates
}
