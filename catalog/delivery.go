package catalog

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/raster"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// delivery is one sprite of a batch, decoded.
type delivery struct {
	record.Sprite
	art  art
	at   diag.Pos
	from *batchReader
	// path is its name in the batch, without the extension. Settings may name it by that too.
	path string
	// loose says that it is a file of its own, and no frame of an atlas.
	loose bool

	naming *naming
	// newer is the batch's version that is used in its place, or nil.
	newer *delivery

	// clip holds the frames of an animated file, until they become deliveries.
	clip *clip
	// tagged says that an atlas's animation lists it.
	tagged bool
	// timedByFile says that its animations come from a file, and guidesGiven that its borders or slices come from settings.
	timedByFile, guidesGiven bool

	// scale is the one that it was made at. If it was resized, stretch is by how much, and unscaledHash its hash before.
	scale        float64
	stretch      Point[float64]
	unscaledHash string

	// anchored says that an atlas gave it an anchor, and pivoted that this was a slice's pivot.
	anchored, pivoted bool
	// briefed is the canvas that the batch's settings ask for, if it has another.
	briefed [2]int
	// adrift is how far from the visible pixels its anchor lies, if that looks like a mistake.
	adrift int
	// anchorFrom is what gave it its anchor.
	anchorFrom anchorSource
}

// clip is a decoded picture file.
type clip struct {
	raster.Info
	frames []art
}

// batchReader turns a batch's files into deliveries.
type batchReader struct {
	*source
	BatchSettings
	// named says that settings gave the name.
	named bool
	// animations and stills look up the settings of those names.
	animations *table[Frames]
	stills     *table[bool]
	// spec and known are the project's, and onlyNew is the merge's option. Names are read by them.
	spec    Spec
	known   *Catalog
	onlyNew bool
	// shelf is shared by the batches of one merge.
	shelf *shelf

	// pictures are the files that are sprites, strips or animations, and listedAs the names that a manifest gives some of them.
	pictures []string
	listedAs map[string]string
	// pages has the file that was found for a page, by its atlas and the name that it has there.
	pages map[[2]string]string
	// spares are the files that repeat others, and profiled those with a colour profile.
	spares, profiled []string
	// others counts the files that play no part, and ignored those that Intake leaves out.
	others, ignored int

	deliveries []*delivery
	tags       []*tag
	diags      diag.List
}

// readBatches decodes every sprite of the batches, on all cores.
func (s Store) readBatches(ctx context.Context, known *Catalog, batches []Batch, o MergeOptions) ([]*batchReader, error) {
	readers := make([]*batchReader, 0, len(batches))
	pixels := &shelf{}
	var unreadable diag.List
	for _, b := range batches {
		b.Except = append(slices.Clip(b.Except), s.Dir)
		src, faults := b.open()
		if faults != nil {
			unreadable = append(unreadable, faults...)
			continue
		}
		defer src.Close()
		r := &batchReader{source: src, spec: o.Spec, known: known, onlyNew: o.OnlyNew, shelf: pixels, listedAs: map[string]string{}, pages: map[[2]string]string{}}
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
		if err := r.describe(ctx); err != nil {
			return nil, err
		}
	}
	keepApart(readers, known)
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
	r.indexSettings()
	r.Name = cleanText(r.Name)
	r.Author = cleanText(r.Author)
}

func (r *batchReader) indexSettings() {
	r.animations = newTable(r.Animations)
	r.stills = newSet(r.Stills)
}

// cleanText returns a name as a record will give it back, on any system.
func cleanText(s string) string { return norm.NFC.String(strings.ToValidUTF8(s, "\ufffd")) }

// sortFiles reads the catalogs and atlases among the files, and lists the pictures that are no page of theirs.
func (r *batchReader) sortFiles(ctx context.Context) {
	taken := r.readAtlases(ctx)
	for _, name := range r.files {
		switch {
		case taken[name] || isBatchFile(name):
		case raster.IsPicture(name):
			r.pictures = append(r.pictures, name)
		default:
			r.others++
		}
	}
	r.dropTwins()
	r.reportSpares()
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
func (r *batchReader) describe(ctx context.Context) error {
	if r.profiled != nil {
		r.diags.Warnf(r.at(""), "the colour profile or gamma of %s is not kept, so the colours are read as sRGB: %s", diag.Count(len(r.profiled), "file"), diag.Some(r.profiled)).
			Hintf("if they look wrong, convert the files to sRGB")
	}
	r.nameFrameFolders()
	r.unmark()
	r.animate()
	r.applyGuides()
	if err := r.resize(ctx); err != nil {
		return err
	}
	r.placeAnchors()
	return nil
}
