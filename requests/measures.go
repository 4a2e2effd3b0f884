package requests

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/propmaster/propmaster/internal/lazy"
)

const (
	maxFootprint = 1024
	maxCanvas    = 16384
	maxFrames    = 10_000
	maxMetres    = 10_000
)

func (s Size) text() string {
	if s == (Size{}) {
		return ""
	}
	return strconv.Itoa(s.W) + "x" + strconv.Itoa(s.H)
}

// narrow turns full-width digits and letters, and no-break spaces, into plain ones.
func narrow(text string) string { return norm.NFKC.String(text) }

// The units of sizes that are no lengths.
const (
	inPixels = "px"
	inTiles  = "tiles"
)

// unitIn returns the unit that a remark such as "approx. cm" names, in one spelling, or "".
func unitIn(remark string) string {
	words := strings.FieldsFunc(strings.ToLower(remark), func(r rune) bool { return strings.ContainsRune(" .,~", r) })
	for _, word := range slices.Backward(words) {
		switch {
		case word == "px" || word == "pixel" || word == "pixels":
			return inPixels
		case slices.Contains([]string{"tile", "tiles", "cell", "cells"}, word) && !slices.Contains(words, "per"):
			return inTiles
		case metresPer[word] > 0 && (word != "in" || len(words) == 1), word == "kb" || word == "mb" || word == "bytes":
			return word
		}
	}
	return ""
}

// sizePattern has the groups width, its unit, height, its unit, and a remark in brackets.
var sizePattern = lazy.Regexp(`(?i)^(\d{1,9})\s*(px)?(?:\s*(?:[x×✕*,]|by)\s*(\d{1,9}))?\s*(px|pixels?|tiles?|cells?)?(?:\s+each|\s*\((.*)\))?$`)

// thousands matches a number such as 1,200, which is no pair.
var thousands = lazy.Regexp(`^[1-9],\d{3}\b`)

// parseSize reads "2x3" or, for a square, "2". The unit is "" if the text names none.
func parseSize(text string, limit int) (size Size, unit string, ok bool) {
	m := sizePattern().FindStringSubmatch(narrow(text))
	if m == nil || thousands().MatchString(text) {
		return Size{}, "", false
	}
	size.W, _ = strconv.Atoi(m[1])
	size.H, _ = strconv.Atoi(cmp.Or(m[3], m[1]))
	if min(size.W, size.H) < 1 || max(size.W, size.H) > limit {
		return Size{}, "", false
	}
	unit = unitIn(cmp.Or(m[4], m[2]))
	// In "64x32 (2 tiles)" the remark is a measure of its own. In "2x1 (tiles)" it is the unit.
	if remark := strings.TrimPrefix(strings.ToLower(m[5]), "in "); unit == "" && !strings.ContainsAny(remark, " 0123456789") {
		unit = unitIn(remark)
	}
	return size, unit, true
}

func isInTiles(text string) bool {
	_, unit, _ := parseSize(text, maxFootprint)
	return unit == inTiles
}

func setFootprint(p *Prop, text string, how reading) error {
	size, unit, ok := parseSize(text, maxFootprint)
	// "1,5" is more likely a decimal than a pair, which YAML gives as "1, 5".
	numbers, _, _ := strings.Cut(text, "(")
	decimal := strings.Contains(numbers, ",") && !strings.Contains(numbers, ", ")
	p.Footprint = Size{1, 1}
	if isBlank(text) {
		return nil
	}
	if !ok || decimal || unit == inPixels {
		return fmt.Errorf("cannot read the footprint %q; write whole tiles from 1 to %d, such as 2x1, and pixels under Size", text, maxFootprint)
	}
	p.Footprint = size
	const smallestCanvas = 16
	unit = cmp.Or(unit, how.unit)
	switch {
	case metresPer[unit] > 0 && unit != "":
		return caution{fmt.Errorf("the footprint is given in %s, but is read as tiles; write it in whole tiles", unit)}
	case unit == "" && min(size.W, size.H) >= smallestCanvas && size.W%8 == 0 && size.H%8 == 0:
		return caution{fmt.Errorf("the footprint %q is read as tiles, but looks like pixels; write \"%[1]s tiles\", or head the column Size", text)}
	}
	return nil
}

func setSize(p *Prop, text string, how reading) error {
	size, unit, ok := parseSize(text, maxCanvas)
	p.Size = Size{}
	unit = cmp.Or(unit, how.unit)
	switch {
	case isBlank(text):
		return nil
	case !ok:
		return doubt{fmt.Errorf("cannot read the size %q; write the canvas in pixels, such as 64x96", text)}
	case unit == inTiles:
		return doubt{fmt.Errorf("the size %q is in tiles, but Size is the canvas in pixels; put it in a Footprint column", text)}
	case unit != "" && unit != inPixels:
		return doubt{fmt.Errorf("the size is given in %s, but Size is the canvas in pixels; give this column another header", unit)}
	}
	p.Size = size
	return nil
}

var framesPattern = lazy.Regexp(`(?i)^(\d{1,9})(?:[.,]00?)?\s*(?:f|frames?)?(?:\s*[(@].*)?$|^(?:no|none|static|still)$`)

func setFrames(p *Prop, text string, _ reading) error {
	p.Frames = 0
	if m := framesPattern().FindStringSubmatch(narrow(text)); m != nil {
		// One frame is a still prop, whose file has no number.
		if n, _ := strconv.Atoi(m[1]); n <= 1 {
			return nil
		} else if n <= maxFrames {
			p.Frames = n
			return nil
		}
	}
	if isBlank(text) {
		return nil
	}
	return fmt.Errorf("cannot read %q as a number of frames; write a whole number up to 10,000", text)
}

// number reads a decimal with a point or a comma.
func number(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
}

var (
	heightPattern = lazy.Regexp(`^(?:~|≈|ca?\.|about|approx\.?)?\s*(\d*[.,]?\d+(?:e[-+]?\d+)?)\s*(?:(?:-|–|to|\.\.)\s*(\d*[.,]?\d+))?\s*([a-z'"]*)\.?$`)
	metresPer     = map[string]float64{
		"": 1, "m": 1, "metre": 1, "metres": 1, "meter": 1, "meters": 1, "cm": 0.01, "mm": 0.001,
		"centimetres": 0.01, "centimeters": 0.01, "millimetres": 0.001, "millimeters": 0.001, "inch": 0.0254, "yd": 0.9144, "yards": 0.9144,
		"ft": 0.3048, "feet": 0.3048, "foot": 0.3048, "'": 0.3048, "in": 0.0254, "inches": 0.0254, `"`: 0.0254,
	}
)

var (
	spacedThousands = lazy.Regexp(`\b(\d{1,3})[ '’](\d{3})\b`)
	groupOfThree    = lazy.Regexp(`^[1-9]\d?[.,]\d{3}$`)
)

// length reads a number of some unit. Nobody gives three decimals of a centimetre, so "1,200 mm" has a mark for
// thousands, while "1,200 m" has decimals. It reports whether that is sure: "1.200 mm" may come from a cell's format.
func length(text, unit string) (n float64, sure bool) {
	n, _ = number(text) // the pattern allows only numbers
	if metresPer[unit] == 0 || metresPer[unit] > metresPer["cm"] || !groupOfThree().MatchString(text) {
		return n, true
	}
	return 1000 * n, strings.Contains(text, ",")
}

// setHeight takes the middle of a range such as "10-17 m".
func setHeight(p *Prop, text string, how reading) error {
	p.Height = nil
	if isBlank(text) {
		return nil
	}
	if m := heightPattern().FindStringSubmatch(spacedThousands().ReplaceAllString(strings.ToLower(narrow(text)), "$1$2")); m != nil {
		unit := cmp.Or(m[3], how.unit)
		low, sure := length(m[1], unit)
		high, alsoSure := length(cmp.Or(m[2], m[1]), unit)
		if !sure || !alsoSure {
			return doubt{fmt.Errorf("the point in the height %q could mark decimals or thousands; write it in metres, as in 1.2 m", text)}
		}
		metres := math.Round((low+high)/2*metresPer[unit]*1e6) / 1e6
		if metresPer[unit] > 0 && metres <= maxMetres {
			p.Height = &metres
			return nil
		}
		if unitIn(unit) == inPixels || unitIn(unit) == inTiles {
			return doubt{fmt.Errorf("the height %q is not a true height; write it in metres, and the canvas under Size", text)}
		}
	}
	return fmt.Errorf("cannot read the height %q; write it as 1.2 m or 120 cm", text)
}

func getHeight(p *Prop) string {
	if p.Height == nil {
		return ""
	}
	return strconv.FormatFloat(*p.Height, 'f', -1, 64) + " m"
}
