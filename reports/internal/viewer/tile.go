package viewer

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"slices"

	"golang.org/x/image/bmp"

	"github.com/propmaster/propmaster/reports/internal/coverage"
	"github.com/propmaster/propmaster/reports/internal/picture"
)

const (
	// tileSide is the side of the pictures that the map is made of. The page's script has the same number.
	tileSide = 256
	// blockSide is the side, in pixels, of a block of pictures whose statics are baked together.
	blockSide = 4 * tileSide
	heatCell  = 16
)

// tile draws one picture of the map. It is not compressed, since it goes no further than this machine.
func tile(ctx context.Context, q *query) (any, error) {
	corner := q.point(farthest / tileSide).Mul(tileSide)
	block := image.Rect(0, 0, blockSide, blockSide).Add(image.Pt(corner.X&^(blockSide-1), corner.Y&^(blockSide-1)))
	shot, err := q.shot(ctx, image.Rect(0, 0, tileSide, tileSide).Add(corner), block)
	if err != nil {
		return nil, err
	}
	img, err := q.tiler.Draw(ctx, shot)
	if err == nil && q.Has("heat") && shot.Bake != nil {
		err = q.addHeat(ctx, img, shot)
	}
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = bmp.Encode(&data, img)
	return file{".bmp", data.Bytes()}, err
}

func (q *query) addHeat(ctx context.Context, img *image.RGBA, shot picture.Shot) error {
	const strength = 0.6
	// A bake is of whole regions, so it holds the whole of every cell that the frame touches.
	tiles := q.tiler.Needs(shot.Frame, shot.Zoom)
	tiles.Min, tiles.Max = tiles.Min.Div(heatCell).Mul(heatCell), tiles.Max.Add(image.Pt(heatCell-1, heatCell-1)).Div(heatCell).Mul(heatCell)
	grid, err := coverage.Measure(ctx, q.draft.Scene.World, shot.Bake, tiles.Intersect(shot.Bake.Bounds()), heatCell)
	if err == nil {
		q.tiler.Wash(img, shot, strength, grid.At)
	}
	return err
}

// propIndex reads a prop's id.
func (q *query) propIndex() int {
	i := slices.IndexFunc(q.Props, func(p prop) bool { return p.ID == q.Get("prop") })
	if i < 0 {
		q.refuse("no prop is called %q", q.Get("prop"))
	}
	return i
}

// sprite draws one prop by itself.
func sprite(_ context.Context, q *query) (any, error) {
	i := q.propIndex()
	if q.fault != nil {
		return nil, q.fault
	}
	img, err := q.tiler.Sprite(q.lists, i)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&data, img)
	return file{".png", data.Bytes()}, err
}
