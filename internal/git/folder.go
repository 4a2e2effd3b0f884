package git

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// ErrNoRevision says that git does not know a revision, or that there is no repository.
var ErrNoRevision = errors.New("no such git revision")

// Folder returns a folder, given by a slash-separated name below dir, as a revision has it. If the folder has been moved
// since, it is read from where it was. A folder that the revision lacks is empty. LFS pointers are turned into their files.
func Folder(ctx context.Context, dir, revision, name string) (fs.FS, error) {
	tree, err := line(ctx, dir, "rev-parse", "--verify", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return nil, fmt.Errorf("%w (git: %w)", ErrNoRevision, err)
	}
	// From a sub-folder, git archive misses the attributes that are set above it, such as LFS's filter.
	top, prefix, err := locate(ctx, dir)
	if err != nil {
		return nil, err
	}
	name = path.Join(prefix, name)
	if !has(ctx, top, tree, name) {
		name = formerName(ctx, top, tree, "HEAD", name)
	}
	if name == "" {
		return &zip.Reader{}, nil
	}
	data, err := run(ctx, top, nil, "archive", "--format=zip", "-0", tree, "--", name)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return fs.Sub(archive, name)
}

// locate returns the top of the work tree, and the way from there to a folder.
func locate(ctx context.Context, dir string) (top, prefix string, err error) {
	out, err := line(ctx, dir, "rev-parse", "--show-toplevel", "--show-prefix")
	top, prefix, _ = strings.Cut(out, "\n")
	return top, prefix, err
}

func has(ctx context.Context, top, revision, name string) bool {
	listing, _ := run(ctx, top, nil, "ls-tree", revision, "--", name)
	return len(listing) > 0
}

// formerName returns the name that a file or a folder had before it was moved between two revisions, or "".
func formerName(ctx context.Context, top, before, after, name string) string {
	out, _ := run(ctx, top, nil, "diff-tree", "-r", "-z", "--find-renames", "--diff-filter=R", "--name-status", before, after)
	fields := strings.Split(string(out), "\x00")
	for ; len(fields) >= 3; fields = fields[3:] {
		from := fields[1]
		to := fields[2]
		if to == name {
			return from
		}
		below, inside := strings.CutPrefix(to, name+"/")
		if !inside {
			continue
		}
		if folder, sameBelow := strings.CutSuffix("/"+from, "/"+below); sameBelow {
			return path.Join(".", folder)
		}
	}
	return ""
}
