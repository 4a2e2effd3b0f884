package record

import "math"

// ScaleGuides returns copies of borders and slices for a canvas that is stretched across and down.
func ScaleGuides(borders *[4]int, all []Slice, across, down float64) (*[4]int, []Slice) {
	// Every one of these lists is x and y in turn.
	scale := func(values []int) (scaled []int) {
		for i, v := range values {
			scaled = append(scaled, int(math.Round(float64(v)*[]float64{across, down}[i%2])))
		}
		return scaled
	}
	if borders != nil {
		borders = (*[4]int)(scale(borders[:]))
	}
	var scaled []Slice
	for _, s := range all {
		s.Bounds = [4]int(scale(s.Bounds[:]))
		if s.Centre != nil {
			s.Centre = (*[4]int)(scale(s.Centre[:]))
		}
		if s.Pivot != nil {
			s.Pivot = (*[2]int)(scale(s.Pivot[:]))
		}
		scaled = append(scaled, s)
	}
	return borders, scaled
}
