package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

func totalsFlags(cmd *cobra.Command, sel *tracker.Selection) {
	cmd.Flags().StringArrayVar(&sel.By, "by", nil, "count the props for each value of this `column` (may be repeated)")
	cmd.Flags().StringArrayVar(&sel.Sum, "sum", nil, "add up this `column`, for all, done and approved props (may be repeated)")
}

func printBreakdown(w io.Writer, b reports.Breakdown) {
	header := []string{strings.ToUpper(b.By), "TOTAL", "DONE", "APPROVED"}
	for _, sum := range b.All.Sums {
		name := strings.ToUpper(sum.Column)
		header = append(header, name, name+" DONE", name+" APPROVED")
	}
	rows := [][]string{header}
	for _, row := range b.Rows {
		rows = append(rows, subtotalLine(cmp.Or(row.Name, "(none)"), row))
	}
	fmt.Fprintln(w)
	printColumns(w, append(rows, subtotalLine("(all)", b.All)))
}

func subtotalLine(name string, t *reports.Subtotal) []string {
	line := []string{name, strconv.Itoa(t.Total), strconv.Itoa(t.Done), strconv.Itoa(t.States[requests.Approved])}
	for _, sum := range t.Sums {
		for _, amount := range []float64{sum.Total, sum.Done, sum.Approved} {
			line = append(line, strings.TrimSuffix(strconv.FormatFloat(amount, 'f', 2, 64), ".00"))
		}
	}
	return line
}
