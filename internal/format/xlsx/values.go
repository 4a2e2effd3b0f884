package xlsx

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
)

func clearCell(cell *etree.Element) {
	removeChildren(cell)
	for _, key := range []string{"t", "vm", "cm"} {
		cell.RemoveAttr(key)
	}
}

func setValue(cell *etree.Element, kind, value string) {
	if kind != "" {
		cell.CreateAttr("t", kind)
	}
	addChild(cell, "v").SetText(value)
}

// setText writes the text into the cell itself, so that the workbook's shared strings need not change.
func setText(cell *etree.Element, text string) {
	cell.CreateAttr("t", "inlineStr")
	t := addChild(addChild(cell, "is"), "t")
	t.SetText(EscapeCell(text))
	if strings.TrimSpace(text) != text || strings.Contains(text, "\n") {
		t.CreateAttr("xml:space", "preserve")
	}
}

// write stores text as a date, a number or a checkbox if it is one, so that the team's formulas work on it.
func (b *Book) write(g *grid, cell *etree.Element, column int, text string) {
	own := intAttr(cell, "s")
	styles := []int{own}
	if sample, ok := g.sample(column); ok {
		styles = append(styles, sample)
	}
	clearCell(cell)
	switch text {
	case "":
		return
	case "TRUE":
		setValue(cell, "b", "1")
		return
	case "FALSE":
		setValue(cell, "b", "0")
		return
	}
	for _, style := range styles {
		if n, ok := b.numberIn(text, b.style(style).format); ok {
			setValue(cell, "", PlainNumber(n))
			if style != own {
				cell.CreateAttr("s", strconv.Itoa(style))
			}
			return
		}
	}
	if b.staysNumber(text, b.style(own).format) {
		setValue(cell, "", text)
		return
	}
	setText(cell, text)
}

// staysNumber reports whether the text is a number that the format only decorates, as $500.00 does 500.
func (b *Book) staysNumber(text string, format numberFormat) bool {
	n, ok := b.numberIn(text, numberFormat{})
	if !ok || format.isDate || format.id == textFormat {
		return false
	}
	shown := b.numberText(n, format)
	padded := strings.Trim(shown, "0123456789") == "" // 007 may be another id than 7
	return !padded && !strings.ContainsAny(shown, "%:")
}

// sample returns the style of the first number in a column that is no formula.
func (g *grid) sample(column int) (int, bool) {
	if g.samples == nil {
		g.samples = map[int]int{}
		for _, y := range slices.Backward(slices.Sorted(maps.Keys(g.rows))) {
			for x, cell := range g.rows[y].cells {
				if cell.SelectAttrValue("t", "n") == "n" && cell.SelectElement("v") != nil && cell.SelectElement("f") == nil {
					g.samples[x] = intAttr(cell, "s")
				}
			}
		}
	}
	style, ok := g.samples[column]
	return style, ok
}
