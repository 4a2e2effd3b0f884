package exporter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/livemap"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// exporter writes a job in one format.
type exporter func(ctx context.Context, p *project.Project, job *Job, o Request) (*Result, error)

// anyWorld is the format of a new map.
var anyWorld tilemap.Format = tiled.Format{}

// forGames has the formats that a game loads. Each is a folder for one world, with an atlas in it.
var forGames = map[string]exporter{
	"json":    toJSON,
	WebFormat: toWeb,
	"godot":   toGodot,
	"godot3":  toGodot,
}

// IsForGames reports whether a format is a folder that a game loads, and not a map for an editor.
func IsForGames(format string) bool { return forGames[format] != nil }

// exporters returns the table of formats, by name.
func exporters() map[string]exporter {
	table := maps.Clone(forGames)
	for _, live := range livemap.Formats {
		table[live.Name()] = toMap
	}
	return table
}

// Formats returns the names that Request.Format may have: first those that any world can be written as.
func Formats() []string {
	names := []string{anyWorld.Name(), "json"}
	for _, live := range livemap.Formats {
		if live != anyWorld {
			names = append(names, live.Name())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(forGames)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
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
		return nil, errors.New("--tiles writes into the world's own map or a whole copy of it: it needs a world that is read from a Tiled or LDtk map, and no --region")
	}
	if o.InPlace && !own {
		return nil, fmt.Errorf("the world %s is not %s, so there is nothing to export into: leave out --in-place", name, format.Title())
	} else if o.InPlace {
		return job.IntoMap(ctx, live.File)
	}
	if format != anyWorld && (!own || !o.Area.Empty()) {
		return nil, fmt.Errorf("--format %s is for the whole of a world that is %s: use --format %s", o.Format, format.Title(), anyWorld.Name())
	}
	out := cmp.Or(o.Out, p.Paths.Build.Join("export", o.Format))
	ext := ".tmx"
	whole := own && o.Area.Empty()
	if whole {
		ext = path.Ext(live.File)
	}
	if other := livemap.ByExtension(out); other != nil && other != format {
		return nil, fmt.Errorf("%s is not a name for %s: give another --out, or --format %s", path.Base(out), format.Title(), other.Name())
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
