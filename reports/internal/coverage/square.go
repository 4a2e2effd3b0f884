package coverage

import (
	"cmp"
	"image"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

// Square is what a settlement's square asks of a game: its statics, the creatures that come there, and what stands around it.
type Square struct {
	// Settlement is the name of the settlement, or else its kind.
	Settlement string `json:"settlement"`
	// X and Y are the middle tile of the square.
	X int `json:"x"`
	Y int `json:"y"`
	// Creatures counts the creatures whose routes come near it.
	Creatures int `json:"creatures"`
	Load
}

// BusiestSquare returns the square among some tiles that needs the most video memory, or nil if there is none.
func BusiestSquare(w *world.World, bake *statics.Bake, area image.Rectangle, order *requests.Order, c *catalog.Catalog) (busiest *Square, err error) {
	const inSight = 8 // tiles beyond its edge
	weigh := weigher(bake, order, c)
	for _, town := range w.Settlements {
		for _, disc := range town.Squares {
			if !disc.At.In(area) {
				continue
			}
			props, creatures, err := propsOn(bake, disc.Bounds().Inset(-inSight))
			if err != nil {
				return nil, err
			}
			s := &Square{cmp.Or(town.Name, town.Kind), disc.At.X, disc.At.Y, creatures, weigh(props)}
			if busiest == nil || cmp.Or(cmp.Compare(s.VideoBytes, busiest.VideoBytes), s.Creatures-busiest.Creatures, s.Props-busiest.Props) > 0 {
				busiest = s
			}
		}
	}
	return busiest, nil
}

func propsOn(bake *statics.Bake, tiles image.Rectangle) (props map[uint32]bool, creatures int, err error) {
	props = map[uint32]bool{}
	for s, err := range bake.In(tiles) {
		if err != nil {
			return nil, 0, err
		}
		props[s.Prop] = true
	}
	for c, err := range bake.CreaturesIn(tiles) {
		if err != nil {
			return nil, 0, err
		}
		creatures++
		for _, prop := range c.Props {
			props[prop] = true
		}
	}
	return props, creatures, nil
}
