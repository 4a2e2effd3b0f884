package catalog

import (
	"image"
	"math"
)

// The range of the pixels between the slices of a stack.
const (
	leastStack = 0.01
	mostStack  = 256
)

// Stack returns 0 unless the sprite is a slice of a stacked model, such as a boulder that is cut into layers.
// Then it returns how many pixels each slice is drawn above the one before. The first frame is the lowest.
func (s *Sprite) Stack() float64 {
	if s.version == nil {
		return 0
	}
	for _, cel := range s.version.Animations {
		if cel.Stack > 0 {
			return cel.Stack
		}
	}
	return 0
}

// stackHeight returns the height of a prop's frames when they are stacked, or 0 if they are no slices.
func stackHeight(frames []*Sprite) int {
	step := frames[0].Stack()
	if step == 0 {
		return 0
	}
	var whole image.Rectangle
	for i, s := range frames {
		whole = whole.Union(s.Standing().Sub(image.Pt(0, int(math.Round(float64(i)*step)))))
	}
	return whole.Dy()
}
