package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
)

func (a *app) bakeDump() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dump",
		Short: "Print the bake's statics as CSV",
		Long: `Print the bake's statics as CSV, or with --json as JSON. A static is one placed prop.

Each row has the static's tile, prop and rule, its footprint and what it blocks, and its offset in tiles.
It ends with the static's id, which a game can save, and with the flip, scale, tint and data that its rule gave it.`,
		Example: `  propmaster bake dump > statics.csv
  propmaster bake dump --region 0,0,64,64 --json`,
		Args: cobra.NoArgs,
	}
	r := bakeFlags(cmd, "print only the statics whose lowest corner is in these tiles")
	cmd.RunE = a.inProject(func(_ context.Context, p *project.Project, _ []string) error {
		stored, err := bake.Open(p, r.World)
		if err != nil {
			return err
		}
		defer stored.Close()
		// The bake holds all that is printed, so an order that cannot be read only means no word on staleness.
		if order, _, err := p.Order(); err == nil {
			stale, _ := bake.Staleness(p, stored, order, diag.Warning)
			a.report(stale)
		}
		// A world's statics can be too many to hold, so they are streamed past app.print.
		out := bufio.NewWriter(a.stdout)
		if a.json {
			diags, _ := json.Marshal(a.diags.Sorted()) // plain strings and numbers
			fmt.Fprintf(out, `{"diagnostics": %s, "statics": `, diags)
		}
		err = reports.WriteStatics(out, stored, r.Area, a.json)
		if err == nil && a.json {
			fmt.Fprintln(out, "}")
		}
		a.printed = err == nil
		if err != nil {
			return err
		}
		return out.Flush()
	})
	return cmd
}
