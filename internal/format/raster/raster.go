// Package raster reads the picture files that a batch may hold: PNG, APNG, GIF and WebP.
package raster

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"path"
	"strings"

	"golang.org/x/image/webp"

	"github.com/propmaster/propmaster/internal/format/png"
)

// MaxFrames is the limit on one animation's frames.
const MaxFrames = 10_000

var errTooManyFrames = errors.New("the animation is over the limit of 10,000 frames")

// Info is what a file holds besides its pixels.
type Info struct {
	// Millis has each frame's duration. It is empty for a still picture.
	Millis []float64
	// Plays is how many times an animation plays, or 0 if it loops.
	Plays int
	// Profile says that the file has a colour profile or a gamma other than sRGB's, which is not applied.
	Profile bool
	// RealExtension is set if the file is not of the type that its name says.
	RealExtension string
}

// IsPicture reports whether a file's extension is that of a picture that Decode reads.
func IsPicture(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".png", ".apng", ".gif", ".webp":
		return true
	}
	return false
}

// typeOf returns the extension that a picture should have. A GIF or a WebP is known by its content, since games load those under any name.
func typeOf(name string, data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("GIF8")):
		return ".gif"
	case len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		return ".webp"
	}
	return strings.ToLower(path.Ext(name))
}

// Decode reads a picture, and hands over its one frame, or each in turn, whole and trimmed.
// A frame's pixels are valid only during the call.
func Decode(name string, data []byte, each func(png.Cutout)) (Info, error) {
	kind := typeOf(name, data)
	decode := decodePNG
	switch kind {
	case ".gif":
		decode = decodeGIF
	case ".webp":
		decode = decodeWebP
	}
	info, err := decode(data, each)
	if !strings.EqualFold(kind, path.Ext(name)) {
		info.RealExtension = kind
	}
	return info, err
}

// Size returns a picture's canvas as its header has it, or zero if that cannot be read.
func Size(name string, data []byte) image.Point {
	var config image.Config
	switch typeOf(name, data) {
	case ".gif":
		config, _ = gif.DecodeConfig(bytes.NewReader(data))
	case ".webp":
		config, _ = webp.DecodeConfig(bytes.NewReader(data))
	default:
		size, _ := png.Size(data)
		return size
	}
	return image.Pt(config.Width, config.Height)
}

// disposal is what becomes of a patch's rectangle before the next frame.
type disposal int

const (
	keep disposal = iota
	wipe
	restore
)

// patch is a frame as a file stores it: the part that changes.
type patch struct {
	pixels *image.NRGBA
	at     image.Point
	// blend draws it over what is there, where otherwise it replaces that.
	blend  bool
	after  disposal
	millis float64
}

// player builds whole frames from patches.
type player struct {
	Info
	canvas *image.NRGBA
	each   func(png.Cutout)
}

func newPlayer(size image.Point, each func(png.Cutout)) (*player, error) {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > png.MaxSide {
		return nil, fmt.Errorf("the image is %dx%d, and must be from 1 to 16,384 px a side", size.X, size.Y)
	}
	return &player{canvas: image.NewNRGBA(image.Rectangle{Max: size}), each: each}, nil
}

func (p *player) play(next patch) error {
	box := next.pixels.Rect.Sub(next.pixels.Rect.Min).Add(next.at)
	if !box.In(p.canvas.Rect) {
		return errors.New("the animation is damaged: a frame lies outside its canvas")
	} else if len(p.Millis) == MaxFrames {
		return errTooManyFrames
	}
	var before []byte
	if next.after == restore {
		before = append(before, p.canvas.Pix...)
	}
	for y := range box.Dy() {
		for x := range box.Dx() {
			c := next.pixels.NRGBAAt(next.pixels.Rect.Min.X+x, next.pixels.Rect.Min.Y+y)
			if next.blend {
				c = over(c, p.canvas.NRGBAAt(box.Min.X+x, box.Min.Y+y))
			}
			p.canvas.SetNRGBA(box.Min.X+x, box.Min.Y+y, c)
		}
	}
	p.each(png.Trim(p.canvas))
	if next.millis <= 0 {
		next.millis = browserDefault
	}
	p.Millis = append(p.Millis, next.millis)
	copy(p.canvas.Pix, before)
	for y := box.Min.Y; y < box.Max.Y && next.after == wipe; y++ {
		clear(p.canvas.Pix[p.canvas.PixOffset(box.Min.X, y):][:4*box.Dx()])
	}
	return nil
}

// browserDefault is the milliseconds for which browsers show a frame that has no duration.
const browserDefault = 100

// info returns what was played. An animation of one frame is a still picture.
func (p *player) info() (Info, error) {
	switch len(p.Millis) {
	case 0:
		return Info{}, errors.New("the animation has no frames")
	case 1:
		return Info{Profile: p.Profile}, nil
	}
	return p.Info, nil
}

// over blends two colours that are not premultiplied (Porter and Duff's "over").
func over(top, under color.NRGBA) color.NRGBA {
	if top.A == 0 {
		return under
	}
	topShare := int(top.A) * 255
	underShare := int(under.A) * (255 - int(top.A))
	total := topShare + underShare
	mix := func(a, b uint8) uint8 { return uint8((int(a)*topShare + int(b)*underShare + total/2) / total) }
	return color.NRGBA{mix(top.R, under.R), mix(top.G, under.G), mix(top.B, under.B), uint8((total + 127) / 255)}
}
