package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/project"
)

func init() { register("catalog", (*app).catalogList) }

func (a *app) catalogList() *cobra.Command {
	return &cobra.Command{
		Use:   "list [PATTERN...]",
		Short: "List the catalog's sprites and pages",
		Example: `  propmaster catalog list
  propmaster catalog list 'oak_*' --json`,
		RunE: a.inProject(func(_ context.Context, p *project.Project, args []string) error {
			c, diags, err := p.OpenCatalog()
			if a.report(diags); err != nil {
				return err
			}
			sprites, diags := c.Match(args...)
			a.report(diags)
			listing := map[string]any{"pages": c.Pages, "sprites": sprites, "animations": c.Animations(nil)}
			return cmp.Or(a.print(listing, func(w io.Writer) { printSprites(w, sprites) }), a.faults())
		}),
	}
}

func printSprites(w io.Writer, sprites []*catalog.Sprite) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if len(sprites) > 0 {
		fmt.Fprintln(table, "SPRITE\tCANVAS\tTRIMMED\tANCHOR\tPAGE\tBATCH")
	}
	pages := map[int]bool{}
	for _, s := range sprites {
		pages[s.Page] = true
		fmt.Fprintf(table, "%s\t%dx%d\t%dx%d\t%g,%g\t%d\t%s", diag.Printable(s.ID), s.Source.W, s.Source.H,
			s.Frame.W, s.Frame.H, s.Anchor.X, s.Anchor.Y, s.Page, diag.Printable(s.Batch))
		if s.Blockout {
			fmt.Fprint(table, " (blockout)")
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // w reports its own failure
	fmt.Fprintf(w, "%s on %s\n", count(len(sprites), "sprite"), count(len(pages), "page"))
}
