package xlsx

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/beevik/etree"
)

// editMerged moves the merged ranges. One that spans several rows grows with them if they all keep its text, and is
// otherwise taken apart. It returns the cells of the edited rows, as column and row, that stay in such a range.
func (e *editor) editMerged(g *grid, edits []RowEdit) map[[2]int]bool {
	covered := map[[2]int]bool{}
	list := g.SelectElement("mergeCells")
	if list == nil || len(edits) == 0 {
		return covered
	}
	var kept []Area
	for _, merged := range list.ChildElements() {
		a, ok := parseArea(merged.SelectAttrValue("ref", ""))
		if !ok {
			continue
		}
		if a.Top == a.Bottom {
			for y := g.moves.first(a.Top); y <= g.moves.last(a.Top); y++ {
				kept = append(kept, Area{a.Left, y, a.Right, y})
			}
			continue
		}
		from := sort.Search(len(edits), func(i int) bool { return edits[i].Row >= a.Top })
		to := sort.Search(len(edits), func(i int) bool { return edits[i].Row > a.Bottom })
		text := e.textOf(g.cell(g.row(a.Top), a.Left))
		if slices.ContainsFunc(edits[from:to], func(edit RowEdit) bool { return edit.changes(a.Left, text) }) {
			g.spread(a, text)
			continue
		}
		for _, edit := range edits[from:to] {
			covered[[2]int{a.Left, edit.Row}] = true
			// The copies of the top row must not repeat its value, or a sum would count that again.
			for i := 1; i < len(edit.Becomes); i++ {
				edit.Becomes[i].Cells[a.Left] = text
			}
		}
		kept = append(kept, Area{a.Left, g.moves.first(a.Top), a.Right, g.moves.last(a.Bottom)})
	}
	removeChildren(list)
	list.CreateAttr("count", strconv.Itoa(len(kept)))
	for _, a := range kept {
		addChild(list, "mergeCell").CreateAttr("ref", a.String())
	}
	if len(kept) == 0 {
		g.RemoveChild(list)
	}
	return covered
}

// changes reports whether some version of the row has another text in a column.
func (edit RowEdit) changes(column int, text string) bool {
	return slices.ContainsFunc(edit.Becomes, func(v Version) bool {
		written, given := v.Cells[column]
		return (given || v.Fresh) && written != text
	})
}

// spread gives each row of a range its own copy of the text. A number is copied as text, so that no sum changes.
func (g *grid) spread(a Area, text string) {
	for y := a.Top + 1; y <= a.Bottom && text != ""; y++ {
		if r := g.rows[y]; r != nil {
			cell := g.cell(r, a.Left)
			clearCell(cell)
			setText(cell, text)
		}
	}
}

// textOf is [Book.Text] for a cell that is held as a tree.
func (b *Book) textOf(e *etree.Element) string {
	c := Cell{kind: kinds[e.SelectAttrValue("t", "")], style: intAttr(e, "s")}
	for _, value := range append(e.SelectElements("v"), e.FindElements("is//t")...) {
		c.Value += unescapeCell(value.Text())
	}
	if i, err := strconv.Atoi(c.Value); c.kind == isSharedText && err == nil && i >= 0 && i < len(b.strings) {
		c.Value = b.strings[i]
	}
	return strings.TrimSpace(b.Text(&c))
}
