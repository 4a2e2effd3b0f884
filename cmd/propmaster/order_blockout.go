package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/blockout"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("order", (*app).orderBlockout) }

func (a *app) orderBlockout() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "blockout",
		Short: "Draw stand-in sprites for undelivered props, one batch a group",
		Long: `Draws each undelivered prop from its Look, footprint and height, at the right scale and with its anchor.
A prop with no Look gets a labelled box. Blockouts never count as delivered, and real art replaces them
without a flag. Paint over one and it is real art, which is never overwritten.`,
		Example: `  propmaster order blockout && propmaster build
  propmaster order blockout --out stand-ins
  propmaster order blockout --shapes`,
		Args: cobra.NoArgs,
	}
	out := cmd.Flags().StringP("out", "o", "", "the `folder` to put the batches in (default: the project's batches folder)")
	shapes := cmd.Flags().Bool("shapes", false, "list the shapes that a Look can name, and draw nothing")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
		if *shapes {
			names := blockout.Shapes()
			return a.print(map[string][]string{"shapes": names}, func(w io.Writer) { fmt.Fprintln(w, strings.Join(names, "\n")) })
		}
		dir := ""
		if *out != "" {
			dir = p.Name(*out)
		}
		progress, stop := a.progress("drawing")
		summary, diags, err := art.Blockout(ctx, p, dir, progress)
		stop()
		a.report(diags)
		if err != nil {
			return err
		}
		if summary != nil {
			if err := a.print(summary, func(w io.Writer) { printBlockouts(w, summary, dir == "") }); err != nil {
				return err
			}
		}
		return a.faults()
	})
	return cmd
}

func printBlockouts(w io.Writer, s *blockout.Summary, inBatchesFolder bool) {
	if len(s.Batches)+len(s.Removed) == 0 {
		fmt.Fprintln(w, "Nothing to draw.")
		return
	}
	fmt.Fprintf(w, "Drew %s; %d unchanged, %d no longer needed and removed.\n", count(len(s.Drawn), "blockout"), len(s.Unchanged), len(s.Removed))
	for _, name := range s.Batches {
		fmt.Fprintln(w, " ", diag.Printable(name))
	}
	if len(s.Kept) > 0 {
		const most = 8
		names := strings.Join(s.Kept[:min(len(s.Kept), most)], ", ")
		if len(s.Kept) > most {
			names += fmt.Sprintf(" and %d more", len(s.Kept)-most)
		}
		fmt.Fprintln(w, "Painted over, and left alone:", diag.Printable(names))
	}
	switch {
	case len(s.Drawn) == 0:
	case inBatchesFolder:
		fmt.Fprintln(w, "Next: propmaster build")
	default:
		fmt.Fprintln(w, "Next: pass these folders to propmaster catalog merge")
	}
}
