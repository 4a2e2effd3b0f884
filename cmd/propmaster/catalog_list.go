package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("catalog", (*app).catalogList) }

func (a *app) catalogList() *cobra.Command {
	var asOrder bool
	cmd := &cobra.Command{
		Use:   "list [PATTERN...]",
		Short: "List the catalog's sprites, animations and pages",
		Long: `List the catalog's sprites, animations and pages. A pattern is a sprite's id, an animation's name,
a glob such as 'oak_*', or group:NAME, tag:NAME or owner:NAME from the order.`,
		Example: `  propmaster catalog list
  propmaster catalog list 'oak_*' group:Rocks --json
  propmaster catalog list --as-order > assets/requests/props.md`,
		RunE: a.inProject(func(_ context.Context, p *project.Project, args []string) error {
			c, diags, err := p.OpenCatalog()
			a.report(diags)
			if err != nil {
				return err
			}
			sprites, err := art.MatchSprites(p, c, args)
			if err != nil {
				return err
			}
			if asOrder {
				draft, remarks, err := art.OrderDraft(p, c, sprites)
				a.report(remarks)
				if err != nil {
					return err
				}
				return cmp.Or(a.print(map[string]any{"order": draft}, func(w io.Writer) { fmt.Fprint(w, draft) }), a.faults())
			}
			animations := art.Animations(p, c, sprites)
			listing := map[string]any{"pages": c.Pages, "sprites": sprites, "animations": animations}
			return cmp.Or(a.print(listing, func(w io.Writer) { printSprites(w, sprites, animations) }), a.faults())
		}),
	}
	cmd.Flags().BoolVar(&asOrder, "as-order", false, "print a list of these sprites in Markdown, to use as a first order")
	return cmd
}

func printSprites(w io.Writer, sprites []*catalog.Sprite, animations []catalog.Animation) {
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
	for _, a := range animations {
		if a.Stack > 0 {
			fmt.Fprintf(w, "stack %s: %s, each %g px above the one before\n", diag.Printable(a.Name), count(len(a.Frames), "slice"), a.Stack)
			continue
		}
		plays := "once"
		if a.Loop {
			plays = "in a loop"
		}
		speed := fmt.Sprintf("at %g a second", a.FPS)
		if !a.Even() {
			speed = fmt.Sprintf("of %g to %g ms", slices.Min(a.Durations), slices.Max(a.Durations))
		}
		fmt.Fprintf(w, "animation %s: %s %s, %s\n", diag.Printable(a.Name), count(len(a.Frames), "frame"), speed, plays)
	}
	fmt.Fprintf(w, "%s on %s\n", count(len(sprites), "sprite"), count(len(pages), "page"))
}
