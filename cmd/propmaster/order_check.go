package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("order", (*app).orderCheck) }

func (a *app) orderCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [FILE...]",
		Short: "Say what is wrong with the order, and what was skipped and why",
		Example: `  propmaster order check
  propmaster order check --strict wishlist.csv`,
	}
	idColumn := idColumnFlag(cmd)
	strict := cmd.Flags().Bool("strict", false, "exit 1 on warnings too")
	cmd.RunE = a.inProject(func(_ context.Context, p *project.Project, args []string) error {
		p.SetIDColumn(*idColumn)
		order, diags, err := p.CheckOrder(projectNames(p, args)...)
		if err != nil {
			return err
		}
		// In a script or a hook, a valid order is silent.
		speaks := len(diags) > 0 || isTerminal(a.stdout)
		if speaks {
			diags = append(diags, order.MissingColumns()...)
		}
		a.report(diags)
		if *strict && slices.ContainsFunc(diags, func(d diag.Diagnostic) bool { return d.Severity == diag.Warning }) {
			err = errFaults
		}
		err = cmp.Or(err, a.faults())
		return cmp.Or(a.print(map[string]any{"count": len(order.Props), "passed": err == nil}, func(w io.Writer) {
			if speaks {
				fmt.Fprintln(w, orderSummary(order))
			}
		}), err)
	})
	return cmd
}
