package picture

import (
	"image"
	"image/color"
	"iter"
	"math"

	"github.com/propmaster/propmaster/dress/statics"
)

// Shadow is a coarse map of the shadow that is painted into a sprite. The web client has a port of this file.
type Shadow struct {
	// Left and Top lead from the anchor to the first cell, in pixels.
	Left int `json:"left"`
	Top  int `json:"top"`
	// Rows has a hex digit for each cell: how many sixteenths of the light the shadow takes. A row ends after its last shaded cell.
	Rows []string `json:"rows"`
}

// ShadowCell returns the side of a shadow's cells, in pixels.
func ShadowCell(s *Scene) int { return max(s.Tile.X/8, 1) }

const hexDigits = "0123456789abcdef"

// ShadowOf returns the shadow in a picture whose anchor is at 0,0, or nil. A shadow's pixels are dark and translucent.
func ShadowOf(img *image.NRGBA, cell int) *Shadow {
	shadow := &Shadow{Left: img.Rect.Min.X, Top: img.Rect.Min.Y}
	used := 0
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y += cell {
		var row []byte
		end := 0
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x += cell {
			darkness := darknessOf(img, image.Rect(x, y, x+cell, y+cell))
			row = append(row, hexDigits[darkness])
			if darkness > 0 {
				end = len(row)
			}
		}
		if end == 0 && used == 0 {
			shadow.Top += cell
			continue
		}
		shadow.Rows = append(shadow.Rows, string(row[:end]))
		if end > 0 {
			used = len(shadow.Rows)
		}
	}
	if used == 0 {
		return nil
	}
	shadow.Rows = shadow.Rows[:used]
	return shadow
}

// darknessOf returns the sixteenths of light that a cell's shadow takes. The sprite's body has no say.
func darknessOf(img *image.NRGBA, cell image.Rectangle) int {
	const densest, lightest = 200, 80
	sum := 0
	open := cell.Dx() * cell.Dy()
	cell = cell.Intersect(img.Rect)
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		row := img.Pix[img.PixOffset(cell.Min.X, y):][:4*cell.Dx()]
		for i := 0; i < len(row); i += 4 {
			if row[i+3] > densest {
				open--
			} else if max(row[i], row[i+1], row[i+2]) <= lightest {
				sum += int(row[i+3])
			}
		}
	}
	if 4*open < cell.Dx()*cell.Dy() { // these are only the soft edge of the body
		return 0
	}
	return (16*sum/max(open, 1) + 127) / 255
}

// caster is a static whose sprite has a shadow.
type caster struct {
	*Shadow
	anchor         image.Point
	scaleX, scaleY float64
	box            image.Rectangle
	// depth is the least depth of what is drawn after it.
	depth int
}

// darknessAt returns the sixteenths of light that the shadow takes at a pixel.
func (c *caster) darknessAt(pixel image.Point, cell int) int {
	column := int(math.Floor((float64(pixel.X-c.anchor.X)/c.scaleX - float64(c.Left)) / float64(cell)))
	row := int(math.Floor((float64(pixel.Y-c.anchor.Y)/c.scaleY - float64(c.Top)) / float64(cell)))
	if row < 0 || row >= len(c.Rows) || column < 0 || column >= len(c.Rows[row]) {
		return 0
	}
	if digit := c.Rows[row][column]; digit >= 'a' {
		return int(digit-'a') + 10
	}
	return int(c.Rows[row][column] - '0')
}

// casters returns the statics whose shadows may fall on some tiles, by the squares of pixels that they touch.
func (s *Scene) casters(tiles image.Rectangle) (map[image.Point][]*caster, error) {
	c := s.camera(1)
	frame := c.bounds(tiles).Inset(-1)
	sprites := newSprites(s, 1)
	pinned := PinPictures(s)
	shadows := map[uint32]*Shadow{}
	squares := map[image.Point][]*caster{}
	for st, err := range s.in(s.reaching(frame, 1)) {
		if err != nil {
			return nil, err
		}
		img, err := sprites.of(&st)
		if err != nil {
			return nil, err
		}
		if _, known := shadows[st.Prop]; !known {
			shadows[st.Prop], _ = s.shared.shadows.Get(img, func() (*Shadow, error) { return ShadowOf(img, ShadowCell(s)), nil })
		}
		if _, hasOwnPicture := pinned(&st); hasOwnPicture || shadows[st.Prop] == nil {
			continue
		}
		f := figure{Static: st}
		one := &caster{Shadow: shadows[st.Prop], anchor: c.pixel(f.standing()), scaleX: st.Size(), scaleY: st.Size(), depth: f.depth(s.Isometric)}
		box := scaledBy(img.Rect, st.Size())
		if st.Flip {
			one.scaleX = -one.scaleX
			box = image.Rect(-box.Max.X, box.Min.Y, -box.Min.X, box.Max.Y)
		}
		if f.lies() {
			one.depth = math.MinInt
		}
		one.box = box.Add(one.anchor)
		eachSquare(one.box, func(square image.Point) { squares[square] = append(squares[square], one) })
	}
	return squares, nil
}

// lit tints each object of detail with its light. That is the ground's own, within the shadows of the statics that are drawn
// before it. The shadows of later ones fall on it by themselves.
func (s *Scene) lit(objects iter.Seq2[statics.Static, error], tiles image.Rectangle) iter.Seq2[statics.Static, error] {
	return func(yield func(statics.Static, error) bool) {
		if len(s.Bake.Ecotypes) == 0 {
			return
		}
		squares, err := s.casters(tiles)
		if err != nil {
			yield(statics.Static{}, err)
			return
		}
		isTiled := s.liveMap(image.Rectangle{}, 1).isWhole()
		for st, err := range objects {
			f := figure{Static: st}
			light := 1.0
			if !isTiled {
				light = groundLight(f.standing())
			}
			const step = 5 // few levels make few tinted pictures
			grey := step * uint8(math.Round(light*s.unshaded(&f, squares)*(255/step)))
			st.Tint = color.NRGBA{grey, grey, grey, 255}
			if !yield(st, err) {
				return
			}
		}
	}
}

// unshaded returns the share of the light that reaches the foot of a figure.
func (s *Scene) unshaded(f *figure, squares map[image.Point][]*caster) float64 {
	pixel := s.camera(1).pixel(f.standing())
	depth := f.depth(s.Isometric)
	share := 1.0
	for _, c := range squares[image.Pt(pixel.X>>squareShift, pixel.Y>>squareShift)] {
		if c.depth <= depth && pixel.In(c.box) {
			share *= 1 - float64(c.darknessAt(pixel, ShadowCell(s)))/16
		}
	}
	return share
}

// groundLight follows the light and dark patches of the painted ground. It is at most 1, since engines can only darken a sprite.
func groundLight(x, y float64) float64 {
	return min(0.95+0.1*smoothNoise(x*0.23+y*0.11, y*0.23-x*0.11)+0.05*smoothNoise(x*0.9-y*0.4, y*0.9+x*0.4), 1)
}
