// Package git reads a folder's files as git's commits had them.
package git

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
	"time"
)

// Commit is one that touched the paths asked for.
type Commit struct {
	ID   string
	Time time.Time
}

func git(ctx context.Context, dir string, input io.Reader, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs"}, args...)...)
	cmd.Dir = dir
	cmd.Stdin = input
	return cmd.Output()
}

// Log returns the commits of the current branch that touched the paths, the oldest first.
// Outside a repository, or without git, there are none.
func Log(ctx context.Context, dir string, paths []string) []Commit {
	out, _ := git(ctx, dir, nil, append([]string{"rev-list", "--first-parent", "--reverse", "--timestamp", "HEAD", "--"}, paths...)...)
	var commits []Commit
	for line := range strings.Lines(string(out)) {
		stamp, id, _ := strings.Cut(strings.TrimSpace(line), " ")
		if seconds, err := strconv.ParseInt(stamp, 10, 64); err == nil {
			commits = append(commits, Commit{id, time.Unix(seconds, 0)})
		}
	}
	return commits
}

// Sample returns at most n commits, spread evenly over the time that they span, the first and the last among them.
func Sample(commits []Commit, n int) []Commit {
	if len(commits) <= n {
		return commits
	}
	first := commits[0]
	last := commits[len(commits)-1]
	chosen := []Commit{first}
	for step, i := 1, 0; step < n-1; step++ {
		until := first.Time.Add(last.Time.Sub(first.Time) / time.Duration(n-1) * time.Duration(step))
		for i+1 < len(commits) && !commits[i+1].Time.After(until) {
			i++
		}
		chosen = append(chosen, commits[i])
	}
	return slices.Compact(append(chosen, last))
}

// Trees returns, for each commit, its files under the paths that keep chooses. Names are relative to dir.
func Trees(ctx context.Context, dir string, commits []Commit, paths []string, keep func(name string) bool) ([]fstest.MapFS, error) {
	trees := make([]fstest.MapFS, len(commits))
	blobs := map[string]*fstest.MapFile{}
	var wanted []string
	for i, c := range commits {
		out, err := git(ctx, dir, nil, append([]string{"ls-tree", "-r", "-z", c.ID, "--"}, paths...)...)
		if err != nil {
			return nil, err
		}
		trees[i] = fstest.MapFS{}
		for entry := range strings.SplitSeq(string(out), "\x00") {
			about, name, _ := strings.Cut(entry, "\t")
			if words := strings.Fields(about); len(words) == 3 && words[1] == "blob" && keep(name) {
				if blobs[words[2]] == nil {
					blobs[words[2]] = &fstest.MapFile{}
					wanted = append(wanted, words[2])
				}
				trees[i][name] = blobs[words[2]]
			}
		}
	}
	return trees, readBlobs(ctx, dir, wanted, blobs)
}

func readBlobs(ctx context.Context, dir string, ids []string, into map[string]*fstest.MapFile) error {
	if len(ids) == 0 {
		return nil
	}
	out, err := git(ctx, dir, strings.NewReader(strings.Join(ids, "\n")+"\n"), "cat-file", "--batch")
	if err != nil {
		return err
	}
	r := bufio.NewReader(bytes.NewReader(out))
	for _, id := range ids {
		var size int
		if _, err := fmt.Fscanf(r, id+" blob %d\n", &size); err != nil {
			return fmt.Errorf("git has no object %s", id)
		}
		data := make([]byte, size+1)
		if _, err := io.ReadFull(r, data); err != nil {
			return err
		}
		into[id].Data = data[:size]
	}
	return nil
}
