// Package lettering writes users' text on pictures. Our own font has Latin, Greek and Cyrillic letters.
// Any other letter comes from the fonts of this machine.
package lettering

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/propmaster/propmaster/internal/diag"
)

var ownFont = sync.OnceValue(func() *sfnt.Font {
	f, _ := opentype.Parse(goregular.TTF) // it is built in
	return f
})

// Pen writes at one size. It is for one goroutine.
type Pen struct {
	size  float64
	faces map[*sfnt.Font]font.Face
}

// NewPen returns a pen for letters of some pixels.
func NewPen(size float64) *Pen { return &Pen{size, map[*sfnt.Font]font.Face{}} }

func has(f *sfnt.Font, r rune) bool {
	glyph, err := f.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

// fontFor returns nil if no font has a letter.
func fontFor(r rune) *sfnt.Font {
	if has(ownFont(), r) {
		return ownFont()
	}
	return system.find(r)
}

// Complete reports whether there is a font for every letter of a text.
func Complete(text string) bool {
	return !strings.ContainsFunc(norm.NFC.String(diag.Printable(text)), func(r rune) bool { return fontFor(r) == nil })
}

// legible replaces each letter that no font has: by the letter without its accents, or else by its number.
func legible(text string) string {
	var b strings.Builder
	for _, r := range norm.NFC.String(diag.Printable(text)) {
		plain := []rune(norm.NFD.String(string(r)))[0]
		switch {
		case fontFor(r) != nil:
			b.WriteRune(r)
		case unicode.Is(unicode.Latin, plain) && fontFor(plain) != nil:
			b.WriteRune(plain)
		default:
			fmt.Fprintf(&b, "<%04X>", r)
		}
	}
	return b.String()
}

func (p *Pen) face(r rune) font.Face {
	f := fontFor(r)
	if p.faces[f] == nil {
		p.faces[f], _ = opentype.NewFace(f, &opentype.FaceOptions{Size: p.size, DPI: 72, Hinting: font.HintingFull}) // it returns no error
	}
	return p.faces[f]
}

// Width returns how many pixels a text takes.
func (p *Pen) Width(text string) int {
	var width fixed.Int26_6
	for _, r := range legible(text) {
		advance, _ := p.face(r).GlyphAdvance(r)
		width += advance
	}
	return width.Ceil()
}

// Write draws a text, from the left end of its base line.
func (p *Pen) Write(on draw.Image, x, y int, ink color.Color, text string) {
	drawer := font.Drawer{Dst: on, Src: image.NewUniform(ink), Dot: fixed.P(x, y)}
	for _, r := range legible(text) {
		drawer.Face = p.face(r)
		drawer.DrawString(string(r))
	}
}
