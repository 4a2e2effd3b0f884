package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/internal/project"
)

func (a *app) bakeExport() *cobra.Command {
	var o project.BakeExport
	cmd := &cobra.Command{
		Use:     "export",
		Short:   "Write the bake as JSON for a web engine",
		Example: `  propmaster bake export --format json --out web/world`,
		Args:    cobra.NoArgs,
	}
	r := bakeFlags(cmd, "export only these tiles")
	cmd.Flags().StringVar(&o.Format, "format", "json", "json")
	cmd.Flags().StringVarP(&o.Out, "out", "o", "", "the `folder` to write")
	cmd.Flags().BoolVar(&o.Force, "force", false, "replace a file that is in the way")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
		if o.World, o.Area = r.World, r.Area; o.Out != "" {
			o.Out = p.Name(o.Out)
		}
		if o.Format != "json" {
			return errors.New("--format is json")
		}
		result, diags, err := p.ExportBake(ctx, o)
		if a.report(diags); err != nil {
			return err
		} else if result == nil {
			return errFaults
		}
		return a.print(result, func(w io.Writer) {
			fmt.Fprintf(w, "Exported %s to %s.\n", count(result.Statics, "static"), shownPath(p, result.File))
		})
	})
	return cmd
}
