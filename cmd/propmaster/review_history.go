package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

func init() { register("review", (*app).reviewHistory) }

func (a *app) reviewHistory() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "history ID",
		Short:   "List every version of a prop, with its reviews",
		Long:    "List every version of a prop, oldest first, with each approval or retake, its note, who gave it and when.",
		Example: `  propmaster review history oak_1`,
		Args:    cobra.ExactArgs(1),
	}
	cmd.RunE = a.inProject(func(_ context.Context, p *project.Project, args []string) error {
		history, diags, err := tracker.VersionsOf(p, args[0])
		a.report(diags)
		if history == nil {
			return cmp.Or(err, errFaults)
		}
		return a.print(history, func(w io.Writer) { printVersions(w, history) })
	})
	return cmd
}

func printVersions(w io.Writer, history *tracker.Versions) {
	fmt.Fprintf(w, "%s is %s, and has %s\n", diag.Printable(history.ID), history.State, count(len(history.Versions), "version"))
	for i, v := range history.Versions {
		fmt.Fprintf(w, "\n%d. %.8s  %s\n", i+1, v.Hash, diag.Printable(describeVersion(v)))
		for _, verdict := range v.Verdicts {
			fmt.Fprintf(w, "   %s\n", diag.Printable(describeVerdict(verdict)))
			for n, mark := range verdict.Marks {
				fmt.Fprintf(w, "     (%d) %s at %d,%d: %s\n", n+1, diag.Printable(mark.Sprite), mark.X, mark.Y, diag.Printable(mark.Text))
			}
		}
	}
}

func describeVersion(v tracker.Version) string {
	text := "batch " + v.Batch + prefixed(" by ", v.Author)
	switch {
	case v.Blockout:
		text = "blockout"
	case v.Batch == "":
		return "art that the catalog does not know"
	}
	switch {
	case v.Current:
		text += " (current)"
	case !v.Pixels:
		text += " (its pixels were not kept)"
	}
	return text
}

func describeVerdict(v requests.Verdict) string {
	day, _, _ := strings.Cut(v.Date, "T")
	return string(v.Verdict) + prefixed(" by ", v.By) + prefixed(" on ", day) + prefixed(": ", strings.ReplaceAll(v.Note, "\n", "; "))
}

// prefixed is "" for no text.
func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}
