package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/sheet"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

func init() { register("", (*app).status) }

func (a *app) status() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [PATTERN...]",
		Short: "Show progress by group, owner and state",
		Long:  "Show progress by group, owner and state, and what needs a look. Done is delivered or approved.\n\n" + patternHelp,
		Example: `  propmaster status
  propmaster status --owner modeller-a --missing
  propmaster status --state retake,on_hold
  propmaster status --by Milestone --sum Cost
  propmaster status --csv paste-back.csv`,
	}
	sel := selectionFlags(cmd)
	cmd.Flags().StringSliceVar(&sel.States, "state", nil, "only props in these `states`, or that are done or open")
	cmd.Flags().BoolVar(&sel.Overdue, "overdue", false, "only open props that are past their due date")
	cmd.Flags().BoolVar(&sel.Missing, "missing", false, "only props that have no real art")
	byShareFlag(cmd, sel)
	totalsFlags(cmd, sel)
	sel.WithTotals = true
	list := cmd.Flags().Bool("list", false, "list every prop and every problem")
	csv := cmd.Flags().String("csv", "", "write a CSV `file` with a line for each row of the order, to paste into its sheet (- prints it)")
	force := forceFlag(cmd, "the file of --csv")
	idColumn := idColumnFlag(cmd)
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		p.SetIDColumn(*idColumn)
		sel.Patterns = args
		s, diags, err := tracker.StatusOf(p, *sel)
		a.report(diags)
		if s == nil {
			return cmp.Or(err, errFaults)
		}
		a.report(s.Order.MissingColumns())
		a.report(s.Order.Skipped())
		switch {
		case *csv != "" && s.Scope != "":
			return errors.New("--csv takes no filter: it needs a line for every row")
		case *csv == "-" && !a.json:
			return s.WriteRowCSV(a.stdout)
		case *csv != "" && *csv != "-":
			refusal, err := sheet.WriteRowCSV(ctx, p, s, p.Name(*csv), *force)
			a.report(refusal)
			if err != nil || refusal.HasErrors() {
				return cmp.Or(err, errFaults)
			}
		}
		listed := *list || len(args)+len(sel.States) > 0 || sel.Overdue || sel.Missing || sel.ByShare
		return a.print(s, func(w io.Writer) { a.printStatus(w, s, listed) })
	})
	return cmd
}

const patternHelp = "A pattern is an id, a family, a glob such as 'oak_*', tag:NAME, group:NAME or owner:NAME, and may have braces."

func selectionFlags(cmd *cobra.Command) *tracker.Selection {
	var sel tracker.Selection
	cmd.Flags().StringArrayVar(&sel.Groups, "group", nil, "only this `group` (may be repeated)")
	cmd.Flags().StringArrayVar(&sel.Owners, "owner", nil, "only the props of this `owner` (may be repeated; \"\" for nobody's)")
	return &sel
}

func (a *app) printStatus(w io.Writer, s *reports.Status, listed bool) {
	if listed && len(s.Items) > 0 {
		rows := [][]string{{"PROP", "STATE", "GROUP", "OWNER", "DUE", "NOTES"}}
		for _, item := range s.Items {
			rows = append(rows, []string{item.ID, string(item.State), item.Group, item.Owner, item.Due, strings.ReplaceAll(item.AllNotes(), "\n", "; ")})
		}
		printColumns(w, rows)
		fmt.Fprintln(w)
	}
	total := s.Total()
	fmt.Fprintf(w, "%s%d of %s done (%d%%)\n", strings.TrimPrefix(diag.Printable(s.Scope)+": ", ": "), total.Done, count(total.Total, "prop"), total.Percent())
	if total.Total+total.Cut > 0 {
		fmt.Fprintln(w, a.stateLegend(total))
	}
	a.printTallies(w, "GROUP", s.ByGroup())
	if owners := s.ByOwner(); len(owners) > 0 && owners[0].Name != "" {
		a.printTallies(w, "OWNER", owners)
	}
	for _, b := range s.Breakdowns() {
		printBreakdown(w, b)
	}
	printWorld(w, s)
	printProblems(w, s, listed)
}

func printWorld(w io.Writer, s *reports.Status) {
	world := s.World()
	if world == nil {
		return
	}
	fmt.Fprintf(w, "\n%s\n", world)
	var rows [][]string
	for _, id := range world.Next {
		item := s.Find(id)
		rows = append(rows, []string{"", id, item.ShareText(), string(item.State), item.Owner})
	}
	if rows != nil {
		fmt.Fprintln(w, "These open props would raise it most:")
		printColumns(w, rows)
	}
}

func byShareFlag(cmd *cobra.Command, sel *tracker.Selection) {
	cmd.Flags().BoolVar(&sel.ByShare, "by-share", false, "put first the props that cover most of the baked world")
}

// stateMarks draw the bars, and can be told apart without colour.
var stateMarks = map[requests.State]struct {
	mark   string
	colour colour
}{
	requests.Approved: {"█", "32"}, requests.Delivered: {"▓", "34"}, requests.Retake: {"▚", red}, requests.InProgress: {"▒", yellow},
	requests.Blockout: {"░", "35"}, requests.Ordered: {"·", grey}, requests.OnHold: {"-", grey},
}

func (a *app) stateLegend(t *reports.Tally) string {
	var parts []string
	for _, state := range reports.States() {
		if n := t.States[state]; n > 0 {
			parts = append(parts, fmt.Sprintf("%s %d %s", paint(a.stdout, stateMarks[state].colour, stateMarks[state].mark), n, state))
		}
	}
	if t.Cut > 0 {
		parts = append(parts, fmt.Sprintf("(%d cut)", t.Cut))
	}
	return strings.Join(parts, "   ")
}

func (a *app) bar(t *reports.Tally) string {
	const width = 30
	var bar strings.Builder
	sum := 0
	drawn := 0
	for _, state := range reports.States() {
		sum += t.States[state]
		if end := sum * width / t.Total; end > drawn {
			bar.WriteString(paint(a.stdout, stateMarks[state].colour, strings.Repeat(stateMarks[state].mark, end-drawn)))
			drawn = end
		}
	}
	return bar.String()
}

func (a *app) printTallies(w io.Writer, by string, tallies []*reports.Tally) {
	if len(tallies) == 0 {
		return
	}
	names := make([]string, len(tallies))
	width := len(by)
	for i, t := range tallies {
		names[i] = diag.Printable(cmp.Or(t.Name, "(none)"))
		width = max(width, len([]rune(names[i])))
	}
	fmt.Fprintf(w, "\n%-*s  %30s  %6s %6s\n", width, by, "", "DONE", "TOTAL")
	for i, t := range tallies {
		fmt.Fprintf(w, "%-*s  %s  %6d %6d  %3d%%", width, names[i], a.bar(t), t.Done, t.Total, t.Percent())
		if t.Overdue > 0 {
			fmt.Fprint(w, "  ", paint(a.stdout, red, fmt.Sprintf("%d overdue", t.Overdue)))
		}
		fmt.Fprintln(w)
	}
}

// printProblems leaves out those of the order's files, which are on standard error already.
func printProblems(w io.Writer, s *reports.Status, all bool) {
	const few = 5
	for problems := s.Problems(); len(problems) > 0 && problems[0].Kind != "order"; {
		kind := problems[0].Kind
		same := problems[:len(problems)-len(slices.DeleteFunc(slices.Clone(problems), func(p reports.Problem) bool { return p.Kind == kind }))]
		fmt.Fprintf(w, "\n%s (%d)\n", same[0].Title(), len(same))
		var rows [][]string
		for i, p := range same {
			if i < few || all {
				rows = append(rows, []string{"", p.ID, strings.TrimPrefix(p.Message, p.Title())})
			}
		}
		printColumns(w, rows)
		if len(rows) < len(same) {
			fmt.Fprintf(w, "  and %d more; --list shows all\n", len(same)-len(rows))
		}
		problems = problems[len(same):]
	}
}
