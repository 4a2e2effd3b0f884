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

func init() { register("catalog", (*app).catalogExtract) }

func (a *app) catalogExtract() *cobra.Command {
	var out string
	var force bool
	cmd := &cobra.Command{
		Use:   "extract [PATTERN...] --out DIR",
		Short: "Write sprites back as PNGs on their original canvases",
		Example: `  propmaster catalog extract --out sprites
  propmaster catalog extract 'oak_*' --out retouch`,
		RunE: a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
			c, diags, err := p.OpenCatalog()
			a.report(diags)
			if err != nil {
				return err
			}
			sprites, err := art.MatchSprites(p, c, args)
			err = cmp.Or(err, a.faults())
			if err != nil {
				return err
			}
			if len(sprites) == 0 {
				return fmt.Errorf("there is nothing to extract: %s holds no such sprites", p.Paths.Catalog)
			}
			diags, err = c.Extract(ctx, sprites, out, force)
			a.report(diags)
			if err != nil || diags.HasErrors() {
				return cmp.Or(err, errFaults)
			}
			return a.print(map[string]any{"extracted": len(sprites), "out": out}, func(w io.Writer) {
				fmt.Fprintf(w, "extracted %s to %s\n", count(len(sprites), "sprite"), out)
			})
		}),
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the `folder` to write to")
	cmd.Flags().BoolVar(&force, "force", false, "overwrite files that differ")
	_ = cmd.MarkFlagRequired("out") // it fails only for a flag that does not exist
	return cmd
}
