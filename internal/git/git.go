// Package git reads a folder's files as git's commits had them.
package git

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// hookVariables are set by git for its hooks. They describe the folder where the hook starts, and mislead a git that runs in any other.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"}

// run runs git in a folder, and returns its output. The error holds git's own message.
func run(ctx context.Context, dir string, input io.Reader, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs"}, args...)...)
	cmd.Dir = dir
	cmd.Stdin = input
	// With no .git above the folder, the variables are the only way to the repository.
	if Top(dir) != "" {
		cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
			name, _, _ := strings.Cut(entry, "=")
			return slices.Contains(hookVariables, name)
		})
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(strings.TrimPrefix(strings.TrimSpace(string(exit.Stderr)), "fatal: "))
	}
	return out, err
}

// line is run for a command that prints one line.
func line(ctx context.Context, dir string, args ...string) (string, error) {
	out, err := run(ctx, dir, nil, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// Top returns the top of the work tree around a folder, or "" if there is none. It does not need git.
func Top(dir string) string {
	for {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// Committed reports whether a file is just as the last commit has it.
func Committed(ctx context.Context, file string) bool {
	dir, name := filepath.Split(file)
	stored, err := line(ctx, dir, "rev-parse", "--verify", "HEAD:./"+name)
	if err != nil {
		return false
	}
	now, err := line(ctx, dir, "hash-object", "--", name)
	return err == nil && now == stored
}

// User returns the name that git would give the author of a commit in a folder, or "".
func User(ctx context.Context, dir string) string {
	if name := os.Getenv("GIT_AUTHOR_NAME"); name != "" {
		return name
	}
	name, _ := line(ctx, dir, "config", "user.name") // there may be no git, or no name
	return name
}
