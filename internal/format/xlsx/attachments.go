package xlsx

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/propmaster/propmaster/internal/lazy"
)

// moveInSheet moves what a sheet has besides its cells: links, validations, conditional formats, filters and so on.
func (e *editor) moveInSheet(g *grid) {
	for _, child := range g.ChildElements() {
		switch child.Tag {
		case "sheetData", "dimension", "sheetViews", "mergeCells":
		case "hyperlinks":
			e.moveLinks(g, child)
		case "rowBreaks":
			for _, pageBreak := range child.ChildElements() {
				g.setAttr(pageBreak, "id", strconv.Itoa(g.moves.first(intAttr(pageBreak, "id"))))
			}
		default:
			e.moveWithin(g.part, child, g.sheet)
		}
	}
}

// moveWithin moves the areas, formulas and anchors in an element that belongs to a sheet.
func (e *editor) moveWithin(p *part, root *etree.Element, sheet *Sheet) {
	var m moves
	if g := e.grid(sheet); g != nil {
		m = g.moves
	}
	walk(root, func(el *etree.Element) {
		move := m.cover
		if el.Tag == "comment" || el.Tag == "threadedComment" || el.Tag == "sqref" && el.Parent().Tag == "sparkline" {
			move = m.carry
		}
		for _, key := range []string{"ref", "sqref"} {
			if a := el.SelectAttr(key); a != nil {
				p.setAttr(el, key, move(a.Value))
			}
		}
		switch el.Tag {
		case "sqref":
			p.setText(el, move(el.Text()))
		case "f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula":
			if el.Text() != "" {
				p.setText(el, e.follow(el.Text(), site{place: place{sheet.Name, -1, -1}}))
			}
		case "from":
			moveAnchor(p, el, m)
		}
	})
}

// moveAnchor moves a picture, a chart or a control down with the row of its top edge. It keeps its size.
func moveAnchor(p *part, from *etree.Element, m moves) {
	top := from.SelectElement("row")
	if top == nil {
		return
	}
	y := number([]byte(top.Text()), 0)
	by := m.first(y) - y
	for _, edge := range []*etree.Element{top, from.FindElement("../to/row")} {
		if edge != nil && by > 0 {
			p.setText(edge, strconv.Itoa(number([]byte(edge.Text()), 0)+by))
		}
	}
}

// moveLinks gives each part of a split row the row's links. A new prop's row gets none.
func (e *editor) moveLinks(g *grid, list *etree.Element) {
	for _, link := range list.ChildElements() {
		if to := link.SelectAttr("location"); to != nil && link.SelectAttr("id") == nil {
			g.setAttr(link, "location", e.follow(to.Value, site{place: place{g.sheet.Name, -1, -1}}))
		}
		a, ok := parseArea(link.SelectAttrValue("ref", ""))
		if !ok || len(g.moves) == 0 {
			continue
		}
		link.CreateAttr("ref", g.moves.carry(a.String()))
		for n := range g.moves.at(a.Bottom).parts {
			y := g.moves.first(a.Bottom) + 1 + n
			further := link.Copy()
			further.RemoveAttr("uid")
			further.CreateAttr("ref", Area{a.Left, y, a.Right, y}.String())
			list.AddChild(further)
		}
	}
}

// moveAttachments moves what is kept in parts of its own: a sheet's comments, tables, pictures and charts.
func (e *editor) moveAttachments(sheet *Sheet, edits []RowEdit) error {
	var tables []*part
	for _, kind := range []string{"comments", "threadedComment", "table", "drawing", "pivotTable"} {
		parts, err := e.linked(sheet.file, kind)
		if err != nil {
			return err
		}
		for _, p := range parts {
			e.moveWithin(p, p.Element, sheet)
			if err := e.moveCharts(p, sheet); err != nil {
				return err
			}
		}
		if kind == "table" {
			tables = parts
		}
		e.parts = append(e.parts, parts...)
	}
	g := e.grid(sheet)
	if g == nil {
		return nil
	}
	for _, edit := range edits {
		if edit.AddsColumns {
			g.takeInColumns(tables, g.moves.first(edit.Row), edit.Becomes[0])
		}
	}
	return e.moveCommentBoxes(g)
}

func (e *editor) moveCharts(drawing *part, sheet *Sheet) error {
	for _, kind := range []string{"chart", "chartEx"} {
		charts, err := e.linked(drawing.name, kind)
		if err != nil {
			return err
		}
		for _, chart := range charts {
			e.moveWithin(chart, chart.Element, sheet)
		}
		e.parts = append(e.parts, charts...)
		e.charts = append(e.charts, charts...)
	}
	return nil
}

// takeInColumns widens the filter or the table that a new header stands beside. Otherwise a sort would leave that column behind.
func (g *grid) takeInColumns(tables []*part, y int, header Version) {
	widen := func(p *part, el *etree.Element, x int) bool {
		if el == nil {
			return false
		}
		a, ok := parseArea(el.SelectAttrValue("ref", ""))
		if !ok || a.Top != y || a.Right != x-1 {
			return false
		}
		a.Right = x
		p.setAttr(el, "ref", a.String())
		return true
	}
	for _, x := range slices.Sorted(maps.Keys(header.Cells)) {
		if left := g.rows[y].cells[x-1]; left != nil && left.SelectAttr("s") != nil {
			g.rows[y].cells[x].CreateAttr("s", left.SelectAttrValue("s", ""))
		}
		widen(g.part, g.SelectElement("autoFilter"), x)
		for _, t := range tables {
			columns := t.SelectElement("tableColumns")
			if columns != nil && widen(t, t.Element, x) {
				widen(t, t.SelectElement("autoFilter"), x)
				addTableColumn(columns, header.Cells[x])
			}
		}
	}
}

func addTableColumn(columns *etree.Element, name string) {
	id := 0
	for _, column := range columns.ChildElements() {
		id = max(id, intAttr(column, "id"))
	}
	column := addChild(columns, "tableColumn")
	column.CreateAttr("id", strconv.Itoa(id+1))
	column.CreateAttr("name", name)
	columns.CreateAttr("count", strconv.Itoa(len(columns.ChildElements())))
}

// A comment's box is drawn in VML, which programs do not always write as valid XML. So it is changed as text.
var (
	boxData   = lazy.Regexp(`(?s)<\w+:ClientData\b.*?</\w+:ClientData>`)
	boxRow    = lazy.Regexp(`(<\w+:Row>\s*)(\d+)`)
	boxAnchor = lazy.Regexp(`(<\w+:Anchor>(?:\s*\d+\s*,){2}\s*)(\d+)((?:\s*,\s*\d+){3}\s*,\s*)(\d+)`)
)

func (e *editor) moveCommentBoxes(g *grid) error {
	links, err := e.links(g.sheet.file)
	if err != nil || len(g.moves) == 0 {
		return err
	}
	for _, name := range links.ofKind("vmlDrawing") {
		r, err := e.open(name)
		if err != nil {
			continue // the link leads nowhere
		}
		text, err := io.ReadAll(r)
		if err := errors.Join(err, r.Close()); err != nil {
			return errDamaged
		}
		e.files[fileKey(name)] = []byte(boxData().ReplaceAllStringFunc(string(text), g.moves.box))
	}
	return nil
}

// box moves a comment's box with its cell, and a control with its top edge.
func (m moves) box(data string) string {
	row := boxRow().FindStringSubmatch(data)
	anchor := boxAnchor().FindStringSubmatch(data)
	if row == nil && anchor == nil {
		return data
	}
	owner := row
	if row == nil {
		owner = anchor
	}
	y := number([]byte(owner[2]), 0)
	down := func(text string) string { return strconv.Itoa(number([]byte(text), 0) + m.first(y) - y) }
	if row != nil {
		data = strings.Replace(data, row[0], row[1]+down(row[2]), 1)
	}
	if anchor != nil {
		data = strings.Replace(data, anchor[0], anchor[1]+down(anchor[2])+anchor[3]+down(anchor[4]), 1)
	}
	return data
}

// moveInWorkbook moves the defined names and the sources of pivot tables.
func (e *editor) moveInWorkbook() error {
	for _, name := range e.main.FindElements("definedNames/definedName") {
		e.main.setText(name, e.follow(name.Text(), site{place: place{"", -1, -1}}))
	}
	caches, err := e.linked(e.main.name, "pivotCacheDefinition")
	for _, cache := range caches {
		cache.setAttr(cache.Element, "refreshOnLoad", "1")
		for _, source := range cache.FindElements("cacheSource/worksheetSource[@ref]") {
			if g := e.grids[strings.ToLower(source.SelectAttrValue("sheet", ""))]; g != nil {
				cache.setAttr(source, "ref", g.moves.cover(source.SelectAttrValue("ref", "")))
			}
		}
	}
	e.parts = append(e.parts, caches...)
	return errors.Join(err, e.dropCalculationOrder())
}

// dropCalculationOrder leaves out Excel's list of the cells that have formulas. Excel makes it anew, but calls
// the workbook damaged if the list is wrong.
func (e *editor) dropCalculationOrder() error {
	links, err := e.links(e.main.name)
	chains := links.ofKind("calcChain")
	if err != nil || chains == nil {
		return err
	}
	e.files[fileKey(chains[0])] = nil
	for name, key := range map[string]string{linksFile(e.main.name): "Type", "[Content_Types].xml": "ContentType"} {
		list, err := e.parse(name, maxPartElements)
		if err != nil {
			return err
		}
		for _, entry := range list.ChildElements() {
			if strings.Contains(entry.SelectAttrValue(key, ""), "calcChain") {
				list.RemoveChild(entry)
			}
		}
		list.changed = true
		e.parts = append(e.parts, list)
	}
	return nil
}
