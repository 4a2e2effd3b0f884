package atlaspack

import (
	"bytes"
	"context"
	"image/png"
)

// EncodePNG returns each page as a PNG file. If progress is not nil, it is told how much is done.
func EncodePNG(ctx context.Context, pages []Page, progress func(done, total int)) ([][]byte, error) {
	files := make([][]byte, len(pages))
	for i, p := range pages {
		var b bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, p.Image()); err != nil {
			return nil, err
		}
		files[i] = b.Bytes()
		if progress != nil {
			progress(i+1, len(pages))
		}
	}
	return files, ctx.Err()
}
