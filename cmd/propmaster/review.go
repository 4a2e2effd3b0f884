package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/order"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/requests"
)

func init() {
	register("review", func(a *app) *cobra.Command {
		return a.review(requests.Approved, "approved", &cobra.Command{
			Use: "approve PATTERN...", Short: "Approve the sprites that props have now",
			Example: `  propmaster review approve oak_1 'boulder_*'
  propmaster review approve group:Rocks --note "good silhouettes"`,
		})
	})
	register("review", func(a *app) *cobra.Command {
		return a.review(requests.Retake, "sent back", &cobra.Command{
			Use: "retake PATTERN...", Short: "Send sprites back, with a note for the modeller's brief",
			Example: `  propmaster review retake oak_1 --note "the crown is too dark"`,
		})
	})
}

func (a *app) review(verdict requests.State, done string, cmd *cobra.Command) *cobra.Command {
	cmd.Long = cmd.Short + ". A verdict is given to pixels, so a new delivery puts the prop back to delivered.\n\n" + patternHelp
	cmd.Args = cobra.MinimumNArgs(1)
	note := cmd.Flags().String("note", "", "what the modeller should know, as `text`")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		if !cmd.Flags().Changed("note") {
			note = nil
		}
		edited, diags, err := order.Review(ctx, p, verdict, args, note)
		a.report(diags)
		if edited == nil {
			return cmp.Or(err, errFaults)
		}
		return a.printEdited(edited, done, false)
	})
	return cmd
}
