package world

import (
	"image"

	"github.com/propmaster/propmaster/internal/mapping"
)

// Walk calls visit for each tile on the middle line of the path's segment from point i to point i+1.
// The tiles share sides, so that even a narrow diagonal path can be walked.
func (p *Path) Walk(i int, visit func(image.Point)) {
	mapping.Walk(p.Points[i], p.Points[i+1], visit)
}

// Brush returns the tiles that the path covers around one tile of its middle line.
func (p *Path) Brush(middle image.Point) image.Rectangle {
	corner := middle.Sub(image.Pt((p.Width-1)/2, (p.Width-1)/2))
	return image.Rectangle{corner, corner.Add(image.Pt(p.Width, p.Width))}
}
