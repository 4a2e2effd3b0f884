package catalog

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/text/unicode/norm"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/parallel"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// delivery is one sprite of a batch, decoded.
type delivery struct {
	record.Sprite
	art art
	at  diag.Pos
	// path is its name in the batch, without the extension. Settings may name it by that too.
	path string
	// anchored says that an atlas gave it an anchor.
	anchored bool
	// briefed is the canvas that the batch's settings ask for, if it has another.
	briefed [2]int
	// adrift is how far from the visible pixels its anchor lies, if that looks like a mistake.
	adrift int
	// defaultAnchor says that nothing gave it one.
	defaultAnchor bool
	from          *batchReader
	naming        *naming
}

// batchReader turns a batch's files into deliveries.
type batchReader struct {
	*source
	BatchSettings
	// spec and known are the project's, and onlyNew is the merge's option. Names are read by them.
	spec    Spec
	known   *Catalog
	onlyNew bool
	// animations looks up the settings' Animations.
	animations *table[Frames]
	// named says that settings gave the name.
	named      bool
	diags      diag.List
	deliveries []*delivery
	// pngs are the files that are sprites or strips of frames, and others counts those that play no part.
	pngs   []string
	others int
	// ignored counts the files that Intake leaves out.
	ignored int
}

// readBatches decodes every sprite of the batches, on all cores.
func (s Store) readBatches(ctx context.Context, known *Catalog, batches []Batch, o MergeOptions) ([]*batchReader, error) {
	readers := make([]*batchReader, 0, len(batches))
	var unreadable diag.List
	for _, b := range batches {
		b.Except = append(slices.Clip(b.Except), s.Dir)
		src, faults := b.open()
		if faults != nil {
			unreadable = append(unreadable, faults...)
			continue
		}
		defer src.Close()
		r := &batchReader{source: src, spec: o.Spec, known: known, onlyNew: o.OnlyNew}
		r.readSettings(b.Settings, o.IDs)
		r.dropIgnored()
		r.sortFiles(ctx)
		readers = append(readers, r)
	}
	if unreadable != nil {
		return nil, unreadable
	}
	if err := decodeAll(ctx, readers, s.Progress); err != nil {
		return nil, err
	}
	for _, r := range readers {
		r.describe(o.Order)
	}
	return readers, nil
}

func (r *batchReader) readSettings(given BatchSettings, ids IDStyle) {
	var file struct {
		Version       int `yaml:"version"`
		BatchSettings `yaml:",inline"`
	}
	found := ""
	for _, name := range r.files {
		if isBatchFile(name) && found == "" {
			found = name
		} else if isBatchFile(path.Base(name)) {
			r.diags.Warnf(r.at(name), "these settings are not read: a batch has one batch.yaml, at its top").Hintf("merge its folder as a batch of its own")
		}
	}
	if found != "" {
		var buf bytes.Buffer
		if err := r.read(found, &buf); err != nil {
			r.diags.Errorf(r.at(found), "%s", diag.Cause(err))
		} else if root := yaml.Parse(r.at(found).File, buf.Bytes(), &r.diags); root != nil && root.CheckVersion(1) {
			root.Decode(&file)
		}
	}
	r.named = cmp.Or(given.Name, file.Name) != ""
	r.BatchSettings = given.or(file.or(BatchSettings{Name: r.name, IDs: ids, Intake: r.spec.Intake}))
	r.animations = newTable(r.Animations)
	r.Name = cleanText(r.Name)
	r.Author = cleanText(r.Author)
}

// cleanText returns a name as a record will give it back, on any system.
func cleanText(s string) string { return norm.NFC.String(strings.ToValidUTF8(s, "\ufffd")) }

// sortFiles reads the catalogs and atlases among the files, and lists the PNGs that are no page of theirs.
func (r *batchReader) sortFiles(ctx context.Context) {
	taken := r.readAtlases(ctx)
	for _, name := range r.files {
		switch {
		case taken[name] || isBatchFile(name):
		case isPNG(name):
			r.pngs = append(r.pngs, name)
		default:
			r.others++
		}
	}
}

func decodeAll(ctx context.Context, readers []*batchReader, progress func(done, total int)) error {
	type job struct {
		*batchReader
		file string
		art  art
		err  error
	}
	var jobs []job
	for _, r := range readers {
		for _, file := range r.pngs {
			jobs = append(jobs, job{batchReader: r, file: file})
		}
	}
	var done atomic.Int64
	var shared sync.Map
	buffers := make([]bytes.Buffer, parallel.Cores())
	err := parallel.With(ctx, buffers, len(jobs), func(buf *bytes.Buffer, i int) error {
		j := &jobs[i]
		j.art, j.err = j.decode(j.file, buf)
		if j.err == nil {
			// Sprites with the same pixels keep one copy in memory.
			first, _ := shared.LoadOrStore(j.art.shape, j.art.Pix)
			j.art.Pix = first.([]byte)
		}
		if progress != nil {
			progress(int(done.Add(1)), 2*len(jobs))
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, j := range jobs {
		if j.err != nil {
			j.diags.Errorf(j.at(j.file), "%s", diag.Cause(j.err))
		} else {
			j.add(trimPNG(j.file), j.IDs != PathIDs, j.art, j.at(j.file))
		}
	}
	return nil
}

func (s *source) decode(file string, buf *bytes.Buffer) (art, error) {
	if err := s.read(file, buf); err != nil {
		return art{}, err
	}
	cutout, err := png.DecodeTrimmed(buf.Bytes())
	if err != nil {
		return art{}, err
	}
	return newArt(cutout), nil
}

// add takes in one sprite, whose id is its name or only the last part of that.
func (r *batchReader) add(name string, byStem bool, a art, at diag.Pos) *delivery {
	id := name
	if byStem {
		id = name[strings.LastIndexByte(name, '/')+1:]
	}
	if problem := record.BadID(r.Prefix + id); problem != "" {
		r.diags.Errorf(at, "%q cannot be an id: %s", r.Prefix+id, problem).Hintf("rename it")
	}
	d := &delivery{at: at, path: name, from: r}
	d.ID = norm.NFC.String(r.Prefix + id)
	d.Batch = r.Name
	d.Author = r.Author
	d.setArt(a)
	r.deliveries = append(r.deliveries, d)
	return d
}

func (d *delivery) setArt(a art) {
	d.art = a
	d.Hash = a.hash
	d.Offset = pair(a.Rect.Min)
	d.Source = pair(a.Canvas)
}

func pair(p image.Point) [2]int { return [2]int{p.X, p.Y} }

// names returns what settings may call the sprite.
func (d *delivery) names() []string {
	names := []string{d.ID, strings.TrimPrefix(d.ID, d.from.Prefix), d.path, path.Base(d.path)}
	for _, cel := range d.Animations {
		names = append(names, cel.Name, strings.TrimPrefix(cel.Name, d.from.Prefix))
	}
	return names
}

// describe applies the batch's settings to its sprites.
func (r *batchReader) describe(order *requests.Order) {
	r.unmark()
	r.animate()
	anchors := newTable(r.Anchors)
	canvases := newTable(r.Canvases)
	blockouts := newTable(r.Blockouts)
	fallback := cmp.Or(r.Anchor, &bottomCentre)
	visible := visibleParts(r.deliveries, order)
	var unnamed []string
	for i, d := range r.deliveries {
		if canvas, _ := canvases.find(d.names()...); canvas != d.Source {
			d.briefed = canvas
		}
		anchor, named := anchors.find(d.names()...)
		named = named && d.briefed == [2]int{}
		if named {
			d.Anchor = anchor.on(d.art.Canvas, visible[i])
		} else {
			unnamed = append(unnamed, d.ID, path.Base(d.path))
			if !d.anchored {
				d.Anchor = fallback.on(d.art.Canvas, visible[i])
			}
		}
		d.defaultAnchor = !named && !d.anchored && r.Anchor == nil
		d.adrift = d.drift(visible[i], named)
		if hash, ok := blockouts.find(d.names()...); ok {
			d.Blockout = hash == d.Hash
		}
	}
	// A brief lists anchors for props that are still to come, so a key that names nothing is reported only if it looks like a typo.
	for key, anchor := range anchors.exact {
		if anchors.used[key] {
			continue
		}
		if near := diag.Nearest(key, unnamed); near != "" {
			r.diags.Warnf(anchor.at, "no sprite in the batch is called %q", key).Hintf("did you mean %q?", near)
		} else if isPattern(key) && len(r.pngs) > 1 {
			r.diags.Addf(diag.Note, anchor.at, "no sprite in the batch matches %q", key)
		}
	}
}
