package catalog

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/format/raster"
	"github.com/propmaster/propmaster/internal/parallel"
)

// mostDecoding bounds the bytes of the canvases that are decoded at once. A larger one is decoded alone.
const mostDecoding = 48 << 20

// decodeAll takes in the batches' picture files.
func decodeAll(ctx context.Context, readers []*batchReader, progress func(done, total int)) error {
	type job struct {
		reader *batchReader
		file   string
		clip   *clip
		err    error
	}
	var jobs []job
	for _, r := range readers {
		for _, file := range r.pictures {
			jobs = append(jobs, job{reader: r, file: file})
		}
	}
	var done atomic.Int64
	room := semaphore.NewWeighted(mostDecoding)
	buffers := make([]bytes.Buffer, workers())
	err := parallel.With(ctx, buffers, len(jobs), func(buf *bytes.Buffer, i int) error {
		j := &jobs[i]
		j.clip, j.err = j.reader.decode(ctx, j.file, buf, room)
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
			j.reader.reportUnreadable(j.file, j.err)
		} else {
			j.reader.addPicture(j.file, j.clip)
		}
	}
	return nil
}

func (r *batchReader) decode(ctx context.Context, file string, buf *bytes.Buffer, room *semaphore.Weighted) (c *clip, err error) {
	if err := r.read(file, buf); err != nil {
		return nil, err
	}
	size := raster.Size(file, buf.Bytes())
	needed := min(4*int64(size.X)*int64(size.Y), mostDecoding)
	if err := room.Acquire(ctx, needed); err != nil {
		return nil, err
	}
	defer room.Release(needed)
	c = &clip{}
	c.Info, err = raster.Decode(file, buf.Bytes(), func(cutout png.Cutout) {
		c.frames = append(c.frames, r.shelf.put(newArt(cutout)))
	})
	return c, err
}

// reportUnreadable refuses the batch, unless the file is neither a PNG nor ordered: then it is likely a preview.
func (r *batchReader) reportUnreadable(file string, err error) {
	if isPNG(file) || r.spec.prop(r.Prefix+trimPicture(path.Base(file))) != nil {
		r.diags.Errorf(r.at(file), "%s", diag.Cause(err))
	} else {
		r.diags.Warnf(r.at(file), "left out: %s", diag.Cause(err))
	}
}

func (r *batchReader) addPicture(file string, c *clip) {
	d := r.add(cmp.Or(r.listedAs[file], trimPicture(file)), r.IDs != PathIDs, c.frames[0], r.at(file))
	d.loose = true
	if r.listedAs[file] != "" {
		d.scale = variantOf(file).scale
	}
	if len(c.frames) > 1 {
		d.clip = c
	}
	if c.RealExtension != "" {
		r.diags.Warnf(r.at(file), "this is really a %s file, and was read as one", c.RealExtension).Hintf("export it again, or correct its extension")
	}
	if c.Profile {
		r.profiled = append(r.profiled, file)
	}
}
