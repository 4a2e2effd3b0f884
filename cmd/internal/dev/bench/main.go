// Bench measures Propmaster against its speed targets. Run it from the repository's root:
//
//	go run ./cmd/internal/dev/bench SUITE [ARGUMENT...]
package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// suites holds each suite by name. A suite's file adds it from init.
var suites = map[string]func(b *bench, args []string) error{}

// bench is a scratch folder with a fresh build of the program in it.
type bench struct{ dir, binary string }

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 || suites[args[0]] == nil {
		return errors.New("name a suite: " + strings.Join(slices.Sorted(maps.Keys(suites)), ", "))
	}
	dir, err := os.MkdirTemp("", "propmaster-bench")
	if err != nil {
		return err
	}
	b := &bench{dir: dir, binary: filepath.Join(dir, "propmaster.exe")}
	_, err = measure(exec.Command("go", "build", "-o", b.binary, "./cmd/propmaster"))
	if err == nil {
		err = suites[args[0]](b, args[1:])
	}
	return errors.Join(err, os.RemoveAll(dir))
}

// measurement is what one process cost, and what it printed.
type measurement struct {
	wall, cpu time.Duration
	peakMiB   int64
	stdout    []byte
}

// propmaster measures one run of the program in a folder.
func (b *bench) propmaster(dir string, args ...string) (measurement, error) {
	cmd := exec.Command(b.binary, args...)
	cmd.Dir = dir
	return measure(cmd)
}

func measure(cmd *exec.Cmd) (measurement, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	start := time.Now()
	stdout, err := cmd.Output()
	if err != nil {
		return measurement{}, fmt.Errorf("%s: %w\n%s", cmd, err, stderr.String())
	}
	state := cmd.ProcessState
	return measurement{time.Since(start), state.UserTime() + state.SystemTime(), peakMiB(state), stdout}, nil
}
