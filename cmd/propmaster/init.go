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
)

func init() { register("", (*app).initProject) }

func (a *app) initProject() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a project, from your own files or from an example",
		Long: `Start a project. No file is overwritten.

In a folder that has a list of props, sprites or maps, init finds them and proposes settings for them.
In any other folder it writes a small example that builds at once. --sample chooses what to write.`,
		Example: `  propmaster init                            in your game's folder
  propmaster init my-props                   a small example, in a new folder
  propmaster init --sample empty             only the settings and empty folders
  propmaster init felucca --sample felucca   the large reference project
  propmaster init --schemas`,
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().StringVar(&name, "sample", "", "write this `project`, whatever the folder holds: starter, felucca or empty")
	schemas := cmd.Flags().Bool("schemas", false, "in a project that exists, only write the JSON Schemas for editors, and point its YAML files at them")
	cmd.MarkFlagsMutuallyExclusive("sample", "schemas")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *schemas {
			a.dir = a.newFolder(args, "")
			return a.inProject(a.writeSchemas)(cmd, nil)
		}
		dir := a.newFolder(args, ".")
		started, notes, err := setup.Init(cmd.Context(), dir, name)
		a.report(notes)
		if err != nil {
			return err
		}
		result := struct {
			Folder string `json:"folder"`
			*setup.Started
		}{dir, started}
		return a.print(result, func(w io.Writer) { printStarted(w, dir, started) })
	}
	return cmd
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
