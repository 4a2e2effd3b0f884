package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/sheet"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("sheet", (*app).sheetImport) }

func (a *app) sheetImport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Merge an edited workbook back into the order",
		Long: `Merge the cells that were edited since the export, and no others, so that an old workbook undoes nothing.
A cell that the project has changed too is a conflict. A missing row deletes nothing. With any error, nothing is written.`,
		Example: `  propmaster sheet import --dry-run tracker.xlsx
  propmaster sheet import --prefer sheet tracker.xlsx
  propmaster sheet import --no-base our-own-list.csv`,
		Args: cobra.ExactArgs(1),
	}
	var o sheet.ImportOptions
	cmd.Flags().BoolVar(&o.DryRun, "dry-run", false, "show the changes, and write nothing")
	cmd.Flags().StringVar(&o.Prefer, "prefer", "", "the `side` that wins a conflict: sheet or project")
	cmd.Flags().BoolVar(&o.NoBase, "no-base", false, "apply a sheet that Propmaster did not export as a workbook, although it may be older than the project")
	cmd.Flags().BoolVar(&o.Trust, "trust", false, "take a vendor's approvals and other edits too, and not only their progress and notes")
	idColumn := idColumnFlag(cmd)
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		if o.Prefer != "" && o.Prefer != "sheet" && o.Prefer != "project" {
			return fmt.Errorf("--prefer takes sheet or project, not %q", o.Prefer)
		}
		p.SetIDColumn(*idColumn)
		result, diags, err := sheet.Import(ctx, p, p.Name(args[0]), o)
		a.report(diags)
		if result == nil {
			return cmp.Or(err, errFaults)
		}
		if result.NeedsFlag && !o.DryRun {
			a.diags.Errorf(diag.Pos{File: p.Name(args[0])}, "nothing was changed: this sheet has no base, so it may be older than the project").
				Hintf("if the changes listed are right, run this again with --no-base")
		}
		return cmp.Or(a.print(result, func(w io.Writer) { printImport(w, result) }), a.faults())
	})
	return cmd
}

func printImport(w io.Writer, result *sheet.Imported) {
	if result.Withheld > 0 {
		defer fmt.Fprintf(w, "%s of the vendor left out; --trust takes all\n", count(result.Withheld, "edit"))
	}
	if len(result.Changes) == 0 {
		fmt.Fprintln(w, "nothing to change")
		return
	}
	var rows [][]string
	for _, c := range result.Changes {
		what := fmt.Sprintf("%s: %q -> %q", c.Column, shorten(c.From), shorten(c.To))
		if c.Column == "Prop" {
			what = "new prop"
		}
		rows = append(rows, []string{cmp.Or(c.Cell, fmt.Sprint("line ", c.Line)), c.ID, what})
	}
	printColumns(w, rows)
	fmt.Fprintf(w, "%s%s\n", count(len(result.Changes), "change"), filesWritten(result.Files, !result.Applied))
}

func shorten(text string) string {
	const longest = 60
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest-1]) + "…"
	}
	return text
}

// filesWritten ends a summary of an edit.
func filesWritten(files []string, dryRun bool) string {
	switch {
	case len(files) == 0:
		return ""
	case dryRun:
		return "; would write " + diag.Printable(strings.Join(files, ", "))
	}
	return "; wrote " + diag.Printable(strings.Join(files, ", "))
}
