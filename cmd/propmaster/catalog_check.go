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

func init() { register("catalog", (*app).catalogCheck) }

func (a *app) catalogCheck() *cobra.Command {
	var merged bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Find missing, damaged or swapped pages, overlaps, orphans and conflicts",
		Example: `  propmaster catalog check
  propmaster catalog check --merged`,
		Args: cobra.NoArgs,
		RunE: a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
			c, diags, err := art.Check(ctx, p)
			a.report(diags)
			if err != nil {
				return err
			}
			if merged {
				diags, err := art.Unmerged(ctx, p)
				a.report(diags)
				if err != nil {
					return err
				}
			}
			valid := a.faults() == nil
			result := map[string]any{"sprite_count": len(c.Sprites), "page_count": len(c.Pages), "passed": valid}
			return cmp.Or(a.print(result, func(w io.Writer) {
				verdict := "the catalog is valid"
				if !valid {
					verdict = "the catalog has faults"
				}
				fmt.Fprintf(w, "%s on %s: %s\n", count(len(c.Sprites), "sprite"), count(len(c.Pages), "page"), verdict)
			}), a.faults())
		}),
	}
	cmd.Flags().BoolVar(&merged, "merged", false, "also exit 1 if one of the project's batches holds art that is not merged")
	return cmd
}
