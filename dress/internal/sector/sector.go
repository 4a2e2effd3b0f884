// Package sector cuts a world into squares of tiles, which goroutines can work on side by side.
// It places nothing, so the audit may use it too.
package sector

import "image"

// Side is the side of a sector: the tiles that one goroutine searches or audits at a time.
const Side = 512

// All returns the part of an area that lies in each sector, row by row.
func All(area image.Rectangle) []image.Rectangle { return Cut(area, Side) }

// Cut cuts an area along a grid that starts at tile 0,0. It returns the parts row by row.
func Cut(area image.Rectangle, side int) (parts []image.Rectangle) {
	for y := area.Min.Y - area.Min.Y%side; y < area.Max.Y; y += side {
		for x := area.Min.X - area.Min.X%side; x < area.Max.X; x += side {
			parts = append(parts, image.Rect(x, y, x+side, y+side).Intersect(area))
		}
	}
	return parts
}
