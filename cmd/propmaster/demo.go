package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/build"
	"github.com/propmaster/propmaster/cmd/internal/project"
)

func init() { register("", (*app).demo) }

func (a *app) demo() *cobra.Command {
	return &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Go from a 1060-prop order to a dressed world, in propmaster-demo/",
		Long: `Write the reference project, generate its world, draw stand-ins for its 1060 props and its creatures, and build it.

It uses a folder that is new, empty, or an earlier demo's. Run again, it keeps your edits and builds what changed.`,
		Example: `  propmaster demo
  propmaster demo ~/felucca`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := build.OpenDemo(a.newFolder(args, "propmaster-demo"))
			if err != nil {
				return err
			}
			return a.runSteps(cmd.Context(), p, build.Demo, func(w io.Writer) { printDemoTour(w, p) })
		},
	}
}

func printDemoTour(w io.Writer, p *project.Project) {
	build := func(name string) string { return "  " + shownPath(p, p.Paths.Build.Join(name)) }
	fmt.Fprintln(w, "\nOpen:")
	printColumns(w, [][]string{
		{build("pictures"), "the world from above, and some of its places"},
		{build("site/index.html"), "progress, and a gallery of the props"},
		{build("tracker.xlsx"), "the art lead's workbook"},
	})
	fmt.Fprintf(w, "\nThen try, in %s:\n", shownPath(p, "."))
	printColumns(w, [][]string{
		{"  propmaster serve", "pan over the world, and watch it follow your edits to the rules"},
		{"  propmaster serve, then Walk", "walk through the world with the arrow keys"},
		{"  propmaster bake render --site bandit_camp", "draw another place"},
		{"  propmaster usage --why poppy_1", "see which rules place a prop"},
		{"  propmaster bake diff", "after editing assets/rules/, see what changed"},
		{"  propmaster order brief --split 9", "share the order among nine modellers"},
	})
}
