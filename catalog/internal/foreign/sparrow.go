package foreign

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/propmaster/propmaster/internal/lazy"
)

// decodeXML reads text that Parse has made UTF-8, whatever its first line claims. Text that is not UTF-8 is taken for Windows-1252.
func decodeXML(data []byte, into any) error {
	if !utf8.Valid(data) {
		data, _ = charmap.Windows1252.NewDecoder().Bytes(data) // it has a letter for every byte
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("the atlas is not valid XML: %w", err)
	}
	return nil
}

type subTexture struct {
	Name string `xml:"name,attr"`
	// The rectangle is the one on the page, so a turned sprite has its width and height swapped.
	X       float64 `xml:"x,attr"`
	Y       float64 `xml:"y,attr"`
	Width   float64 `xml:"width,attr"`
	Height  float64 `xml:"height,attr"`
	Rotated bool    `xml:"rotated,attr"`
	// The frame is the canvas, as seen from the trimmed pixels.
	FrameX      float64  `xml:"frameX,attr"`
	FrameY      float64  `xml:"frameY,attr"`
	FrameWidth  float64  `xml:"frameWidth,attr"`
	FrameHeight float64  `xml:"frameHeight,attr"`
	PivotX      *float64 `xml:"pivotX,attr"`
	PivotY      *float64 `xml:"pivotY,attr"`
}

// parseSparrow reads the XML of Sparrow, Starling and HaxeFlixel.
func parseSparrow(name string, data []byte) (*Atlas, error) {
	if !bytes.Contains(data, []byte("<TextureAtlas")) {
		return nil, ErrNotAtlas
	}
	var file struct {
		XMLName  xml.Name
		Image    string       `xml:"imagePath,attr"`
		Textures []subTexture `xml:"SubTexture"`
	}
	if err := decodeXML(data, &file); err != nil {
		return nil, err
	}
	if file.XMLName.Local != "TextureAtlas" { // a skeleton's file has one inside, which often does not fit its page
		return nil, ErrNotAtlas
	} else if file.Textures == nil {
		return nil, errors.New("the atlas has no SubTexture, so it is not in the Sparrow format: export it as Sparrow XML or as JSON")
	}
	atlas := &Atlas{}
	for _, t := range file.Textures {
		frame := t.convert()
		frame.Page = cmp.Or(file.Image, ownPage(name))
		atlas.Frames = append(atlas.Frames, frame)
	}
	atlas.guessAnimations()
	return atlas, nil
}

func (t subTexture) convert() Frame {
	f := Frame{Name: t.Name, At: whole(t.X, t.Y), Size: whole(t.Width, t.Height), Offset: whole(-t.FrameX, -t.FrameY)}
	if t.Rotated {
		f.Turned = 270
		f.Size = whole(t.Height, t.Width)
	}
	f.Source = f.Size
	if t.FrameWidth > 0 && t.FrameHeight > 0 {
		f.Source = whole(t.FrameWidth, t.FrameHeight)
	}
	if t.PivotX != nil && t.PivotY != nil {
		f.Anchor = anchorAt(*t.PivotX, *t.PivotY)
	}
	return f
}

var timelineName = lazy.Regexp(`^(.*\D)0\d{3}(?:\.png)?$`)

// guessAnimations groups the names that end in four digits, as an animation tool writes its frames. Sparrow has no other way to say so.
func (a *Atlas) guessAnimations() {
	runs := map[string][]*Frame{}
	for i, f := range a.Frames {
		if m := timelineName().FindStringSubmatch(f.Name); m != nil {
			runs[m[1]] = append(runs[m[1]], &a.Frames[i])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(runs)) {
		frames := runs[name]
		slices.SortFunc(frames, func(a, b *Frame) int { return cmp.Compare(a.Name, b.Name) })
		animation := Animation{Guessed: true}
		for i, f := range frames {
			animation.Frames = append(animation.Frames, f.Name)
			if f.Anchor == nil && i > 0 { // a pivot is written only where it changes
				f.Anchor = frames[i-1].Anchor
			}
		}
		if len(frames) > 1 {
			a.Animations = append(a.Animations, animation)
		}
	}
}
