package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/tracker"
)

func init() { register("", (*app).reportCommand) }

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Write a static site: progress, reviews, a gallery, contact sheets and the atlas",
		Long:  "Write a static site that opens from disk and needs no network, so its folder can be zipped and sent.",
		Example: `  propmaster report
  propmaster report --out public`,
		Args: cobra.NoArgs,
	}
	out := cmd.Flags().StringP("out", "o", "", "the site's `folder` (default: site in the build folder)")
	force := forceFlag(cmd, "a file of the site")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
		if *out != "" {
			*out = p.Name(*out)
		}
		index, diags, err := tracker.WriteSite(ctx, p, *out, *force)
		a.report(diags)
		if index == "" || err != nil {
			return cmp.Or(err, errFaults)
		}
		return a.print(map[string]string{"file": index}, func(w io.Writer) { fmt.Fprintln(w, "open", p.Abs(index)) })
	})
	return cmd
}
