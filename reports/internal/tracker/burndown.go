package tracker

import (
	"fmt"
	"slices"
	"time"

	"github.com/propmaster/propmaster/requests"
)

// Moment is the status as it was at some time. A list of moments gives a burn-down.
type Moment struct {
	Time   time.Time
	Status *Status
}

// Point is one step of a burn-down.
type Point struct {
	Time time.Time
	// Scope counts the props that are not cut, and Remaining those of them that are not done.
	// Added and Removed count the props that have joined and left the scope since the point before.
	Scope, Remaining, Added, Removed int
}

// BurnDown is how the remaining work has shrunk, and how fast it must shrink to meet the due date.
type BurnDown struct {
	// Points has one point for each moment, the oldest first.
	Points []Point
	// Due is the order's date or else the latest of an open prop's, or zero.
	Due time.Time
	// Needed is the props a week that would meet the due date. It is 0 if that has passed, or there is none.
	Needed float64
	// Lately is the props done a week, over about the last four weeks. It is -1 if the history is under a day long.
	Lately float64
}

const week = 7 * 24 * time.Hour

// BurnDown works out the burn-down from some moments, which run from the oldest to the present.
func (s *Status) BurnDown(moments []Moment) BurnDown {
	b := BurnDown{Due: s.dueDate(), Lately: -1}
	var before map[string]bool
	for _, m := range moments {
		var p Point
		p, before = m.point(before)
		b.Points = append(b.Points, p)
	}
	if len(b.Points) == 0 {
		return b
	}
	now := b.Points[len(b.Points)-1]
	today, _ := time.Parse(time.DateOnly, s.Today) // with no date there is no rate
	if left := b.Due.Sub(today) + 24*time.Hour; left > 0 && !today.IsZero() {
		b.Needed = float64(now.Remaining) * float64(week) / float64(left)
	}
	recent := slices.IndexFunc(b.Points, func(p Point) bool { return now.Time.Sub(p.Time) < 4*week })
	then := b.Points[max(recent-1, 0)]
	if span := now.Time.Sub(then.Time); span >= 24*time.Hour {
		b.Lately = float64(max(0, now.Scope-now.Remaining-then.Scope+then.Remaining)) * float64(week) / float64(span)
	}
	return b
}

// point counts a moment against the ids that were in scope before it. A renamed prop is no change of scope.
func (m Moment) point(before map[string]bool) (Point, map[string]bool) {
	p := Point{Time: m.Time}
	scope := map[string]bool{}
	kept := 0
	for _, item := range m.Status.Items {
		if item.State == requests.Cut {
			continue
		}
		scope[requests.Fold(item.ID)] = true
		p.Scope++
		if !item.Done() {
			p.Remaining++
		}
		if before[requests.Fold(item.ID)] || slices.ContainsFunc(item.Aliases, func(id string) bool { return before[requests.Fold(id)] }) {
			kept++
		}
	}
	if before != nil {
		p.Added = p.Scope - kept
		p.Removed = len(before) - kept
	}
	return p, scope
}

func (s *Status) dueDate() time.Time {
	due := s.Due
	for _, item := range s.Items {
		if s.Due == "" && item.Open() {
			due = max(due, item.Due)
		}
	}
	date, _ := time.Parse(time.DateOnly, due) // none gives the zero time
	return date
}

// Pace says in a sentence or two what rate the due date needs, and what it has been.
func (b BurnDown) Pace() string {
	if len(b.Points) == 0 {
		return ""
	}
	remaining := b.Points[len(b.Points)-1].Remaining
	text := fmt.Sprintf("%d remaining", remaining)
	switch due := b.Due.Format(time.DateOnly); {
	case remaining == 0:
		return "Nothing remains."
	case b.Due.IsZero():
		text += ", with no due date (order.due in propmaster.yaml sets one)."
	case b.Needed == 0:
		text += ", and the due date of " + due + " has passed."
	default:
		text += fmt.Sprintf(": %.1f a week needed to meet the due date of %s.", b.Needed, due)
	}
	if b.Lately >= 0 {
		text += fmt.Sprintf(" Lately the rate has been %.1f a week.", b.Lately)
	}
	return text
}
