package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/gate"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/usage"
)

func init() { register("", (*app).usage) }

type usageFlags struct {
	usage.Options
	format, why   string
	writeBaseline bool
}

func (a *app) usage() *cobra.Command {
	var f usageFlags
	cmd := &cobra.Command{
		Use:   "usage",
		Short: "Check that the game uses every ordered prop (the gate)",
		Long: `Check that every ordered prop is used: a rule can place it, or its name is a string in one of the
game's own files (usage.sources in propmaster.yaml). Comments, sets that no rule uses, weights of 0 and
conditions that no world meets do not count. It reads no pictures.

It also finds broken references: names in the game that no export would hold, because the prop was
renamed, cut or removed, or the name is misspelt.

Errors in the rules, and stale entries in the allow-list or the baseline, always give exit code 1.`,
		Example: `  propmaster usage --fail-unused
  propmaster usage --why oak_1
  propmaster usage --fail-unused --fail-broken --format github
  propmaster usage --fail-unused --baked --fail-missing --fail-unapproved`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.settleFormat(&f, cmd); err != nil {
				return err
			}
			delayFirstCollection()
			return a.runGate(cmd.Context(), f)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.FailUnused, "fail-unused", false, "exit 1 if nothing places some prop")
	flags.BoolVar(&f.Baked, "baked", false, "count a rule only if it really placed the prop in an up-to-date bake")
	flags.BoolVar(&f.Strict, "strict", false, "count only whole names, and no glob, tag, placeholder or format string")
	flags.BoolVar(&f.FailBroken, "fail-broken", false, "exit 1 if the game names a sprite that no export would hold")
	flags.BoolVar(&f.FailMissing, "fail-missing", false, "exit 1 if a placed prop has no real art, or the game names a renamed or cut one")
	flags.BoolVar(&f.FailUnapproved, "fail-unapproved", false, "exit 1 if a placed prop has no approved art")
	flags.StringVar(&f.why, "why", "", "print the rules and strings that use the prop with this `id`, with files and lines")
	flags.StringVar(&f.format, "format", "text", "one of: json, "+strings.Join(usage.Formats(), ", "))
	flags.BoolVar(&f.writeBaseline, "write-baseline", false, "record what fails now as known faults, so that only new ones fail")
	cmd.MarkFlagsMutuallyExclusive("why", "write-baseline")
	return cmd
}

// delayFirstCollection lets the heap grow to 64 MiB before garbage is collected, and then at the usual pace.
// Nearly all that the gate reads at first is kept, so early collections free little, and they would take a fifth of its time.
func delayFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(1600)
		runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}

// settleFormat checks the format, and makes --json and --format json the same.
func (a *app) settleFormat(f *usageFlags, cmd *cobra.Command) error {
	var diags diag.List
	known := append(usage.Formats(), "json")
	switch {
	case !slices.Contains(known, f.format):
		diags.Errorf(diag.Pos{}, "unknown format %q", f.format).Suggest(f.format, known)
	case a.json && f.format != "json" && cmd.Flags().Changed("format"):
		diags.Errorf(diag.Pos{}, "--json and --format %s ask for different things", f.format)
	case cmd.Flags().Changed("why") && f.why == "":
		diags.Errorf(diag.Pos{}, "--why needs a prop's id")
	case f.why != "" && f.format != "text" && f.format != "json":
		diags.Errorf(diag.Pos{}, "--why is printed as text or JSON, not as %s", f.format)
	}
	a.json = a.json || f.format == "json"
	return diags.Err()
}

func (a *app) runGate(ctx context.Context, f usageFlags) error {
	p, err := project.Open(a.dir)
	var report *usage.Report
	var diags diag.List
	if err == nil && f.writeBaseline {
		report, diags, err = gate.WriteBaseline(ctx, p, f.Options)
	} else if err == nil {
		report, diags, err = gate.Run(ctx, p, f.Options)
	}
	dir := ""
	a.report(diags)
	if p != nil {
		dir = p.RepositoryDir()
	}
	if err != nil {
		return cmp.Or(err, a.printFailure(err, f.format, dir))
	}
	if f.why != "" {
		err = a.printWhy(report, f.why)
	} else {
		err = a.printGate(report, f.format, dir)
	}
	if f.writeBaseline && !a.diags.HasErrors() {
		fmt.Fprintln(a.stderr, "wrote", diag.Printable(gate.BaselineFile(p)))
	}
	if err == nil && !report.Passed && (f.why == "" || f.FailUnused || f.FailBroken || f.FailMissing || f.FailUnapproved) {
		return errFaults
	}
	return err
}

func (a *app) printGate(report *usage.Report, format, dir string) error {
	var writeErr error
	err := a.print(report, func(w io.Writer) { writeErr = report.Write(w, format, dir) })
	return cmp.Or(err, writeErr)
}

// printFailure gives CI a report even when the gate cannot run, so that it shows the cause and not a missing file.
func (a *app) printFailure(cause error, format, dir string) error {
	if a.json || format == "text" {
		return nil
	}
	diags, ok := errors.AsType[diag.List](cause)
	if !ok {
		diags.Errorf(diag.Pos{}, "%v", cause)
	}
	return a.printGate(usage.Failed(diags.Sorted()), format, dir)
}

// printWhy also tells if the gate fails, since the cause may lie with other props.
func (a *app) printWhy(report *usage.Report, id string) error {
	v, err := report.Find(id)
	if err != nil {
		return err
	}
	if !report.Passed {
		a.diags.Addf(diag.Note, diag.Pos{}, "the gate fails").Hintf("run it without --why to see all its findings")
	}
	result := struct {
		*usage.Verdict
		Ways []usage.Way `json:"ways"`
	}{v, append([]usage.Way{}, v.Ways...)}
	var writeErr error
	err = a.print(result, func(w io.Writer) { writeErr = v.Explain(w) })
	return cmp.Or(err, writeErr)
}
