package xlsx

import (
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
)

// LinkTargets returns where each of a layout's Links leads. It is "" for one that stays inside the workbook.
func (b *Book) LinkTargets(sheet *Sheet, layout *Layout) ([]string, error) {
	targets := make([]string, len(layout.Links))
	if len(targets) == 0 || b.files[fileKey(linksFile(sheet.file))] == nil {
		return targets, nil
	}
	list, err := b.parse(linksFile(sheet.file), maxPartElements)
	if err != nil {
		return nil, err
	}
	byID := map[string]string{}
	for _, e := range list.ChildElements() {
		byID[e.SelectAttrValue("Id", "")] = e.SelectAttrValue("Target", "")
	}
	for i, ref := range layout.linkRefs {
		targets[i] = byID[ref.id]
		if targets[i] != "" && ref.location != "" {
			targets[i] += "#" + ref.location
		}
	}
	return targets, nil
}

// linkRef is how a sheet names a link's target. Excel keeps the part after # by itself.
type linkRef struct{ id, location string }

var linkFormula = lazy.Regexp(`(?i)^=?HYPERLINK\(\s*"((?:[^"#]|"")(?:[^"]|"")*)"\s*[,;)]`)

// FormulaLink returns the target of a cell that is a HYPERLINK formula with a fixed address, or "".
func (c *Cell) FormulaLink() string {
	if c.Formula == "" {
		return ""
	}
	if found := linkFormula().FindStringSubmatch(c.Formula); found != nil {
		return strings.ReplaceAll(found[1], `""`, `"`)
	}
	return ""
}
