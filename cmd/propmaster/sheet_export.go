package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/sheet"
)

func init() { register("sheet", (*app).sheetExport) }

func (a *app) sheetExport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export FILE",
		Short: "Write the tracker as a workbook (.xlsx) or as CSV",
		Long: `Write the tracker: a row for each prop with its thumbnail, a summary with charts, and a list of problems.
Edit the Props sheet in any spreadsheet program, and bring the edits back with sheet import.

With --owner it is a vendor's workbook: it has no private columns, and an import takes only its progress and notes.`,
		Example: `  propmaster sheet export tracker.xlsx
  propmaster sheet export --owner modeller-a modeller-a.xlsx`,
		Args: cobra.MaximumNArgs(1),
	}
	sel := selectionFlags(cmd)
	totalsFlags(cmd, sel)
	idColumn := idColumnFlag(cmd)
	out := cmd.Flags().StringP("out", "o", "", "the `file` to write, in place of FILE")
	force := cmd.Flags().Bool("force", false, "replace a file that someone else wrote or edited")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		if *out != "" {
			args = append(args, *out)
		}
		if len(args) != 1 {
			return errors.New("name one file to write, as in: sheet export tracker.xlsx, or sheet export --out tracker.xlsx")
		}
		p.SetIDColumn(*idColumn)
		s, diags, err := sheet.Export(ctx, p, p.Name(args[0]), *sel, *force)
		a.report(diags)
		if s == nil || err != nil {
			return cmp.Or(err, errFaults)
		}
		return a.print(map[string]any{"file": p.Name(args[0]), "count": len(s.Items)}, func(w io.Writer) {
			fmt.Fprintf(w, "wrote %s to %s\n", count(len(s.Items), "prop"), args[0])
		})
	})
	return cmd
}
