package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("catalog", (*app).catalogRemove) }

func (a *app) catalogRemove() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "remove PATTERN...",
		Short: "Take sprites out of the catalog",
		Long: `Take sprites out of the catalog. Their pixels stay on the pages until a repack, and build does not
bring them back from an old batch.`,
		Example: `  propmaster catalog remove oak_dead
  propmaster catalog remove 'test_*' --dry-run`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
			if err := art.CheckPatterns(p, args); err != nil {
				return err
			}
			ids, diags, err := p.Store(nil).Remove(ctx, args, dryRun)
			a.report(diags)
			if err != nil || diags.HasErrors() {
				return cmp.Or(err, errFaults)
			}
			verb := "removed"
			if dryRun {
				verb = "would remove"
			}
			return a.print(map[string]any{"removed": ids}, func(w io.Writer) { printEach(w, verb, ids) })
		}),
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "say what would be removed")
	return cmd
}

func printEach(w io.Writer, verb string, ids []string) {
	for _, id := range ids {
		fmt.Fprintln(w, verb, diag.Printable(id))
	}
}
