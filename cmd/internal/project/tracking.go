package project

import (
	"cmp"
	"context"
	"os"
	"path"
	"time"

	"github.com/propmaster/propmaster/internal/git"
	"github.com/propmaster/propmaster/internal/tracklog"
)

// TrackingLog returns the folder of the tracking file's records.
func (p *Project) TrackingLog() Path { return Path(tracklog.Folder(string(p.Paths.Tracking))) }

// TrackingRecords returns the names of the files in the tracking log. They change whenever a command adds to it.
func (p *Project) TrackingRecords() []string {
	entries, _ := p.List(p.TrackingLog()) // reading the order reports a log that cannot be listed
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name()
	}
	return names
}

func (p *Project) isTracking(name string) bool {
	return name == string(p.Paths.Tracking) || path.Dir(name) == string(p.TrackingLog())
}

// Signer returns who edits the project: the name that was given, or git's user, or else the system's.
func (p *Project) Signer() string {
	if p.By != "" {
		return p.By
	}
	return cmp.Or(git.User(context.Background(), p.Root), os.Getenv("USER"), os.Getenv("USERNAME"))
}

func (p *Project) signature() (by string, at time.Time) { return p.Signer(), time.Now() }
