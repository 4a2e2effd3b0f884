package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/order"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("order", (*app).orderRename) }

func (a *app) orderRename() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rename OLD NEW",
		Short: "Rename a prop, together with its art, reviews, tracking and rules",
		Long: `Rename a prop in the order, the catalog, its reviews, the rules and the settings.
The old id stays as a second name, so a late delivery under it still arrives. OLD and NEW may also be families, globs or braces, to rename several props at once.

If NEW is in the order and OLD is not, all that has the name OLD is given to that prop. This fixes a misspelt delivery,
and a rename that was made in the order itself.`,
		Example: `  propmaster order rename rock_big boulder_granite
  propmaster order rename 'oak_*' 'beech_*'
  propmaster order rename bolder_mossy_1 boulder_mossy_1`,
		Args: cobra.ExactArgs(2),
	}
	dryRun := cmd.Flags().Bool("dry-run", false, "say what would change, and write nothing")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		renamed, diags, err := order.Rename(ctx, p, args[0], args[1], *dryRun)
		a.report(diags)
		if renamed == nil {
			return cmp.Or(err, errFaults)
		}
		return a.print(renamed, func(w io.Writer) {
			if len(renamed.Props) > 1 {
				for _, old := range slices.Sorted(maps.Keys(renamed.Props)) {
					fmt.Fprintln(w, " ", diag.Printable(old+" -> "+renamed.Props[old]))
				}
			}
			fmt.Fprintf(w, "%s, with %s%s\n", diag.Printable(renamed.From+" -> "+renamed.To), count(len(renamed.Sprites), "sprite"), filesWritten(renamed.Files, *dryRun))
		})
	})
	return cmd
}
