package viewer

import (
	"context"
	"strconv"

	"github.com/propmaster/propmaster/dress/statics"
)

// scene is what the page needs to move creatures about a frame by itself. Its pixels are at full size.
type scene struct {
	Creatures []creature `json:"creatures"`
	Cover     []cover    `json:"cover"`
	// Sprites has where each creature's props lie around their anchors.
	Sprites map[string][4]int `json:"sprites"`
}

type creature struct {
	ID      string            `json:"id"`
	Rule    string            `json:"rule"`
	Props   [4]string         `json:"props"`
	Home    [2]int            `json:"home"`
	Name    string            `json:"name"`
	Looks   map[string]string `json:"looks"`
	Height  int               `json:"height"`
	Routine statics.Routine   `json:"routine"`
}

// cover is a static that a creature may pass behind.
type cover struct {
	Prop   string `json:"prop"`
	Pixels [4]int `json:"pixels"`
	// Base is the ground that it rises from, in sixteenths of a tile.
	Base [4]int `json:"base"`
	Flip bool   `json:"flip,omitempty"`
}

func life(ctx context.Context, q *query) (any, error) {
	shot := q.shot(ctx, q.frame())
	if q.fault != nil {
		return nil, q.fault
	}
	creatures, standing, err := q.tiler.Life(shot)
	s := scene{[]creature{}, []cover{}, map[string][4]int{}}
	for _, c := range creatures {
		told := creature{ID: strconv.FormatUint(c.ID, 16), Rule: q.Rules[c.Rule].Name, Home: [2]int{c.HomeX, c.HomeY}, Name: c.Name, Looks: c.Looks, Height: c.Height, Routine: c.Routine}
		for facing, prop := range c.Props {
			img, err := q.tiler.Sprite(int(prop))
			if err != nil {
				return nil, err
			}
			told.Props[facing] = q.Props[prop].ID
			s.Sprites[q.Props[prop].ID] = box(img.Rect)
		}
		s.Creatures = append(s.Creatures, told)
	}
	for _, f := range standing {
		s.Cover = append(s.Cover, cover{q.Props[f.Prop].ID, box(f.Pixels), box(f.Base), f.Flip})
	}
	return s, err
}
