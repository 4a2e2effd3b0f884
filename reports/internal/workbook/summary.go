package workbook

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/xlsx"
	"github.com/propmaster/propmaster/reports/internal/tracker"
	"github.com/propmaster/propmaster/requests"
)

const (
	summarySheet = "Summary"
	chartRows    = 19
	chartWidth   = 640
	// firstState is the column of the first state's count in a table of tallies.
	firstState = 4
)

// summary holds plain values, not formulas, so that previews and every spreadsheet program show the same.
type summary struct {
	*writer
	row                                        int
	heading, left, right, name, count, percent int
}

func (w *writer) summary(s *tracker.Status, burn tracker.BurnDown, notices diag.List) {
	w.start(summarySheet)
	defer w.finish(tracker.Colours[requests.Approved].Strong)
	w.check(w.SetSheetView(summarySheet, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	w.widths(32, 11, 11, 18, 11.5, 11.5, 11.5, 11.5, 11.5, 11.5, 11.5, 11.5)
	m := &summary{writer: w,
		heading: w.style(excelize.Style{Font: &excelize.Font{Bold: true, Size: 13}}),
		left:    w.headerStyle(headerInk, "left"), right: w.headerStyle(headerInk, "right"),
		name:    w.style(excelize.Style{Border: underline()}),
		count:   w.style(excelize.Style{Border: underline(), CustomNumFmt: new(`#,##0;-#,##0;"·"`), Alignment: &excelize.Alignment{Horizontal: "right"}}),
		percent: w.style(excelize.Style{Border: underline(), CustomNumFmt: new("0%")}),
	}
	m.headline(s, burn, notices)
	charts := m.row
	m.row += chartRows + 1
	groups := s.ByGroup()
	m.groupChart(xlsx.CellName(0, charts), m.tallies("Group", groups, s.Total()), len(groups))
	m.tallies("Owner", s.ByOwner(), nil)
	for _, b := range s.Breakdowns() {
		m.breakdown(b)
	}
	m.nextProps(s)
	m.burnDown(xlsx.CellName(5, charts), burn)
}

func (m *summary) line(style int, text string) {
	m.put(0, m.row, style, text)
	m.row++
}

func (m *summary) headline(s *tracker.Status, burn tracker.BurnDown, notices diag.List) {
	total := s.Total()
	faint := m.style(excelize.Style{Font: &excelize.Font{Color: faintInk}})
	m.check(m.SetRowHeight(summarySheet, 1, 28))
	m.line(m.style(excelize.Style{Font: &excelize.Font{Bold: true, Size: 18}}), strings.TrimSuffix(s.Title+": "+s.Scope, ": "))
	m.line(m.heading, fmt.Sprintf("%d of %d props done (%d%%), %d approved, %d overdue",
		total.Done, total.Total, total.Percent(), total.States[requests.Approved], total.Overdue))
	if world := s.World(); world != nil {
		m.line(m.style(excelize.Style{}), world.String())
	}
	m.line(m.style(excelize.Style{}), burn.Pace())
	m.line(faint, fmt.Sprintf("As exported on %s. Done is delivered or approved; %d cut left out. Edit the Props sheet, then run: propmaster sheet import",
		s.Today, total.Cut))
	for _, d := range notices {
		m.line(faint, d.String())
	}
	m.row++
}

// tallies writes a table, and returns its header's row.
func (m *summary) tallies(by string, tallies []*tracker.Tally, total *tracker.Tally) (header int) {
	m.line(m.heading, "By "+strings.ToLower(by))
	header = m.row
	headers := []any{"Total", "Done", "Progress"}
	for _, state := range tracker.Live {
		headers = append(headers, strings.ToUpper(tracker.Label(state)[:1])+tracker.Label(state)[1:])
	}
	m.put(0, header, m.left, by)
	m.put(1, header, m.right, append(headers, "Overdue")...)
	if total != nil {
		tallies = append(tallies, total)
		total.Name = "All"
	}
	var begun []string // a bar has a least length, which would make 0% look like some
	for _, t := range tallies {
		m.row++
		if t.Percent() > 0 {
			begun = append(begun, xlsx.CellName(3, m.row))
		}
		m.put(0, m.row, m.name, cmp.Or(t.Name, "(none)"))
		m.put(1, m.row, m.count, t.Total, t.Done)
		m.put(3, m.row, m.percent, float64(t.Percent())/100)
		for i, state := range tracker.Live {
			m.put(firstState+i, m.row, m.count, t.States[state])
		}
		m.put(firstState+len(tracker.Live), m.row, m.count, t.Overdue)
	}
	if total != nil {
		bold := m.when("TRUE", excelize.Style{Font: &excelize.Font{Bold: true}})
		m.check(m.SetConditionalFormat(summarySheet, fmt.Sprintf("A%d:C%[1]d E%[1]d:L%[1]d", m.row+1), []excelize.ConditionalFormatOptions{bold}))
	}
	if begun != nil {
		m.check(m.SetConditionalFormat(summarySheet, strings.Join(begun, " "), []excelize.ConditionalFormatOptions{
			{Type: "data_bar", Criteria: "=", MinType: "num", MaxType: "num", MinValue: "0", MaxValue: "1", BarColor: "#5DB882"}}))
	}
	m.row += 2
	return header
}

// breakdown writes the counts and the sums for each value of one of the team's columns.
func (m *summary) breakdown(b tracker.Breakdown) {
	m.line(m.heading, "Totals by "+b.By)
	headers := []any{"Total", "Done", "Approved"}
	for _, sum := range b.All.Sums {
		headers = append(headers, sum.Column, sum.Column+", done", sum.Column+", approved")
	}
	m.put(0, m.row, m.left, b.By)
	m.put(1, m.row, m.right, headers...)
	m.check(m.SetRowHeight(summarySheet, m.row+1, 32))
	money := m.style(excelize.Style{Border: underline(), CustomNumFmt: new(`#,##0.00;-#,##0.00;"·"`), Alignment: &excelize.Alignment{Horizontal: "right"}})
	b.All.Name = "All"
	for _, t := range append(b.Rows, b.All) {
		m.row++
		m.put(0, m.row, m.name, cmp.Or(t.Name, "(none)"))
		m.put(1, m.row, m.count, t.Total, t.Done, t.States[requests.Approved])
		for i, sum := range t.Sums {
			m.put(firstState+3*i, m.row, money, sum.Total, sum.Done, sum.Approved)
		}
	}
	m.row += 2
}

// nextProps lists the open props that cover most of the world.
func (m *summary) nextProps(s *tracker.Status) {
	world := s.World()
	if world == nil || len(world.Next) == 0 {
		return
	}
	m.line(m.heading, "Open props that cover most of the world")
	m.put(0, m.row, m.left, "Next to make")
	m.put(1, m.row, m.right, "Share", "State", "Owner")
	exact := m.style(excelize.Style{Border: underline(), CustomNumFmt: new("0.0%")})
	for _, id := range world.Next {
		m.row++
		item := s.Find(id)
		m.put(0, m.row, m.name, id)
		m.put(1, m.row, exact, math.Round(1e6*item.Share)/1e6)
		m.put(2, m.row, m.count, tracker.Label(item.State), item.Owner)
	}
	m.row += 2
}

// cells refers to a run of one column, for a chart.
func cells(column, firstRow, count int) string {
	return fmt.Sprintf("%s!$%s$%d:$%[2]s$%[4]d", summarySheet, columnName(column), firstRow+1, firstRow+count)
}

func newChart(kind excelize.ChartType, title string) *excelize.Chart {
	font := excelize.Font{Color: ink, Size: 9}
	return &excelize.Chart{
		Type: kind, Dimension: excelize.ChartDimension{Width: chartWidth, Height: chartRows * 20},
		Title:  excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: title, Font: &excelize.Font{Bold: true, Size: 12, Color: ink}}}},
		Legend: excelize.ChartLegend{Position: "bottom"}, VaryColors: new(false), ShowBlanksAs: "gap",
		XAxis: excelize.ChartAxis{Font: font}, YAxis: excelize.ChartAxis{Font: font, MajorGridLines: true, Minimum: new(0.0), NumFmt: excelize.ChartNumFmt{CustomNumFmt: "General"}},
	}
}

func (m *summary) groupChart(at string, header, groups int) {
	const most = 24
	if groups == 0 {
		return
	}
	chart := newChart(excelize.BarStacked, "Props by group and state")
	if groups > most {
		chart = newChart(excelize.BarStacked, fmt.Sprintf("Props by state, in the first %d groups", most))
	}
	chart.XAxis.ReverseOrder = true
	chart.GapWidth = new(uint(45))
	for i, state := range tracker.Live {
		chart.Series = append(chart.Series, excelize.ChartSeries{
			Name: cells(firstState+i, header, 1), Categories: cells(0, header+1, min(groups, most)),
			Values: cells(firstState+i, header+1, min(groups, most)), Fill: fill(tracker.Colours[state].Strong),
		})
	}
	m.check(m.AddChart(summarySheet, at, chart))
}

func (m *summary) burnDown(chartAt string, burn tracker.BurnDown) {
	if len(burn.Points) == 0 {
		return
	}
	m.line(m.heading, "Burn-down")
	header := m.row
	day := m.style(excelize.Style{Border: underline(), CustomNumFmt: new("yyyy\\-mm\\-dd"), Alignment: &excelize.Alignment{Horizontal: "left"}})
	m.put(0, header, m.left, "Date")
	m.put(1, header, m.right, "Scope", "Remaining", "To meet the date", "Added", "Removed")
	for _, p := range burn.Points {
		m.row++
		m.put(0, m.row, day, p.Time)
		m.put(1, m.row, m.count, p.Scope, p.Remaining, nil, p.Added, p.Removed)
	}
	now := burn.Points[len(burn.Points)-1]
	end := now.Time
	if burn.Needed > 0 {
		m.put(3, m.row, m.count, now.Remaining)
		m.row++
		end = burn.Due.Add(24*time.Hour - time.Minute)
		m.put(0, m.row, day, end)
		m.put(1, m.row, m.count, nil, nil, 0, nil, nil)
	}
	if len(burn.Points) == 1 {
		m.put(0, m.row+1, m.style(excelize.Style{Font: &excelize.Font{Color: faintInk}}), "The burn-down grows as the order and the catalog are committed to git.")
	}
	m.check(m.AddChart(summarySheet, chartAt, burnChart(header, len(burn.Points), burn.Needed > 0, burn.Points[0].Time, end)))
}

func burnChart(header, points int, hasTarget bool, from, to time.Time) *excelize.Chart {
	const ticks = 6
	chart := newChart(excelize.Scatter, "Burn-down")
	first := math.Floor(serial(from))
	step := math.Ceil((serial(to) - first + 0.01) / ticks)
	chart.XAxis.Minimum = &first
	chart.XAxis.Maximum = new(first + ticks*step)
	chart.XAxis.MajorUnit = step
	chart.XAxis.NumFmt.CustomNumFmt = "d mmm"
	line := func(column, row, count int, state requests.State, dash excelize.LineDashType) {
		colour := fill(tracker.Colours[state].Strong)
		chart.Series = append(chart.Series, excelize.ChartSeries{
			Name: cells(column, header, 1), Categories: cells(0, row, count), Values: cells(column, row, count), Fill: colour,
			Line:   excelize.LineOptions{Type: excelize.LineSolid, Width: 2, Dash: dash, Fill: colour},
			Marker: excelize.ChartMarker{Symbol: "circle", Size: 5, Fill: colour},
		})
	}
	line(1, header+1, points, requests.Cut, excelize.LineDashUnset)
	line(2, header+1, points, requests.Delivered, excelize.LineDashUnset)
	if hasTarget {
		line(3, header+points, 2, requests.Retake, excelize.LineDashDash)
	}
	return chart
}
