package catalog

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/foreign"
	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/parallel"
)

// atlasFile is a parsed atlas and its name in the batch.
type atlasFile struct {
	*foreign.Atlas
	name string
}

// sibling returns the name in the batch of a file that the atlas names.
func (a atlasFile) sibling(name string) string {
	return path.Join(path.Dir(a.name), strings.ReplaceAll(name, `\`, "/"))
}

// readAtlases takes in the sprites of other catalogs and of atlases, and returns the files that those are made of.
func (r *batchReader) readAtlases(ctx context.Context) map[string]bool {
	taken := map[string]bool{}
	for _, name := range r.files {
		if path.Base(name) == settingsFile {
			r.readCatalog(ctx, path.Dir(name), taken)
		}
	}
	atlases := r.parseAtlases(taken)
	byName := map[string]*delivery{}
	for _, a := range atlases {
		r.cutFrames(ctx, a, taken, byName)
	}
	for _, a := range atlases {
		for _, animation := range a.Animations {
			r.addAnimation(a, animation, byName)
		}
	}
	return taken
}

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
		d.Animations = slices.Clone(v.Animations)
		for j := range d.Animations {
			d.Animations[j].Name = r.Prefix + d.Animations[j].Name
		}
		if !r.named {
			d.Batch = v.Batch
		}
		if r.Author == "" {
			d.Author = v.Author
		}
	}
}

// parseAtlases reads each file once, however the pages of an atlas list each other.
func (r *batchReader) parseAtlases(taken map[string]bool) (atlases []atlasFile) {
	queue := slices.DeleteFunc(slices.Clone(r.files), func(name string) bool { return !mayBeAtlas(name) })
	for _, name := range r.beside {
		if len(queue) > 0 && name == strings.TrimSuffix(queue[0], ".json")+".anims.json" {
			queue = append(queue, name)
		}
	}
	tried := map[string]bool{}
	var buf bytes.Buffer
	for i := 0; i < len(queue); i++ {
		a := atlasFile{name: queue[i]}
		if taken[a.name] || tried[a.name] {
			continue
		}
		tried[a.name] = true
		err := r.read(a.name, &buf)
		if errors.Is(err, errTooLarge) && r.beside == nil { // a modeller's scene, more likely than an atlas
			continue
		}
		if err == nil && strings.EqualFold(path.Ext(a.name), ".json") {
			a.Atlas, err = foreign.ParseJSON(a.name, buf.Bytes())
		} else if err == nil {
			a.Atlas, err = foreign.ParseGDX(buf.Bytes())
		}
		taken[a.name] = !errors.Is(err, foreign.ErrNotAtlas) || r.beside != nil
		if err == nil {
			atlases = append(atlases, a)
			for _, related := range a.Related {
				queue = append(queue, a.sibling(related))
			}
		} else if taken[a.name] {
			r.diags.Errorf(r.at(a.name), "%s", diag.Cause(err))
		}
	}
	return atlases
}

// cutFrames takes in an atlas's sprites, a page at a time. Those of a normal map get the suffix _normal.
func (r *batchReader) cutFrames(ctx context.Context, a atlasFile, taken map[string]bool, byName map[string]*delivery) {
	onPage := map[string][]foreign.Frame{}
	var pages []string
	place := func(page string, f foreign.Frame) {
		page = a.sibling(page)
		if onPage[page] == nil {
			pages = append(pages, page)
			taken[page] = true
		}
		onPage[page] = append(onPage[page], f)
	}
	for _, f := range a.Frames {
		place(f.Page, f)
		if f.NormalMap != "" {
			f.Name = trimPNG(f.Name) + "_normal"
			f.Premultiplied = false
			place(f.NormalMap, f)
		}
	}
	if slices.ContainsFunc(a.Frames, func(f foreign.Frame) bool { return f.Premultiplied }) {
		r.diags.Warnf(r.at(a.name), "the atlas is premultiplied, so the colours of its translucent pixels can be recovered only roughly")
	}
	for _, name := range pages {
		page, err := r.decodePage(name)
		if err != nil {
			r.diags.Errorf(r.at(name), "%s", diag.Cause(err)).Hintf("it is a page of %s", a.name)
			continue
		}
		frames := onPage[name]
		pictures, faults := cutAll(ctx, page, frames)
		for i, f := range frames {
			if faults[i] != nil {
				r.diags.Errorf(r.at(a.name), "the frame %q cannot be read: %v", f.Name, faults[i])
			} else if pictures[i].NRGBA != nil {
				d := r.add(trimPNG(strings.ReplaceAll(f.Name, `\`, "/")), false, pictures[i], r.at(a.name))
				byName[f.Name] = d
				if f.Anchor != nil {
					d.Anchor = *f.Anchor
					d.anchored = true
				}
			}
		}
	}
}

func (r *batchReader) decodePage(name string) (*image.NRGBA, error) {
	var buf bytes.Buffer
	if err := r.read(name, &buf); err != nil {
		return nil, err
	}
	return decodeWhole(buf.Bytes())
}

func cutAll(ctx context.Context, page *image.NRGBA, frames []foreign.Frame) ([]art, []error) {
	pictures := make([]art, len(frames))
	faults := make([]error, len(frames))
	_ = parallel.For(ctx, len(frames), func(i int) error { // decodeAll reports an interruption
		var cutout png.Cutout
		cutout, faults[i] = frames[i].Cut(page)
		if faults[i] == nil {
			pictures[i] = newArt(cutout)
		}
		return nil
	})
	return pictures, faults
}

func (r *batchReader) addAnimation(file atlasFile, a foreign.Animation, byName map[string]*delivery) {
	name := cleanText(r.Prefix + a.Name)
	if problem := record.BadID(name); problem != "" {
		r.diags.Errorf(r.at(file.name), "%q cannot be an animation's name: %s", name, problem)
		return
	}
	if i := slices.IndexFunc(a.Frames, func(frame string) bool { return byName[frame] == nil }); i >= 0 {
		r.diags.Warnf(r.at(file.name), "the animation %q is left out: the atlas has no frame %q", a.Name, a.Frames[i])
		return
	}
	for i, frame := range a.Frames {
		// Each page of a Pixi atlas may repeat the list of animations.
		d := byName[frame]
		cel := (Frames{FPS: max(a.FPS, 0), Once: a.Once}).cel(name, i, len(a.Frames))
		if !slices.Contains(d.Animations, cel) {
			d.Animations = append(d.Animations, cel)
		}
	}
}
