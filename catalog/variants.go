package catalog

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/foreign"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/raster"
	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/requests"
)

// variant is one of the sizes and file types in which a tool wrote the same art.
type variant struct {
	scale float64
	file  string
}

var scaleInName = lazy.Regexp(`@(\d+(?:\.\d+)?)x\b`)

func variantOf(file string) variant {
	v := variant{1, file}
	if m := scaleInName().FindStringSubmatch(file); m != nil {
		v.scale, _ = strconv.ParseFloat(m[1], 64) // the pattern admits only numbers
	}
	return v
}

// compare is negative if v is the better source: the nearest to a scale of 1 that need not be enlarged, and then a PNG.
func (v variant) compare(w variant) int {
	cost := func(v variant) []float64 {
		costs := []float64{max(1-v.scale, 0), math.Abs(v.scale - 1), 0}
		if !isPNG(v.file) {
			costs[2] = 1
		}
		return costs
	}
	return slices.Compare(cost(v), cost(w))
}

func (a atlasFile) variant() variant {
	return variant{cmp.Or(a.Scale, variantOf(a.name).scale), a.Frames[0].Page}
}

// dropLesserAtlases leaves out each atlas whose frames are all in better variants, as in the output of AssetPack or of an export with several scales.
func (r *batchReader) dropLesserAtlases(atlases []atlasFile, taken map[string]bool) []atlasFile {
	best := map[string]variant{}
	for _, a := range atlases {
		for _, f := range a.Frames {
			if v, ok := best[f.Name]; !ok || a.variant().compare(v) < 0 {
				best[f.Name] = a.variant()
			}
		}
	}
	return slices.DeleteFunc(atlases, func(a atlasFile) bool {
		needed := func(f foreign.Frame) bool { return a.variant().compare(best[f.Name]) <= 0 }
		if len(a.Frames) == 0 || slices.ContainsFunc(a.Frames, needed) {
			return false
		}
		for _, f := range a.Frames {
			for _, page := range r.pagesOf(a, f) {
				taken[page] = true
			}
		}
		r.spares = append(r.spares, a.name)
		return true
	})
}

// chooseCopies takes the best file of each picture that a manifest lists, under the manifest's name for it.
func (r *batchReader) chooseCopies(a atlasFile, taken map[string]bool) {
	for _, copies := range a.Copies {
		var files []string
		for _, file := range copies.Files {
			if name := a.sibling(file); r.holds(name) {
				files = append(files, name)
			}
		}
		pictures := slices.DeleteFunc(files, func(name string) bool { return !raster.IsPicture(name) || taken[name] })
		if len(pictures) == 0 {
			continue
		}
		slices.SortStableFunc(pictures, func(a, b string) int { return variantOf(a).compare(variantOf(b)) })
		r.listedAs[pictures[0]] = trimPicture(a.sibling(copies.Name))
		for _, spare := range pictures[1:] {
			taken[spare] = true
			r.spares = append(r.spares, spare)
		}
	}
}

// dropTwins leaves out each WebP, GIF or .apng file that has the name of a PNG, and each GIF with that of numbered PNGs. It is a preview, or a smaller copy.
func (r *batchReader) dropTwins() {
	if !slices.ContainsFunc(r.pictures, func(name string) bool { return !isPNG(name) }) {
		return
	}
	key := func(name string) string {
		if r.IDs != PathIDs && !isNumber(path.Base(name)) {
			name = path.Base(name)
		}
		return requests.Fold(name)
	}
	asPNG := map[string]bool{}
	asFrames := map[string]bool{}
	for _, file := range r.files {
		if isPNG(file) {
			asPNG[key(trimPicture(file))] = true
			asFrames[key(sharedName(trimPicture(file)))] = true
		}
	}
	r.pictures = slices.DeleteFunc(r.pictures, func(file string) bool {
		name := key(trimPicture(file))
		twin := !isPNG(file) && asPNG[name] || strings.EqualFold(path.Ext(file), ".gif") && asFrames[name]
		if twin {
			r.spares = append(r.spares, file)
		}
		return twin
	})
}

func (r *batchReader) reportSpares() {
	if r.spares != nil {
		slices.Sort(r.spares)
		r.diags.Addf(diag.Note, r.at(""), "skipped %s with art that the batch also has as a PNG, or at a better scale: %s", diag.Count(len(r.spares), "file"), diag.Some(r.spares))
	}
}
