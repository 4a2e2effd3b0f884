package requests

import (
	"cmp"
	"fmt"
	"math"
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

var sizePattern = lazy.Regexp(`(?i)^(\d{1,9})\s*(?:px)?(?:\s*(?:[x×✕*,]|by)\s*(\d{1,9}))?\s*(px|pixels?|tiles?|cells?)?(?:\s+(?:each|\(.*\)))?$`)

// parseSize reads "2x3" or, for a square, "2". It says whether the unit is tiles.
func parseSize(text string, limit int) (size Size, tiles, ok bool) {
	m := sizePattern().FindStringSubmatch(narrow(text))
	if m == nil {
		return Size{}, false, false
	}
	size.W, _ = strconv.Atoi(m[1])
	size.H, _ = strconv.Atoi(cmp.Or(m[2], m[1]))
	if min(size.W, size.H) < 1 || max(size.W, size.H) > limit {
		return Size{}, false, false
	}
	return size, m[3] != "" && !strings.HasPrefix(strings.ToLower(m[3]), "p"), true
}

func setFootprint(p *Prop, text string, _ reading) error {
	size, _, ok := parseSize(text, maxFootprint)
	// "1,5" is more likely a decimal than a pair, which YAML gives as "1, 5".
	decimal := strings.Contains(text, ",") && !strings.Contains(text, ", ")
	p.Footprint = cmp.Or(size, Size{1, 1})
	if ok && !decimal && !strings.Contains(text, "p") || isBlank(text) {
		return nil
	}
	return fmt.Errorf("cannot read the footprint %q; write whole tiles from 1 to %d, such as 2x1", text, maxFootprint)
}

func setSize(p *Prop, text string, _ reading) error {
	size, tiles, ok := parseSize(text, maxCanvas)
	p.Size = size
	if tiles {
		p.Size = Size{}
		return doubt{fmt.Errorf("the size %q is in tiles, but Size is the canvas in pixels; put it in a Footprint column", text)}
	}
	if ok || isBlank(text) {
		return nil
	}
	return doubt{fmt.Errorf("cannot read the size %q; write the canvas in pixels, such as 64x96", text)}
}

var framesPattern = lazy.Regexp(`(?i)^(\d{1,9})(?:[.,]0+)?\s*(?:f|frames?)?(?:\s*[(@].*)?$|^(?:no|none|static|still)$`)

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
		"ft": 0.3048, "feet": 0.3048, "foot": 0.3048, "'": 0.3048, "in": 0.0254, "inches": 0.0254, `"`: 0.0254,
	}
)

// setHeight takes the middle of a range such as "10-17 m".
func setHeight(p *Prop, text string, how reading) error {
	p.Height = nil
	if isBlank(text) {
		return nil
	}
	if m := heightPattern().FindStringSubmatch(strings.ToLower(narrow(text))); m != nil {
		unit := cmp.Or(m[3], how.unit)
		low, _ := number(m[1])
		high, _ := number(cmp.Or(m[2], m[1]))
		metres := math.Round((low+high)/2*metresPer[unit]*1e6) / 1e6
		if metresPer[unit] > 0 && metres <= maxMetres {
			p.Height = &metres
			return nil
		}
		if unit == "px" || strings.HasPrefix(unit, "tile") {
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
