package atlaspack

import (
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/propmaster/propmaster/internal/seeded"
)

// checkLayout paints each rectangle and its gap on its page, and returns the share of the pages that they cover.
func checkLayout(t rapid.TB, sizes []image.Point, o Options) (occupancy float64) {
	layout, err := Pack(sizes, o)
	if err != nil {
		t.Fatal(err)
	}
	painted := make([][]bool, len(layout.Pages))
	extents := make([]image.Point, len(layout.Pages))
	used := 0
	all := 0
	for i, page := range layout.Pages {
		if max(page.X, page.Y) > o.MaxSize {
			t.Fatalf("page %d is %v, over %d", i, page, o.MaxSize)
		}
		painted[i] = make([]bool, (page.X+o.Padding)*(page.Y+o.Padding))
		all += page.X * page.Y
	}
	for i, p := range layout.Places {
		page := layout.Pages[p.Page]
		end := p.At.Add(sizes[i])
		if !(image.Rectangle{p.At, end}).In(image.Rectangle{Max: page}) {
			t.Fatalf("%v at %v leaves its page of %v", sizes[i], p.At, page)
		}
		for y := p.At.Y; y < end.Y+o.Padding; y++ {
			row := painted[p.Page][y*(page.X+o.Padding):][p.At.X : end.X+o.Padding]
			if slices.Contains(row, true) {
				t.Fatalf("%v at %v overlaps another, or its gap", sizes[i], p.At)
			}
			for x := range row {
				row[x] = true
			}
		}
		extents[p.Page] = image.Pt(max(extents[p.Page].X, end.X), max(extents[p.Page].Y, end.Y))
		used += sizes[i].X * sizes[i].Y
	}
	if !slices.Equal(extents, layout.Pages) {
		t.Fatalf("pages of %v are not cropped to %v", layout.Pages, extents)
	}
	return float64(used) / float64(all)
}

func TestNoOverlapWithGapsWithinBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := Options{rapid.IntRange(1, 700).Draw(t, "max size"), rapid.IntRange(0, 9).Draw(t, "padding")}
		side := rapid.IntRange(1, rapid.IntRange(1, o.MaxSize).Draw(t, "largest"))
		size := rapid.Custom(func(t *rapid.T) image.Point { return image.Pt(side.Draw(t, "w"), side.Draw(t, "h")) })
		checkLayout(t, rapid.SliceOfN(size, 0, 40).Draw(t, "sizes"), o)
	})
}

func randomSizes(n int) []image.Point {
	r := rand.New(rand.NewPCG(1, 2))
	sizes := make([]image.Point, n)
	for i := range sizes {
		sizes[i] = image.Pt(10+r.IntN(200), 10+r.IntN(250))
	}
	return sizes
}

func TestMoreSizesThanAreOnOfferPackTightlyAndAlike(t *testing.T) {
	sizes := randomSizes(3 * mostKinds)
	o := Options{2048, 2}
	if occupancy := checkLayout(t, sizes, o); occupancy < 0.96 {
		t.Errorf("the pages are %.1f%% full, want 96%%", 100*occupancy)
	}
	first, _ := Pack(sizes, o)
	if second, _ := Pack(sizes, o); !reflect.DeepEqual(first, second) {
		t.Error("the same sizes gave two layouts")
	}
}

func TestRectangleAsLargeAsThePage(t *testing.T) {
	if occupancy := checkLayout(t, []image.Point{{64, 64}, {64, 1}, {64, 64}}, Options{64, 2}); occupancy != 1 {
		t.Errorf("the pages are %.1f%% full, want each rectangle alone", 100*occupancy)
	}
	for _, size := range []image.Point{{65, 1}, {1, 65}, {0, 5}} {
		if _, err := Pack([]image.Point{size}, Options{64, 2}); err == nil {
			t.Errorf("%v was placed on a page of 64", size)
		}
	}
}

func BenchmarkPack(b *testing.B) {
	for _, n := range []int{1000, 10_000, 100_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			for sizes := randomSizes(n); b.Loop(); {
				if _, err := Pack(sizes, Options{2048, 2}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
