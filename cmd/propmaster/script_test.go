package main

import (
	"errors"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the golden files inside the scripts")

// scriptCommands are what scripts can call besides testscript's own. Other test files add to it from init.
var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "tracked": tracked, "catglob": catglob}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"propmaster": main})
}

func TestScripts(t *testing.T) { runScripts(t, "../../testdata/script") }

func runScripts(t *testing.T, dir string) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	corpus := os.Getenv("PROPMASTER_CORPUS")
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		Cmds:                scriptCommands,
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repo)
			env.Setenv("PROPMASTER_CORPUS", corpus)
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "corpus" {
				return false, errors.New("unknown condition " + name)
			}
			return corpus != "", nil
		},
	})
}

// exits runs a program and requires an exit code: exits 2 propmaster bake
func exits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}

// tracked prints the records of the tracking log.
func tracked(ts *testscript.TestScript, _ bool, _ []string) {
	catglob(ts, false, []string{"assets/tracking-log/*.json"})
}

// catglob prints the files that a glob matches.
func catglob(ts *testscript.TestScript, _ bool, args []string) {
	names, err := filepath.Glob(ts.MkAbs(args[0]))
	ts.Check(err)
	for _, name := range names {
		_, err := io.WriteString(ts.Stdout(), ts.ReadFile(name))
		ts.Check(err)
	}
}
