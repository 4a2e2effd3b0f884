package reports

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/reports/internal/coverage"
	"github.com/propmaster/propmaster/reports/internal/dump"
)

// Survey is where a bake is heaviest, and where it is empty.
type Survey struct {
	// Densest lists up to ten regions, the one with the most statics first.
	Densest []Region `json:"densest"`
	// BusiestSquare is nil if no settlement has a square.
	BusiestSquare *Square `json:"busiest_square"`
	// Coverage counts filled, sparse and empty cells. Its HeatMap method draws them.
	Coverage *Grid `json:"coverage"`
}

// NewSurvey surveys some tiles of a scene, or all of it, in square cells of a given side.
func NewSurvey(ctx context.Context, s *Scene, area image.Rectangle, cell int) (*Survey, error) {
	const shown = 10
	area = cmp.Or(area, s.Bake.Bounds()).Intersect(s.Bake.Bounds())
	if area.Empty() {
		return nil, errOutside
	}
	densest, err := coverage.Densest(s.Bake, area, s.Order, s.Catalog, shown)
	if err != nil {
		return nil, err
	}
	square, err := coverage.BusiestSquare(s.World, s.Bake, area, s.Order, s.Catalog)
	if err != nil {
		return nil, err
	}
	grid, err := coverage.Measure(ctx, s.World, s.Bake, area, cell)
	return &Survey{densest, square, grid}, err
}

// WriteStatics writes the statics of an area, or of the whole bake, as CSV or as a JSON array.
func WriteStatics(w io.Writer, bake *statics.Bake, area image.Rectangle, asJSON bool) error {
	area = cmp.Or(area, bake.Bounds())
	if !area.Overlaps(bake.Bounds()) {
		return errOutside
	} else if asJSON {
		return dump.JSON(w, bake, area)
	}
	return dump.CSV(w, bake, area)
}

var errOutside = errors.New("the region is outside the bake")
