package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("catalog", (*app).catalogDiff) }

func (a *app) catalogDiff() *cobra.Command {
	var picture string
	var exitCode bool
	var force *bool
	cmd := &cobra.Command{
		Use:   "diff [REVISION|FOLDER]",
		Short: "Show what changed since a git revision, or against another catalog",
		Long: `Show which sprites were added, removed or changed since a git revision (HEAD unless one is given),
or against the catalog in another folder. A sprite that a repack has moved is not a change.`,
		Example: `  propmaster catalog diff main --picture changes.png
  propmaster catalog diff ../last-release/assets/catalog`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
			after, diags, err := p.OpenCatalog()
			a.report(diags)
			if err != nil {
				return err
			}
			before, _, err := art.OtherCatalog(ctx, p, append(args, "HEAD")[0]) // the conflicts of the past are no fault now
			if err != nil {
				return err
			}
			changes := catalog.Diff(before, after)
			if picture != "" {
				diags, err := art.WriteDiffPicture(p, p.Name(picture), before, after, changes, *force)
				a.report(diags)
				if err != nil {
					return err
				}
			}
			err = a.print(map[string]any{"changes": changes}, func(w io.Writer) { printCatalogChanges(w, changes) })
			if exitCode && len(changes) > 0 {
				return cmp.Or(err, errFaults)
			}
			return cmp.Or(err, a.faults())
		}),
	}
	cmd.Flags().StringVar(&picture, "picture", "", "draw each change, before and after, in this PNG `file`")
	cmd.Flags().BoolVar(&exitCode, "exit-code", false, "exit 1 if anything changed")
	force = forceFlag(cmd, "the picture")
	return cmd
}

func printCatalogChanges(w io.Writer, changes []catalog.Change) {
	kinds := map[string]int{}
	for _, c := range changes {
		kinds[c.Kind]++
		fmt.Fprintf(w, "%-7s  %s", c.Kind, diag.Printable(c.ID))
		if c.What != nil {
			fmt.Fprintf(w, " (%s)", strings.Join(c.What, ", "))
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "%d added, %d changed, %d removed\n", kinds["added"], kinds["changed"], kinds["removed"])
}
