package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/order"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/lazy"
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
			Example: `  propmaster review retake oak_1 --note "the crown is too dark"
  propmaster review retake oak_1 --mark "40,12 a hole in the crown"`,
		})
	})
	register("review", (*app).reviewUndo)
}

func byFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("by", "", "the `name` to record as the reviewer (default: git's user)")
}

func (a *app) review(verdict requests.State, done string, cmd *cobra.Command) *cobra.Command {
	cmd.Long = cmd.Short + ". The decision is about the picture as it is now, so a new delivery needs a new review.\n\n" + patternHelp
	cmd.Args = cobra.MinimumNArgs(1)
	note := cmd.Flags().String("note", "", "what the modeller should know, as `text`")
	marks := cmd.Flags().StringArray("mark", nil, "a remark on one pixel of the canvas, as `\"[SPRITE@]X,Y TEXT\"` (may be repeated)")
	by := byFlag(cmd)
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) (err error) {
		j := order.Judgement{Verdict: verdict, Patterns: args}
		if cmd.Flags().Changed("note") {
			j.Note = note
		}
		j.Marks, err = readMarks(*marks)
		if err != nil {
			return err
		}
		p.By = *by
		edited, diags, err := order.Review(ctx, p, j)
		a.report(diags)
		if edited == nil {
			return cmp.Or(err, errFaults)
		}
		return a.printEdited(edited, done, false)
	})
	return cmd
}

var markSyntax = lazy.Regexp(`(?s)^(?:(.+?)@)??(\d{1,5}), ?(\d{1,5})[ :]+(\S.*)$`)

// readMarks returns nil if there are none.
func readMarks(texts []string) (*[]requests.Mark, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	var marks []requests.Mark
	for _, text := range texts {
		parts := markSyntax().FindStringSubmatch(text)
		if parts == nil {
			return nil, fmt.Errorf(`--mark takes a point and a remark, such as "40,12 too dark" or "oak_e@40,12 too dark", not %q`, text)
		}
		x, _ := strconv.Atoi(parts[2]) // both are a few digits
		y, _ := strconv.Atoi(parts[3])
		marks = append(marks, requests.Mark{Sprite: parts[1], X: x, Y: y, Text: parts[4]})
	}
	return &marks, nil
}

func (a *app) reviewUndo() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "undo PATTERN...",
		Short:   "Take back the last approval or retake",
		Long:    "Take back the last approval or retake of some props. The decision before it counts again.\n\n" + patternHelp,
		Example: `  propmaster review undo oak_1`,
		Args:    cobra.MinimumNArgs(1),
	}
	by := byFlag(cmd)
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		p.By = *by
		edited, diags, err := order.Undo(ctx, p, args, nil)
		a.report(diags)
		if edited == nil {
			return cmp.Or(err, errFaults)
		}
		return a.printEdited(edited, "took back the last review of", false)
	})
	return cmd
}
