package main

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func (a *app) bakeDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [BEFORE.bake [AFTER.bake]]",
		Short: "Show what an edit changed, by rule",
		Long: `Show what an edit changed, by rule.

If the rules, the order or the world have changed since the stored bake, it is compared with a trial bake,
which is not stored. Otherwise the bake before it is compared with it. One file is compared with the stored bake.`,
		Example: `  propmaster bake diff
  propmaster bake diff yesterday.bake --region 0,0,256,256`,
		Args: cobra.MaximumNArgs(2),
	}
	r := bakeFlags(cmd, "compare only these tiles")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		diff, diags, err := bake.Diff(ctx, p, *r, projectNames(p, args))
		a.report(diags)
		if err != nil {
			return err
		}
		return a.print(diff, func(w io.Writer) { printBakeDiff(w, diff) })
	})
	return cmd
}

func printBakeDiff(w io.Writer, diff *bake.Comparison) {
	fmt.Fprintln(w, diag.Printable(fmt.Sprintf("From %s to %s:", diff.Before, diff.After)))
	rows := [][]string{{"RULE", "ADDED", "REMOVED", "CHANGED", "KEPT", "FIRST AT"}}
	kept := 0
	before := 0
	for _, c := range diff.Rules {
		kept += c.Kept
		before = before + c.Kept + c.Removed + c.Changed
		if c.Added+c.Removed+c.Changed > 0 {
			rows = append(rows, []string{c.Rule, strconv.Itoa(c.Added), strconv.Itoa(c.Removed), strconv.Itoa(c.Changed), strconv.Itoa(c.Kept), fmt.Sprintf("%d,%d", c.X, c.Y)})
		}
	}
	if len(rows) == 1 {
		fmt.Fprintf(w, "No change to any of %s.\n", count(kept, "static"))
		return
	}
	printColumns(w, rows)
	fmt.Fprintf(w, "%d of %s are as they were.\n", kept, count(before, "static"))
}
