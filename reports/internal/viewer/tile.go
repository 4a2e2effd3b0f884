package viewer

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/color"
	"image/png"
	"slices"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/reports/internal/coverage"
	"github.com/propmaster/propmaster/reports/internal/picture"
)

// tileSide is the side of the pictures that the map is made of. The page's script has the same number.
const tileSide = 256

// tile draws one picture of the map. It goes no further than this machine, so its pixels are sent as they are: to pack and
// unpack them would take longer than to draw them.
func tile(ctx context.Context, q *query) (any, error) {
	shot := q.shot(ctx, image.Rect(0, 0, tileSide, tileSide).Add(q.point(farthest/tileSide).Mul(tileSide)))
	if q.fault != nil {
		return nil, q.fault
	}
	img, err := q.tiler.Draw(ctx, shot)
	if err == nil && q.Has("meaning") {
		q.tiler.MarkMeaning(img, shot)
	}
	if err == nil && q.Has("solid") {
		q.tiler.MarkSolid(img, shot)
	}
	if err == nil && q.Has("heat") {
		err = q.addHeat(ctx, img, shot)
	}
	if err != nil {
		return nil, err
	}
	return file{".rgba", img.Pix}, nil
}

func (q *query) addHeat(ctx context.Context, img *image.RGBA, shot picture.Shot) error {
	const strength = 0.6
	var grids []*coverage.Grid
	for square, err := range q.tiler.Parts(shot) {
		p, partErr := q.part(ctx, square.Tiles)
		err = cmp.Or(err, partErr)
		if err != nil {
			return err
		}
		grid, err := p.heat()
		if err != nil {
			return err
		}
		grids = append(grids, grid)
	}
	q.tiler.Wash(img, shot, strength, func(tile image.Point) (color.NRGBA, bool) {
		for _, grid := range grids {
			if colour, judged := grid.At(tile); judged {
				return colour, true
			}
		}
		return color.NRGBA{}, false
	})
	return nil
}

// propIndex reads a prop's id.
func (q *query) propIndex() int {
	i := slices.IndexFunc(q.Props, func(p prop) bool { return p.ID == q.Get("prop") })
	if i < 0 {
		q.refuse("no prop is called %q", q.Get("prop"))
	}
	return i
}

// sprite draws one prop by itself; if it is to be solid, without its shadow.
func sprite(_ context.Context, q *query) (any, error) {
	i := q.propIndex()
	if q.fault != nil {
		return nil, q.fault
	}
	img, err := q.tiler.Sprite(i)
	if err != nil {
		return nil, err
	}
	if q.Has("solid") {
		img = imaging.AdjustFunc(img, func(c color.NRGBA) color.NRGBA {
			if c.A < picture.Solid {
				return color.NRGBA{}
			}
			return c
		})
	}
	var data bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&data, img)
	return file{".png", data.Bytes()}, err
}
