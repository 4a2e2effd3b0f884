package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/order"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

// app is one run of the program.
type app struct {
	stdout, stderr *os.File
	dir            string
	json           bool

	diags   diag.List
	shown   int // how many of diags are on standard error already
	printed bool
	// abridge is set by the commands that may have a warning for every sprite.
	abridge bool
}

// execute runs a command line and returns the exit code.
func (a *app) execute(ctx context.Context, args []string) int {
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	code := a.exitCode(root.ExecuteContext(ctx))
	// A bad flag stops the parser before it comes to a later --json.
	a.json = a.json || code == 2 && slices.Contains(args, "--json")
	if a.json && !a.printed {
		_ = a.print(struct{}{}, nil) // standard error has the diagnostics too
	}
	a.showDiagnostics()
	return code
}

func (a *app) exitCode(err error) int {
	diags, isDiags := errors.AsType[diag.List](err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFaults):
		return 1
	case isDiags:
		a.report(diags)
	case errors.Is(err, context.Canceled):
		a.diags.Errorf(diag.Pos{}, "interrupted")
	default:
		a.diags.Errorf(diag.Pos{}, "%v", err)
	}
	return 2
}

// inProject makes a cobra RunE of a function that needs the project.
func (a *app) inProject(run func(ctx context.Context, p *project.Project, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		p, err := project.Open(a.dir)
		if err != nil {
			return err
		}
		defer p.IgnoreNewBuild()()
		recovered, err := order.Recover(cmd.Context(), p)
		a.report(recovered)
		if err != nil {
			return err
		}
		return run(cmd.Context(), p, args)
	}
}

// report keeps diagnostics for the end of the run, when they are all printed together.
func (a *app) report(diags diag.List) { a.diags = append(a.diags, diags...) }

// faults returns errFaults if an error has been reported, and otherwise nil.
func (a *app) faults() error {
	if a.diags.HasErrors() {
		return errFaults
	}
	return nil
}

// print writes a command's result: with --json the value, which must be an object, and the diagnostics
// reported so far; otherwise whatever text writes.
func (a *app) print(value any, text func(w io.Writer)) error {
	a.showDiagnostics()
	a.printed = true
	w := bufio.NewWriter(a.stdout)
	if !a.json {
		text(w)
	} else if err := writeJSON(w, value, a.diags.Sorted()); err != nil {
		return err
	}
	return w.Flush()
}

func writeJSON(w io.Writer, value any, diags diag.List) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	fields["diagnostics"], err = json.Marshal(diags)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(fields)
}

func (a *app) showDiagnostics() {
	diags := a.diags[a.shown:].Sorted()
	if a.abridge {
		diags = diags.Abridged("--json lists them all")
	}
	for _, d := range diags {
		fmt.Fprintln(a.stderr, paint(a.stderr, severityColours[d.Severity], d.String()))
	}
	a.shown = len(a.diags)
}
