package tracker

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/propmaster/propmaster/requests"
)

// WorldShare says how much of the sprite area in the baked worlds is finished, as parts of 1.
type WorldShare struct {
	// Real is the share of the props that are done, and Approved that of those among them which are approved.
	Real     float64 `json:"real"`
	Approved float64 `json:"approved"`
	// Next lists the ids of up to ten open props that would raise Real most.
	Next []string `json:"next"`
}

// weigh gives each item its share: how often it is placed, times the area of its sprite.
func (s *Status) weigh() {
	if len(s.Placed) == 0 {
		return
	}
	counts := map[*requests.Prop]int{}
	for id, n := range s.Placed {
		counts[s.Order.ByFacing().Find(id)] += n
	}
	total := 0.0
	for _, item := range s.Items {
		for _, part := range item.Parts() {
			if !part.Cut {
				item.Share += float64(counts[part.Prop]) * s.area(part)
			}
		}
		total += item.Share
	}
	s.weighed = total > 0
	for _, item := range s.Items {
		item.Share /= cmp.Or(total, 1)
	}
}

// area is that of the rectangle around a prop's visible pixels. With no sprite it is estimated from the footprint and the height.
func (s *Status) area(item *Item) float64 {
	if len(item.Sprites) > 0 {
		return float64(item.Sprites[0].Frame.W * item.Sprites[0].Frame.H)
	}
	across := float64(item.Footprint.W)
	down := float64(item.Footprint.H)
	if s.Isometric {
		across = (across + down) / 2
		down = across
	}
	height := down * float64(s.Tile.Y)
	if item.Height != nil {
		height = max(height, *item.Height*s.PixelsPerMetre)
	}
	return max(across*float64(s.Tile.X)*height, 1)
}

// Parts returns the facings of a model, and for any other item the item itself.
func (i *Item) Parts() []*Item {
	if i.Facings != nil {
		return i.Facings
	}
	return []*Item{i}
}

// ByShare returns the status with the items that cover most of the world first.
func (s *Status) ByShare() *Status {
	sorted := *s
	sorted.Items = slices.Clone(s.Items)
	slices.SortStableFunc(sorted.Items, func(a, b *Item) int { return cmp.Compare(b.Share, a.Share) })
	return &sorted
}

// World returns nil if no bake places any prop. Its shares are of the whole order, and Next is of the props in scope.
func (s *Status) World() *WorldShare {
	const most = 10
	if !s.weighed {
		return nil
	}
	w := &WorldShare{Next: []string{}}
	for _, p := range s.Order.Props {
		item := s.byProp[p]
		if item.Done() {
			w.Real += item.Share
		}
		if item.State == requests.Approved {
			w.Approved += item.Share
		}
	}
	for _, item := range s.ByShare().Items {
		if item.Open() && item.Share > 0 && len(w.Next) < most {
			w.Next = append(w.Next, item.ID)
		}
	}
	return w
}

// String words the two shares in a sentence.
func (w *WorldShare) String() string {
	return fmt.Sprintf("%s of the world's sprite area is real art, and %s is approved.", Percent(w.Real), Percent(w.Approved))
}

// Percent words a share. It is rounded down, so that only a whole shows 100%.
func Percent(share float64) string {
	const slack = 1e-6 // for the rounding of a sum
	if share > 0 && share < 0.001 {
		return "under 0.1%"
	}
	return fmt.Sprintf("%g%%", math.Floor(1000*share+slack)/10)
}

// ShareText words the item's Share, as in "2.5%".
func (i *Item) ShareText() string { return Percent(i.Share) }
