package catalog

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/format/raster"
	"github.com/propmaster/propmaster/internal/ids"
	"github.com/propmaster/propmaster/requests"
)

const maxFrames = raster.MaxFrames

// animate turns animated files and strips into frames, and marks the frames of every animation.
func (r *batchReader) animate() {
	r.addListed()
	r.markTags()
	whole := r.deliveries
	r.deliveries = make([]*delivery, 0, len(whole))
	numbered := map[string]*run{}
	for _, d := range whole {
		if d.clip != nil {
			r.unroll(d)
			continue
		}
		if len(d.Animations) > 0 || r.joinRun(d, numbered) {
			r.deliveries = append(r.deliveries, d)
			continue
		}
		f, ok := r.animations.find(d.names()...)
		if ok && f.cuts() {
			r.cutStrip(d, f)
			continue
		}
		r.deliveries = append(r.deliveries, d)
		if ok && (d.Animations == nil || r.animations.hasKey(d.names()...)) {
			r.diags.Warnf(f.at, "%q is one picture, and nothing says how to cut it", d.ID).Hintf("give frames, grid or size")
		}
	}
	for _, run := range numbered {
		r.markRun(run)
	}
	r.animateFolders()
	for _, key := range r.animations.unused() {
		if len(r.pictures) > 1 {
			r.diags.Warnf(r.animations.exact[key].at, "the batch has no sheet or numbered files for the animation %q", key)
		}
	}
}

// run is numbered files that the settings make an animation.
type run struct {
	name     string
	settings Frames
	frames   []*delivery
}

// joinRun reports whether a sprite is a frame by the number in its name.
func (r *batchReader) joinRun(d *delivery, runs map[string]*run) bool {
	name, _, ok := ids.SplitNumber(d.ID)
	if !ok {
		return false
	}
	inBatch, _, _ := ids.SplitNumber(d.path)
	f, ok := r.animations.find(name, strings.TrimPrefix(name, r.Prefix), inBatch, path.Base(inBatch))
	// If a setting that cuts strips also names this file, it is a strip with a number in its name, and not a frame.
	if own, named := r.animations.find(d.names()...); !ok || f.Sprites != nil || named && own.cuts() {
		return false
	}
	key := requests.Fold(name)
	if runs[key] == nil {
		runs[key] = &run{name: name, settings: f}
	}
	runs[key].frames = append(runs[key].frames, d)
	return true
}

// markRun indexes frames by their numbers, so that a retake of one frame takes its old place.
func (r *batchReader) markRun(run *run) {
	slices.SortStableFunc(run.frames, func(a, b *delivery) int { return numberOf(a.ID) - numberOf(b.ID) })
	t := r.retime(run.name, len(run.frames), timing{fps: record.DefaultFPS}, run.settings)
	for i, d := range run.frames {
		name, number, _ := ids.SplitNumber(d.ID)
		cel := t.cel(name, i, 0)
		cel.Index = number
		d.Animations = []record.Cel{cel}
	}
}

// retime returns an animation's timing with what the settings say of it.
func (r *batchReader) retime(name string, frames int, t timing, f Frames) timing {
	stack := cmp.Or(f.Stack, t.stack)
	t = r.respeed(name, frames, t, f)
	t.stack = stack
	return t
}

func (r *batchReader) respeed(name string, frames int, t timing, f Frames) timing {
	if f.Once || f.loopGiven {
		t.once = f.Once
	}
	switch {
	case f.Durations == nil && f.FPS > 0:
		return newTiming(frames, nil, f.FPS, t.once)
	case f.Durations == nil:
		return t
	case len(*f.Durations) != frames:
		r.diags.Errorf(f.at, "the animation %q has %s in this batch, and %s", name, diag.Count(frames, "frame"), diag.Count(len(*f.Durations), "duration")).
			Hintf("give one duration for each frame")
	}
	return newTiming(frames, *f.Durations, 0, t.once)
}

func (f Frames) cuts() bool { return f.Count > 0 || f.Grid != [2]int{} || f.Size != [2]int{} }

// unroll takes in the frames of an animated file.
func (r *batchReader) unroll(d *delivery) {
	t := newTiming(len(d.clip.frames), d.clip.Millis, 0, d.clip.Plays > 0)
	f, given := r.animations.find(d.names()...)
	if d.clip.Plays > 1 && !f.loopGiven {
		r.diags.Warnf(d.at, "the animation plays %d times, and is kept as playing once", d.clip.Plays).Hintf("to loop it, give it loop: true under animations in batch.yaml")
	}
	d.timedByFile = !given
	r.addFrames(d, d.clip.frames, r.retime(d.ID, len(d.clip.frames), t, f))
}

func (r *batchReader) cutStrip(strip *delivery, f Frames) {
	cells, err := f.cells(strip.art.Canvas)
	if err != nil {
		r.diags.Errorf(strip.at, "%v", err).Hintf("see %s", cmp.Or(f.at.String(), "its animation's settings"))
		return
	}
	whole, err := strip.art.load(nil)
	if err != nil {
		r.diags.Errorf(strip.at, "%v", err)
		return
	}
	canvas := uncut(whole.Cutout)
	frames := make([]art, len(cells))
	for i, cell := range cells {
		frames[i] = r.shelf.put(newArt(png.Trim(canvas.SubImage(cell))))
	}
	r.addFrames(strip, frames, r.retime(strip.ID, len(frames), timing{fps: record.DefaultFPS}, f))
}

// addFrames takes in the frames that one picture held, as ID_0, ID_1 and so on.
func (r *batchReader) addFrames(whole *delivery, frames []art, t timing) {
	for i, a := range frames {
		frame := *whole
		frame.ID = whole.ID + "_" + strconv.Itoa(i)
		frame.path = whole.path + "_" + strconv.Itoa(i)
		frame.Animations = []record.Cel{t.cel(whole.ID, i, len(frames))}
		frame.anchored = false
		frame.Borders = nil
		frame.Slices = nil
		frame.clip = nil
		frame.setArt(a)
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
