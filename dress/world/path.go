package world

import "image"

// Walk calls visit for each tile on the middle line of the path's segment from point i to point i+1.
// The tiles share sides, so that even a narrow diagonal path can be walked.
func (p *Path) Walk(i int, visit func(image.Point)) {
	at, to := p.Points[i], p.Points[i+1]
	dx, stepX := span(at.X, to.X)
	dy, stepY := span(at.Y, to.Y)
	visit(at)
	for x, y := 0, 0; x < dx || y < dy; visit(at) {
		if (2*x+1)*dy < (2*y+1)*dx {
			x, at.X = x+1, at.X+stepX
		} else {
			y, at.Y = y+1, at.Y+stepY
		}
	}
}

func span(from, to int) (length, step int) {
	if to < from {
		return from - to, -1
	}
	return to - from, 1
}

// Brush returns the tiles that the path covers around one tile of its middle line.
func (p *Path) Brush(middle image.Point) image.Rectangle {
	corner := middle.Sub(image.Pt((p.Width-1)/2, (p.Width-1)/2))
	return image.Rectangle{corner, corner.Add(image.Pt(p.Width, p.Width))}
}
