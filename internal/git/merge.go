package git

import "context"

// Merge is two revisions that git has joined, or is joining.
type Merge struct {
	dir string
	// result is the merge's commit, or the index if it has none yet.
	ours, theirs, result string
}

// LastMerge returns the merge, rebase or cherry-pick that is under way in a folder, or else the last merge. It is nil if there is none.
func LastMerge(ctx context.Context, dir string) *Merge {
	for _, theirs := range []string{"MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD"} {
		if _, err := line(ctx, dir, "rev-parse", "--verify", "--quiet", theirs); err == nil {
			return &Merge{dir, "HEAD", theirs, ":0"}
		}
	}
	commit, err := line(ctx, dir, "rev-list", "--max-count=1", "--merges", "HEAD")
	if err != nil || commit == "" {
		return nil
	}
	return &Merge{dir, commit + "^1", commit + "^2", commit}
}

// Sides returns a file of the folder as each side had it. It is empty on a side that did not have it.
func (m *Merge) Sides(ctx context.Context, name string) (ours, theirs []byte) {
	return m.read(ctx, m.ours, name), m.read(ctx, m.theirs, name)
}

// Result returns a file as the merge left it. It is empty while the file is in conflict.
func (m *Merge) Result(ctx context.Context, name string) []byte { return m.read(ctx, m.result, name) }

func (m *Merge) read(ctx context.Context, revision, name string) []byte {
	data, _ := run(ctx, m.dir, nil, "cat-file", "blob", revision+":./"+name)
	return data
}
