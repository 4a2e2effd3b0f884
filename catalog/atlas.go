package catalog

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/foreign"
	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/format/raster"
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
	atlases := r.dropLesserAtlases(r.parseAtlases(taken), taken)
	cut := r.cutFrames(ctx, atlases, taken)
	for _, a := range atlases {
		for _, text := range a.Dropped {
			r.diags.Warnf(r.at(a.name), "%s", text)
		}
		if slices.ContainsFunc(a.Frames, func(f foreign.Frame) bool { return f.Premultiplied }) {
			r.diags.Warnf(r.at(a.name), "the atlas is premultiplied, so the colours of its translucent pixels can be recovered only roughly")
		}
		for _, animation := range a.Animations {
			r.addTag(a, animation, cut)
		}
		r.chooseCopies(a, taken)
	}
	return taken
}

// parseAtlases reads each file once, however the pages of an atlas list each other.
func (r *batchReader) parseAtlases(taken map[string]bool) (atlases []atlasFile) {
	queue := slices.DeleteFunc(slices.Clone(r.files), func(name string) bool { return !foreign.MayBeAtlas(name) })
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
		if err == nil {
			a.Atlas, err = foreign.Parse(a.name, buf.Bytes())
		}
		taken[a.name] = !errors.Is(err, foreign.ErrNotAtlas) || r.beside != nil
		if err == nil {
			atlases = append(atlases, a)
			for _, related := range a.Related {
				queue = append(queue, a.sibling(related))
			}
		} else if taken[a.name] {
			r.diags.Errorf(r.at(a.name), "%s", diag.Cause(err))
		} else if page := trimExtension(a.name) + ".png"; buf.Len() == 0 && r.holds(page) {
			r.diags.Warnf(r.at(a.name), "the file is empty, so %s is read as one sprite", path.Base(page)).Hintf("if it is an atlas, export it again")
		}
	}
	return atlases
}

// findPage returns the name in the batch of a page. An atlas often has its path on the artist's machine, or a name
// that it has since lost. So the page is also looked for beside the atlas: by its own name, and then by the atlas's.
func (r *batchReader) findPage(a atlasFile, written string) string {
	stated := a.sibling(written)
	if found, ok := r.pages[[2]string{a.name, written}]; ok {
		return found
	}
	base := path.Base(stated)
	tries := []string{base, trimExtension(base) + ".png", trimExtension(base) + ".webp"}
	onePage := !slices.ContainsFunc(a.Frames, func(f foreign.Frame) bool { return f.Page != written })
	if own := trimPicture(trimExtension(path.Base(a.name))); onePage {
		tries = append(tries, own+".png", own+".webp")
	}
	found := stated
	for i := 0; i < len(tries) && !r.holds(found); i++ {
		found = cmp.Or(r.anyCase(a.sibling(tries[i])), stated)
	}
	if !strings.EqualFold(path.Base(found), base) {
		r.diags.Addf(diag.Note, r.at(a.name), "its page %q is missing, so %s is read in its place", written, path.Base(found))
	}
	r.pages[[2]string{a.name, written}] = found
	return found
}

// pagesOf returns the pages that hold a frame, by the suffix that its name gets on each.
func (r *batchReader) pagesOf(a atlasFile, f foreign.Frame) map[string]string {
	pages := map[string]string{"": r.findPage(a, f.Page)}
	for _, suffix := range r.spec.Companions {
		if page := trimPicture(pages[""]) + suffix + path.Ext(pages[""]); len(f.Maps) == 0 && r.holds(page) {
			pages[suffix] = page
		}
	}
	for suffix, page := range f.Maps {
		pages[suffix] = r.findPage(a, page)
	}
	return pages
}

// pageFrame is a frame to cut from one page. Suffix is that of a companion map, or "".
type pageFrame struct {
	foreign.Frame
	atlas  atlasFile
	suffix string
}

// frameKey finds a frame by its name in one atlas or, with no atlas, in any.
type frameKey struct{ atlas, name string }

// cutFrames takes in the atlases' sprites, a page at a time.
func (r *batchReader) cutFrames(ctx context.Context, atlases []atlasFile, taken map[string]bool) map[frameKey]*delivery {
	onPage := map[string][]pageFrame{}
	for _, a := range atlases {
		for _, f := range a.Frames {
			for suffix, page := range r.pagesOf(a, f) {
				taken[page] = true
				onPage[page] = append(onPage[page], pageFrame{f, a, suffix})
			}
		}
	}
	cut := map[frameKey]*delivery{}
	for _, name := range slices.Sorted(maps.Keys(onPage)) {
		frames := onPage[name]
		page, err := r.decodePage(name)
		if err != nil {
			r.diags.Errorf(r.at(name), "%s", diag.Cause(err)).Hintf("it is a page of %s", frames[0].atlas.name)
			continue
		}
		pictures, faults := r.cutAll(ctx, page, frames)
		for i, f := range frames {
			if faults[i] != nil {
				r.diags.Errorf(r.at(f.atlas.name), "the frame %q cannot be read: %v", f.Name, faults[i])
				continue
			} else if pictures[i].hash == "" {
				continue
			}
			if d := r.addFrame(f, pictures[i]); f.suffix == "" {
				cut[frameKey{f.atlas.name, f.Name}] = d
				cut[frameKey{"", f.Name}] = d
			}
		}
	}
	return cut
}

func (r *batchReader) addFrame(f pageFrame, picture art) *delivery {
	d := r.add(trimPicture(strings.ReplaceAll(f.Name, `\`, "/"))+f.suffix, false, picture, r.at(f.atlas.name))
	d.scale = f.atlas.Scale
	if f.Anchor != nil {
		d.Anchor = *f.Anchor
		d.anchored = true
		d.pivoted = f.FromSlice
	}
	if f.suffix != "" {
		return d
	}
	d.Borders = f.Borders
	for _, s := range f.Slices {
		s.Name = cleanText(s.Name)
		d.Slices = append(d.Slices, s)
	}
	// An atlas that states animations states them all, so a frame that is in none leaves those that it was in.
	if slices.ContainsFunc(f.atlas.Animations, func(a foreign.Animation) bool { return !a.Guessed }) {
		d.Animations = []record.Cel{}
		d.timedByFile = true
	}
	return d
}

func (r *batchReader) decodePage(name string) (page *image.NRGBA, err error) {
	var buf bytes.Buffer
	if err := r.read(name, &buf); err != nil {
		return nil, err
	}
	info, err := raster.Decode(name, buf.Bytes(), func(c png.Cutout) {
		if page == nil {
			page = art{Cutout: c}.untrimmed()
		}
	})
	if info.Profile {
		r.profiled = append(r.profiled, name)
	}
	return page, err
}

// cutAll leaves out the plain filling that an export puts where a sprite has no companion map.
func (r *batchReader) cutAll(ctx context.Context, page *image.NRGBA, frames []pageFrame) ([]art, []error) {
	pictures := make([]art, len(frames))
	faults := make([]error, len(frames))
	_ = forEach(ctx, len(frames), func(i int) error { // decodeAll reports an interruption
		f := frames[i]
		f.Premultiplied = f.Premultiplied && f.suffix == ""
		var cutout png.Cutout
		cutout, faults[i] = f.Cut(page)
		if faults[i] == nil && (f.suffix == "" || !isFilling(cutout.Pix)) {
			pictures[i] = r.shelf.put(newArt(cutout))
		}
		return nil
	})
	return pictures, faults
}

// isFilling reports whether pixels are blank, or a flat normal map.
func isFilling(pix []byte) bool {
	return len(pix) == 4 && pix[3] == 0 || 4*bytes.Count(pix, []byte("\x80\x80\xff\xff")) == len(pix)
}

func (r *batchReader) addTag(file atlasFile, a foreign.Animation, cut map[frameKey]*delivery) {
	t := &tag{Animation: a, at: r.at(file.name)}
	for _, name := range a.Frames {
		d := cmp.Or(cut[frameKey{file.name, name}], cut[frameKey{"", name}])
		if d == nil {
			r.diags.Warnf(t.at, "the animation %q is left out: the atlas has no frame %q", a.Name, name)
			return
		}
		d.tagged = true
		t.frames = append(t.frames, d)
	}
	r.tags = append(r.tags, t)
}
