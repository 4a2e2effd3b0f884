package picture

import (
	"image"
	"time"

	"github.com/propmaster/propmaster/dress/statics"
)

// lifeFigures returns the detail on some tiles, and the creatures that are there at a view's time. With no time there are none.
func (s *Scene) lifeFigures(tiles image.Rectangle, v View) ([]figure, error) {
	if v.Time == nil {
		return nil, nil
	}
	figures, err := s.detailFigures(tiles, v.Zoom, func(*figure) bool { return true })
	if err != nil {
		return nil, err
	}
	clock := int64(v.Time.Seconds() * float64(s.Bake.Day) / (24 * time.Hour).Seconds())
	byHeight := map[int]*sprites{}
	for c, err := range s.creaturesIn(tiles) {
		if err != nil {
			return nil, err
		}
		pose := c.At(clock)
		if !pose.Out || !image.Pt(pose.X, pose.Y).Div(statics.Unit).In(tiles) {
			continue
		}
		if byHeight[c.Height] == nil {
			byHeight[c.Height] = newSprites(s, v.Zoom*float64(c.Height)/100)
		}
		f := figure{Static: standingAs(&c, pose)}
		f.sprite, err = byHeight[c.Height].of(&f.Static)
		if err != nil {
			return nil, err
		}
		f.pixels = f.sprite.Rect.Add(s.camera(v.Zoom).pixel(float64(pose.X)/statics.Unit, float64(pose.Y)/statics.Unit))
		figures = append(figures, f)
	}
	return figures, nil
}

// standingAs returns the static that would stand where a creature does, so that it can be sorted among them.
func standingAs(c *statics.Creature, pose statics.Pose) statics.Static {
	offset := func(units int) int8 { return int8(units%statics.Unit*16/statics.Unit - 8) }
	return statics.Static{
		Prop: c.Props[pose.Facing], Rule: c.Rule, Facing: pose.Facing, W: 1, H: 1,
		X: int32(pose.X / statics.Unit), Y: int32(pose.Y / statics.Unit), OffsetX: offset(pose.X), OffsetY: offset(pose.Y),
	}
}
