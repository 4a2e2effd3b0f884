package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/internal/diag"
)

func (a *app) bakeExplain() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain X,Y",
		Short: "Say what stands on a tile, and why nothing else does",
		Long: `Say what stands on a tile and by which rule, and why each other rule placed nothing there.

It goes by the files as they are now, so it needs no stored bake.`,
		Example: "  propmaster bake explain 120,48",
		Args:    cobra.ExactArgs(1),
	}
	r := bakeFlags(cmd, "")
	cmd.Flags().Var(seedFlag{&r.Seed}, "seed", "a seed in place of the last bake's")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		var tile tileFlag
		if err := tile.Set(args[0]); err != nil {
			return err
		}
		e, diags, err := bake.Explain(ctx, p, *r, tile.Point)
		a.report(diags)
		if err != nil {
			return err
		}
		return a.print(e, func(w io.Writer) { printExplanation(w, e) })
	})
	return cmd
}

// printExplanation ends on what matters most, which is what a long list leaves on the screen.
func printExplanation(w io.Writer, e *dress.Explanation) {
	for _, stage := range [][2]string{{"unsuited", "Not for this tile"}, {"passed", "Could have, but did not try here"}, {"rejected", "Tried here, and was rejected"}} {
		var rows [][]string
		for _, r := range e.Rules {
			if r.Stage == stage[0] {
				rows = append(rows, []string{"  " + r.Rule, r.Why})
			}
		}
		if len(rows) > 0 {
			fmt.Fprintf(w, "%s:\n", stage[1])
			printColumns(w, rows)
			fmt.Fprintln(w)
		}
	}
	fmt.Fprintf(w, "Tile %d,%d: %s.\n", e.X, e.Y, diag.Printable(strings.Join(e.Facts, ", ")))
	for _, s := range e.Statics {
		fmt.Fprintln(w, diag.Printable(fmt.Sprintf("%s stands here, by the rule %s (%s).", s.Prop, s.Rule, s.Pos)))
	}
	if len(e.Statics) == 0 {
		fmt.Fprintln(w, "Nothing stands here.")
	}
	if e.Lasting != "" {
		fmt.Fprintf(w, "Scatter stays off this tile, because %s.\n", diag.Printable(e.Lasting))
	}
}
