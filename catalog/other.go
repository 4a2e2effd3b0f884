package catalog

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
)

// readCatalog keeps each sprite's batch and author, unless the settings give others: merging a catalog is
// then like merging its batches.
func (r *batchReader) readCatalog(ctx context.Context, dir string, taken map[string]bool) {
	fsys := r.folder(dir)
	if records, _ := fs.ReadDir(fsys, record.Dir); !slices.ContainsFunc(records, func(e fs.DirEntry) bool { return record.IsRecord(e.Name()) }) {
		return
	}
	for _, name := range r.files {
		if in := path.Dir(name); in == path.Join(dir, record.Dir) || in == path.Join(dir, record.PageDir) || name == path.Join(dir, settingsFile) {
			taken[name] = true
		}
	}
	c, diags, err := Read(fsys, r.at(dir).File)
	if faults, ok := errors.AsType[diag.List](err); ok {
		diags = faults
	}
	r.diags = append(r.diags, diags...)
	if err != nil {
		return
	}
	versions := make([]*record.Version, len(c.Sprites))
	for i, s := range c.Sprites {
		versions[i] = s.version
	}
	pictures, diags, err := c.arts(ctx, versions)
	r.diags = append(r.diags, diags...)
	if err != nil || diags.HasErrors() {
		return
	}
	for i, v := range versions {
		d := r.add(v.ID, false, pictures[i], c.at(record.Dir, v.Record.Name))
		d.Anchor = v.Anchor
		d.anchored = true
		d.Blockout = v.Blockout
		d.Borders = v.Borders
		d.Slices = v.Slices
		d.Animations = slices.Clone(v.Animations)
		for j := range d.Animations {
			d.Animations[j].Name = r.Prefix + d.Animations[j].Name
			if of := d.Animations[j].Of; of != "" {
				d.Animations[j].Of = r.Prefix + of
			}
		}
		r.retimeStored(d)
		if !r.named {
			d.Batch = v.Batch
		}
		if r.Author == "" {
			d.Author = v.Author
		}
	}
}

// retimeStored applies the settings' speed and loop to the animations of another catalog's sprite.
func (r *batchReader) retimeStored(d *delivery) {
	for i, cel := range d.Animations {
		f, _ := r.animations.find(cel.Name, strings.TrimPrefix(cel.Name, r.Prefix))
		if f.FPS > 0 {
			d.Animations[i].FPS = f.FPS
			d.Animations[i].Millis = 0
		}
		if f.Once || f.loopGiven {
			d.Animations[i].Loop = !f.Once
		}
		if f.Stack > 0 {
			d.Animations[i].Stack = f.Stack
		}
	}
}
