package export

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"sync"

	"github.com/propmaster/propmaster/atlaspack"
	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/requests"
)

// Folder is where an export goes. Other files may be there, and are never touched.
type Folder struct {
	Dir string
	// Label is what diagnostics call it, if not Dir.
	Label string
	// Force replaces files that were edited after an export wrote them, or that no export wrote.
	Force bool
}

// Result is what an export did.
type Result struct {
	Sprites int `json:"sprites"`
	// Files lists all of the export's files. Written and Deleted are those that changed, or are stale.
	Files   []string `json:"files"`
	Written []string `json:"written"`
	Deleted []string `json:"deleted"`
}

// refusal is a fault in what the catalog holds, and not a failure to read or write.
type refusal struct{ error }

// job is one export of one catalog.
type job struct {
	Options
	format     format
	catalog    *catalog.Catalog
	chosen     []catalog.Chosen
	animations []catalog.Animation
	// suffixes are those of the companion maps that some sprite has.
	suffixes []string
	// ordered is set only for a template.
	ordered map[string]ordered
	folder  Folder
	// homes has the page that each sprite should stay on, if the export keeps to that.
	homes  map[string]int
	places string // see placesDigest
}

// Write brings an export up to date. It rewrites only the files that differ, and deletes those of its own
// that it no longer needs. The result is nil if the diagnostics hold an error, and then nothing has changed.
func (f Folder) Write(ctx context.Context, c *catalog.Catalog, spec catalog.Spec, o Options) (*Result, catalog.Diagnostics, error) {
	j, old, diags, err := f.prepare(c, spec, o)
	if j == nil {
		return nil, diags, err
	}
	result := &Result{Sprites: len(j.chosen), Files: slices.Sorted(maps.Keys(old.Files)), Written: []string{}, Deleted: []string{}}
	if old.Inputs == j.digest() && f.changed(old) == nil {
		return result, diags, nil
	}
	out, err := j.render(ctx, old)
	if refused, ok := errors.AsType[refusal](err); ok {
		diags.Errorf(f.at(""), "%v", refused.error)
		return nil, diags, nil
	} else if err != nil {
		return nil, diags, err
	}
	diags = append(diags, out.diags...)
	if len(old.renumbered) > 0 {
		diags.Warnf(f.at(""), "two branches gave one number to different tiles, so these get new ones: %s", diag.Some(old.renumbered)).
			Hintf("place them again in the maps that use them")
	}
	if err := f.publish(ctx, j, out, old, result, &diags); err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	return result, diags, nil
}

// Check reports an export that Write would change. It reads none of the catalog's pixels.
func (f Folder) Check(c *catalog.Catalog, spec catalog.Spec, o Options) (*Result, catalog.Diagnostics, error) {
	j, old, diags, err := f.prepare(c, spec, o)
	if j == nil {
		return nil, diags, err
	}
	const remedy = "run propmaster build, or catalog export without --check"
	result := &Result{Sprites: len(j.chosen), Files: slices.AppendSeq([]string{}, maps.Keys(old.Files)), Written: append([]string{}, f.changed(old)...), Deleted: []string{}}
	slices.Sort(result.Files)
	switch {
	case old.conflicted:
		diags.Errorf(f.at(""), "the %s export is stale: its files are in conflict in git", o.Format).Hintf(remedy)
	case old.Inputs == "":
		diags.Errorf(f.at(""), "the %s export is stale: it has not been written", o.Format).Hintf(remedy)
	case old.Inputs != j.digest():
		diags.Errorf(f.at(""), "the %s export is stale: the catalog or the export's settings have changed", o.Format).Hintf(remedy)
	}
	for _, name := range result.Written {
		diags.Errorf(f.at(name), "the %s export is stale: this file is missing or was changed", o.Format).Hintf(remedy)
	}
	return result, diags, nil
}

func (f Folder) prepare(c *catalog.Catalog, spec catalog.Spec, o Options) (*job, *manifest, diag.List, error) {
	if err := o.Validate(); err != nil {
		return nil, nil, nil, err
	}
	j := &job{Options: o.withDefaults(), format: formats[o.Format], catalog: c, animations: []catalog.Animation{}, folder: f}
	if o.Template.File != "" {
		j.ordered = orderedOf(c, spec.Order)
	}
	var diags diag.List
	j.chosen, diags = c.Select(o.Selection, spec)
	if len(j.chosen) == 0 && !diags.HasErrors() {
		diags.Warnf(f.at(""), "the %s export has no sprites", o.Format)
	}
	taken := map[*catalog.Sprite]bool{}
	suffixes := map[string]bool{}
	for _, s := range j.chosen {
		taken[s.Sprite] = true
		for suffix, companion := range s.Companions {
			suffixes[suffix] = true
			if companion.Source != s.Source && !s.Blockout {
				diags.Errorf(f.at(""), "%q is %dx%d, but goes with %q, which is %dx%d", companion.ID, companion.Source.W, companion.Source.H, s.ID, s.Source.W, s.Source.H)
			}
		}
	}
	j.suffixes = slices.Sorted(maps.Keys(suffixes))
	for _, a := range c.Animations(spec.Order) {
		if !slices.ContainsFunc(a.Frames, func(s *catalog.Sprite) bool { return !taken[s] }) {
			j.animations = append(j.animations, a)
		}
	}
	old, err := f.readManifest(j.Name)
	if err != nil || diags.HasErrors() {
		return nil, nil, diags, err
	}
	j.places = j.placesDigest()
	if j.format.keepsHomes || j.ByPlace && j.places == old.Places {
		j.homes = old.Homes
	}
	return j, old, diags, nil
}

// digest covers all that decides the files' content.
func (j *job) digest() string {
	h := sha256.New()
	encoder := json.NewEncoder(h)
	// A hash cannot fail, and these are plain values.
	_ = encoder.Encode([]any{manifestFormat, j.Options, j.catalog.Packing, j.chosen, j.describeAnimations(1)})
	fmt.Fprint(h, j.places)
	if j.ordered != nil {
		_ = encoder.Encode(j.ordered)
	}
	for _, p := range j.catalog.Pages {
		fmt.Fprintln(h, p.Width, p.Height)
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}

func (j *job) render(ctx context.Context, old *manifest) (*output, error) {
	out := &output{files: map[string][]byte{}, tiles: map[string]int{}, homes: map[string]int{}}
	for id, n := range old.Tiles {
		out.tiles[id] = n
		out.nextTile = max(out.nextTile, n+1)
	}
	for _, scale := range j.Scales {
		a, err := j.atlasAt(ctx, scale)
		if err == nil && !j.format.pageless {
			err = a.layOut()
			if err == nil && (j.format.keepsHomes || j.ByPlace) {
				a.noteHomes(out)
			}
			if err == nil && j.ByPlace {
				a.describePlaces(out)
			}
			if err == nil {
				err = a.drawPages(ctx, out)
			}
		}
		if err == nil {
			err = j.format.describe(a, out)
		}
		if err == nil && j.Template.File != "" {
			err = j.Template.describe(a, out)
		}
		if err == nil {
			err = out.drawPictures(ctx, a.finish)
		}
		if err != nil {
			return nil, err
		}
		a.warnOfRichArt(out)
	}
	return out, out.portable()
}

// output is an export's files, in memory.
type output struct {
	mu       sync.Mutex
	files    map[string][]byte
	pictures map[string]func() *image.NRGBA
	diags    diag.List
	tiles    map[string]int
	nextTile int
	homes    map[string]int
}

func (out *output) add(name string, data []byte) {
	out.mu.Lock()
	defer out.mu.Unlock()
	out.files[name] = data
}

func (out *output) addJSON(name string, value any) {
	data, _ := json.MarshalIndent(value, "", " ") // plain values cannot fail
	out.add(name, append(data, '\n'))
}

func (out *output) addPNG(ctx context.Context, name string, page atlaspack.Page) error {
	if max(page.Size.X, page.Size.Y) > png.MaxSide {
		return refusal{fmt.Errorf("%s would be over the limit of 16,384 px a side", name)}
	}
	files, err := atlaspack.EncodePNG(ctx, []atlaspack.Page{page}, nil)
	if err == nil {
		out.add(name, files[0])
	}
	return err
}

// later names a picture that is drawn when a core is free, so that they are not all in memory at once.
func (out *output) later(name string, draw func() *image.NRGBA) {
	if out.pictures == nil {
		out.pictures = map[string]func() *image.NRGBA{}
	}
	out.pictures[name] = draw
}

func (out *output) drawPictures(ctx context.Context, finish func(*image.NRGBA) atlaspack.Page) error {
	pictures := out.pictures
	out.pictures = nil
	names := slices.Sorted(maps.Keys(pictures))
	return parallel.For(ctx, len(names), func(i int) error {
		draw := pictures[names[i]]
		return out.addPNG(ctx, names[i], finish(draw()))
	})
}

// portable refuses names that some system cannot hold, so that an export made on one can be checked out on all.
func (out *output) portable() error {
	seen := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(out.files)) {
		if err := safefile.Portable(name); err != nil {
			return refusal{fmt.Errorf("%w: rename the sprite", err)}
		} else if other := seen[requests.Fold(name)]; other != "" {
			return refusal{fmt.Errorf("%q and %q would be one file on Windows and macOS", other, name)}
		}
		seen[requests.Fold(name)] = name
	}
	return nil
}
