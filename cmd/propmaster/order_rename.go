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
		Short: "Carry a prop's art, verdict, tracking and rules to a new id",
		Long: `Carry a prop's row, art, verdict, tracking, rules and selections in the settings to a new id.
The old one stays as an alias. OLD and NEW may also be families, globs or braces, to rename several props at once.

If NEW is in the order and OLD is not, whatever goes by OLD goes to that prop. This settles a misspelt delivery,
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
