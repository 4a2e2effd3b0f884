package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/order"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("order", (*app).orderSet) }

func (a *app) orderSet() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set PATTERN... KEY=VALUE...",
		Short: "Edit many props at once",
		Long: `Edit many props at once. A key is group, description, footprint, height, blocks, on, tags, size, frames, look,
status, owner, due, priority, notes, or one of the order's own columns. An empty value clears the field.

` + patternHelp,
		Example: `  propmaster order set group:Rocks owner=modeller-a due=2027-03-04
  propmaster order set 'cliff_basalt_*' status=cut --dry-run`,
	}
	dryRun := cmd.Flags().Bool("dry-run", false, "say what would change, and write nothing")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		isSetting := func(arg string) bool { return strings.Contains(arg, "=") }
		first := slices.IndexFunc(args, isSetting)
		if first < 1 || slices.ContainsFunc(args[first:], func(arg string) bool { return !isSetting(arg) }) {
			return errors.New("expected patterns and then KEY=VALUE settings, as in: order set 'oak_*' owner=modeller-a; quote a value that has spaces")
		}
		edited, diags, err := order.Set(ctx, p, args[:first], args[first:], *dryRun)
		a.report(diags)
		if edited == nil {
			return cmp.Or(err, errFaults)
		}
		if *dryRun {
			return a.printEdited(edited, "would change", true)
		}
		return a.printEdited(edited, "changed", false)
	})
	return cmd
}

func (a *app) printEdited(edited *order.Edited, done string, dryRun bool) error {
	return a.print(edited, func(w io.Writer) {
		const few = 8
		fmt.Fprintf(w, "%s %s", done, count(len(edited.Props), "prop"))
		if len(edited.Props) > 0 && (len(edited.Props) <= few || dryRun) {
			fmt.Fprintf(w, " (%s)", diag.Printable(strings.Join(edited.Props, ", ")))
		}
		if edited.Unchanged > 0 {
			fmt.Fprintf(w, "; %d had these values already", edited.Unchanged)
		}
		fmt.Fprintln(w, filesWritten(edited.Files, dryRun))
	})
}
