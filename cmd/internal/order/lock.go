package order

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

// lock waits until no other process edits the project. It locks the project's folder itself, which every user and
// every shell sees alike, and which leaves no file behind. Windows and some network disks cannot lock a folder,
// and get a file in the build folder.
func lock(ctx context.Context, p *project.Project) (unlock func(), err error) {
	const retry = 10 * time.Millisecond
	held := flock.New(p.Root, flock.SetFlag(os.O_RDONLY))
	_, err = held.TryLockContext(ctx, retry)
	if err != nil && ctx.Err() == nil {
		file := p.Abs(p.Paths.Build.Join("edit.lock"))
		_ = os.MkdirAll(filepath.Dir(file), 0o777) // if this fails, so does the lock
		held = flock.New(file, flock.SetPermissions(0o666))
		_, err = held.TryLockContext(ctx, retry)
	}
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("cannot lock the project against other edits: %s", diag.Cause(err))
	}
	// The lock goes with the process at the latest.
	return func() { _ = held.Close() }, err
}
