package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("catalog", (*app).catalogRepack) }

func (a *app) catalogRepack() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "repack",
		Short: "Pack all sprites again, and delete the old pages",
		Long: `Pack all sprites again, and delete the old pages. It is the only command that moves a sprite.
Of replaced art, it keeps each prop's last approved and last rejected pixels.
A page size or gap that is given becomes the catalog's own.`,
		Example: `  propmaster catalog repack --dry-run
  propmaster catalog repack --max-size 4096`,
		Args: cobra.NoArgs,
	}
	readPacking := packingFlags(cmd)
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "say what a repack would save")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
		packing, err := readPacking()
		if err != nil {
			return err
		}
		update, stop := a.progress("repacking")
		result, diags, err := art.Repack(ctx, p, packing, dryRun, update)
		stop()
		a.report(diags)
		if result == nil {
			return cmp.Or(err, errFaults)
		}
		return a.print(result, func(w io.Writer) {
			verb := "repacked"
			if dryRun {
				verb = "would repack"
			}
			if result.Moved == 0 && len(result.After) > 0 {
				fmt.Fprintf(w, "the catalog is tight already: %s\n", describePages(result.After))
			} else {
				fmt.Fprintf(w, "%s %s from %s to %s\n", verb, count(result.Moved, "sprite"), describePages(result.Before), describePages(result.After))
			}
		})
	})
	return cmd
}

func describePages(pages []catalog.Page) string {
	pixels := 0
	for _, p := range pages {
		pixels += p.Width * p.Height
	}
	return fmt.Sprintf("%s (%s of video memory)", count(len(pages), "page"), diag.Bytes(4*int64(pixels)))
}
