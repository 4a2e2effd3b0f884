package picture

import (
	"image"

	"github.com/propmaster/propmaster/dress/statics"
)

// BackToFront returns the statics that overlap some tiles, in the order in which Draw paints them.
func (s *Scene) BackToFront(tiles image.Rectangle) ([]statics.Static, error) {
	figures, err := s.figures(tiles, 1, func(*figure) bool { return true })
	list := make([]statics.Static, len(figures))
	for i, f := range inDrawingOrder(figures, s.Isometric) {
		list[i] = f.Static
	}
	return list, err
}
