package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

func init() { register("order", (*app).orderList) }

func (a *app) orderList() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [FILE...]",
		Short: "List the props that were read from the order",
		Example: `  propmaster order list
  propmaster order list art.xlsx --id-column "Asset code" --json`,
	}
	idColumn := idColumnFlag(cmd)
	cmd.RunE = a.inProject(func(_ context.Context, p *project.Project, args []string) error {
		p.SetIDColumn(*idColumn)
		order, diags, err := p.Order(projectNames(p, args)...)
		if err != nil {
			return err
		}
		a.report(diags)
		a.report(order.Skipped())
		result := map[string]any{"props": append([]*requests.Prop{}, order.Props...)}
		if err := a.print(result, func(w io.Writer) { listProps(w, order) }); err != nil {
			return err
		}
		return a.faults()
	})
	return cmd
}

func idColumnFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("id-column", "", "the `header` of the column that holds the ids")
}

// projectNames turns a command's file arguments into project names.
func projectNames(p *project.Project, paths []string) []string {
	var names []string
	for _, path := range paths {
		names = append(names, p.Name(path))
	}
	return names
}

func listProps(w io.Writer, order *requests.Order) {
	if len(order.Props) == 0 {
		return
	}
	rows := [][]string{{"PROP", "GROUP", "FOOTPRINT", "HEIGHT", "BLOCKS", "ON", "DESCRIPTION"}}
	for _, p := range order.Props {
		description := p.Description
		if p.Cut {
			description = "(cut) " + description
		}
		rows = append(rows, []string{p.ID, p.Group, p.Value("Footprint"), p.Value("Height"), string(p.Blocks), string(p.On), description})
	}
	printColumns(w, rows)
	fmt.Fprintf(w, "\n%s\n", orderSummary(order))
}

// printColumns prints users' text in aligned columns.
func printColumns(w io.Writer, rows [][]string) {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = diag.Printable(row[i])
		}
		fmt.Fprintln(columns, strings.Join(row, "\t"))
	}
	_ = columns.Flush() // a strings.Builder cannot fail
	for line := range strings.Lines(text.String()) {
		fmt.Fprintln(w, strings.TrimRight(line, " \n"))
	}
}

func orderSummary(order *requests.Order) string {
	groups := map[string]bool{}
	for _, p := range order.Props {
		groups[p.Group] = true
	}
	return count(len(order.Props), "prop") + " in " + count(len(groups), "group")
}
