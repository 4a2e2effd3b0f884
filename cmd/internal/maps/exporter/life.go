package exporter

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/propmaster/propmaster/dress/detail"
	"github.com/propmaster/propmaster/dress/statics"
)

// life is what a region's file holds besides statics.
type life struct {
	Creatures []creature `json:"creatures"`
	Detail    []growth   `json:"detail"`
	// Footsteps covers the region's tiles row by row. It is empty if none has a sound.
	Footsteps []footsteps `json:"footsteps"`
}

type ecotype struct {
	Name string  `json:"name"`
	Sway float64 `json:"sway"`
}

type creature struct {
	// ID and Party are in hex, as they are too large for a JavaScript number.
	ID    string `json:"id"`
	Party string `json:"party"`
	Rule  string `json:"rule"`
	// Props has the one to show for each facing: south, east, north and west.
	Props   [4]string         `json:"props"`
	Home    [2]int            `json:"home"`
	Name    string            `json:"name,omitempty"`
	Looks   map[string]string `json:"looks,omitempty"`
	Height  int               `json:"height"`
	Routine statics.Routine   `json:"routine"`
}

// growth is the small flora of one prop and one ecotype. There is a great deal of it, so it is kept as plain numbers.
type growth struct {
	Page    int    `json:"page"`
	Prop    string `json:"prop"`
	Ecotype string `json:"ecotype"`
	// At has three numbers for each object: x and y in tiles from the region's corner, and its rank.
	At []float64 `json:"at"`
}

type footsteps struct {
	Sound string `json:"sound"`
	Tiles int    `json:"tiles"`
}

func (j *Job) ecotypes() []ecotype {
	list := []ecotype{}
	for _, e := range j.Bake.Ecotypes {
		list = append(list, ecotype{e.Name, e.Sway})
	}
	return list
}

func (j *Job) life(at image.Point, x *index, field *detail.Field) (l life, err error) {
	tiles := image.Rect(0, 0, statics.RegionSize, statics.RegionSize).Add(at.Mul(statics.RegionSize))
	l.Creatures, err = j.creatures(at)
	if err != nil {
		return l, err
	}
	l.Detail, err = j.growth(tiles, x, field)
	if err != nil {
		return l, err
	}
	l.Footsteps, err = j.footsteps(tiles, field)
	return l, err
}

func (j *Job) creatures(at image.Point) ([]creature, error) {
	found, err := j.Bake.AppendCreatures(nil, at.X, at.Y)
	list := make([]creature, len(found))
	for i, c := range found {
		list[i] = creature{
			ID: strconv.FormatUint(c.ID, 16), Party: strconv.FormatUint(c.Party, 16), Rule: j.Bake.Rules[c.Rule].Name,
			Home: [2]int{c.HomeX, c.HomeY}, Name: c.Name, Looks: c.Looks, Height: c.Height, Routine: c.Routine,
		}
		for facing, prop := range c.Props {
			list[i].Props[facing] = j.Bake.Props[prop].ID
		}
	}
	return list, err
}

func (j *Job) growth(tiles image.Rectangle, x *index, field *detail.Field) ([]growth, error) {
	if j.Detail == 0 || len(j.Bake.Ecotypes) == 0 {
		return []growth{}, nil
	}
	groups := map[[2]uint32]growth{}
	hundredths := func(v float64) float64 { return math.Floor(v*100) / 100 }
	for o, err := range field.In(tiles.Intersect(j.Bake.Bounds()), j.Detail) {
		if err != nil {
			return nil, err
		}
		g, ok := groups[[2]uint32{o.Prop, o.Ecotype}]
		if id := j.Bake.Props[o.Prop].ID; !ok {
			g = growth{Page: x.Props[id].Page, Prop: id, Ecotype: j.Bake.Ecotypes[o.Ecotype].Name}
		}
		g.At = append(g.At, hundredths(o.X-float64(tiles.Min.X)), hundredths(o.Y-float64(tiles.Min.Y)), hundredths(o.Rank))
		groups[[2]uint32{o.Prop, o.Ecotype}] = g
	}
	list := slices.AppendSeq([]growth{}, maps.Values(groups))
	slices.SortFunc(list, func(a, b growth) int {
		return cmp.Or(a.Page-b.Page, cmp.Compare(a.Prop, b.Prop), cmp.Compare(a.Ecotype, b.Ecotype))
	})
	return list, nil
}

func (j *Job) footsteps(tiles image.Rectangle, field *detail.Field) ([]footsteps, error) {
	runs := []footsteps{}
	for i := 0; i < tiles.Dx()*tiles.Dy() && len(j.Bake.Ecotypes) > 0; i++ {
		sound, err := field.Footstep(tiles.Min.X+i%tiles.Dx(), tiles.Min.Y+i/tiles.Dx())
		if err != nil {
			return nil, err
		}
		if i == 0 || runs[len(runs)-1].Sound != sound {
			runs = append(runs, footsteps{Sound: sound})
		}
		runs[len(runs)-1].Tiles++
	}
	if len(runs) == 1 && runs[0].Sound == "" {
		return runs[:0], nil
	}
	return runs, nil
}
