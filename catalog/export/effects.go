package export

import "image"

// extrude returns a copy of a picture whose edge pixels are repeated outward n times, so that filtering at
// its edge samples no neighbour.
func extrude(img *image.NRGBA, n int) *image.NRGBA {
	r := img.Rect
	out := image.NewNRGBA(r.Inset(-n))
	for y := out.Rect.Min.Y; y < out.Rect.Max.Y; y++ {
		from := img.Pix[img.PixOffset(r.Min.X, min(max(y, r.Min.Y), r.Max.Y-1)):][:4*r.Dx()]
		to := out.Pix[out.PixOffset(out.Rect.Min.X, y):][:out.Stride]
		copy(to[4*n:], from)
		for i := range n {
			copy(to[4*i:], from[:4])
			copy(to[len(to)-4*i-4:], from[len(from)-4:])
		}
	}
	return out
}

// premultiply multiplies each colour by its alpha, in place.
func premultiply(img *image.NRGBA) {
	for y := range img.Rect.Dy() {
		for p := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(p) > 0; p = p[4:] {
			for c := range 3 {
				p[c] = byte((int(p[c])*int(p[3]) + 127) / 255)
			}
		}
	}
}

// bleed gives every wholly transparent pixel the colour of the nearest that is not, in place, and changes no
// alpha. Filtering then draws no dark fringe at any mipmap level.
func bleed(img *image.NRGBA) {
	w := img.Rect.Dx()
	h := img.Rect.Dy()
	pixel := func(i int32) []byte { return img.Pix[int(i)/w*img.Stride+int(i)%w*4:][:4] }
	done := make([]bool, w*h)
	queue := make([]int32, 0, w*h)
	for i := range int32(w * h) {
		if pixel(i)[3] != 0 {
			done[i] = true
			queue = append(queue, i)
		}
	}
	// Breadth first from all visible pixels at once. Sides go before corners, as they are nearer.
	sides := []image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}
	corners := []image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}
	for len(queue) > 0 {
		ring := queue
		queue = queue[len(queue):]
		for _, steps := range [][]image.Point{sides, corners} {
			for _, i := range ring {
				at := image.Pt(int(i)%w, int(i)/w)
				for _, step := range steps {
					if p := at.Add(step); p.X >= 0 && p.X < w && p.Y >= 0 && p.Y < h && !done[p.Y*w+p.X] {
						j := int32(p.Y*w + p.X)
						done[j] = true
						queue = append(queue, j)
						copy(pixel(j)[:3], pixel(i))
					}
				}
			}
		}
	}
}
