package catalog

import (
	"context"
	"image"
	"sync"

	"github.com/propmaster/propmaster/catalog/internal/stash"
	"github.com/propmaster/propmaster/internal/parallel"
)

// shelf takes pictures' pixels out of memory until they are needed again. Pictures with the same pixels keep one copy.
type shelf struct {
	stash stash.Stash
	// byShape has the item of each shape; see once.
	byShape sync.Map
}

// put returns the picture without its pixels, which load brings back.
func (s *shelf) put(a art) art {
	a.shelved, _ = once(&s.byShape, a.shape, func() (*stash.Item, error) { return s.stash.Put(a.packedRows()), nil })
	a.NRGBA = &image.NRGBA{Rect: a.Rect, Stride: 4 * a.Rect.Dx()}
	return a
}

// packedRows returns the pixels with no gap between rows. Those of a frame on a page must be copied for that.
func (a art) packedRows() []byte {
	width := 4 * a.Rect.Dx()
	if a.Stride == width {
		return a.Pix[:width*a.Rect.Dy()]
	}
	rows := make([]byte, 0, width*a.Rect.Dy())
	for y := range a.Rect.Dy() {
		rows = append(rows, a.Pix[y*a.Stride:][:width]...)
	}
	return rows
}

// load returns the picture with its pixels, which must not be changed. It may put them in the buffer, which may be nil.
func (a art) load(buffer []byte) (art, error) {
	if a.shelved == nil {
		return a, nil
	}
	pix, err := a.shelved.Get(buffer)
	a.NRGBA = &image.NRGBA{Pix: pix, Rect: a.Rect, Stride: a.Stride}
	a.shelved = nil
	return a, err
}

// mostWorkers bounds how many pictures are worked on at once, so that memory does not grow with the number of cores.
const mostWorkers = 8

func workers() int { return min(parallel.Cores(), mostWorkers) }

// forEach is [parallel.For] on no more than mostWorkers.
func forEach(ctx context.Context, n int, do func(i int) error) error {
	return parallel.With(ctx, make([]struct{}, workers()), n, func(_ *struct{}, i int) error { return do(i) })
}
