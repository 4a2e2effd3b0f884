package art

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/lazy"
)

var (
	decimalColour = lazy.Regexp(`^(\d{1,3})\s+(\d{1,3})\s+(\d{1,3})(\s|$)`)
	paletteHeader = lazy.Regexp(`(?i)^(GIMP Palette|JASC-PAL|Name:|Columns:|Channels:|#|;|//|\d{1,5}$|$)`)
)

// parsePalette reads a PNG, or text with a colour a line: GIMP's .gpl, JASC's .pal, .hex, or Paint.NET's .txt.
func parsePalette(name string, data []byte) ([]color.NRGBA, error) {
	if strings.HasSuffix(strings.ToLower(name), ".png") {
		return paletteOfPNG(data)
	}
	var colours []color.NRGBA
	for i, line := range strings.Split(string(bytes.TrimPrefix(data, []byte("\ufeff"))), "\n") {
		line = strings.TrimSpace(line)
		first, _, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
		c, ok := project.HexColour(first)
		if m := decimalColour().FindStringSubmatch(line); m != nil {
			c = color.NRGBA{A: 255}
			ok = true
			for j, channel := range []*uint8{&c.R, &c.G, &c.B} {
				value, err := strconv.ParseUint(m[j+1], 10, 8)
				*channel = uint8(value)
				ok = ok && err == nil
			}
		}
		if ok {
			colours = append(colours, c)
		} else if !paletteHeader().MatchString(line) {
			return nil, fmt.Errorf("line %d is no colour: use a .png, .gpl, .pal or .hex file", i+1)
		}
	}
	if colours == nil {
		return nil, errors.New("it has no colours")
	}
	return colours, nil
}

func paletteOfPNG(data []byte) ([]color.NRGBA, error) {
	img, err := png.DecodeTrimmed(data)
	if err != nil {
		return nil, err
	}
	var colours []color.NRGBA
	seen := map[color.NRGBA]bool{}
	for p := img.Pix; len(p) > 0; p = p[4:] {
		if c := (color.NRGBA{p[0], p[1], p[2], 255}); p[3] > 0 && !seen[c] {
			seen[c] = true
			colours = append(colours, c)
		}
	}
	if colours == nil {
		return nil, errors.New("it has no colours")
	}
	return colours, nil
}
