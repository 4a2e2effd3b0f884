package reports

import (
	"context"
	"image"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/reports/internal/web"
)

// WriteWeb makes the files of a web export for the regions that an area touches, and calls add with each one's
// slash-separated name. The atlas is a catalog export of the format json, which must lie in the same folder.
// If it is nil, each prop gets a page of its own.
func WriteWeb(ctx context.Context, s *Scene, area image.Rectangle, atlas *catalog.Catalog, add func(name string, data []byte) error) error {
	area = web.Whole(area, s.Bake)
	if area.Empty() {
		return errOutside
	}
	export, err := web.New(ctx, s, area, atlas)
	if err != nil {
		return err
	}
	return export.Write(ctx, add)
}
