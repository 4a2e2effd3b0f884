package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/ship"
	"github.com/propmaster/propmaster/internal/diag"
)

func (a *app) bakeAudit() *cobra.Command {
	var cell int
	var out string
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Check the guarantees, and find the heaviest and the barest ground",
		Long: `Check the stored bake against the guarantees, list its densest regions and busiest square with the atlas pages
that they need, and count filled, sparse and empty cells of land, as a table and a heat map.

In the heat map, empty cells are red, sparse ones amber, and filled ones green.`,
		Example: `  propmaster bake audit
  propmaster bake audit --cell 8 --region 0,0,512,512 --out bare.png`,
		Args: cobra.NoArgs,
	}
	r := bakeFlags(cmd, "survey only these tiles; the guarantees are still checked everywhere")
	cmd.Flags().IntVar(&cell, "cell", 16, "the side of a coverage cell, in `tiles`")
	cmd.Flags().StringVarP(&out, "out", "o", "", "the heat map's `file` (default build/pictures/WORLD-coverage.png)")
	force := forceFlag(cmd, "the heat map")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
		if cell < 4 || cell > 1024 {
			return errors.New("--cell is from 4 to 1024")
		}
		if out != "" {
			out = p.Name(out)
		}
		audit, diags, err := bake.Audit(ctx, p, *r, cell, out, *force, ship.Pages)
		a.report(diags)
		if err != nil || diags.HasErrors() {
			return cmp.Or(err, errFaults)
		}
		err = a.print(audit, func(w io.Writer) {
			printDensest(w, audit)
			printCoverage(w, audit)
			fmt.Fprintf(w, "Heat map: %s\n\n", shownPath(p, audit.HeatMap))
			printViolations(w, audit.Faults)
		})
		if err == nil && audit.Violations > 0 {
			return errFaults
		}
		return err
	})
	return cmd
}

func printDensest(w io.Writer, audit *bake.AuditReport) {
	rows := [][]string{{"DENSEST REGION", "STATICS", "COST", "OF BUDGET", "PROPS", "PAGES", "VIDEO MEMORY"}}
	for _, r := range audit.Densest {
		share := "none set"
		if audit.Budget > 0 {
			share = fmt.Sprintf("%d%%", 100*r.Cost/audit.Budget)
		}
		rows = append(rows, []string{
			fmt.Sprintf("%d,%d", r.X, r.Y), strconv.Itoa(r.Statics), strconv.Itoa(r.Cost), share,
			strconv.Itoa(r.Props), strconv.Itoa(r.Pages), fmt.Sprintf("%.1f MiB", float64(r.VideoBytes)/(1<<20)),
		})
	}
	printColumns(w, rows)
	if s := audit.BusiestSquare; s != nil {
		fmt.Fprintf(w, "\nBusiest square: %s at %d,%d, with %s and %s on %s: %.1f MiB of video memory, %d%% of its budget.\n", diag.Printable(s.Settlement), s.X, s.Y,
			count(s.Creatures, "creature"), count(s.Props, "prop"), count(s.Pages, "page"), float64(s.VideoBytes)/(1<<20), 100*s.VideoBytes/audit.SquareBudget)
	}
	fmt.Fprintln(w)
}

func printCoverage(w io.Writer, audit *bake.AuditReport) {
	grid := audit.Coverage
	rows := [][]string{{fmt.Sprintf("CELLS OF %dx%[1]d", grid.Cell), "FILLED", "SPARSE", "EMPTY", "ONE THAT IS EMPTY"}}
	total := grid.Total
	total.Terrain = "all land"
	for _, r := range append(grid.Terrains, total) {
		example := ""
		if r.FirstEmpty != nil {
			example = fmt.Sprintf("%d,%d", r.FirstEmpty[0], r.FirstEmpty[1])
		}
		rows = append(rows, []string{r.Terrain, strconv.Itoa(r.Filled), strconv.Itoa(r.Sparse), strconv.Itoa(r.Empty), example})
	}
	printColumns(w, rows)
}
