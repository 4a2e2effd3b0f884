package coverage

import (
	"cmp"
	"image"
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/requests"
)

// Region is what one region asks of a game.
type Region struct {
	// X and Y are its lowest tile.
	X int `json:"x"`
	Y int `json:"y"`
	// Statics counts the statics in it.
	Statics int `json:"statics"`
	// Cost is what the statics count against a budget.
	Cost int `json:"cost"`
	Load
}

// Load is what it takes to draw some props.
type Load struct {
	// Props counts the different props.
	Props int `json:"props"`
	// Pages is how many atlas pages their sprites lie on, and VideoBytes their size at four bytes a pixel.
	Pages      int   `json:"pages"`
	VideoBytes int64 `json:"video_bytes"`
}

// Densest returns the regions with the most statics, among those that hold some tiles.
func Densest(bake *statics.Bake, area image.Rectangle, order *requests.Order, c *catalog.Catalog, most int) ([]Region, error) {
	regions := statics.RegionsOf(area)
	list := []Region{}
	for i := range regions.Dx() * regions.Dy() {
		x := regions.Min.X + i%regions.Dx()
		y := regions.Min.Y + i/regions.Dx()
		if n := bake.Count(x, y); n > 0 {
			list = append(list, Region{X: x * statics.RegionSize, Y: y * statics.RegionSize, Statics: n})
		}
	}
	slices.SortStableFunc(list, func(a, b Region) int { return cmp.Compare(b.Statics, a.Statics) })
	list = list[:min(len(list), most)]
	weigh := weigher(bake, order, c)
	for i := range list {
		r := &list[i]
		found, err := bake.AppendRegion(nil, r.X/statics.RegionSize, r.Y/statics.RegionSize)
		if err != nil {
			return nil, err
		}
		props := map[uint32]bool{}
		for _, s := range found {
			r.Cost += s.Cost()
			props[s.Prop] = true
		}
		r.Load = weigh(props)
		r.Cost = (r.Cost + statics.FullCost - 1) / statics.FullCost
	}
	return list, nil
}

// weigher returns a function that gives the load of some of a bake's props.
func weigher(bake *statics.Bake, order *requests.Order, c *catalog.Catalog) func(props map[uint32]bool) Load {
	answers := c.Answers(order)
	return func(props map[uint32]bool) Load {
		pages := map[int]bool{}
		for prop := range props {
			for _, sprite := range answers[order.Find(bake.Props[prop].ID)] {
				pages[sprite.Page] = true
			}
		}
		load := Load{Props: len(props), Pages: len(pages)}
		for page := range pages {
			load.VideoBytes += 4 * int64(c.Pages[page].Width) * int64(c.Pages[page].Height)
		}
		return load
	}
}
