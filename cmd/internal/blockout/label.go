package blockout

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

var labelFont = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gomedium.TTF) })

const labelLeading = 11

// label is a prop's id, broken into lines, on a pale card.
type label struct {
	face  font.Face
	lines []string
	size  image.Point
}

func newLabel(id string, width int) (*label, error) {
	f, err := labelFont()
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(f, &opentype.FaceOptions{Size: 10, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return nil, err
	}
	l := &label{face: face}
	const mostLines = 8
	for rest := []rune(id); len(rest) > 0 && len(l.lines) < mostLines; {
		n := l.fitting(rest, width-4)
		line := strings.TrimSpace(string(rest[:n]))
		l.lines = append(l.lines, line)
		rest = rest[n:]
		l.size = image.Pt(max(l.size.X, font.MeasureString(face, line).Ceil()+4), len(l.lines)*labelLeading+2)
	}
	return l, nil
}

// fitting says how many letters go on the next line, ending it with a word if it can.
func (l *label) fitting(text []rune, width int) int {
	wordEnd := 0
	for n := 1; n < len(text); n++ {
		if strings.ContainsRune("_-/ ", text[n-1]) {
			wordEnd = n
		}
		if font.MeasureString(l.face, string(text[:n+1])).Ceil() > width {
			if wordEnd > 0 {
				return wordEnd
			}
			return n
		}
	}
	return len(text)
}

// draw puts the label as near to a centre as the canvas allows.
func (l *label) draw(img *image.NRGBA, centre image.Point) {
	at := centre.Sub(l.size.Div(2))
	room := img.Rect.Max.Sub(l.size)
	at = image.Pt(max(min(at.X, room.X), 0), max(min(at.Y, room.Y), 0))
	draw.Draw(img, image.Rectangle{at, at.Add(l.size)}, image.NewUniform(color.NRGBA{250, 248, 240, 255}), image.Point{}, draw.Src)
	pen := font.Drawer{Dst: img, Src: image.Black, Face: l.face}
	for i, line := range l.lines {
		pen.Dot = fixed.P(at.X+(l.size.X-pen.MeasureString(line).Ceil())/2, at.Y+(i+1)*labelLeading-2)
		pen.DrawString(line)
	}
}
