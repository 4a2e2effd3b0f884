package site

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/propmaster/propmaster/reports/internal/tracker"
)

// problemGroup is the problems of one kind.
type problemGroup struct {
	Kind, Title string
	Problems    []tracker.Problem
}

// OfProps reports whether the gallery can be filtered by this kind.
func (g problemGroup) OfProps() bool { return g.Kind != "unordered" && g.Kind != "order" }

// ProblemGroups gathers the problems by kind.
func (s *view) ProblemGroups() []problemGroup {
	var groups []problemGroup
	for _, p := range s.Problems() {
		if len(groups) == 0 || groups[len(groups)-1].Title != p.Title() {
			groups = append(groups, problemGroup{Kind: p.Kind, Title: p.Title()})
		}
		groups[len(groups)-1].Problems = append(groups[len(groups)-1].Problems, p)
	}
	return groups
}

// chart is a burn-down, as the points of SVG lines in a box of 1000 by 200.
type chart struct {
	Scope, Remaining, Needed string
	From, To, Today          string
	// TodayAt is how far along today is, in percent, or 0 if it is too near an end to be named.
	Top, TodayAt int
}

// Chart returns nil if there is no history to draw.
func (s *view) Chart() *chart {
	points := s.Burn.Points
	if len(points) < 2 {
		return nil
	}
	first := points[0]
	now := points[len(points)-1]
	c := &chart{Top: 1}
	end := now.Time
	if s.Burn.Needed > 0 && s.Burn.Due.After(end) {
		end = s.Burn.Due
	}
	for _, p := range points {
		c.Top = max(c.Top, p.Scope)
	}
	// A round number above the scope leaves that line clear of the frame.
	step := 2 * int(math.Pow10(max(len(strconv.Itoa(c.Top))-2, 0)))
	c.Top = (c.Top + c.Top/20 + step) / step * step
	at := func(p tracker.Point, count int) string {
		return fmt.Sprintf("%.1f,%.1f ", 1000*float64(p.Time.Sub(first.Time))/cmp.Or(float64(end.Sub(first.Time)), 1), 200-200*float64(count)/float64(c.Top))
	}
	for _, p := range points {
		c.Scope += at(p, p.Scope)
		c.Remaining += at(p, p.Remaining)
	}
	if s.Burn.Needed > 0 {
		c.Needed = at(now, now.Remaining) + "1000,200"
	}
	c.From = first.Time.Format("2 Jan 2006")
	c.To = end.Format("2 Jan 2006")
	if along := int(100 * float64(now.Time.Sub(first.Time)) / cmp.Or(float64(end.Sub(first.Time)), 1)); along >= 15 && along <= 85 {
		c.Today = now.Time.Format("2 Jan")
		c.TodayAt = along
	}
	return c
}

// Middle is the count at half the chart's height.
func (c *chart) Middle() int { return c.Top / 2 }

func (r *Report) progress(ctx context.Context) (section, error) {
	history := r.options.History
	if r.options.Moments != nil {
		history = r.options.Moments(ctx)
	}
	return r.page(indexPage, view{Burn: r.status.BurnDown(history)}, section{})
}

// Width is the difference of two shares, in percent.
func (*view) Width(share, without float64) string { return fmt.Sprintf("%.2f", 100*(share-without)) }
