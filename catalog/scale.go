package catalog

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
)

// The range of a batch's or an atlas's scale.
const (
	leastScale = 1.0 / 16
	mostScale  = 100
)

// Scale says that art is this many times the project's size, so that a merge resizes it.
type Scale float64

// UnmarshalStrict reads a scale from YAML.
func (s *Scale) UnmarshalStrict(n *YAMLNode) { *s = Scale(n.FloatIn(leastScale, mostScale)) }

// resize brings art that was made at another scale to the project's.
func (r *batchReader) resize(ctx context.Context) error {
	var scaled []*delivery
	counts := map[float64]int{}
	for _, d := range r.deliveries {
		d.scale = cmp.Or(float64(r.Scale), d.scale, 1)
		size := d.scaledCanvas()
		switch {
		case d.scale == 1:
		case !(d.scale >= leastScale && d.scale <= mostScale):
			r.diags.Errorf(d.at, "the scale is %g, and must be from 0.0625 to 100", d.scale).Hintf("give the right one as scale in batch.yaml")
		case max(size.X, size.Y) > png.MaxSide:
			r.diags.Errorf(d.at, "from its scale of %g, %q would be resized to over the limit of 16,384 px a side", d.scale, d.ID)
		default:
			scaled = append(scaled, d)
			counts[d.scale]++
		}
	}
	for scale, n := range counts {
		note := r.diags.Addf(diag.Note, r.at(""), "resized %s from a scale of %s to 1", diag.Count(n, "sprite"), strconv.FormatFloat(scale, 'f', -1, 64))
		if r.Scale == 0 {
			note.Severity = diag.Warning
			note.Hintf(`the atlas states that scale; to keep its pixels as they are, put "scale: 1" in its folder's batch.yaml, and merge the folder`)
		}
	}
	return forEach(ctx, len(scaled), func(i int) error { return scaled[i].resize() })
}

func (d *delivery) scaledCanvas() image.Point {
	side := func(n int) int { return int(min(max(math.Round(float64(n)/d.scale), 1), png.MaxSide+1)) }
	return image.Pt(side(d.Source[0]), side(d.Source[1]))
}

func (d *delivery) resize() error {
	whole, err := d.art.load(nil)
	if err != nil {
		return err
	}
	size := d.scaledCanvas()
	// With a whole factor these two filters are exact for pixel art.
	filter := imaging.CatmullRom
	if d.scale == math.Trunc(d.scale) {
		filter = imaging.Box
	} else if 1/d.scale == math.Trunc(1/d.scale) {
		filter = imaging.NearestNeighbor
	}
	d.stretch = Point[float64]{float64(size.X) / float64(d.Source[0]), float64(size.Y) / float64(d.Source[1])}
	d.unscaledHash = d.Hash
	resized := imaging.Resize(uncut(whole.Cutout), size.X, size.Y, filter)
	d.setArt(d.from.shelf.put(newArt(png.Trim(resized))))
	d.Anchor = [2]float64{hundredths(d.Anchor[0] * d.stretch.X), hundredths(d.Anchor[1] * d.stretch.Y)}
	d.Animations = slices.Clone(d.Animations)
	for i, cel := range d.Animations {
		if cel.Stack > 0 {
			d.Animations[i].Stack = max(hundredths(cel.Stack/d.scale), leastStack)
		}
	}
	d.Borders, d.Slices = record.ScaleGuides(d.Borders, d.Slices, d.stretch.X, d.stretch.Y)
	return nil
}

func hundredths(f float64) float64 { return math.Round(100*f) / 100 }

// stretched returns an anchor that was measured on the delivered file, for the canvas as it is now.
func (d *delivery) stretched(a Anchor) Anchor {
	if d.unscaledHash != "" {
		a.Pixels = Point[float64]{hundredths(a.Pixels.X * d.stretch.X), hundredths(a.Pixels.Y * d.stretch.Y)}
	}
	return a
}
