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

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
)

func init() { register("order", (*app).orderBrief) }

func (a *app) orderBrief() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "brief [GROUP|PATTERN...]",
		Short: "Tell a modeller what to make: the open props, their specs and exact file names",
		Long: `Print the open props in Markdown, with specs, exact file names, canvas, anchor and retake notes.

With --out, each brief is a small project of its own, in which an outside modeller runs
catalog merge --dry-run --strict before delivering. Your own columns, such as a price, are left out
unless --column names them.

` + patternHelp,
		Example: `  propmaster order brief Rocks
  propmaster order brief 'oak_*' --column Reference
  propmaster order brief --owner modeller-a --out briefs/modeller-a
  propmaster order brief --split 9 --out briefs`,
	}
	sel := selectionFlags(cmd)
	byShareFlag(cmd, sel)
	split := cmd.Flags().Int("split", 1, "share the work among `N` modellers, in balanced parts")
	out := cmd.Flags().StringP("out", "o", "", "write each brief as a project in this `folder`")
	columns := cmd.Flags().StringArray("column", nil, "send your own column with this `header` too (may be repeated)")
	force := cmd.Flags().Bool("force", false, "replace the files of an earlier brief")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		if *split < 1 || *split > 1000 {
			return errors.New("--split takes a number from 1 to 1000")
		}
		sel.GroupsOrPatterns = args
		briefs, diags, err := tracker.Briefs(p, *sel, *split, *columns)
		a.report(diags)
		if briefs == nil {
			return cmp.Or(err, errFaults)
		}
		if *out == "" && slices.ContainsFunc(briefs, hasMarks) {
			a.diags.Addf(diag.Note, diag.Pos{}, "the pictures of the marks are left out").Hintf("--out writes them beside the brief")
		}
		folders := []string{}
		if *out != "" && len(briefs) > 0 {
			folders, diags, err = tracker.WriteBriefs(ctx, p, briefs, p.Name(*out), *split > 1, *force)
			a.report(diags)
			if err != nil || diags.HasErrors() {
				return cmp.Or(err, errFaults)
			}
		}
		return a.print(map[string]any{"briefs": briefs, "folders": folders}, func(w io.Writer) { printBriefs(w, briefs, folders) })
	})
	return cmd
}

func hasMarks(b *reports.Brief) bool {
	return slices.ContainsFunc(b.Props, func(job reports.Job) bool { return job.Marks != nil })
}

func printBriefs(w io.Writer, briefs []*reports.Brief, folders []string) {
	if len(briefs) == 0 {
		fmt.Fprintln(w, "no prop is open")
	}
	for i, b := range briefs {
		if len(folders) > 0 {
			fmt.Fprintf(w, "wrote %s to %s\n", count(len(b.Props), "prop"), diag.Printable(folders[i]))
			continue
		}
		if i > 0 {
			fmt.Fprintln(w)
		}
		for line := range strings.SplitSeq(strings.TrimSpace(b.Markdown()), "\n") {
			fmt.Fprintln(w, diag.Printable(line))
		}
	}
}
