package main

import (
	"os"
	"path/filepath"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

// colour is an ANSI colour code.
type colour string

const (
	red    colour = "31"
	yellow colour = "33"
	grey   colour = "2"
)

var severityColours = map[diag.Severity]colour{diag.Error: red, diag.Warning: yellow, diag.Note: grey}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// paint colours text that is bound for a terminal, unless NO_COLOR is set.
func paint(to *os.File, c colour, text string) string {
	if os.Getenv("NO_COLOR") != "" || !isTerminal(to) {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

// progress returns a function that draws a bar on a terminal, and a function that clears it.
// The first may be called from several goroutines.
func (a *app) progress(label string) (update func(done, total int), stop func()) {
	if !isTerminal(a.stderr) {
		return func(int, int) {}, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(80*time.Millisecond), progressbar.OptionClearOnFinish())
	// A bar that cannot be drawn is no reason to stop the work.
	return func(done, total int) { _ = bar.Set(done * steps / max(total, 1)) }, func() { _ = bar.Finish() }
}

var count = diag.Count

// shownPath gives a project's file as the user would type it from the current folder.
func shownPath(p *project.Project, name string) string {
	path := p.Abs(name)
	if here, err := os.Getwd(); err == nil {
		if rel, err := filepath.Rel(here, path); err == nil && len(rel) < len(path) {
			path = rel
		}
	}
	return diag.Printable(path)
}
