package xlsx

import (
	"strings"

	"github.com/beevik/etree"
)

// Extra is something that lies on a sheet, or belongs to the workbook, and is no cell.
type Extra struct {
	// Kind is a comment, picture, chart, shape, table, pivot table, named range or macro.
	Kind string
	// Column and Row are those of its top left cell, if it has one.
	Column, Row int
	// Name is that of a named range.
	Name string
}

// Extras lists what lies on a sheet.
func (b *Book) Extras(sheet *Sheet) ([]Extra, error) {
	var extras []Extra
	for _, k := range []struct{ link, path, kind string }{
		{"comments", "commentList/comment", "comment"},
		{"table", ".", "table"},
		{"pivotTable", "location", "pivot table"},
	} {
		parts, err := b.linked(sheet.file, k.link)
		if err != nil {
			return nil, err
		}
		for _, p := range parts {
			for _, e := range p.FindElements(k.path) {
				a, _ := parseArea(e.SelectAttrValue("ref", "A1"))
				extras = append(extras, Extra{Kind: k.kind, Column: a.Left, Row: a.Top})
			}
		}
	}
	drawings, err := b.linked(sheet.file, "drawing")
	for _, drawing := range drawings {
		for _, anchor := range drawing.ChildElements() {
			extras = append(extras, drawn(anchor))
		}
	}
	return extras, err
}

func drawn(anchor *etree.Element) Extra {
	extra := Extra{Kind: "shape"}
	if anchor.SelectElement("pic") != nil {
		extra.Kind = "picture"
	} else if anchor.SelectElement("graphicFrame") != nil {
		extra.Kind = "chart"
	}
	if from := anchor.SelectElement("from"); from != nil {
		extra.Column = number([]byte(from.SelectElement("col").NotNil().Text()), 0)
		extra.Row = number([]byte(from.SelectElement("row").NotNil().Text()), 0)
	}
	return extra
}

// WorkbookExtras lists the named ranges and the macros. It leaves out the names that programs define for filters and printing.
func (b *Book) WorkbookExtras() []Extra {
	var extras []Extra
	for _, e := range b.main.FindElements("definedNames/definedName") {
		name := e.SelectAttrValue("name", "")
		if !strings.HasPrefix(name, "_xl") && !isTrue(e.SelectAttrValue("hidden", "")) {
			extras = append(extras, Extra{Kind: "named range", Name: name})
		}
	}
	if b.files["xl/vbaproject.bin"] != nil {
		extras = append(extras, Extra{Kind: "macro"})
	}
	return extras
}
