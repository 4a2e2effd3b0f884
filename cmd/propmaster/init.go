package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/setup"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/sample"
)

func init() { register("", (*app).initProject) }

func (a *app) initProject() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a small commented project, or the reference project",
		Long:  "Write a small commented project that builds at once, the 1060-prop reference project, or only the settings, for your own files. No file is overwritten.",
		Example: `  propmaster init my-props
  propmaster init felucca --sample felucca
  propmaster init --sample empty
  propmaster init --schemas`,
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().StringVar(&name, "sample", sample.Starter, "the `project` to write: starter, felucca or empty")
	schemas := cmd.Flags().Bool("schemas", false, "in a project that exists, only write the JSON Schemas for editors, and point its YAML files at them")
	cmd.MarkFlagsMutuallyExclusive("sample", "schemas")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *schemas {
			a.dir = a.newFolder(args, "")
			return a.inProject(a.writeSchemas)(cmd, nil)
		}
		dir := a.newFolder(args, ".")
		files, err := setup.Init(dir, name)
		if err != nil {
			return err
		}
		return a.print(map[string]any{"folder": dir, "files": files}, func(w io.Writer) {
			if dir == "." {
				dir = "this folder"
			}
			fmt.Fprintf(w, "Wrote %s in %s. Next, there:\n%s", count(len(files), "file"), diag.Printable(dir), nextSteps[name])
		})
	}
	return cmd
}

const buildSteps = `  propmaster order blockout   draw stand-ins for the props
  propmaster build            merge, gate, bake, and write the reports under build/
`

var nextSteps = map[string]string{
	sample.Starter: buildSteps + "Its order, rules and world are examples. For a project of your own files alone, use init --sample empty.\n",
	sample.Felucca: "  propmaster world generate   make a world to dress\n" + buildSteps,
	sample.Empty: `  put your list of props in assets/requests/, and run propmaster status
  put folders of PNGs in assets/batches/, and run propmaster build
`,
}

func (a *app) writeSchemas(ctx context.Context, p *project.Project, _ []string) error {
	files, diags, err := setup.WriteSchemas(ctx, p)
	a.report(diags)
	if err != nil || diags.HasErrors() {
		return cmp.Or(err, errFaults)
	}
	return a.print(map[string]any{"folder": p.Root, "files": append([]string{}, files...)}, func(w io.Writer) {
		for _, name := range files {
			fmt.Fprintln(w, "Wrote", shownPath(p, name))
		}
		if len(files) == 0 {
			fmt.Fprintln(w, "The schemas are up to date.")
		}
	})
}

// newFolder returns the folder in which to make a project: the argument, or else -C, or else the usual one.
func (a *app) newFolder(args []string, usual string) string {
	if len(args) == 0 {
		return cmp.Or(a.dir, usual)
	} else if filepath.IsAbs(args[0]) {
		return args[0]
	}
	return filepath.Join(a.dir, args[0])
}
