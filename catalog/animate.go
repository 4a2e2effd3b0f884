package catalog

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/format/png"
)

const maxFrames = 10_000

// animate cuts the strips that the settings name into frames, and marks numbered files as frames.
func (r *batchReader) animate() {
	settings := r.animations
	whole := r.deliveries
	r.deliveries = make([]*delivery, 0, len(whole))
	for _, d := range whole {
		if r.markFrame(d, settings) {
			r.deliveries = append(r.deliveries, d)
		} else if f, ok := settings.find(d.names()...); ok && f.cuts() {
			r.cutStrip(d, f)
		} else {
			r.deliveries = append(r.deliveries, d)
			if ok {
				r.diags.Warnf(f.at, "%q is one picture, and nothing says how to cut it", d.ID).Hintf("give frames, grid or size")
			}
		}
	}
	for key, f := range settings.exact {
		if !settings.used[key] && len(r.pngs) > 1 {
			r.diags.Warnf(f.at, "the batch has no sheet or numbered files for the animation %q", key)
		}
	}
}

// markFrame reports whether a sprite is a frame already: of an atlas's animation, or by the number in its name.
func (r *batchReader) markFrame(d *delivery, settings *table[Frames]) bool {
	if d.Animations != nil {
		for i, cel := range d.Animations {
			if f, ok := settings.find(cel.Name, strings.TrimPrefix(cel.Name, r.Prefix)); ok {
				d.Animations[i] = f.cel(cel.Name, cel.Index, cel.Count)
			}
		}
		return true
	}
	name, number, ok := splitNumber(d.ID)
	if !ok {
		return false
	}
	inBatch, _, _ := splitNumber(d.path)
	f, ok := settings.find(name, strings.TrimPrefix(name, r.Prefix), inBatch, path.Base(inBatch))
	// If a setting that cuts strips also names this file, it is a strip with a number in its name, and not a frame.
	if own, named := settings.find(d.names()...); !ok || named && own.cuts() {
		return false
	}
	d.Animations = []record.Cel{f.cel(name, number, 0)}
	return true
}

func (f Frames) cuts() bool { return f.Count > 0 || f.Grid != [2]int{} || f.Size != [2]int{} }

func (f Frames) cel(name string, index, count int) record.Cel {
	return record.Cel{Name: name, Index: index, Count: count, FPS: cmp.Or(f.FPS, defaultFPS), Loop: !f.Once}
}

func (r *batchReader) cutStrip(strip *delivery, f Frames) {
	cells, err := f.cells(strip.art.Canvas)
	if err != nil {
		r.diags.Errorf(strip.at, "%v", err).Hintf("see %s", cmp.Or(f.at.String(), "its animation's settings"))
		return
	}
	canvas := strip.art.untrimmed()
	for i, cell := range cells {
		frame := *strip
		frame.ID = strip.ID + "_" + strconv.Itoa(i)
		frame.path = strip.path + "_" + strconv.Itoa(i)
		frame.Animations = []record.Cel{f.cel(strip.ID, i, len(cells))}
		frame.anchored = false
		frame.setArt(newArt(png.Trim(canvas.SubImage(cell))))
		r.deliveries = append(r.deliveries, &frame)
	}
}

// cells returns the frames of a strip, which may have several rows, row by row.
func (f Frames) cells(whole image.Point) ([]image.Rectangle, error) {
	grid := image.Pt(f.Grid[0], f.Grid[1])
	switch {
	case min(f.Size[0], f.Size[1]) > 0:
		if whole.X%f.Size[0] != 0 || whole.Y%f.Size[1] != 0 {
			return nil, fmt.Errorf("a sheet of %dx%d does not divide into frames of %dx%d", whole.X, whole.Y, f.Size[0], f.Size[1])
		}
		grid = image.Pt(whole.X/f.Size[0], whole.Y/f.Size[1])
	case grid == image.Point{}:
		grid = image.Pt(f.Count, 1)
	}
	if min(grid.X, grid.Y) < 1 || whole.X%grid.X != 0 || whole.Y%grid.Y != 0 {
		return nil, fmt.Errorf("a sheet of %dx%d does not divide into %d across and %d down", whole.X, whole.Y, grid.X, grid.Y)
	}
	count := cmp.Or(max(f.Count, 0), grid.X*grid.Y)
	if count > grid.X*grid.Y {
		return nil, fmt.Errorf("the sheet has %d cells, too few for %d frames", grid.X*grid.Y, count)
	} else if count > maxFrames {
		return nil, fmt.Errorf("the sheet has %d cells, over the limit of 10,000 frames", count)
	}
	size := image.Pt(whole.X/grid.X, whole.Y/grid.Y)
	cells := make([]image.Rectangle, count)
	for i := range cells {
		cells[i] = image.Rectangle{Max: size}.Add(image.Pt(i%grid.X*size.X, i/grid.X*size.Y))
	}
	return cells, nil
}
