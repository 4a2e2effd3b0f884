package exporter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/livemap"
	"github.com/propmaster/propmaster/internal/safefile"
)

// exporter writes a job in one format.
type exporter func(ctx context.Context, p *project.Project, job *Job, o Request) (*Result, error)

// exporters returns the table of formats, by name.
func exporters() map[string]exporter {
	table := map[string]exporter{"json": toJSON}
	for _, live := range livemap.Formats {
		table[live.Name()] = toMap
	}
	return table
}

// Formats returns the names that Request.Format may have: those of the live maps, and then json.
func Formats() (names []string) {
	for _, live := range livemap.Formats {
		names = append(names, live.Name())
	}
	return append(names, "json")
}

func toJSON(ctx context.Context, p *project.Project, job *Job, o Request) (*Result, error) {
	return job.JSON(ctx, cmp.Or(o.Out, p.Paths.Build.Join("export", "json", job.Bake.World)))
}

// toMap writes into the world's own map, into a copy of it, or into a new map.
func toMap(ctx context.Context, p *project.Project, job *Job, o Request) (*Result, error) {
	format := livemap.Named(o.Format)
	name := job.Bake.World
	live := job.World.Live()
	own := live != nil && live.Format == o.Format
	if o.Tiles && (!own || !o.Area.Empty()) {
		return nil, errors.New("--tiles writes into the world's own map or a whole copy of it: it needs a world that is a live map, and no --region")
	}
	if o.InPlace && !own {
		return nil, fmt.Errorf("the world %s is not %s, so there is nothing to export into: leave out --in-place", name, format.Title())
	} else if o.InPlace {
		return job.IntoMap(ctx, live.File)
	}
	out := cmp.Or(o.Out, p.Paths.Build.Join("export", o.Format))
	ext := ".tmx"
	whole := own && o.Area.Empty()
	if whole {
		ext = path.Ext(live.File)
	}
	if !format.MayBeMap(out) { // it is a folder
		out = path.Join(out, name+ext)
	}
	if live != nil && safefile.RealPath(p.Abs(out)) == safefile.RealPath(p.Abs(live.File)) {
		return nil, fmt.Errorf("%s is the world's own map: to export into it, give --in-place and no --region", out)
	} else if whole {
		return job.IntoMap(ctx, out)
	}
	return job.NewMap(ctx, out)
}
