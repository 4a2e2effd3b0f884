package exporter

import (
	"context"
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/livemap"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/internal/tilemap"
)

const (
	// tilesetFolder lies beside a map, and is shared by all the maps there.
	tilesetFolder = "dressing"
	// An editor is slow to open a map with more objects than this.
	mostObjects = 250_000
)

// dresser adds a bake to one map.
type dresser struct {
	*Job
	// target is the map that is written to, and what it means.
	target *mapping.Reading
	m      *tilemap.Map
	format tilemap.Format
	edit   tilemap.Editor
	// stamper is the same edit, or nil if the format cannot take tiles.
	stamper tilemap.Stamper
	out     string
	// own is set if the map is the world's, or a copy of it.
	own bool
	// origin is the map's tile that is the world's 0,0.
	origin image.Point
	looks  []look
	record tilemap.Record
}

// IntoMap writes the world's own map with the bake added: over that map, or under another name.
func (j *Job) IntoMap(ctx context.Context, out string) (*Result, error) {
	live := j.World.Live()
	reading := mapping.Of(live)
	return j.run(ctx, out, func() error {
		if out != live.File && !reading.Map.Source.CanBeCalled(out) {
			return fmt.Errorf("a copy keeps the format of %s, so it cannot be called %s", live.File, path.Base(out))
		}
		if a := j.Bake.Area; j.Bake.Bounds() != j.World.Bounds {
			j.Diags.Warnf(diag.Pos{File: out}, "only the region %d,%d,%d,%d was baked, so the rest of the map is bare", a[0], a[1], a[2], a[3]).Hintf("bake without --region")
		}
		d := &dresser{Job: j, target: reading, m: reading.Map, format: livemap.Named(live.Format), out: out, own: true, origin: live.Origin}
		return d.dress(ctx)
	})
}

// dress stages the map.
func (d *dresser) dress(ctx context.Context) error {
	inPlace := d.own && d.out == d.World.Live().File
	examine := d.examineMap
	if inPlace {
		examine = safefile.Edit
		d.checkHandWork()
	} else if !d.guard.Allows(safefile.Output{Path: d.Path(d.out), Name: d.out, Examine: examine}) {
		return nil
	}
	list, err := d.statics()
	if err != nil || d.Diags.HasErrors() {
		return err
	}
	d.edit = d.m.Source.Edit(d.out, d.link)
	d.stamper, _ = d.edit.(tilemap.Stamper)
	d.record = tilemap.Record{Size: d.m.Size, Scale: d.m.Hand.Scale}
	if d.Tiles {
		err = d.addStamps(list)
	} else {
		err = d.addObjects(ctx, list)
	}
	if err != nil || d.Diags.HasErrors() {
		return err
	}
	d.sayWhatIsLeftOut(d.out, "a map")
	d.sayWhatIsNotShown(list)
	d.edit.SetProperties(tilemap.Properties{
		tilemap.RecordProperty:  d.record.Encode(),
		tilemap.RemovedProperty: tilemap.EncodeRemoved(d.m.Hand.Removed),
	})
	files, err := d.edit.Files()
	if err != nil {
		return err
	}
	for _, f := range files {
		if err := d.put(f.Name, []byte(f.Text), examine); err != nil {
			return err
		}
	}
	return nil
}

// examineMap goes by the seal that an export leaves in its map.
func (d *dresser) examineMap(old []byte) safefile.Finding {
	switch text := string(old); {
	case d.format.IsSealed(text):
		return safefile.Finding{Origin: safefile.Ours}
	case strings.Contains(text, "propmaster"):
		return safefile.Finding{Origin: safefile.Edited}
	}
	return safefile.Finding{Origin: safefile.Foreign}
}

func (d *dresser) statics() ([]statics.Static, error) {
	if count := d.countStatics(); count > mostObjects {
		return nil, fmt.Errorf("there are about %d statics to export, over the limit of 250,000 for one map: export a part with --region, or use --format json", count)
	}
	scene := *d.Scene
	scene.Isometric = d.m.Diamonds()
	return scene.BackToFront(d.Area)
}

func (d *dresser) tilesetFile(name string) string {
	return path.Join(path.Dir(d.out), tilesetFolder, name)
}

// scale fits sprites that were drawn for the project's tile to the map's.
func (d *dresser) scale() float64 {
	fit := float64(d.m.Cell.X) / float64(d.Tile.X)
	if d.m.Diamonds() != d.Isometric {
		d.Diags.Warnf(d.m.Pos(), "the map is %s, but the project's sprites are for %s tiles", d.m.Orientation, d.grid().Orientation).
			Hintf("see the tile setting in propmaster.yaml")
	}
	if d.Scale != 0 {
		return d.Scale
	} else if fit != 1 {
		d.Diags.Addf(diag.Note, d.m.Pos(), "the map's tiles are %d px wide and the project's %d, so sprites are scaled by %.3g", d.m.Cell.X, d.Tile.X, fit).
			Hintf("--scale 1 keeps their size")
	}
	return fit
}
