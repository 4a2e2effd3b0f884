package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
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
	// places says where each of those paths was in this commit, from the top of the work tree.
	places []string
}

// History is the commits of the current branch that touched some files and folders.
type History struct {
	// Commits start with the oldest.
	Commits []Commit
	// Shallow says that the clone lacks older commits, which may have touched the paths too.
	Shallow bool

	top   string
	paths []string
}

// Log returns the history of some paths, which are relative to dir. It follows them back through moves, as long as
// the first path is among those that moved. Outside a repository, or without git, the history is empty.
func Log(ctx context.Context, dir string, paths []string) History {
	top, prefix, err := locate(ctx, dir)
	if err != nil {
		return History{}
	}
	h := History{top: top}
	var places []string
	for _, name := range paths {
		if place := path.Join(prefix, name); filepath.IsLocal(place) && !path.IsAbs(name) {
			h.paths = append(h.paths, name)
			places = append(places, place)
		}
	}
	const mostMoves = 20
	tip := "HEAD"
	for moves := 0; len(places) > 0 && moves < mostMoves; moves++ {
		commits := h.touching(ctx, tip, places)
		tip, places = h.beforeMove(ctx, commits)
		// Older commits of a path that did not move are listed again, with the former places.
		for len(places) > 0 && commits[0].ID+"^" != tip {
			commits = commits[1:]
		}
		h.Commits = append(commits, h.Commits...)
	}
	if len(h.Commits) > 0 {
		h.Shallow = h.isCutOff(ctx, h.Commits[0])
	}
	return h
}

func (h History) touching(ctx context.Context, tip string, places []string) (commits []Commit) {
	args := append([]string{"rev-list", "--first-parent", "--reverse", "--timestamp", tip, "--"}, places...)
	out, _ := run(ctx, h.top, nil, args...) // a branch with no commit has no history
	for text := range strings.Lines(string(out)) {
		stamp, id, _ := strings.Cut(strings.TrimSpace(text), " ")
		if seconds, err := strconv.ParseInt(stamp, 10, 64); err == nil {
			commits = append(commits, Commit{id, time.Unix(seconds, 0), places})
		}
	}
	return commits
}

// beforeMove returns the revision before the first path came to its place, and where the paths were then.
// There are no places if that path was new.
func (h History) beforeMove(ctx context.Context, commits []Commit) (parent string, places []string) {
	if len(commits) == 0 {
		return "", nil
	}
	now := commits[0].places
	ofFirst := h.touching(ctx, commits[len(commits)-1].ID, now[:1])
	if len(ofFirst) == 0 {
		return "", nil
	}
	arrival := ofFirst[0].ID
	parent = arrival + "^"
	for i, place := range now {
		former := formerName(ctx, h.top, parent, arrival, place)
		if i == 0 && former == "" {
			return "", nil
		}
		places = append(places, cmp.Or(former, place))
	}
	return parent, places
}

// isCutOff reports whether a commit has a parent that the clone lacks.
func (h History) isCutOff(ctx context.Context, c Commit) bool {
	stored, _ := run(ctx, h.top, nil, "cat-file", "commit", c.ID)
	header, _, _ := strings.Cut(string(stored), "\n\n")
	if !strings.Contains(header, "\nparent ") {
		return false
	}
	_, err := run(ctx, h.top, nil, "rev-parse", "--verify", c.ID+"^")
	return err != nil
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
	return slices.CompactFunc(append(chosen, last), func(a, b Commit) bool { return a.ID == b.ID })
}

// Trees returns, for each commit, its files under the paths that keep chooses. The files have the names that they would have now.
func (h History) Trees(ctx context.Context, commits []Commit, keep func(name string) bool) ([]fstest.MapFS, error) {
	trees := make([]fstest.MapFS, len(commits))
	blobs := map[string]*fstest.MapFile{}
	var wanted []string
	for i, c := range commits {
		out, err := run(ctx, h.top, nil, append([]string{"ls-tree", "-r", "-z", c.ID, "--"}, c.places...)...)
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
				trees[i][h.nameNow(c, name)] = blobs[words[2]]
			}
		}
	}
	return trees, readBlobs(ctx, h.top, wanted, blobs)
}

// nameNow turns a file's name in a commit into its name below the paths that were asked for.
func (h History) nameNow(c Commit, name string) string {
	for i, place := range slices.Backward(c.places) {
		if below, err := filepath.Rel(place, name); err == nil && filepath.IsLocal(below) {
			return path.Join(h.paths[i], filepath.ToSlash(below))
		}
	}
	return name
}

func readBlobs(ctx context.Context, dir string, ids []string, into map[string]*fstest.MapFile) error {
	if len(ids) == 0 {
		return nil
	}
	out, err := run(ctx, dir, strings.NewReader(strings.Join(ids, "\n")+"\n"), "cat-file", "--batch")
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
