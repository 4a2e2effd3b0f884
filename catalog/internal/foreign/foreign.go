// Package foreign reads the atlases that other packers write.
package foreign

import (
	"errors"
	"fmt"
	"image"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/disintegration/imaging"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/format/png"
)

// ErrNotAtlas says that a file is something else.
var ErrNotAtlas = errors.New("this is no atlas that Propmaster reads")

// Atlas is what one file describes. Its file names are relative to that file.
type Atlas struct {
	Frames     []Frame
	Animations []Animation
	// Related names the files that describe the atlas's other pages.
	Related []string
	// Scale is how many times larger the pixels are than the sprites that they show, or 0 if the file does not say.
	Scale float64
	// Copies lists the pictures that a manifest has in several sizes and types.
	Copies []Copies
	// Dropped has a sentence for each thing in the file that we do not keep.
	Dropped []string
}

// Copies is one picture's name, and its files.
type Copies struct {
	Name  string
	Files []string
}

// Frame is one sprite on a page.
type Frame struct {
	Name string
	// Page is the picture, and Maps are others with the same layout, by the suffix that their sprites get.
	Page string
	Maps map[string]string
	// At is the corner on the page, and Size the size of the upright pixels.
	At, Size image.Point
	// Turned is the degrees by which the packer turned the pixels anticlockwise.
	Turned         int
	Offset, Source image.Point
	// Anchor is in pixels from the top left, or nil. FromSlice says that it is a slice's pivot.
	Anchor    *[2]float64
	FromSlice bool
	// Borders are a nine-patch's left, top, right and bottom, or nil.
	Borders       *[4]int
	Slices        []record.Slice
	Premultiplied bool
}

// Animation names frames in turn. If it has no name, it takes the one that its frames share.
type Animation struct {
	Name   string
	Frames []string
	// Millis has each frame's duration, if the file gives those. Otherwise FPS is the speed, or zero if unknown.
	Millis []float64
	FPS    float64
	Once   bool
	// Stack is the pixels between the frames, if our own export says that they are slices.
	Stack float64
	// Guessed says that the file only numbers the frames, which may as well be still sprites.
	Guessed bool
}

// parsers are by the end of a file's name, in lower case.
var parsers = map[string]func(name string, data []byte) (*Atlas, error){
	".json":      parseJSON,
	".atlas":     parseGDX,
	".atlas.txt": parseGDX,
	".xml":       parseSparrow,
	".plist":     parsePlist,
	".tres":      parseGodot,
	".tsx":       parseTileset,
}

func parserFor(name string) func(string, []byte) (*Atlas, error) {
	name = strings.ToLower(name)
	for ending, parse := range parsers {
		if strings.HasSuffix(name, ending) {
			return parse
		}
	}
	return nil
}

// MayBeAtlas reports whether a file's name ends as that of an atlas does.
func MayBeAtlas(name string) bool { return parserFor(name) != nil }

// Parse reads an atlas of the format that its name says. The name is its path in the batch.
func Parse(name string, data []byte) (*Atlas, error) {
	parse := parserFor(name)
	if parse == nil {
		return nil, ErrNotAtlas
	}
	// A byte order mark is dropped, and one of UTF-16 makes the text UTF-8.
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, ErrNotAtlas
	}
	return parse(name, data)
}

func (a *Atlas) drop(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(a.Dropped, text) {
		a.Dropped = append(a.Dropped, text)
	}
}

const polygonsDropped = "its sprites are packed as polygons, and are read as rectangles, so one may hold a part of its neighbour"

// ownPage is the page of an atlas that names none.
func ownPage(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) + ".png" }

// whole rounds a point.
func whole(x, y float64) image.Point { return image.Pt(round(x), round(y)) }

func round(f float64) int {
	const most = 1 << 24 // far past any page, and safe to convert
	if math.IsNaN(f) {
		return most
	}
	return int(math.Round(max(min(f, most), -most)))
}

// anchorAt returns an anchor in hundredths of a pixel. That hides the error of a share that was written with six digits.
func anchorAt(x, y float64) *[2]float64 {
	return &[2]float64{float64(round(100*x)) / 100, float64(round(100*y)) / 100}
}

// Cut returns the frame upright on its canvas, trimmed.
func (f Frame) Cut(page *image.NRGBA) (png.Cutout, error) {
	stored := f.Size
	if f.Turned%180 != 0 {
		stored = image.Pt(f.Size.Y, f.Size.X)
	}
	box := image.Rectangle{f.At, f.At.Add(stored)}
	switch {
	case min(f.Source.X, f.Source.Y) < 1 || max(f.Source.X, f.Source.Y) > png.MaxSide:
		return png.Cutout{}, fmt.Errorf("its canvas is %dx%d, and must be from 1 to 16,384 px a side", f.Source.X, f.Source.Y)
	case f.Turned%90 != 0:
		return png.Cutout{}, fmt.Errorf("it is turned by %d degrees, which is no right angle", f.Turned)
	case min(f.Size.X, f.Size.Y) < 0 || max(f.Size.X, f.Size.Y, f.At.X, f.At.Y) > png.MaxSide || !box.In(page.Rect):
		return png.Cutout{}, fmt.Errorf("it lies outside %s, which is %dx%d", f.Page, page.Rect.Dx(), page.Rect.Dy())
	}
	// A right angle is an exact turn, with no resampling.
	cut := png.Trim(imaging.Rotate(page.SubImage(box), float64(-f.Turned), image.Transparent))
	cut.Canvas = f.Source
	if cut.Rect.Size() == image.Pt(1, 1) && cut.Pix[3] == 0 {
		return cut, nil
	}
	cut.Rect = cut.Rect.Add(f.Offset)
	if cut.Rect.Empty() || !cut.Rect.In(image.Rectangle{Max: f.Source}) {
		return png.Cutout{}, fmt.Errorf("its pixels lie outside its canvas of %dx%d", f.Source.X, f.Source.Y)
	}
	if f.Premultiplied {
		divideByAlpha(cut.Pix)
	}
	return cut, nil
}

func divideByAlpha(pix []byte) {
	for ; len(pix) > 0; pix = pix[4:] {
		if a := int(pix[3]); a > 0 {
			for c := range 3 {
				pix[c] = byte(min((int(pix[c])*255+a/2)/a, 255))
			}
		}
	}
}
