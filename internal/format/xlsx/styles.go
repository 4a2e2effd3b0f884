package xlsx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
)

// Style is what Propmaster needs to know of a cell's look.
type Style struct {
	// Fill and Ink are colours such as "C9EAD5" or "theme 4". They are "" for none, and for white paper and black ink.
	Fill, Ink string
	// Marked says that the text is struck out, underlined or in italics.
	Marked bool
	Struck bool

	format numberFormat
}

// Style returns the style of a cell.
func (b *Book) Style(c *Cell) *Style { return b.style(c.style) }

var plainStyle Style

func (b *Book) style(id int) *Style {
	if id < 0 || id >= len(b.styles) {
		return &plainStyle
	}
	return &b.styles[id]
}

func (b *Book) readStyles(parts []string) error {
	if len(parts) == 0 || b.files[fileKey(parts[0])] == nil {
		return nil
	}
	p, err := b.parse(parts[0], maxPartElements)
	if err != nil {
		return err
	}
	codes := map[int]string{}
	for _, e := range p.FindElements("numFmts/numFmt") {
		codes[intAttr(e, "numFmtId")] = e.SelectAttrValue("formatCode", "")
	}
	fonts := p.FindElements("fonts/font")
	fills := p.FindElements("fills/fill")
	for _, e := range p.FindElements("cellXfs/xf") {
		id := intAttr(e, "numFmtId")
		style := Style{format: newNumberFormat(id, codes[id])}
		if i := intAttr(e, "fontId"); i < len(fonts) {
			style.Ink = colourOf(fonts[i].SelectElement("color"), "000000", "theme 1", "indexed 8", "indexed 64")
			style.Struck = isOn(fonts[i], "strike")
			style.Marked = style.Struck || isOn(fonts[i], "u") || isOn(fonts[i], "i")
		}
		if i := intAttr(e, "fillId"); i < len(fills) {
			style.Fill = colourOf(fills[i].FindElement("patternFill[@patternType='solid']/fgColor"), "FFFFFF", "theme 0", "indexed 9")
		}
		b.styles = append(b.styles, style)
	}
	return nil
}

// intAttr gives 0 for an attribute that is missing, negative or no number.
func intAttr(e *etree.Element, key string) int {
	n, _ := strconv.Atoi(e.SelectAttrValue(key, ""))
	return max(n, 0)
}

func isOn(font *etree.Element, tag string) bool {
	e := font.SelectElement(tag)
	return e != nil && !slices.Contains([]string{"0", "false", "none"}, e.SelectAttrValue("val", ""))
}

// colourOf gives "" for one of the plain colours.
func colourOf(e *etree.Element, plain ...string) string {
	if e == nil {
		return ""
	}
	colour := strings.ToUpper(e.SelectAttrValue("rgb", ""))
	colour = colour[max(len(colour)-6, 0):]
	for _, key := range []string{"theme", "indexed"} {
		if value := e.SelectAttrValue(key, ""); value != "" {
			colour = key + " " + value
		}
	}
	if e.SelectAttrValue("tint", "0") == "0" && slices.Contains(plain, colour) {
		return ""
	}
	return colour
}
