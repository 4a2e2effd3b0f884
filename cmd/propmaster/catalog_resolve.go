package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/project"
)

func init() { register("catalog", (*app).catalogResolve) }

func (a *app) catalogResolve() *cobra.Command {
	var keep string
	cmd := &cobra.Command{
		Use:   "resolve [PATTERN...] --keep BATCH|AUTHOR|RECORD",
		Short: "Choose between two versions of a sprite from different git branches",
		Long: `Choose between two versions of a sprite from different git branches. With no pattern, --keep is used to
settle them all. Art that one branch delivered and the other removed is kept, and needs no --keep.`,
		Example: `  propmaster catalog resolve oak --keep trees-round-2
  propmaster catalog resolve --keep 3fa9c2d1`,
		RunE: a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
			if err := art.CheckPatterns(p, args); err != nil {
				return err
			}
			ids, diags, err := p.Store(nil).Resolve(ctx, args, keep)
			a.report(diags)
			if err != nil || diags.HasErrors() {
				return cmp.Or(err, errFaults)
			}
			return a.print(map[string]any{"settled": ids}, func(w io.Writer) {
				printEach(w, "settled", ids)
				if len(ids) == 0 {
					fmt.Fprintln(w, "there is nothing to settle")
				}
			})
		}),
	}
	cmd.Flags().StringVar(&keep, "keep", "", "the `name` of the batch or author whose version stays, or the start of its record's hash")
	return cmd
}
