package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/internal/project"
)

func init() { register("catalog", (*app).catalogCheck) }

func (a *app) catalogCheck() *cobra.Command {
	return &cobra.Command{
		Use:     "check",
		Short:   "Find missing, damaged or swapped pages, overlaps, orphans and conflicts",
		Example: `  propmaster catalog check`,
		Args:    cobra.NoArgs,
		RunE: a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
			c, diags, err := p.CheckCatalog(ctx)
			if a.report(diags); err != nil {
				return err
			}
			sound := a.faults() == nil
			result := map[string]any{"sprites": len(c.Sprites), "pages": len(c.Pages), "passed": sound}
			return cmp.Or(a.print(result, func(w io.Writer) {
				verdict := "the catalog is sound"
				if !sound {
					verdict = "the catalog has faults"
				}
				fmt.Fprintf(w, "%s on %s: %s\n", count(len(c.Sprites), "sprite"), count(len(c.Pages), "page"), verdict)
			}), a.faults())
		}),
	}
}
