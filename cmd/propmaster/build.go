package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/blockout"
	"github.com/propmaster/propmaster/cmd/internal/build"
	"github.com/propmaster/propmaster/cmd/internal/maps/importer"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/usage"
)

func init() { register("", (*app).build) }

func (a *app) build() *cobra.Command {
	var keepGoing bool
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Do all the steps: check the order, merge, check usage, bake, export and report",
		Long: `Check the order, merge the batches that are new, run the gate, bake each world, run the exports set in
propmaster.yaml, and write the workbook, the site and a picture of each world under build/.

A step that has no input, or is up to date, is skipped. The build stops at the first step that finds faults.
With --keep-going it does the rest too, and still exits 1.`,
		Example: "  propmaster build\n  propmaster build --keep-going",
		Args:    cobra.NoArgs,
	}
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
		if cmd.Flags().Changed("keep-going") {
			p.Build.KeepGoing = keepGoing
		}
		return a.runSteps(ctx, p, build.Run, func(io.Writer) {})
	})
	cmd.Flags().BoolVar(&keepGoing, "keep-going", false, "run the later steps after one has found faults (or set build.keep_going)")
	return cmd
}

// stepLog prints a build's steps as they finish.
type stepLog struct {
	app     *app
	project *project.Project
	steps   []build.Step
}

func (a *app) runSteps(ctx context.Context, p *project.Project, run func(context.Context, *project.Project, build.Observer) (bool, error), closing func(io.Writer)) error {
	a.abridge = true
	log := &stepLog{app: a, project: p}
	passed, err := run(ctx, p, log)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(log.steps, func(s build.Step) bool { return s.State != build.Skipped }) {
		return fmt.Errorf("there is nothing to build in %s; add an order or a batch, name another folder with -C, or see propmaster init --help", p.Root)
	}
	err = a.print(map[string]any{"passed": passed, "steps": log.steps}, func(w io.Writer) {
		if passed {
			closing(w)
		}
	})
	if err == nil && !passed {
		return errFaults
	}
	return err
}

func (l *stepLog) Progress(label string) (func(done, total int), func()) {
	return l.app.progress(label)
}

func (l *stepLog) Finished(s build.Step) {
	l.steps = append(l.steps, s)
	l.app.report(s.Diagnostics)
	l.app.showDiagnostics()
	if l.app.json {
		return
	}
	var text bytes.Buffer
	switch {
	case s.Quiet:
	case s.State == build.Skipped:
		fmt.Fprintf(&text, "skipped: %s\n", diag.Printable(s.Why))
	case s.State == build.UpToDate:
		fmt.Fprintln(&text, strings.TrimSpace("up to date "+diag.Printable(s.Why)))
	case s.State == build.Failed && (s.Diagnostics.HasErrors() || s.Result == nil):
		fmt.Fprintln(&text, strings.TrimSuffix("failed: "+s.Why, ": "))
	default:
		l.describe(&text, s.Result)
	}
	text.WriteString(s.Remark)
	label := s.Name
	for line := range strings.Lines(text.String()) {
		fmt.Fprintln(l.app.stdout, strings.TrimRight(fmt.Sprintf("%-10s %s", label, line), " \n"))
		label = ""
	}
}

func (l *stepLog) describe(w io.Writer, result any) {
	switch r := result.(type) {
	case build.OrderCounts:
		fmt.Fprintf(w, "%s in %s\n", count(r.Props, "prop"), count(r.Groups, "group"))
	case *importer.GeneratedWorld:
		fmt.Fprintf(w, "%dx%d tiles, %s, %s\n", r.Width, r.Height, count(r.Settlements, "settlement"), count(r.Markers, "marker"))
	case *blockout.Summary:
		fmt.Fprintf(w, "%d drawn, in %d batches\n", len(r.Drawn), len(r.Batches))
	case *catalog.Summary:
		printMerge(w, r)
	case *usage.Report:
		_ = r.Write(w, "text", "") // to memory
	case *bake.Summary:
		printBake(w, r)
	case []art.Exported:
		printExports(w, r)
	case build.Reports:
		for _, name := range r.Written {
			fmt.Fprintln(w, shownPath(l.project, name))
		}
	case build.DemoPictures:
		fmt.Fprintln(w, count(len(r), "picture"))
	}
}
